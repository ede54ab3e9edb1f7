-- queue:matmul, by CLBlast.
local check = require "clinfo.compute.check"
local core = require "clinfo.core"
local errors = require "clinfo.errors"
local memory = require "clinfo.compute.memory"
local runners = require "clinfo.algorithms.runner"

-- CLBlast's kernels count in `int`.
local MOST_ELEMENTS = (1 << 31) - 1

---@param what string
---@param rows integer
---@param columns integer
---@return integer
local function countElements(what, rows, columns)
  if columns > 0 and rows > MOST_ELEMENTS // columns then
    errors.raise("%s would be %d x %d, and CLBlast takes at most %d elements", what, rows, columns, MOST_ELEMENTS)
  end
  return rows * columns
end

---@param runner clinfo.Runner
---@param what string
---@param matrix any
---@param rows integer
---@param columns integer
---@return clinfo.Scalar
local function checkMatrix(runner, what, matrix, rows, columns)
  local scalar, count = runner:inspect(matrix, what, "read")
  if not scalar.isFloat then
    errors.raise("matmul takes half, float or double, but %s holds %s", what, scalar.name)
  elseif count ~= countElements(what, rows, columns) then
    errors.raise("%s must be %d x %d, but its buffer has %d elements", what, rows, columns, count)
  end
  return scalar
end

---@param queue clinfo.Queue
---@param a clinfo.Buffer
---@param b clinfo.Buffer
---@param m integer
---@param n integer
---@param k integer
---@return clinfo.Buffer
return function(queue, a, b, m, n, k)
  local runner = runners.begin(queue)
  m, n, k = check.count(m, "m"), check.count(n, "n"), check.count(k, "k")
  local scalar = checkMatrix(runner, "matrix a", a, m, k)
  check.sameScalar(scalar.element, "matrix a", checkMatrix(runner, "matrix b", b, k, n).element, "matrix b")
  if scalar.name == "half" and not runner.device:isExtensionAvailable "cl_khr_fp16" then
    errors.raise("%s has no half precision (cl_khr_fp16), so it cannot multiply matrices of half", runner.device)
  end
  local count = countElements("the product", m, n)
  if count == 0 or k == 0 then
    return runner.context:createBuffer(scalar.name, count)
  end
  local product = runner:allocate(scalar, count)
  memory.retrying(runner.context, core.gemm, queue, a, b, product, m, n, k)
  runner:keepOrder()
  return product
end
