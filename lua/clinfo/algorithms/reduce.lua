-- The reductions: sum, mean, variance, min, max and reduce.
local core = require "clinfo.core"
local errors = require "clinfo.errors"
local expression = require "clinfo.algorithms.expression"
local runners = require "clinfo.algorithms.runner"
local scalars = require "clinfo.algorithms.scalars"
local sources = require "clinfo.algorithms.source"

---What a reduction computes; kernels/sum.cl describes the kernels' side.
---@class clinfo.Monoid
---@field files string
---@field key string all that the macros and the operator depend on, beside the source
---@field macros table<string, string|integer>
---@field format string its state, for `string.unpack`
---@field given? number
---@field operator? clinfo.Expression

local reduce = {}

local TYPES = scalars.byName

-- No state is larger than three doubles.
local STATE_WORDS = 3

---@param runner clinfo.Runner
---@param source clinfo.Source
---@param monoid clinfo.Monoid
---@return clinfo.Recipe
local function recipe(runner, source, monoid)
  monoid.macros.T = source:getType(runner).name
  return {
    files = "source " .. monoid.files .. " group last reduce",
    macros = monoid.macros,
    tuning = runner:tuning(monoid.operator and "reduce inOrder" or "reduce"),
    source = source,
    operator = monoid.operator,
    hasDoubles = source.hasDoubles,
  }
end

---@param runner clinfo.Runner
---@param source clinfo.Source
---@param monoid clinfo.Monoid
---@return any ... the members of the state; nothing if the source is empty
local function run(runner, source, monoid)
  local kernels = runner:kernels("reduce " .. monoid.key .. " " .. source.key, recipe, source, monoid)
  if source.count == 0 then
    return nil
  end
  local tuning, given = kernels.tuning, monoid.given or 0
  local count = runners.pieces(source.count, tuning.GROUP * tuning.STEPS * tuning.ROUNDS * tuning.RUN)
  local tiles = runner:borrow(count * STATE_WORDS)
  runner:launch(kernels.reduce, count, tuning.GROUP, tiles, runner:getZeros(), source.count, given,
    table.unpack(source.arguments))
  if count > 1 and tuning.ONE_PASS == 0 then
    runner:launch(kernels.reduce_tiles, 1, tuning.GROUP, tiles, count, given)
  end
  return runner:fetchFrom(tiles, monoid.format)
end

---@param queue clinfo.Queue
---@param given any
---@param variables any
---@return clinfo.Runner
---@return clinfo.Source
---@return clinfo.Scalar
local function begin(queue, given, variables)
  local runner = runners.begin(queue)
  local source = sources.read(runner, given, variables)
  return runner, source, source:getType(runner)
end

---@param runner clinfo.Runner
---@param source clinfo.Source
---@param total clinfo.Scalar
---@return any result a number, or nil if the source is empty
local function addUp(runner, source, total)
  local monoid = { files = "pairwise sum", key = total.name, macros = { TOTAL = total.name }, format = total.format }
  return (run(runner, source, monoid))
end

---The floating type in which the values' statistics are worked out.
---@param runner clinfo.Runner
---@param scalar clinfo.Scalar
---@return clinfo.Scalar
local function realFor(runner, scalar)
  if scalar.isFloat then
    return scalar
  end
  return runner.hasDoubles and TYPES.double or TYPES.float
end

---@param queue clinfo.Queue
---@param given clinfo.Buffer|string
---@param variables? clinfo.Variables
---@return number
function reduce.sum(queue, given, variables)
  local runner, source, scalar = begin(queue, given, variables)
  return addUp(runner, source, scalar.isFloat and scalar or TYPES.ulong) or 0
end

---@param queue clinfo.Queue
---@param given clinfo.Buffer|string
---@param variables? clinfo.Variables
---@return any result a number, or nil if the source is empty
function reduce.mean(queue, given, variables)
  local runner, source, scalar = begin(queue, given, variables)
  local fitsLong = not scalar.isFloat and scalar.size < 8 and source.count <= 1 << 63 - 8 * scalar.size
  local sum = addUp(runner, source, fitsLong and TYPES.ulong or realFor(runner, scalar))
  return sum and sum / source.count
end

---@param queue clinfo.Queue
---@param given clinfo.Buffer|string
---@param variables? clinfo.Variables
---@return any result a number, or nil if the source is empty
function reduce.variance(queue, given, variables)
  local runner, source, scalar = begin(queue, given, variables)
  local real = realFor(runner, scalar)
  local macros = { TOTAL = real.name, IS_INTEGER = scalar.isFloat and 0 or 1 }
  local monoid = { files = "pairwise moments", key = "variance", macros = macros, format = real.format:rep(3) }
  local _, _, squares = run(runner, source, monoid)
  return squares and squares / source.count
end

---@param comparison "<="|">=" whether a value is at most as good as another
---@param worst "least"|"most"
---@return fun(queue: clinfo.Queue, given: clinfo.Buffer|string, variables: clinfo.Variables?): any, any
local function extreme(comparison, worst)
  return function(queue, given, variables)
    local runner, source, scalar = begin(queue, given, variables)
    local offset, value = run(runner, source, {
      files = "extreme",
      key = comparison,
      macros = { AT_MOST_AS_GOOD = comparison, MASK = scalar.mask },
      format = "I8" .. scalar.format,
      given = scalar[worst],
    })
    if not offset then
      return nil
    end
    return value, offset + 1
  end
end

reduce.min = extreme(">=", "most")
reduce.max = extreme("<=", "least")

---Raises unless an operator's neutral value is one of that type.
---@param neutral any
---@param scalar clinfo.Scalar
---@return number neutral as the type holds it
function reduce.checkNeutral(neutral, scalar)
  local fits, bytes = pcall(core.packElement, scalar.element, errors.checkType(neutral, "number", "the neutral value"))
  if not fits then
    errors.raise("the neutral value %s is no %s", core.describe(neutral), scalar.name)
  end
  return (scalar.format:unpack(bytes))
end

---@param queue clinfo.Queue
---@param operator string
---@param neutral number
---@param given clinfo.Buffer|string
---@param variables? clinfo.Variables
---@return number
function reduce.reduce(queue, operator, neutral, given, variables)
  local runner, source, scalar = begin(queue, given, variables)
  errors.checkType(operator, "string", "the operator")
  neutral = reduce.checkNeutral(neutral, scalar)
  return run(runner, source, {
    files = "operator",
    key = #operator .. " " .. operator,
    macros = { HAS_NEUTRAL = 1 },
    format = scalar.format,
    given = neutral,
    operator = expression.operator(operator, scalar.name),
  }) or neutral
end

return reduce
