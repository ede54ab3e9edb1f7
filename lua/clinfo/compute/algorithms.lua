-- The queue's methods that run an algorithm. Each loads its module on first use.

---Numbers, and equally long buffers, by the names that an expression calls them.
---@alias clinfo.Variables table<string, number|clinfo.Buffer|clinfo.TypedArgument>

---@class clinfo.QueueAlgorithms
local Algorithms = {}

---An OpenCL C expression for each element. A buffer's name stands for its element, and `i` for that one's offset.
---@param self clinfo.Queue
---@param expression string
---@param variables? clinfo.Variables
---@param out? clinfo.TypeName|clinfo.Buffer a type to convert to, or a buffer to fill
---@return clinfo.Buffer
function Algorithms.map(self, expression, variables, out)
  return require "clinfo.algorithms.map"(self, expression, variables, out)
end

---The sum: of integers in 64 bits, and of floats pairwise.
---@param self clinfo.Queue
---@param source clinfo.Buffer|string a buffer, or an expression
---@param variables? clinfo.Variables the expression's
---@return number
function Algorithms.sum(self, source, variables)
  return require("clinfo.algorithms.reduce").sum(self, source, variables)
end

---The mean.
---@param self clinfo.Queue
---@param source clinfo.Buffer|string a buffer, or an expression
---@param variables? clinfo.Variables the expression's
---@return number mean nil if the source is empty
function Algorithms.mean(self, source, variables)
  return require("clinfo.algorithms.reduce").mean(self, source, variables)
end

---The variance of the population.
---@param self clinfo.Queue
---@param source clinfo.Buffer|string a buffer, or an expression
---@param variables? clinfo.Variables the expression's
---@return number variance nil if the source is empty
function Algorithms.variance(self, source, variables)
  return require("clinfo.algorithms.reduce").variance(self, source, variables)
end

---The least value, or the first NaN, and its first position.
---@param self clinfo.Queue
---@param source clinfo.Buffer|string a buffer, or an expression
---@param variables? clinfo.Variables the expression's
---@return number value nil if the source is empty
---@return integer position from 1
function Algorithms.min(self, source, variables)
  return require("clinfo.algorithms.reduce").min(self, source, variables)
end

---The greatest value, or the first NaN, and its first position.
---@param self clinfo.Queue
---@param source clinfo.Buffer|string a buffer, or an expression
---@param variables? clinfo.Variables the expression's
---@return number value nil if the source is empty
---@return integer position from 1
function Algorithms.max(self, source, variables)
  return require("clinfo.algorithms.reduce").max(self, source, variables)
end

---Combines all values, in order, with an associative operator.
---@param self clinfo.Queue
---@param operator string an expression in `a` and `b`
---@param neutral number the value that changes nothing
---@param source clinfo.Buffer|string a buffer, or an expression
---@param variables? clinfo.Variables the expression's
---@return number
function Algorithms.reduce(self, operator, neutral, source, variables)
  return require("clinfo.algorithms.reduce").reduce(self, operator, neutral, source, variables)
end

---The running sums, or the running results of another operator.
---@param self clinfo.Queue
---@param buffer clinfo.Buffer
---@param options? clinfo.ScanOptions
---@return clinfo.Buffer
function Algorithms.scan(self, buffer, options)
  return require "clinfo.algorithms.scan"(self, buffer, options)
end

---The elements `x` that pass a condition, in order.
---@param self clinfo.Queue
---@param buffer clinfo.Buffer
---@param condition string
---@param variables? clinfo.Variables
---@return clinfo.Buffer
function Algorithms.filter(self, buffer, condition, variables)
  return require "clinfo.algorithms.filter"(self, buffer, condition, variables)
end

---Sorts in place and stably, with NaN last. The values move with their keys.
---@param self clinfo.Queue
---@param keys clinfo.Buffer
---@param values? clinfo.Buffer
---@param options? { descending: boolean? }
---@return clinfo.Buffer keys
---@overload fun(self: clinfo.Queue, keys: clinfo.Buffer, options: { descending: boolean? }): clinfo.Buffer
function Algorithms.sort(self, keys, values, options)
  return require "clinfo.algorithms.sort"(self, keys, values, options)
end

---Counts the values in equally wide bins. The last one includes `high`.
---@param self clinfo.Queue
---@param buffer clinfo.Buffer
---@param bins integer
---@param low number
---@param high number
---@return clinfo.Buffer counts
function Algorithms.histogram(self, buffer, bins, low, high)
  return require "clinfo.algorithms.histogram"(self, buffer, bins, low, high)
end

---A buffer of random numbers.
---@param self clinfo.Queue
---@param typeName clinfo.TypeName
---@param count integer
---@param options? clinfo.RandomOptions
---@return clinfo.Buffer
function Algorithms.random(self, typeName, count, options)
  return require "clinfo.algorithms.random"(self, typeName, count, options)
end

---The m × n product of row-major m × k and k × n matrices, by CLBlast.
---@param self clinfo.Queue
---@param a clinfo.Buffer
---@param b clinfo.Buffer
---@param m integer
---@param n integer
---@param k integer
---@return clinfo.Buffer
function Algorithms.matmul(self, a, b, m, n, k)
  return require "clinfo.algorithms.matmul"(self, a, b, m, n, k)
end

return Algorithms
