-- queue:histogram.
local binning = require "clinfo.algorithms.binning"
local check = require "clinfo.compute.check"
local core = require "clinfo.core"
local errors = require "clinfo.errors"
local runners = require "clinfo.algorithms.runner"
local scalars = require "clinfo.algorithms.scalars"
local sources = require "clinfo.algorithms.source"

-- The host works out the edges of many bins, which for more would take seconds.
local MOST_BINS = 1 << 24

-- On a device with doubles, each group works out up to so many edges for itself.
local LOCAL_EDGES = 1024

-- On a CPU: enough rows to even out the cores' loads.
local ROWS_PER_UNIT = 4

---@param runner clinfo.Runner
---@param source clinfo.Source
---@param counter clinfo.Scalar
---@return clinfo.Recipe
local function recipe(runner, source, counter)
  local scalar = source:getType(runner)
  return {
    files = "clear source count last histogram",
    macros = {
      T = scalar.name, TOTAL = counter.name, REAL = binning.realFor(scalar).name,
      IS_INTEGER = scalar.isFloat and 0 or 1, LOCAL_EDGES = runner.hasDoubles and LOCAL_EDGES or 0,
    },
    tuning = runner:tuning "histogram",
    source = source,
    hasDoubles = source.hasDoubles,
  }
end

---As in NumPy, a range of one value is widened by a half on each side.
---@param low any
---@param high any
---@return number low
---@return number high
local function checkRange(low, high)
  local width = errors.checkType(high, "number", "'high'") + 0.0 - errors.checkType(low, "number", "'low'")
  if not (low <= high and width < math.huge) then
    local message = "a histogram's range must be finite, with 'low' at most 'high', got %s to %s"
    errors.raise(message, core.describe(low), core.describe(high))
  elseif low == high then
    return low - 0.5, high + 0.5
  end
  return low, high
end

---The edges in a buffer. The last ones are kept, since uploading them takes longer than a short histogram.
---@param runner clinfo.Runner
---@param scalar clinfo.Scalar
---@param made clinfo.Binning
---@return clinfo.Buffer
local function uploadEdges(runner, scalar, made)
  local kept = runner.cache.entries.edges
  local isSame = kept and kept.scalar == scalar and kept.low == made.low and kept.width == made.width
  if not isSame or core.isReleased(kept.buffer) or #kept.buffer <= made.last then
    local buffer = runner.context:createBuffer(scalar.name, binning.edges(made, scalar), "READ_ONLY")
    kept = { scalar = scalar, low = made.low, width = made.width, buffer = buffer }
    runner.cache.entries.edges = kept
  end
  return kept.buffer
end

---The kernel's last arguments, which it has only on a device with doubles.
---@param runner clinfo.Runner
---@param made clinfo.Binning
---@return number ...
local function spacing(runner, made)
  if runner.hasDoubles then
    return made.low, made.width
  end
end

---@param queue clinfo.Queue
---@param buffer clinfo.Buffer
---@param bins integer
---@param low number
---@param high number
---@return clinfo.Buffer
return function(queue, buffer, bins, low, high)
  local runner = runners.begin(queue)
  local source = sources.ofBuffer(runner, buffer, "what is counted")
  bins = check.count(bins, "the number of bins", 1)
  if bins > MOST_BINS then
    errors.raise("a histogram may have %d bins, got %d", MOST_BINS, bins)
  end
  local count = source.count --[[@as integer]]
  local counter = scalars.counter(count)
  local scalar = source:getType(runner)
  local made = binning.new(scalar, bins, checkRange(low, high))
  if count == 0 or not made then
    return runner.context:createBuffer(counter.name, bins)
  end
  local kernels = runner:kernels("histogram " .. counter.name .. " " .. source.key, recipe, source, counter)
  local tuning = kernels.tuning
  local edges = not (runner.hasDoubles and bins <= LOCAL_EDGES) and uploadEdges(runner, scalar, made) or nil
  local function countInto(target, groups, zeros)
    runner:launch(kernels.histogram, groups, tuning.GROUP, target, zeros, bins, count, edges, made.last, made.lowest,
      made.highest, made.origin, made.scale, made.margin, buffer, spacing(runner, made))
    return target
  end
  if tuning.ONE_PASS == 1 and bins <= tuning.LOCAL_BINS then
    return countInto(runner:allocate(counter, bins), runner:sharingGroups(tuning, count), runner:getZeros())
  elseif tuning.GROUP > 1 then
    return countInto(runner:allocateZeros(kernels, counter, bins), runner:sharingGroups(tuning, count))
  end
  local rowCount = math.min(count // math.max(tuning.STEPS, 16 * bins), runner.units * ROWS_PER_UNIT)
  local counts = runner:allocate(counter, bins)
  if rowCount <= 1 then
    return countInto(counts, 1)
  end
  local rows <close> = runner:allocate(counter, rowCount * bins)
  runner:launch(kernels.add_rows, 1, 1, counts, bins, countInto(rows, rowCount), rowCount)
  return counts
end
