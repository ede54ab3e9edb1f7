-- One way to launch a kernel, run again and again for its times on the device.
local core = require "clinfo.core"
local errors = require "clinfo.errors"
local named = require "clinfo.compute.named"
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
---With `toBeat` they also end at three times that time after one run, at twice that after two, and so on.
---@alias clinfo.Plan { least: integer, most: integer, seconds: number, toBeat: number? }

local trial = {}

---@return clinfo.Event
function Trial:launch()
  local arguments = self.arguments
  return self.queue:launch(self.kernel, self.globalSize, self.localSize, table.unpack(arguments, 1, arguments.n))
end

---Leaves the kernel ready for a launch without arguments.
function Trial:setArguments()
  self.kernel:setArgs(table.unpack(self.arguments, 1, self.arguments.n))
end

---Runs the trials in turn, so that a change in the machine's load hits all alike, and adds to their times.
---Each run is over before the next is launched, so none overlaps another on an out-of-order queue.
---@param trials clinfo.Trial[]
---@param plan clinfo.Plan
---@param beforeRun? fun()
---@return true?
---@return string? reason why the driver's times cannot be trusted
function trial.measure(trials, plan, beforeRun)
  local deadline = core.clock() + plan.seconds
  for round = 1, plan.most do
    for _, each in ipairs(trials) do
      if beforeRun then
        beforeRun()
      end
      local event <close> = each:launch()
      local nanoseconds, reason = event:getDuration()
      if not nanoseconds then
        return nil, reason
      end
      each.times[#each.times + 1] = time.convert(nanoseconds, "ns", each.times.unit)
    end
    local isBeaten = plan.toBeat and trials[1].times:min() > plan.toBeat * (1 + 2 / round)
    if isBeaten or round >= plan.least and core.clock() >= deadline then
      break
    end
  end
  return true
end

---The arguments of an option, which has them in order or by name.
---@param kernel clinfo.Kernel
---@param arguments table
---@return { n: integer, [integer]: any }
function trial.arguments(kernel, arguments)
  if arguments[1] == nil and type(next(arguments)) == "string" then
    return table.pack(named.inOrder(kernel, arguments))
  elseif #errors.checkList(arguments, "arguments in order") ~= kernel.numArgs then
    errors.raise("kernel '%s' takes %d argument(s), but 'arguments' has %d", kernel.name, kernel.numArgs, #arguments)
  end
  return table.pack(table.unpack(arguments))
end

---An argument that is a function stands for what it returns for the local size; if that is nothing, there is no trial.
---@param queue clinfo.Queue
---@param kernel clinfo.Kernel
---@param globalSize clinfo.Size
---@param localSize clinfo.Size?
---@param given { n: integer, [integer]: any } the kernel's arguments
---@return clinfo.Trial?
function trial.new(queue, kernel, globalSize, localSize, given)
  local arguments = table.move(given, 1, given.n, 1, { n = given.n })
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
