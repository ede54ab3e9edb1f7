-- Sources: an expression with its variables, of which a plain buffer is the simplest.
local core = require "clinfo.core"
local errors = require "clinfo.errors"
local expression = require "clinfo.algorithms.expression"
local generator = require "clinfo.algorithms.generator"
local neutral = require "clinfo.base.neutral"
local overlap = require "clinfo.compute.overlap"
local scalars = require "clinfo.algorithms.scalars"

---@class clinfo.Source
---@field text string
---@field role string
---@field names string[]
---@field types clinfo.Scalar[] of each variable
---@field arguments any[] each variable's value
---@field count integer? the length of its buffers; nil if it has none
---@field hasDoubles boolean
---@field key string all that its kernels depend on
---@field scalar clinfo.Scalar? the type of a plain buffer's values
local Source = {}
Source.__index = Source

local source = {}

local TYPES = scalars.byName

-- Every device takes 1024 bytes of arguments, and the kernels have some of their own.
local MOST_VARIABLES = 100

-- What the sources of all plain buffers of a type share, as their metatable.
local PLAIN = {}
for _, scalar in pairs(TYPES) do
  PLAIN[scalar] = {
    __index = setmetatable({
      text = "x", role = "expression", names = { "x" }, types = { scalar },
      hasDoubles = scalar == TYPES.double, key = scalar.name, scalar = scalar.value,
    }, Source),
  }
end

---@param runner clinfo.Runner
---@param buffer clinfo.Buffer
---@param what string
---@return clinfo.Source
function source.ofBuffer(runner, buffer, what)
  local scalar, count = runner:inspect(buffer, what, "read")
  return setmetatable({ arguments = { buffer }, count = count }, PLAIN[scalar])
end

---@param self clinfo.Source
---@param runner clinfo.Runner
---@param position integer
local function addBuffer(self, runner, position)
  local name = self.names[position]
  local scalar, count = runner:inspect(self.arguments[position], "variable '" .. name .. "'", "read")
  if self.count and count ~= self.count then
    errors.raise("the buffers must be equally long, but '%s' has %d elements and another %d", name, count, self.count)
  end
  self.types[position], self.count, self.hasDoubles = scalar, count, self.hasDoubles or scalar == TYPES.double
end

---@param self clinfo.Source
---@param runner clinfo.Runner
---@param position integer
---@return clinfo.Scalar
local function typeOfNumber(self, runner, position)
  local value = self.arguments[position]
  if math.type(value) == "integer" then
    return value >= TYPES.int.least and value <= TYPES.int.most and TYPES.int or TYPES.long
  elseif math.type(value) == "float" then
    return self.hasDoubles and TYPES.double or TYPES.float
  elseif core.typeOf(value) == "scalar" and core.check(value, "scalar") ~= "half" then
    return runner:scalar(core.notesOf(value))
  end
  return errors.raise("variable '%s' must be a number or a buffer, got %s", self.names[position], core.describe(value))
end

---@param variables any
---@return string[]
local function namesOf(variables)
  local names = {}
  for name in pairs(errors.checkType(variables, "table", "the variables")) do
    expression.checkName(name)
    if name == "i" then
      errors.raise "no variable may be called 'i': that is the element's offset"
    end
    names[#names + 1] = name
  end
  if #names > MOST_VARIABLES then
    errors.raise("an expression may have %d variables, got %d", MOST_VARIABLES, #names)
  end
  neutral.sort(names)
  return names
end

---@param runner clinfo.Runner
---@param text any
---@param variables any
---@param options? { hasDoubles: boolean?, x: clinfo.Buffer? } `x` makes it a condition, with that first variable
---@return clinfo.Source
function source.ofExpression(runner, text, variables, options)
  options, variables = options or {}, variables == nil and {} or variables
  local role, names, arguments = options.x and "condition" or "expression", namesOf(variables), {}
  errors.checkType(text, "string", "the " .. role)
  for position, name in ipairs(names) do
    arguments[position] = variables[name]
  end
  if options.x and variables.x ~= nil then
    errors.raise "no variable of a condition may be called 'x': that is the buffer's element"
  elseif options.x then
    table.insert(names, 1, "x")
    table.insert(arguments, 1, options.x)
  end
  local self = { text = text, role = role, names = names, types = {}, arguments = arguments }
  self.hasDoubles = options.hasDoubles or false
  for position = 1, #names do
    if core.typeOf(arguments[position]) == "buffer" then
      addBuffer(self, runner, position)
    end
  end
  local key = self.hasDoubles and "double" or "float"
  for position, name in ipairs(names) do
    local mark = self.types[position] and "*" or " "
    self.types[position] = self.types[position] or typeOfNumber(self, runner, position)
    key = key .. "," .. self.types[position].name .. mark .. name
  end
  self.key = key .. ":" .. text
  return setmetatable(self, Source)
end

---A reduction's source.
---@param runner clinfo.Runner
---@param given any a buffer or an expression
---@param variables any
---@return clinfo.Source
function source.read(runner, given, variables)
  if type(given) ~= "string" then
    if core.typeOf(given) == "buffer" and variables ~= nil then
      errors.raise "variables go with an expression, not with a buffer"
    end
    return source.ofBuffer(runner, given, "a source that is no expression")
  end
  local self = source.ofExpression(runner, given, variables)
  if not self.count then
    errors.raise "the expression has no length: one of its variables must be a buffer"
  end
  return self
end

---@param position integer
---@return boolean
function Source:isBuffer(position)
  return core.typeOf(self.arguments[position]) == "buffer"
end

---@param width? integer makes each buffer's name stand for a vector of so many elements
---@return clinfo.Expression
function Source:getExpression(width)
  local names, parameters = { table.unpack(self.names) }, { "const long i" }
  for position, name in ipairs(names) do
    local suffix = self:isBuffer(position) and width or ""
    parameters[position + 1] = ("const %s%s %s"):format(self.types[position].value.name, suffix, name)
  end
  names[#names + 1] = "i"
  return { text = self.text, role = self.role, names = names, parameters = parameters }
end

---Whether the expression may be worked out on whole vectors of that type.
---@param typeName string
---@return boolean
function Source:suitsVectors(typeName)
  local names = {}
  for position, scalar in ipairs(self.types) do
    local isPlainInteger = scalar == TYPES.int and not self:isBuffer(position)
    if scalar.name ~= typeName and not isPlainInteger then
      return false
    end
    names[self.names[position]] = true
  end
  local literalType = self.hasDoubles and "double" or "float"
  return typeName == literalType and expression.suitsVectors(self:getExpression(), names)
end

---The body of the macro VARIABLES; see kernels/source.cl.
---@return string
function Source:listVariables()
  local items = {}
  for position, scalar in ipairs(self.types) do
    local kind = self:isBuffer(position) and "BUFFER" or "NUMBER"
    items[position] = ("%s(v%d, %s, %s)"):format(kind, position, scalar.stored, scalar.decode)
  end
  return table.concat(items, " ")
end

---Asks the device's compiler, on a queue of its own so as not to wait for the script's commands.
---@param self clinfo.Source
---@param runner clinfo.Runner
---@return clinfo.Scalar
local function askType(self, runner)
  local program <close> = generator.buildAlone(runner, self:getExpression(), self.hasDoubles)
  local queue <close> = runner.context:createCommandQueue(runner.device, { profiling = false })
  local facts <close> = runner.context:createBuffer("int", { 0, 0, 0 })
  queue:launch(program:createCLKernel "describe", 1, 1, facts)
  local size, isFloat, isSigned = table.unpack(queue:read(facts):toTable())
  return scalars.described(size, isFloat ~= 0, isSigned ~= 0)
end

---The expression's own C type.
---@param runner clinfo.Runner
---@return clinfo.Scalar
function Source:getType(runner)
  if not self.scalar then
    local key = "type " .. self.key
    self.scalar = runner.cache.entries[key] or runner:remember(key, askType(self, runner))
  end
  return self.scalar
end

---@param buffer clinfo.Buffer
---@return clinfo.Buffer storage the buffer that owns the memory
---@return integer first byte
---@return integer end
local function extentOf(buffer)
  local first = core.notesOf(buffer).start or 0
  return overlap.storageOf(buffer), first, first + buffer:getCLSize()
end

---Raises if two equally long buffers share memory other than element for element.
---@param written clinfo.Buffer
---@param other clinfo.Buffer
function source.checkApart(written, other)
  if written == other then
    return
  end
  local storage, first, last = extentOf(written)
  local otherStorage, otherFirst, otherLast = extentOf(other)
  local overlaps = storage == otherStorage and first < otherLast and otherFirst < last
  if overlaps and (first ~= otherFirst or last ~= otherLast) then
    errors.raise "two of the buffers overlap in part, so one would be overwritten before it is read"
  end
end

---Checks a buffer that the source's values will be written to.
---@param out clinfo.Buffer
function Source:checkTarget(out)
  if self.count and self.count ~= #out then
    errors.raise("the buffers must be equally long, but 'out' has %d elements and another %d", #out, self.count)
  end
  for _, argument in ipairs(self.arguments) do
    if core.typeOf(argument) == "buffer" then
      source.checkApart(out, argument)
    end
  end
end

return source
