-- Transfers of images, checked and counted in pixels. None blocks; each returns its event.
local array = require "clinfo.compute.array"
local check = require "clinfo.compute.check"
local core = require "clinfo.core"
local errors = require "clinfo.errors"
local transfer = require "clinfo.compute.transfer"

local pixels = {}

local AXES = { "x", "y", "z" }

---Checks a box against the image; by default it is the whole image.
---@param image clinfo.Image
---@param origin? integer[]
---@param region? integer[]
---@return integer[] origin
---@return integer[] region
local function checkBox(image, origin, region)
  local sizes = core.check(image, "image").sizes
  origin, region = origin or { 0, 0, 0 }, region or sizes
  for axis, size in ipairs(sizes) do
    if check.count(region[axis], "each side of the range", 1) > size - origin[axis] then
      local message = "%d pixels from %s = %d are past the end of the image, which has %d"
      errors.raise(message, region[axis], AXES[axis], origin[axis], size)
    end
  end
  return origin, region
end

---Moves pixels between an image and the start of an array, whose pitches are in pixels.
---@param turn clinfo.Turn
---@param isWrite boolean
---@param image clinfo.Image
---@param host clinfo.Array
---@param box? clinfo.Box
---@param region? integer[]
---@return clinfo.Event
function pixels.transfer(turn, isWrite, image, host, box, region)
  local notes = core.check(image, "image")
  local origin, sides = checkBox(image, box and box.origin, region)
  local hostBox = { origin = { 0, 0, 0 }, rowPitch = box and box.rowPitch, slicePitch = box and box.slicePitch }
  local place = transfer.place(hostBox, sides, array.countAs(host, notes.element, "image"), notes.element.size, "array")
  local where = { origin[1], origin[2], origin[3], place[4], notes.dimensions == 3 and place[5] or 0 }
  return core.transferImage(turn.queue, turn.after, isWrite, image, host, where, sides)
end

---@param turn clinfo.Turn
---@param source clinfo.Image
---@param target clinfo.Image
---@param sourceOrigin? integer[]
---@param targetOrigin? integer[]
---@param region? integer[]
---@return clinfo.Event
function pixels.copy(turn, source, target, sourceOrigin, targetOrigin, region)
  sourceOrigin, region = checkBox(source, sourceOrigin, region)
  targetOrigin = checkBox(target, targetOrigin, region)
  if source:getFormat() ~= target:getFormat() then
    errors.raise("the source's format is %s, but the target's is %s", source:getFormat(), target:getFormat())
  end
  local overlaps = source == target
  for axis, side in ipairs(region) do
    overlaps = overlaps and math.abs(sourceOrigin[axis] - targetOrigin[axis]) < side
  end
  if overlaps then
    errors.raise "cannot copy within one image where the two ranges overlap"
  end
  return core.copy(turn.queue, turn.after, source, target, sourceOrigin, targetOrigin, region)
end

---Copies between an image and a buffer, in which the pixels lie densely from `offset` (in its elements) on.
---@param turn clinfo.Turn
---@param toImage boolean
---@param image clinfo.Image
---@param buffer clinfo.Buffer
---@param offset? integer
---@param origin? integer[]
---@param region? integer[]
---@return clinfo.Event
function pixels.copyWithBuffer(turn, toImage, image, buffer, offset, origin, region)
  local pixel, linear = core.check(image, "image").element, core.check(buffer, "buffer")
  check.sameScalar(linear.element, "buffer", pixel, "image")
  origin, region = checkBox(image, origin, region)
  local size = linear.element.size
  local count = (region[1] * region[2] * region[3] * pixel.size + size - 1) // size
  local start = { check.range(offset, count, linear.count, "copy", "buffer") * size }
  buffer, start = transfer.forCopy(buffer, start)
  if toImage then
    return core.copy(turn.queue, turn.after, buffer, image, start, origin, region)
  end
  return core.copy(turn.queue, turn.after, image, buffer, origin, start, region)
end

---@param turn clinfo.Turn
---@param image clinfo.Image
---@param mode "READ"|"WRITE"|"READ_WRITE"
---@param origin? integer[]
---@param region? integer[]
---@return clinfo.Event
---@return clinfo.Array channels
---@return integer rowPitch in elements of that array
---@return integer slicePitch
function pixels.map(turn, image, mode, origin, region)
  local channel = check.element(core.check(image, "image").element.scalar)
  local flags = check.oneOf(mode, transfer.MAP_FLAGS, "map mode")
  origin, region = checkBox(image, origin, region)
  local event, mapped, row, slice = core.map(turn.queue, turn.after, image, flags, origin, region, channel)
  return event, core.note(mapped, channel), row // channel.size, slice // channel.size
end

return pixels
