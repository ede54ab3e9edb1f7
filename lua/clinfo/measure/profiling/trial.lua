-- One way to launch a kernel, run again and again for its times on the device.
local core = require "clinfo.core"
local statistics = require "clinfo.measure.profiling.statistics"
local time = require "clinfo.measure.profiling.time"

---@class clinfo.Trial
---@field queue clinfo.Queue
---@field kernel clinfo.Kernel
---@field globalSize clinfo.Size
---@field localSize clinfo.Size?
---@field arguments { n: integer, [integer]: any }
---@field times clinfo.ProfilingInfo
local Trial = {}
Trial.__index = Trial

---Runs are repeated for `seconds` of wall time, but never fewer than `least` or more than `most` times.
---@alias clinfo.Plan { least: integer, most: integer, seconds: number }

local trial = {}

---@return clinfo.Event
function Trial:launch()
  local arguments = self.arguments
  return self.queue:launch(self.kernel, self.globalSize, self.localSize, table.unpack(arguments, 1, arguments.n))
end

---Runs the trials in turn, so that a change in the machine's load hits all alike, and adds to their times.
---Each run is over before the next is launched, so none overlaps another on an out-of-order queue.
---@param trials clinfo.Trial[]
---@param plan clinfo.Plan
---@return true?
---@return string? reason why the driver's times cannot be trusted
function trial.measure(trials, plan)
  local deadline = core.clock() + plan.seconds
  for round = 1, plan.most do
    for _, each in ipairs(trials) do
      local event <close> = each:launch()
      local nanoseconds, reason = event:getDuration()
      if not nanoseconds then
        return nil, reason
      end
      each.times[#each.times + 1] = time.convert(nanoseconds, "ns", each.times.unit)
    end
    if round >= plan.least and core.clock() >= deadline then
      break
    end
  end
  return true
end

---An argument that is a function stands for what it returns for the local size; if that is nothing, there is no trial.
---@param queue clinfo.Queue
---@param kernel clinfo.Kernel
---@param globalSize clinfo.Size
---@param localSize clinfo.Size?
---@param ... any the kernel's arguments
---@return clinfo.Trial?
function trial.new(queue, kernel, globalSize, localSize, ...)
  local arguments = table.pack(...)
  for position = 1, arguments.n do
    if type(arguments[position]) == "function" then
      arguments[position] = arguments[position](localSize)
      if not arguments[position] then
        return nil
      end
    end
  end
  local self = { queue = queue, kernel = kernel, globalSize = globalSize, localSize = localSize, arguments = arguments }
  self.times = statistics.new(core.check(kernel, "kernel").name)
  return setmetatable(self, Trial)
end

return trial
