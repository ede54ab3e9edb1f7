-- queue:tune: the local size with which a kernel runs fastest.
local core = require "clinfo.core"
local errors = require "clinfo.errors"
local neutral = require "clinfo.base.neutral"
local printing = require "clinfo.base.printing"
local progress = require "clinfo.measure.profiling.progress"
local race = require "clinfo.measure.profiling.race"
local sizes = require "clinfo.measure.profiling.sizes"
local trial = require "clinfo.measure.profiling.trial"

---The local sizes that were measured, fastest first.
---@class clinfo.Sweep
---@field [integer] { localSize: clinfo.Size, times: clinfo.ProfilingInfo }
---@field untried integer legal sizes for which no time was left

---@class clinfo.TuneOptions
---@field kernel clinfo.Kernel
---@field globalSize clinfo.Size
---@field arguments? table in order or by name; without them, those that are set stand
---@field seconds? number after which no new size is started; 10 by default

local tune = {}

-- No new size is started after this: some drivers compile the kernel anew for each.
local SECONDS = 10

local OPTIONS = { kernel = "userdata", globalSize = "number|table", arguments = "table", seconds = "number" }

local sweepMetatable = {
  __name = "clinfo.sweep",
  __index = errors.onlyFields("sweep", "untried"),
  __tostring = function(self)
    local lines = { ("%14s %12s %7s"):format("local size", "least time", "ratio") }
    for _, row in ipairs(self) do
      local least = row.times:min()
      local ratio = least > 0 and least / self[1].times:min() or 1
      lines[#lines + 1] = neutral.format("%14s %9.4g %s %7.2f",
        sizes.spell(row.localSize), least, row.times.unit, ratio)
    end
    lines[#lines + 1] = self.untried > 0 and ("no time was left for %d more"):format(self.untried) or nil
    return table.concat(lines, "\n")
  end,
}

---@param trials clinfo.Trial[]
local function sortByTime(trials)
  local least = {}
  for _, each in ipairs(trials) do
    least[each] = each.times:min()
  end
  table.sort(trials, function(a, b)
    return least[a] < least[b]
  end)
end

---Measures each size briefly. If none can be launched, the fault is not in the size, so it is raised.
---@param localSizes clinfo.Size[]
---@param seconds number
---@param newTrial fun(localSize: clinfo.Size): clinfo.Trial?
---@return clinfo.Trial[]?
---@return integer|string untriedOrReason
local function screen(localSizes, seconds, newTrial)
  local line <close> = progress.new()
  local trials, deadline, least, lastRefusal = {}, core.clock() + seconds, math.huge, nil
  for place, localSize in ipairs(localSizes) do
    if trials[1] and core.clock() > deadline then
      return trials, #localSizes - place + 1
    end
    local candidate = newTrial(localSize)
    if candidate then
      line:show(("tuning %s: %s"):format(candidate.kernel.name, sizes.spell(localSize)), place - 1, #localSizes)
      local refusal = race.warmUp(candidate)
      lastRefusal = refusal or lastRefusal
      if not refusal then
        local trusted, reason = race.screen(candidate, least)
        if not trusted then
          return nil, reason --[[@as string]]
        end
        trials[#trials + 1], least = candidate, math.min(least, candidate.times:min())
      end
    end
  end
  if not trials[1] and lastRefusal then
    errors.raise("%s", lastRefusal)
  elseif not trials[1] then
    errors.raise("an argument's function gave no value for any of the %d legal local sizes", #localSizes)
  end
  return trials, 0
end

---@param trials clinfo.Trial[]
---@param untried integer
---@return clinfo.Sweep
local function sweepOf(trials, untried)
  local sweep = { untried = untried }
  for place, each in ipairs(trials) do
    sweep[place] = printing.mark { localSize = each.localSize, times = each.times }
  end
  return setmetatable(sweep, sweepMetatable)
end

---@param queue clinfo.Queue
---@param kernel clinfo.Kernel
---@param globalSize clinfo.Size
---@param arguments { n: integer, [integer]: any }
---@param seconds number
---@return clinfo.Size? fastest
---@return clinfo.Sweep|string sweepOrReason
local function run(queue, kernel, globalSize, arguments, seconds)
  local localSizes = sizes.legal(kernel, core.check(queue, "queue").device, globalSize)
  queue:finish()
  local trials, untried = screen(localSizes, seconds, function(localSize)
    return trial.new(queue, kernel, globalSize, localSize, arguments)
  end)
  if not trials then
    return nil, untried --[[@as string]]
  end
  sortByTime(trials)
  local trusted, reason = race.final(trials)
  if not trusted then
    return nil, reason --[[@as string]]
  end
  sortByTime(trials)
  trials[1]:setArguments()
  return trials[1].localSize, sweepOf(trials, untried --[[@as integer]])
end

---The kernel is left with the arguments of the fastest size.
---@param queue clinfo.Queue
---@param kernel clinfo.Kernel|clinfo.TuneOptions
---@param globalSize? clinfo.Size
---@param ... any the kernel's arguments; a function gives one from the local size, or nothing to rule that size out
---@return clinfo.Size? fastest
---@return clinfo.Sweep|string sweepOrReason
function tune.tune(queue, kernel, globalSize, ...)
  local options = type(kernel) == "table" and globalSize == nil and errors.checkOptions(kernel, OPTIONS)
    or { kernel = kernel, globalSize = globalSize }
  kernel = options.kernel --[[@as clinfo.Kernel]]
  core.check(kernel, "kernel")
  local arguments = options.arguments and trial.arguments(kernel, options.arguments) or table.pack(...)
  return run(queue, kernel, options.globalSize, arguments, race.checkSeconds(options.seconds, SECONDS))
end

return tune
