-- queue:filter.
local core = require "clinfo.core"
local prefix = require "clinfo.algorithms.prefix"
local runners = require "clinfo.algorithms.runner"
local scalars = require "clinfo.algorithms.scalars"
local sources = require "clinfo.algorithms.source"

-- A result that fills less than this part of its memory moves to memory of its own size.
local LEAST_FILLING = 1 / 4

-- Moving would take longer than this much memory is worth.
local NEGLIGIBLE_BYTES = 64 << 10

---@param runner clinfo.Runner
---@param source clinfo.Source
---@param counter clinfo.Scalar
---@return clinfo.Recipe
local function recipe(runner, source, counter)
  return {
    files = "source pairwise sum group prefix filter",
    macros = { T = "uint", TOTAL = counter.name, STORED = source.types[1].stored },
    tuning = runner:tuning("filter", source.types[1].size),
    source = source,
    valueType = "bool",
    hasDoubles = source.hasDoubles,
  }
end

---The first `count` elements of a new buffer.
---@param runner clinfo.Runner
---@param roomy clinfo.Buffer
---@param scalar clinfo.Scalar
---@param count integer
---@return clinfo.Buffer
local function trimmed(runner, roomy, scalar, count)
  local notes = core.notesOf(roomy)
  if count >= notes.count * LEAST_FILLING or notes.count * scalar.size <= NEGLIGIBLE_BYTES then
    notes.count = count
    return roomy
  end
  local _ <close>, tight = roomy, runner:allocate(scalar, count)
  runner:copy(roomy, tight)
  return tight
end

---@param queue clinfo.Queue
---@param buffer clinfo.Buffer
---@param condition string
---@param variables? clinfo.Variables
---@return clinfo.Buffer
return function(queue, buffer, condition, variables)
  local runner = runners.begin(queue)
  local scalar, count = runner:inspect(buffer, "what is filtered", "read")
  local source, counter = sources.ofExpression(runner, condition, variables, { x = buffer }), scalars.counter(count)
  local kernels = runner:kernels("filter " .. counter.name .. " " .. source.key, recipe, source, counter)
  if count == 0 then
    return runner:allocate(scalar, 0)
  end
  local tuning = kernels.tuning
  local tiles = prefix.tiles(tuning, count)
  local surveyed <close> = prefix.surveyLinks(runner, tuning, tiles, counter, 1)
  local kept <close> = runner:allocate(counter, 1)
  local function launch(links, stamp, isSurvey, out)
    runner:launch(kernels.filter, tiles, tuning.GROUP, links, stamp, isSurvey, count, out, kept,
      table.unpack(source.arguments))
  end
  if surveyed then
    launch(surveyed, 0, 1, nil)
    runner:launch(kernels.scan_tiles, 1, tuning.GROUP, surveyed, tiles, 0)
    local out = runner:allocate(scalar, runner:fetch(surveyed, counter.format, tiles * counter.size))
    launch(surveyed, 0, 0, out)
    return out
  end
  -- In one pass, the length is known only afterwards.
  local roomy = runner:allocate(scalar, count)
  local links, stamp = prefix.liveLinks(runner, tuning, tiles, counter.size)
  launch(links, stamp, 0, roomy)
  return trimmed(runner, roomy, scalar, runner:fetch(kept, counter.format))
end
