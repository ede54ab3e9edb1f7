-- Transfers of buffers, checked and counted in elements. Each returns its event, and only a staged one blocks.
local array = require "clinfo.compute.array"
local check = require "clinfo.compute.check"
local core = require "clinfo.core"
local errors = require "clinfo.errors"
local overlap = require "clinfo.compute.overlap"
local refusal = require "clinfo.compute.refusal"
local staging = require "clinfo.compute.staging"

local transfer = {}

transfer.MAP_FLAGS = { READ = 1, WRITE = 2, READ_WRITE = 3 }

---The queue and the events that a command waits for.
---@class clinfo.Turn
---@field queue clinfo.Queue
---@field after clinfo.Event[]?
---@field isUnseen boolean? the caller will wait at once, and the script never gets the event

---@param queue clinfo.Queue
---@return clinfo.Context
local function contextOf(queue)
  return core.check(queue, "queue").context
end

---Moves elements between a buffer and the start of an array. OpenCL refuses an empty transfer, so that is a marker.
---@param turn clinfo.Turn
---@param isWrite boolean
---@param buffer clinfo.Buffer
---@param host clinfo.Array
---@param offset? integer
---@param count? integer the whole array by default
---@return clinfo.Event
function transfer.linear(turn, isWrite, buffer, host, offset, count)
  local notes, verb = core.check(buffer, "buffer"), isWrite and "write" or "read"
  local room, size = array.countAs(host, notes.element, "buffer"), notes.element.size
  offset, count = check.range(offset, count == nil and room or count, notes.count, verb, "buffer")
  check.range(0, count, room, verb, "array")
  if count == 0 then
    return core.marker(turn.queue, turn.after)
  elseif turn.isUnseen and not turn.after and staging.suits(turn.queue, host, count * size) then
    staging.move(turn.queue, isWrite, buffer, host, offset * size, count * size)
    return core.marker(turn.queue)
  end
  return core.transfer(turn.queue, turn.after, isWrite, buffer, host, offset * size, count * size)
end

---Offsets and the count are in elements of the source.
---@param turn clinfo.Turn
---@param source clinfo.Buffer
---@param target clinfo.Buffer
---@param sourceOffset? integer
---@param targetOffset? integer
---@param count? integer
---@return clinfo.Event
function transfer.copy(turn, source, target, sourceOffset, targetOffset, count)
  local from, to = core.check(source, "buffer"), core.check(target, "buffer")
  local size = from.element.size
  check.sameScalar(from.element, "source", to.element, "target")
  sourceOffset, count = check.range(sourceOffset, count, from.count, "copy", "source")
  targetOffset = check.range(targetOffset, count, to.count * to.element.size // size, "copy", "target")
  local sourcePlace, targetPlace, region = { sourceOffset * size }, { targetOffset * size }, { count * size }
  if overlap.exists(source, target, sourcePlace, targetPlace, region) then
    errors.raise("cannot copy %d elements from offset %d to %d: the ranges overlap", count, sourceOffset, targetOffset)
  elseif count == 0 then
    return core.marker(turn.queue, turn.after)
  end
  return core.copy(turn.queue, turn.after, source, target, sourcePlace, targetPlace, region)
end

---@param turn clinfo.Turn
---@param buffer clinfo.Buffer
---@param mode "READ"|"WRITE"|"READ_WRITE"
---@param offset? integer
---@param count? integer
---@param ownsBuffer? boolean the buffer goes when the array does
---@return clinfo.Event
---@return clinfo.Array
function transfer.map(turn, buffer, mode, offset, count, ownsBuffer)
  local notes = core.check(buffer, "buffer")
  local element, flags = notes.element, check.oneOf(mode, transfer.MAP_FLAGS, "map mode")
  offset, count = check.range(offset, count, notes.count, "map", "buffer")
  local origin, region = { offset * element.size }, { count * element.size }
  local made, mapped = core.map(turn.queue, turn.after, buffer, flags, origin, region, element, ownsBuffer)
  return made, core.note(mapped, element)
end

---The buffer to name in a rectangular or image copy, with the place's x moved to suit it.
---@param buffer clinfo.Buffer
---@param place integer[] in bytes
---@return clinfo.Buffer
---@return integer[] place
function transfer.forCopy(buffer, place)
  local notes = core.check(buffer, "buffer")
  if notes.start and core.check(notes.context, "context").quirks.copiesNoSubBuffers then
    buffer, place[1] = overlap.storageOf(buffer), place[1] + notes.start
  end
  return buffer, place
end

---Where a box of elements lies in linear memory.
---@class clinfo.Box
---@field origin integer[] x, y, z
---@field rowPitch? integer the box's own width by default
---@field slicePitch? integer

---Checks that a box fits `length` elements, and gives its origin and pitches with x and the pitches in bytes.
---@param box clinfo.Box
---@param region integer[] width, height, depth
---@param length integer
---@param size integer of an element
---@param noun string
---@return integer[]
function transfer.place(box, region, length, size, noun)
  local x, y, z = table.unpack(box.origin)
  local row = (box.rowPitch or 0) > 0 and box.rowPitch or region[1]
  local slice = (box.slicePitch or 0) > 0 and box.slicePitch or row * 1.0 * region[2]
  if row < region[1] then
    errors.raise("the %s's row pitch of %d is less than the width of %d", noun, row, region[1])
  elseif slice < row * 1.0 * region[2] then
    errors.raise("the %s's slice pitch of %.0f is less than %d rows at its row pitch of %d",
      noun, slice, region[2], row)
  end
  -- In floats, which cannot wrap around.
  local finish = (z + 0.0 + region[3] - 1) * slice + (y + 0.0 + region[2] - 1) * row + x + region[1]
  if finish > length or slice * size >= 2 ^ 53 then
    errors.raise("the rectangle ends at element %.0f, past the end of the %s, which has %d", finish, noun, length)
  end
  return { x * size, y, z, row * size, math.tointeger(slice) * size }
end

---Enqueues a rectangular transfer. Only some drivers insist on slices of whole rows.
---@param first integer[] a place
---@param second integer[]
---@param enqueue fun(): clinfo.Event
---@return clinfo.Event
local function withPitches(first, second, enqueue)
  return refusal.explained(enqueue, function(code)
    if code == "CL_INVALID_VALUE" and (first[5] % first[4] ~= 0 or second[5] % second[4] ~= 0) then
      return "on this driver a slice pitch must be a multiple of its row pitch"
    end
  end)
end

---@param turn clinfo.Turn
---@param region integer[]
---@param size integer
---@return integer[]? bytes nil if the region is empty
local function regionInBytes(turn, region, size)
  check.version(contextOf(turn.queue), "1.1", "a rectangular transfer")
  if math.min(table.unpack(region)) == 0 then
    return nil
  end
  return { region[1] * size, region[2], region[3] }
end

---@param turn clinfo.Turn
---@param isWrite boolean
---@param buffer clinfo.Buffer
---@param host clinfo.Array
---@param bufferBox clinfo.Box
---@param hostBox clinfo.Box
---@param region integer[]
---@return clinfo.Event
function transfer.rect(turn, isWrite, buffer, host, bufferBox, hostBox, region)
  local notes = core.check(buffer, "buffer")
  local size = notes.element.size
  local bytes = regionInBytes(turn, region, size)
  if not bytes then
    return core.marker(turn.queue, turn.after)
  end
  local inBuffer = transfer.place(bufferBox, region, notes.count, size, "buffer")
  local inHost = transfer.place(hostBox, region, array.countAs(host, notes.element, "buffer"), size, "array")
  return withPitches(inBuffer, inHost, function()
    return core.transferRect(turn.queue, turn.after, isWrite, buffer, host, inBuffer, inHost, bytes)
  end)
end

---@param turn clinfo.Turn
---@param source clinfo.Buffer
---@param target clinfo.Buffer
---@param sourceBox clinfo.Box
---@param targetBox clinfo.Box
---@param region integer[]
---@return clinfo.Event
function transfer.copyRect(turn, source, target, sourceBox, targetBox, region)
  local from, to = core.check(source, "buffer"), core.check(target, "buffer")
  local size = from.element.size
  check.sameScalar(from.element, "source", to.element, "target")
  local bytes = regionInBytes(turn, region, size)
  if not bytes then
    return core.marker(turn.queue, turn.after)
  end
  local sourcePlace = transfer.place(sourceBox, region, from.count, size, "source")
  local targetPlace = transfer.place(targetBox, region, to.count * to.element.size // size, size, "target")
  if overlap.exists(source, target, sourcePlace, targetPlace, bytes) then
    errors.raise "cannot copy the rectangle: the two ranges overlap"
  end
  source, sourcePlace = transfer.forCopy(source, sourcePlace)
  target, targetPlace = transfer.forCopy(target, targetPlace)
  return withPitches(sourcePlace, targetPlace, function()
    return core.copy(turn.queue, turn.after, source, target, sourcePlace, targetPlace, bytes)
  end)
end

return transfer
