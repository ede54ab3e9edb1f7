-- queue:map.
local errors = require "clinfo.errors"
local runners = require "clinfo.algorithms.runner"
local sources = require "clinfo.algorithms.source"

---@param runner clinfo.Runner
---@param source clinfo.Source
---@param scalar clinfo.Scalar
---@return clinfo.Recipe
local function recipe(runner, source, scalar)
  return {
    files = "source store map",
    macros = { T = scalar.value.name, STORED = scalar.stored, ENCODE = scalar.encode },
    tuning = runner:tuning "map",
    source = source,
    hasDoubles = source.hasDoubles,
  }
end

---@param queue clinfo.Queue
---@param text string
---@param variables? clinfo.Variables
---@param out? clinfo.TypeName|clinfo.Buffer
---@return clinfo.Buffer
return function(queue, text, variables, out)
  local runner = runners.begin(queue)
  local scalar, target, count
  if type(out) == "string" or type(out) == "table" then
    scalar = runner:scalar(out)
  elseif out ~= nil then
    target = out --[[@as clinfo.Buffer]]
    scalar, count = runner:inspect(out, "'out'", "write")
  end
  local source = sources.ofExpression(runner, text, variables, { hasDoubles = scalar and scalar.name == "double" })
  count = source.count or count
  if target then
    source:checkTarget(target)
  elseif not count then
    errors.raise "the expression has no length: one of its variables, or 'out', must be a buffer"
  end
  scalar = scalar or source:getType(runner)
  local kernels = runner:kernels("map " .. scalar.name .. " " .. source.key, recipe, source, scalar)
  target = target or runner:allocate(scalar, count)
  runner:launchRuns(kernels.map, kernels.tuning, count, target, count, table.unpack(source.arguments))
  return target
end
