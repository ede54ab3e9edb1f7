-- queue:scan.
local errors = require "clinfo.errors"
local expression = require "clinfo.algorithms.expression"
local prefix = require "clinfo.algorithms.prefix"
local reduce = require "clinfo.algorithms.reduce"
local runners = require "clinfo.algorithms.runner"
local sources = require "clinfo.algorithms.source"

---@class clinfo.ScanOptions
---@field exclusive? boolean each result leaves its own element out
---@field operator? string an associative expression in `a` and `b`; "a + b" by default
---@field neutral? number the operator's; an exclusive scan with an operator needs it
---@field out? clinfo.Buffer of the same type and length; it may be the buffer itself

local OPTIONS = { exclusive = "boolean", operator = "string", neutral = "number", out = "userdata" }

---@param runner clinfo.Runner
---@param source clinfo.Source
---@param operator string
---@param hasNeutral boolean
---@return clinfo.Recipe
local function recipe(runner, source, operator, hasNeutral)
  local scalar = source.types[1]
  local value = scalar.value
  return {
    files = "source store operator group prefix scan",
    macros = { T = value.name, STORED = scalar.stored, ENCODE = scalar.encode, HAS_NEUTRAL = hasNeutral and 1 or 0 },
    tuning = runner:tuning("scan", value.size),
    source = source,
    operator = expression.operator(operator, value.name),
    hasDoubles = source.hasDoubles,
  }
end

---@param options clinfo.ScanOptions
---@param scalar clinfo.Scalar
---@return number?
local function neutralOf(options, scalar)
  if not options.operator and (options.neutral or 0) ~= 0 then
    errors.raise "the neutral value of a sum is 0; another one needs its operator"
  elseif options.neutral or not options.operator then
    return reduce.checkNeutral(options.neutral or 0, scalar)
  elseif options.exclusive then
    errors.raise "an exclusive scan starts with the operator's neutral value: give the option 'neutral'"
  end
end

---@param runner clinfo.Runner
---@param source clinfo.Source
---@param out any
local function checkOut(runner, source, out)
  local scalar = runner:inspect(out, "'out'", "write")
  if scalar ~= source.types[1] then
    errors.raise("'out' holds %s, but the buffer holds %s", scalar.name, source.types[1].name)
  end
  source:checkTarget(out)
end

---@param queue clinfo.Queue
---@param buffer clinfo.Buffer
---@param options? clinfo.ScanOptions
---@return clinfo.Buffer
return function(queue, buffer, options)
  local runner = runners.begin(queue)
  local source = sources.ofBuffer(runner, buffer, "what is scanned")
  options = errors.checkOptions(options, OPTIONS)
  local scalar, count, operator = source.types[1], source.count --[[@as integer]], options.operator or "a + b"
  local neutral = neutralOf(options, scalar.value)
  if options.out then
    checkOut(runner, source, options.out)
  end
  local key = "scan " .. scalar.name .. (neutral and " neutral:" or ":") .. operator
  local kernels = runner:kernels(key, recipe, source, operator, neutral ~= nil)
  local out, tuning = options.out or runner:allocate(scalar, count), kernels.tuning
  local tiles, isExclusive, given = prefix.tiles(tuning, count), options.exclusive and 1 or 0, neutral or 0
  local members = neutral and 1 or 2
  local function launch(links, stamp, isSurvey, target)
    runner:launch(kernels.scan, tiles, tuning.GROUP, links, stamp, isSurvey, count, target, isExclusive, given, buffer)
  end
  local surveyed <close> = prefix.surveyLinks(runner, tuning, tiles, scalar.value, members)
  if surveyed then
    launch(surveyed, 0, 1, nil)
    runner:launch(kernels.scan_tiles, 1, tuning.GROUP, surveyed, tiles, given)
    launch(surveyed, 0, 0, out)
  else
    local links, stamp = prefix.liveLinks(runner, tuning, tiles, scalar.value.size * members)
    launch(links, stamp, 0, out)
  end
  return out
end
