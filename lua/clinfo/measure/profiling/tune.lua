-- queue:tune: the local size with which a kernel runs fastest.
local core = require "clinfo.core"
local errors = require "clinfo.errors"
local neutral = require "clinfo.base.neutral"
local printing = require "clinfo.base.printing"
local progress = require "clinfo.measure.profiling.progress"
local sizes = require "clinfo.measure.profiling.sizes"
local trial = require "clinfo.measure.profiling.trial"

---The local sizes that were measured, fastest first.
---@class clinfo.Sweep
---@field [integer] { localSize: clinfo.Size, times: clinfo.ProfilingInfo }
---@field untried integer legal sizes for which no time was left

local tune = {}

-- No new size is started after this: some drivers compile the kernel anew for each.
local SECONDS = 10
local SCREENING = { least = 1, most = 10, seconds = 0.02 }
local FINAL, FINALISTS = { least = 1, most = 20, seconds = 0.25 }, 4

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

---Other work on the machine only ever adds time, so the least time is the fairest to compare.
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

---Runs a trial once, untimed. A legal size can still be refused, for want of local memory or registers.
---@param candidate clinfo.Trial
---@return string? refusal
local function warmUp(candidate)
  local launched, result = pcall(candidate.launch, candidate)
  if not launched then
    return tostring(result)
  end
  result:wait():release()
end

---Measures each size briefly. If none can be launched, the fault is not in the size, so it is raised.
---@param localSizes clinfo.Size[]
---@param newTrial fun(localSize: clinfo.Size): clinfo.Trial?
---@return clinfo.Trial[]?
---@return integer|string untriedOrReason
local function screen(localSizes, newTrial)
  local line <close> = progress.new()
  local trials, deadline, lastRefusal = {}, core.clock() + SECONDS, nil
  for place, localSize in ipairs(localSizes) do
    if trials[1] and core.clock() > deadline then
      return trials, #localSizes - place + 1
    end
    local candidate = newTrial(localSize)
    if candidate then
      line:show(("tuning %s: %s"):format(candidate.kernel.name, sizes.spell(localSize)), place - 1, #localSizes)
      local refusal = warmUp(candidate)
      lastRefusal = refusal or lastRefusal
      if not refusal then
        local trusted, reason = trial.measure({ candidate }, SCREENING)
        if not trusted then
          return nil, reason --[[@as string]]
        end
        trials[#trials + 1] = candidate
      end
    end
  end
  if not trials[1] and lastRefusal then
    error(lastRefusal, 0)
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

---The kernel is left with the arguments of the fastest size.
---@param queue clinfo.Queue
---@param kernel clinfo.Kernel
---@param globalSize clinfo.Size
---@param ... any the kernel's arguments; a function gives one from the local size, or nothing to rule that size out
---@return clinfo.Size? fastest
---@return clinfo.Sweep|string sweepOrReason
function tune.tune(queue, kernel, globalSize, ...)
  core.check(kernel, "kernel")
  local arguments = table.pack(...)
  local localSizes = sizes.legal(kernel, core.check(queue, "queue").device, globalSize)
  queue:finish()
  local trials, untried = screen(localSizes, function(localSize)
    return trial.new(queue, kernel, globalSize, localSize, table.unpack(arguments, 1, arguments.n))
  end)
  if not trials then
    return nil, untried --[[@as string]]
  end
  sortByTime(trials)
  local trusted, reason = trial.measure({ table.unpack(trials, 1, math.min(#trials, FINALISTS)) }, FINAL)
  if not trusted then
    return nil, reason --[[@as string]]
  end
  sortByTime(trials)
  kernel:setArgs(table.unpack(trials[1].arguments, 1, arguments.n))
  return trials[1].localSize, sweepOf(trials, untried --[[@as integer]])
end

return tune
