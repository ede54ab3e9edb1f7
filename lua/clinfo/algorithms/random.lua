-- queue:random.
local check = require "clinfo.compute.check"
local core = require "clinfo.core"
local errors = require "clinfo.errors"
local runners = require "clinfo.algorithms.runner"

---@class clinfo.RandomOptions
---@field seed? integer by default one from `math.random`
---@field distribution? "uniform"|"normal"

local OPTIONS = { seed = "number", distribution = "string" }
local IS_NORMAL = { uniform = 0, normal = 1 }

-- The bits of precision of each floating type.
local DIGITS = { half = 11, float = 24, double = 53 }

---@param runner clinfo.Runner
---@param scalar clinfo.Scalar
---@param isNormal 0|1
---@return clinfo.Recipe
local function recipe(runner, scalar, isNormal)
  local macros = { T = scalar.value.name, STORED = scalar.stored, ENCODE = scalar.encode, IS_NORMAL = isNormal }
  macros.DIGITS, macros.WORDS = DIGITS[scalar.name], scalar.size == 8 and 2 or 1
  local tuning = runner:tuning(isNormal == 1 and "random normal" or "random")
  return { files = "store random", macros = macros, tuning = tuning, hasDoubles = scalar.name == "double" }
end

---@param queue clinfo.Queue
---@param typeName clinfo.TypeName
---@param count integer
---@param options? clinfo.RandomOptions
---@return clinfo.Buffer
return function(queue, typeName, count, options)
  local runner = runners.begin(queue)
  local scalar = runner:scalar(typeName)
  count, options = check.count(count, "the count"), errors.checkOptions(options, OPTIONS)
  local isNormal = check.oneOf(options.distribution or "uniform", IS_NORMAL, "distribution")
  local seed = math.tointeger(options.seed or math.random(0))
  if not seed then
    errors.raise("the seed must be an integer, got %s", core.describe(options.seed))
  elseif isNormal == 1 and not scalar.isFloat then
    errors.raise("normal numbers need a floating type, not %s", scalar.name)
  end
  local out = runner:allocate(scalar, count)
  local kernels = runner:kernels("random " .. scalar.name .. isNormal, recipe, scalar, isNormal)
  runner:launchRuns(kernels.random, kernels.tuning, count, out, count, seed)
  return out
end
