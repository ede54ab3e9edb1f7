-- JOCL's chaining calls that run kernels and order commands. Each ends with `[[condition,] events]`.
local core = require "clinfo.core"
local eventlist = require "clinfo.compute.eventlist"

---@class clinfo.QueueCommands
local Commands = {}

---A number, or a list of 1 to 3.
---@alias clinfo.Size integer|integer[]

local enqueueKernel = core.enqueueKernel

---@param queue clinfo.Queue
---@param kernel clinfo.Kernel
---@param offset clinfo.Size?
---@param globalSize clinfo.Size
---@param localSize clinfo.Size?
---@return clinfo.Queue
local function putRange(queue, kernel, offset, globalSize, localSize, ...)
  if select("#", ...) == 0 then
    enqueueKernel(queue, kernel, globalSize, localSize, offset)
    return queue
  end
  local after, events = eventlist.trailing(...)
  local made = enqueueKernel(queue, kernel, globalSize, localSize, offset, after, events ~= nil)
  if made then
    eventlist.deliver(made, events)
  end
  return queue
end

---JOCL leaves the local size to the driver with zeros.
---@param sizes any
---@return clinfo.Size?
local function unlessZeros(sizes)
  if type(sizes) ~= "table" then
    return sizes ~= 0 and sizes or nil
  end
  for _, size in ipairs(sizes) do
    if size ~= 0 then
      return sizes
    end
  end
end

---Runs the kernel with the arguments that were set on it. A local size of 0 or nil leaves it to the driver.
---@param self clinfo.Queue
---@param kernel clinfo.Kernel
---@param offset integer
---@param globalSize integer
---@param localSize integer?
---@param ... clinfo.Events?
---@return clinfo.Queue
function Commands.put1DRangeKernel(self, kernel, offset, globalSize, localSize, ...)
  return putRange(self, kernel, offset, globalSize, localSize ~= 0 and localSize or nil, ...)
end

---Runs the kernel in two dimensions, with the arguments that were set on it.
---@param self clinfo.Queue
---@param kernel clinfo.Kernel
---@param offsetX integer
---@param offsetY integer
---@param globalX integer
---@param globalY integer
---@param localX integer?
---@param localY integer?
---@param ... clinfo.Events?
---@return clinfo.Queue
function Commands.put2DRangeKernel(self, kernel, offsetX, offsetY, globalX, globalY, localX, localY, ...)
  return Commands.putNDRangeKernel(self, kernel, 2, { offsetX, offsetY }, { globalX, globalY }, { localX, localY }, ...)
end

---Runs the kernel in three dimensions, with the arguments that were set on it.
---@param self clinfo.Queue
---@param kernel clinfo.Kernel
---@param offsetX integer
---@param offsetY integer
---@param offsetZ integer
---@param globalX integer
---@param globalY integer
---@param globalZ integer
---@param localX integer?
---@param localY integer?
---@param localZ integer?
---@param ... clinfo.Events?
---@return clinfo.Queue
function Commands.put3DRangeKernel(self, kernel, offsetX, offsetY, offsetZ, globalX, globalY, globalZ, localX, localY,
    localZ, ...)
  local offsets, globals = { offsetX, offsetY, offsetZ }, { globalX, globalY, globalZ }
  return Commands.putNDRangeKernel(self, kernel, 3, offsets, globals, { localX, localY, localZ }, ...)
end

---Runs the kernel in 1 to 3 dimensions, with the arguments that were set on it.
---@param self clinfo.Queue
---@param kernel clinfo.Kernel
---@param dimensions integer
---@param offsets clinfo.Size?
---@param globalSizes clinfo.Size
---@param localSizes clinfo.Size?
---@param ... clinfo.Events?
---@return clinfo.Queue
function Commands.putNDRangeKernel(self, kernel, dimensions, offsets, globalSizes, localSizes, ...)
  local given = type(globalSizes) == "table" and rawlen(globalSizes) or 1
  if given ~= dimensions then
    core.raise(("the global size has %d dimension(s), not %s"):format(given, core.describe(dimensions)))
  end
  return putRange(self, kernel, offsets, globalSizes, unlessZeros(localSizes), ...)
end

---Runs the kernel as one work-item.
---@param self clinfo.Queue
---@param kernel clinfo.Kernel
---@param ... clinfo.Events?
---@return clinfo.Queue
function Commands.putTask(self, kernel, ...)
  return putRange(self, kernel, nil, 1, 1, ...)
end

---A command that is over when the condition is, or without one when all earlier commands are.
---@param self clinfo.Queue
---@param ... clinfo.Events?
---@return clinfo.Queue
function Commands.putMarker(self, ...)
  local after, events = eventlist.trailing(...)
  eventlist.deliver(core.marker(self, after), events)
  return self
end

---A marker that also holds back every later command.
---@param self clinfo.Queue
---@param ... clinfo.Events?
---@return clinfo.Queue
function Commands.putBarrier(self, ...)
  local after, events = eventlist.trailing(...)
  eventlist.deliver(core.barrier(self, after), events)
  return self
end

---Has the script wait for the events if `blocking`, else this queue's later commands.
---@param self clinfo.Queue
---@param events clinfo.Events|clinfo.Event
---@param blocking? boolean
---@return clinfo.Queue
function Commands.putWaitForEvents(self, events, blocking)
  core.check(self, "queue")
  local list = eventlist.check(events or false, "the first argument") --[[@as clinfo.Event[] ]]
  if blocking then
    for _, listed in ipairs(list) do
      core.check(listed, "event")
      listed:wait()
    end
  elseif list[1] then
    Commands.putBarrier(self, list, nil)
  end
  return self
end

---As `putWaitForEvents`, for the event at one position of a list.
---@param self clinfo.Queue
---@param events clinfo.Events
---@param position integer from 1
---@param blocking? boolean
---@return clinfo.Queue
function Commands.putWaitForEvent(self, events, position, blocking)
  local list = eventlist.check(events or false, "the first argument") --[[@as clinfo.EventList]]
  return Commands.putWaitForEvents(self, eventlist.getEvent(list, position), blocking)
end

return Commands
