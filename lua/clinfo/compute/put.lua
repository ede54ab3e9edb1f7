-- JOCL's chaining calls for moving data. Each ends with `[blocking,] [[condition,] events]`, and where JOCL takes
-- coordinates one by one, lists do as well.
local check = require "clinfo.compute.check"
local core = require "clinfo.core"
local errors = require "clinfo.errors"
local eventlist = require "clinfo.compute.eventlist"
local fill = require "clinfo.compute.fill"
local memory = require "clinfo.compute.memory"
local pixels = require "clinfo.compute.pixels"
local transfer = require "clinfo.compute.transfer"

---@class clinfo.QueueTransfers
local Put = {}

---@class clinfo.Call: clinfo.Turn
---@field [integer] integer the numbers that were given
---@field host clinfo.Array?
---@field blocking boolean
---@field events clinfo.Event[]?

---How many numbers a call may have.
---@class clinfo.Counts
---@field [integer] true
---@field takesNoLists? true it has no origin or range that a list could stand for

local NONE_OR_RANGE = { [0] = true, [2] = true, takesNoLists = true }
local COUNT_AND_OFFSETS = { [0] = true, [1] = true, [3] = true, takesNoLists = true }

---Reads `[array,] number..., [blocking,] [[condition,] events]`.
---@param queue clinfo.Queue
---@param usage string the numbers that the call takes, for the message
---@param counts clinfo.Counts
---@return clinfo.Call
local function parse(queue, usage, counts, ...)
  core.check(queue, "queue")
  local arguments, position = table.pack(...), 1
  local call = { queue = queue, blocking = true }
  if core.typeOf(arguments[1]) == "array" then
    call.host, position = arguments[1], 2
  end
  while math.type(arguments[position]) or type(arguments[position]) == "table" and math.type(arguments[position][1]) do
    local isList = type(arguments[position]) == "table"
    if isList and counts.takesNoLists then
      errors.raise("expected %s, got a table of numbers: data goes in a cl.array, or to queue:write", usage)
    end
    local numbers = isList and arguments[position] or { arguments[position] }
    for i = 1, rawlen(numbers) do
      call[#call + 1] = check.count(numbers[i], "each offset, pitch and size")
    end
    position = position + 1
  end
  if not counts[#call] then
    errors.raise("expected %s, got %d number%s", usage, #call, #call == 1 and "" or "s")
  end
  if type(arguments[position]) == "boolean" then
    call.blocking, position = arguments[position], position + 1
  end
  call.after, call.events = eventlist.trailing(table.unpack(arguments, position, arguments.n))
  call.isUnseen = call.blocking and not call.events
  return call
end

---One to three numbers of a call as x, y, z.
---@param call clinfo.Call
---@param first integer
---@param dimensions integer
---@param rest integer what the missing dimensions count as
---@return integer[]?
local function triple(call, first, dimensions, rest)
  return call[first] and table.move(call, first, first + dimensions - 1, 1, { rest, rest, rest })
end

---@param queue clinfo.Queue
---@param isWrite boolean
---@param buffer clinfo.Buffer
---@return clinfo.Queue
local function putLinear(queue, isWrite, buffer, ...)
  local call = parse(queue, "no numbers, or an offset and a count", NONE_OR_RANGE, ...)
  local host = call.host or memory.hostSide(buffer, "buffer", not isWrite)
  eventlist.deliver(transfer.linear(call, isWrite, buffer, host, call[1], call[2]), call.events, call.blocking)
  return queue
end

---Writes a buffer, or a range of it; without an array, from its host side.
---`(buffer, [array,] [offset, count,] blocking, ...)`
---@param self clinfo.Queue
---@param buffer clinfo.Buffer
---@return clinfo.Queue
function Put.putWriteBuffer(self, buffer, ...)
  return putLinear(self, true, buffer, ...)
end

---Reads a buffer, or a range of it; without an array, into its host side.
---`(buffer, [array,] [offset, count,] blocking, ...)`
---@param self clinfo.Queue
---@param buffer clinfo.Buffer
---@return clinfo.Queue
function Put.putReadBuffer(self, buffer, ...)
  return putLinear(self, false, buffer, ...)
end

---Copies elements from one buffer to another.
---`(source, target, [[sourceOffset, targetOffset,] count,] ...)`
---@param self clinfo.Queue
---@param source clinfo.Buffer
---@param target clinfo.Buffer
---@return clinfo.Queue
function Put.putCopyBuffer(self, source, target, ...)
  local call = parse(self, "a count, or two offsets and a count", COUNT_AND_OFFSETS, ...)
  local sourceOffset = #call == 3 and call[1] or 0
  eventlist.deliver(transfer.copy(call, source, target, sourceOffset, call[2], call[#call]), call.events)
  return self
end

---Sets a buffer, or a range of it, to one value.
---`(buffer, value, [offset, count,] ...)`
---@param self clinfo.Queue
---@param buffer clinfo.Buffer
---@param value number|number[]
---@return clinfo.Queue
function Put.putFillBuffer(self, buffer, value, ...)
  local call = parse(self, "no numbers after the value, or an offset and a count", NONE_OR_RANGE, ...)
  eventlist.deliver(fill.elements(call, buffer, value, call[1], call[2]), call.events)
  return self
end

---@param queue clinfo.Queue
---@return clinfo.Call
---@return clinfo.Box first
---@return clinfo.Box second
---@return integer[] region
local function parseRect(queue, ...)
  local usage = "two origins and a range in 2 or 3 dimensions, then perhaps 4 pitches"
  local call = parse(queue, usage, { [6] = true, [9] = true, [10] = true, [13] = true }, ...)
  local dimensions = (#call == 6 or #call == 10) and 2 or 3
  local first = { origin = triple(call, 1, dimensions, 0) }
  local second = { origin = triple(call, dimensions + 1, dimensions, 0) }
  first.rowPitch, first.slicePitch, second.rowPitch, second.slicePitch = table.unpack(call, 3 * dimensions + 1)
  return call, first, second, triple(call, 2 * dimensions + 1, dimensions, 1) --[[@as integer[] ]]
end

---@param queue clinfo.Queue
---@param isWrite boolean
---@param buffer clinfo.Buffer
---@return clinfo.Queue
local function putRect(queue, isWrite, buffer, ...)
  local call, bufferBox, hostBox, region = parseRect(queue, ...)
  local host = call.host or memory.hostSide(buffer, "buffer")
  eventlist.deliver(transfer.rect(call, isWrite, buffer, host, bufferBox, hostBox, region), call.events, call.blocking)
  return queue
end

---Writes a box of an array into a box of a buffer.
---`(buffer, [array,] origin, hostOrigin, range, [rowPitch, slicePitch, hostRowPitch, hostSlicePitch,] blocking, ...)`
---@param self clinfo.Queue
---@param buffer clinfo.Buffer
---@return clinfo.Queue
function Put.putWriteBufferRect(self, buffer, ...)
  return putRect(self, true, buffer, ...)
end

---Reads a box of a buffer into a box of an array.
---`(buffer, [array,] origin, hostOrigin, range, [rowPitch, slicePitch, hostRowPitch, hostSlicePitch,] blocking, ...)`
---@param self clinfo.Queue
---@param buffer clinfo.Buffer
---@return clinfo.Queue
function Put.putReadBufferRect(self, buffer, ...)
  return putRect(self, false, buffer, ...)
end

---Copies a box from one buffer to another.
---`(source, target, sourceOrigin, targetOrigin, range, [4 pitches,] ...)`
---@param self clinfo.Queue
---@param source clinfo.Buffer
---@param target clinfo.Buffer
---@return clinfo.Queue
function Put.putCopyBufferRect(self, source, target, ...)
  local call, sourceBox, targetBox, region = parseRect(self, ...)
  eventlist.deliver(transfer.copyRect(call, source, target, sourceBox, targetBox, region), call.events)
  return self
end

---Maps a buffer, or a range of it, as an array.
---`(buffer, mode, [offset, count,] blocking, ...)`
---@param self clinfo.Queue
---@param buffer clinfo.Buffer
---@param mode "READ"|"WRITE"|"READ_WRITE"
---@return clinfo.Array mapped valid until `putUnmapMemory` or its release
function Put.putMapBuffer(self, buffer, mode, ...)
  local call = parse(self, "no numbers, or an offset and a count", NONE_OR_RANGE, ...)
  local made, mapped = transfer.map(call, buffer, mode, call[1], call[2])
  eventlist.deliver(made, call.events, call.blocking)
  return mapped
end

---Ends a mapping.
---@param self clinfo.Queue
---@param source clinfo.Buffer|clinfo.Image
---@param mapped clinfo.Array
---@param ... clinfo.Events?
---@return clinfo.Queue
function Put.putUnmapMemory(self, source, mapped, ...)
  local after, events = eventlist.trailing(...)
  eventlist.deliver(core.unmap(self, after, source, mapped), events)
  return self
end

---@param queue clinfo.Queue
---@param isWrite boolean
---@param image clinfo.Image
---@return clinfo.Queue
local function putPixels(queue, isWrite, image, ...)
  local dimensions = #core.check(image, "image").kind.sides
  local counts = { [0] = true, [2 * dimensions] = true, [3 * dimensions - 1] = true }
  local call = parse(queue, "no numbers, or the host's pitches (optional), an origin and a range", counts, ...)
  local pitches = math.max(#call - 2 * dimensions, 0)
  local box = { origin = triple(call, pitches + 1, dimensions, 0) }
  box.rowPitch, box.slicePitch = table.unpack(call, 1, pitches)
  local region = triple(call, pitches + dimensions + 1, dimensions, 1)
  local host = call.host or memory.hostSide(image, "image", not isWrite)
  eventlist.deliver(pixels.transfer(call, isWrite, image, host, box, region), call.events, call.blocking)
  return queue
end

---Writes an image, or a region of it; without an array, from its host side.
---`(image, [array,] [[rowPitch, [slicePitch,]] origin, range,] blocking, ...)`
---@param self clinfo.Queue
---@param image clinfo.Image
---@return clinfo.Queue
function Put.putWriteImage(self, image, ...)
  return putPixels(self, true, image, ...)
end

---Reads an image, or a region of it; without an array, into its host side.
---`(image, [array,] [[rowPitch, [slicePitch,]] origin, range,] blocking, ...)`
---@param self clinfo.Queue
---@param image clinfo.Image
---@return clinfo.Queue
function Put.putReadImage(self, image, ...)
  return putPixels(self, false, image, ...)
end

---Reads `[origin, range,]` and what follows.
---@param queue clinfo.Queue
---@param image clinfo.Image
---@return clinfo.Call
---@return integer[]? origin
---@return integer[]? region
local function parseRegion(queue, image, ...)
  local dimensions = #core.check(image, "image").kind.sides
  local call = parse(queue, "no numbers, or an origin and a range", { [0] = true, [2 * dimensions] = true }, ...)
  return call, triple(call, 1, dimensions, 0), triple(call, dimensions + 1, dimensions, 1)
end

---Sets an image, or a region of it, to one color: four numbers as a kernel would write them, or one for a depth.
---`(image, color, [origin, range,] ...)`
---@param self clinfo.Queue
---@param image clinfo.Image
---@param color number|number[]
---@return clinfo.Queue
function Put.putFillImage(self, image, color, ...)
  local call, origin, region = parseRegion(self, image, ...)
  eventlist.deliver(pixels.fill(call, image, color, origin, region), call.events)
  return self
end

---Copies an image, or a region of it, to another.
---`(source, target, [sourceOrigin, targetOrigin, range,] ...)`
---@param self clinfo.Queue
---@param source clinfo.Image
---@param target clinfo.Image
---@return clinfo.Queue
function Put.putCopyImage(self, source, target, ...)
  local counts = { [0] = true, [3] = true, [6] = true, [9] = true }
  local call = parse(self, "no numbers, or two origins and a range", counts, ...)
  local dimensions = #call // 3
  local from, to = triple(call, 1, dimensions, 0), triple(call, dimensions + 1, dimensions, 0)
  local region = triple(call, 2 * dimensions + 1, dimensions, 1)
  eventlist.deliver(pixels.copy(call, source, target, from, to, region), call.events)
  return self
end

---@param queue clinfo.Queue
---@param toImage boolean
---@param image clinfo.Image
---@param buffer clinfo.Buffer
---@return clinfo.Queue
local function putCopyWithBuffer(queue, toImage, image, buffer, ...)
  local dimensions = #core.check(image, "image").kind.sides
  local usage = "no numbers, or an origin, a range and the buffer's offset"
  local call = parse(queue, usage, { [0] = true, [2 * dimensions + 1] = true }, ...)
  local first, offset = toImage and 2 or 1, call[toImage and 1 or #call]
  local origin, region = triple(call, first, dimensions, 0), triple(call, first + dimensions, dimensions, 1)
  eventlist.deliver(pixels.copyWithBuffer(call, toImage, image, buffer, offset, origin, region), call.events)
  return queue
end

---Copies from a buffer into an image.
---`(buffer, image, [offset, origin, range,] ...)`
---@param self clinfo.Queue
---@param buffer clinfo.Buffer
---@param image clinfo.Image
---@return clinfo.Queue
function Put.putCopyBufferToImage(self, buffer, image, ...)
  return putCopyWithBuffer(self, true, image, buffer, ...)
end

---Copies from an image into a buffer.
---`(image, buffer, [origin, range, offset,] ...)`
---@param self clinfo.Queue
---@param image clinfo.Image
---@param buffer clinfo.Buffer
---@return clinfo.Queue
function Put.putCopyImageToBuffer(self, image, buffer, ...)
  return putCopyWithBuffer(self, false, image, buffer, ...)
end

---Maps an image, or a region of it, as an array.
---`(image, mode, [origin, range,] blocking, ...)`
---@param self clinfo.Queue
---@param image clinfo.Image
---@param mode "READ"|"WRITE"|"READ_WRITE"
---@return clinfo.Array channels
---@return integer rowPitch in elements of that array
---@return integer slicePitch
function Put.putMapImage(self, image, mode, ...)
  local call, origin, region = parseRegion(self, image, ...)
  local made, mapped, rowPitch, slicePitch = pixels.map(call, image, mode, origin, region)
  eventlist.deliver(made, call.events, call.blocking)
  return mapped, rowPitch, slicePitch
end

return Put
