-- The low-level calls that enqueue commands and wait for them.
local arguments = require "clinfo.compat.lowlevel.arguments"
local arrays = require "clinfo.compute.array"
local core = require "clinfo.core"
local fill = require "clinfo.compute.fill"
local memories = require "clinfo.compute.memory"
local pixels = require "clinfo.compute.pixels"
local transfer = require "clinfo.compute.transfer"

local after, box, open, run, turn = arguments.after, arguments.box, arguments.open, arguments.run, arguments.turn

---@class clinfo.ApiEnqueue
local enqueue = {}

---Runs a transfer between `target` and the host's data, which for a write need not be an array.
---@param blocking boolean
---@param start fun(turn: clinfo.Turn, isWrite: boolean, target: any, host: clinfo.Array, ...): clinfo.Event
---@param when clinfo.Turn
---@param isWrite boolean
---@param target clinfo.Buffer|clinfo.Image
---@param data clinfo.Data
---@return clinfo.Event
local function move(blocking, start, when, isWrite, target, data, ...)
  if not isWrite then
    return (run(blocking, start, when, false, target, data, ...))
  end
  local place = table.pack(...)
  return arrays.using(memories.notes(target).element, data, function(host)
    return (run(blocking, start, when, true, target, host, table.unpack(place, 1, place.n)))
  end)
end

---@param isWrite boolean
---@return fun(queue: clinfo.Queue, buffer: clinfo.Buffer, blocking: boolean, ...): clinfo.Event
local function bufferTransfer(isWrite)
  return function(queue, buffer, blocking, offset, count, array, waitList)
    return move(blocking, transfer.linear, turn(queue, waitList), isWrite, buffer, array, offset, count)
  end
end

---@param isWrite boolean
---@return fun(queue: clinfo.Queue, buffer: clinfo.Buffer, blocking: boolean, ...): clinfo.Event
local function rectTransfer(isWrite)
  return function(queue, buffer, blocking, bufferOrigin, hostOrigin, region, bufferRowPitch, bufferSlicePitch,
      hostRowPitch, hostSlicePitch, array, waitList)
    local far, near = box(bufferOrigin, bufferRowPitch, bufferSlicePitch), box(hostOrigin, hostRowPitch, hostSlicePitch)
    region = arguments.region(region)
    return move(blocking, transfer.rect, turn(queue, waitList), isWrite, buffer, array, far, near, region)
  end
end

---@param isWrite boolean
---@return fun(queue: clinfo.Queue, image: clinfo.Image, blocking: boolean, ...): clinfo.Event
local function imageTransfer(isWrite)
  return function(queue, image, blocking, origin, region, rowPitch, slicePitch, array, waitList)
    local place = box(origin, rowPitch, slicePitch)
    region = arguments.region(region)
    return move(blocking, pixels.transfer, turn(queue, waitList), isWrite, image, array, place, region)
  end
end

---Reads a range of a buffer into an array.
---`(queue, buffer, blocking, offset, count, array, waitList)`
---@type fun(...): clinfo.Event
enqueue.clEnqueueReadBuffer = bufferTransfer(false)
---Writes data into a range of a buffer.
---`(queue, buffer, blocking, offset, count, array, waitList)`
---@type fun(...): clinfo.Event
enqueue.clEnqueueWriteBuffer = bufferTransfer(true)
---Reads a box of a buffer into an array.
---`(queue, buffer, blocking, bufferOrigin, hostOrigin, region, 4 pitches, array, waitList)`
---@type fun(...): clinfo.Event
enqueue.clEnqueueReadBufferRect = rectTransfer(false)
---Writes data into a box of a buffer.
---`(queue, buffer, blocking, bufferOrigin, hostOrigin, region, 4 pitches, array, waitList)`
---@type fun(...): clinfo.Event
enqueue.clEnqueueWriteBufferRect = rectTransfer(true)
---Reads a region of an image into an array.
---`(queue, image, blocking, origin, region, rowPitch, slicePitch, array, waitList)`
---@type fun(...): clinfo.Event
enqueue.clEnqueueReadImage = imageTransfer(false)
---Writes data into a region of an image.
---`(queue, image, blocking, origin, region, rowPitch, slicePitch, array, waitList)`
---@type fun(...): clinfo.Event
enqueue.clEnqueueWriteImage = imageTransfer(true)

---Copies elements from one buffer to another.
---@param queue clinfo.Queue
---@param source clinfo.Buffer
---@param target clinfo.Buffer
---@param sourceOffset integer
---@param targetOffset integer
---@param count integer
---@param waitList clinfo.Events?
---@return clinfo.Event
function enqueue.clEnqueueCopyBuffer(queue, source, target, sourceOffset, targetOffset, count, waitList)
  return transfer.copy(turn(queue, waitList), source, target, sourceOffset, targetOffset, count)
end

---Copies a box from one buffer to another.
---@param queue clinfo.Queue
---@param source clinfo.Buffer
---@param target clinfo.Buffer
---@param sourceOrigin integer[]
---@param targetOrigin integer[]
---@param region integer[]
---@param sourceRowPitch integer?
---@param sourceSlicePitch integer?
---@param targetRowPitch integer?
---@param targetSlicePitch integer?
---@param waitList clinfo.Events?
---@return clinfo.Event
function enqueue.clEnqueueCopyBufferRect(queue, source, target, sourceOrigin, targetOrigin, region, sourceRowPitch,
    sourceSlicePitch, targetRowPitch, targetSlicePitch, waitList)
  local from = box(sourceOrigin, sourceRowPitch, sourceSlicePitch)
  local to = box(targetOrigin, targetRowPitch, targetSlicePitch)
  return transfer.copyRect(turn(queue, waitList), source, target, from, to, arguments.region(region))
end

---Sets a range of a buffer to one value.
---@param queue clinfo.Queue
---@param buffer clinfo.Buffer
---@param value number|number[]
---@param offset integer
---@param count integer
---@param waitList clinfo.Events?
---@return clinfo.Event
function enqueue.clEnqueueFillBuffer(queue, buffer, value, offset, count, waitList)
  return fill.elements(turn(queue, waitList), buffer, value, offset, count)
end

---Sets a region of an image to one color.
---@param queue clinfo.Queue
---@param image clinfo.Image
---@param color number|number[]
---@param origin integer[]
---@param region integer[]
---@param waitList clinfo.Events?
---@return clinfo.Event
function enqueue.clEnqueueFillImage(queue, image, color, origin, region, waitList)
  return pixels.fill(turn(queue, waitList), image, color, arguments.origin(origin), arguments.region(region))
end

---Copies a region from one image to another.
---@param queue clinfo.Queue
---@param source clinfo.Image
---@param target clinfo.Image
---@param sourceOrigin integer[]
---@param targetOrigin integer[]
---@param region integer[]
---@param waitList clinfo.Events?
---@return clinfo.Event
function enqueue.clEnqueueCopyImage(queue, source, target, sourceOrigin, targetOrigin, region, waitList)
  local from, to = arguments.origin(sourceOrigin), arguments.origin(targetOrigin)
  return pixels.copy(turn(queue, waitList), source, target, from, to, arguments.region(region))
end

---Copies a region of an image into a buffer.
---@param queue clinfo.Queue
---@param image clinfo.Image
---@param buffer clinfo.Buffer
---@param origin integer[]
---@param region integer[]
---@param offset integer
---@param waitList clinfo.Events?
---@return clinfo.Event
function enqueue.clEnqueueCopyImageToBuffer(queue, image, buffer, origin, region, offset, waitList)
  origin, region = arguments.origin(origin), arguments.region(region)
  return pixels.copyWithBuffer(turn(queue, waitList), false, image, buffer, offset, origin, region)
end

---Copies from a buffer into a region of an image.
---@param queue clinfo.Queue
---@param buffer clinfo.Buffer
---@param image clinfo.Image
---@param offset integer
---@param origin integer[]
---@param region integer[]
---@param waitList clinfo.Events?
---@return clinfo.Event
function enqueue.clEnqueueCopyBufferToImage(queue, buffer, image, offset, origin, region, waitList)
  origin, region = arguments.origin(origin), arguments.region(region)
  return pixels.copyWithBuffer(turn(queue, waitList), true, image, buffer, offset, origin, region)
end

---Maps a range of a buffer as an array.
---@param queue clinfo.Queue
---@param buffer clinfo.Buffer
---@param blocking boolean
---@param mode "READ"|"WRITE"|"READ_WRITE"
---@param offset integer
---@param count integer
---@param waitList clinfo.Events?
---@return clinfo.Array
---@return clinfo.Event
function enqueue.clEnqueueMapBuffer(queue, buffer, blocking, mode, offset, count, waitList)
  local event, mapped = run(blocking, transfer.map, turn(queue, waitList), buffer, mode, offset, count)
  return mapped, event
end

---Maps a region of an image as an array.
---@param queue clinfo.Queue
---@param image clinfo.Image
---@param blocking boolean
---@param mode "READ"|"WRITE"|"READ_WRITE"
---@param origin integer[]
---@param region integer[]
---@param waitList clinfo.Events?
---@return clinfo.Array
---@return integer rowPitch
---@return integer slicePitch
---@return clinfo.Event
function enqueue.clEnqueueMapImage(queue, image, blocking, mode, origin, region, waitList)
  origin, region = arguments.origin(origin), arguments.region(region)
  local event, mapped, row, slice = run(blocking, pixels.map, turn(queue, waitList), image, mode, origin, region)
  return mapped, row, slice, event
end

---Ends a mapping.
---@param queue clinfo.Queue
---@param memory clinfo.Buffer|clinfo.Image
---@param mapped clinfo.Array
---@param waitList clinfo.Events?
---@return clinfo.Event
function enqueue.clEnqueueUnmapMemObject(queue, memory, mapped, waitList)
  return core.unmap(queue, after(waitList), memory, mapped)
end

---Runs a kernel with the arguments that were set on it.
---@param queue clinfo.Queue
---@param kernel clinfo.Kernel
---@param globalOffset clinfo.Size?
---@param globalSize clinfo.Size
---@param localSize clinfo.Size?
---@param waitList clinfo.Events?
---@return clinfo.Event
function enqueue.clEnqueueNDRangeKernel(queue, kernel, globalOffset, globalSize, localSize, waitList)
  return core.enqueueKernel(queue, kernel, globalSize, localSize, globalOffset, after(waitList), true) --[[@as any]]
end

---Runs a kernel as one work-item.
---@type fun(queue: clinfo.Queue, kernel: clinfo.Kernel, waitList: clinfo.Events?): clinfo.Event
function enqueue.clEnqueueTask(queue, kernel, waitList)
  return enqueue.clEnqueueNDRangeKernel(queue, kernel, nil, 1, 1, waitList)
end

---A command that is over when all earlier ones are.
---@type fun(queue: clinfo.Queue): clinfo.Event
function enqueue.clEnqueueMarker(queue)
  return core.marker(queue)
end

---Holds later commands back until all earlier ones are over.
---@type fun(queue: clinfo.Queue): clinfo.Event
function enqueue.clEnqueueBarrier(queue)
  return core.barrier(queue)
end

---A command that is over when the events are.
---@type fun(queue: clinfo.Queue, waitList: clinfo.Events?): clinfo.Event
function enqueue.clEnqueueMarkerWithWaitList(queue, waitList)
  return core.marker(queue, after(waitList))
end

---Holds later commands back until the events are over.
---@type fun(queue: clinfo.Queue, waitList: clinfo.Events?): clinfo.Event
function enqueue.clEnqueueBarrierWithWaitList(queue, waitList)
  return core.barrier(queue, after(waitList))
end

---Holds later commands back until the events are over, as OpenCL 1.1 spells it.
---@type fun(queue: clinfo.Queue, events: clinfo.Events): clinfo.Event
function enqueue.clEnqueueWaitForEvents(queue, events)
  return core.barrier(queue, after(events or false))
end

---Blocks until the events are over.
---@type fun(events: clinfo.Events)
function enqueue.clWaitForEvents(events)
  for _, event in ipairs(after(events or false) --[[@as table]]) do
    open(event, "event"):wait()
  end
end

---Hands a queue's commands to the device without waiting.
---@type fun(queue: clinfo.Queue)
function enqueue.clFlush(queue)
  open(queue, "queue"):flush()
end

---Waits for every command of a queue.
---@type fun(queue: clinfo.Queue)
function enqueue.clFinish(queue)
  open(queue, "queue"):finish()
end

return enqueue
