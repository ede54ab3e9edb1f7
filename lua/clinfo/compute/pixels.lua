-- Transfers of images, checked and counted in pixels. None blocks; each returns its event.
local array = require "clinfo.compute.array"
local check = require "clinfo.compute.check"
local core = require "clinfo.core"
local errors = require "clinfo.errors"
local fill = require "clinfo.compute.fill"
local kinds = require "clinfo.compute.image_kinds"
local overlap = require "clinfo.compute.overlap"
local transfer = require "clinfo.compute.transfer"

local pixels = {}

local AXES = { "x", "y", "z" }
local COLOR_TYPES = { SIGNED = "int4", UNSIGNED = "uint4" }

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

---Where a run of pixels lies in the buffer under a 1D buffer image, as `overlap.exists` takes it.
---@param image clinfo.Image
---@param pixelCounts integer[] an origin or a region
---@return integer[]
local function inBytes(image, pixelCounts)
  return { pixelCounts[1] * core.notesOf(image).element.size }
end

---The buffer to name in place of a 1D buffer image, on a driver that cannot move such an image itself.
---@param image clinfo.Image
---@return clinfo.Buffer?
local function standIn(image)
  local notes = core.notesOf(image)
  return core.notesOf(notes.context).quirks.movesNoBufferImages and notes.parent or nil
end

---One end of a copy, as `core.copy` takes it.
---@alias clinfo.CopyEnd { memory: clinfo.Buffer|clinfo.Image, place: integer[] }

---@param image clinfo.Image
---@param origin integer[]
---@return clinfo.CopyEnd
local function imageEnd(image, origin)
  local buffer = standIn(image)
  return { memory = buffer or image, place = buffer and inBytes(image, origin) or origin }
end

---@param side clinfo.CopyEnd
---@return clinfo.CopyEnd side with the whole buffer for a sub-buffer, where the driver needs that
local function withoutSubBuffer(side)
  local notes = core.notesOf(side.memory) --[[@as clinfo.BufferNotes|clinfo.ImageNotes]]
  local quirks = core.notesOf(notes.context).quirks
  local isFaulty = quirks.copiesNoSubBuffers or quirks.misplacesSubBuffersInImageCopies
  if isFaulty and core.typeOf(side.memory) == "buffer" and notes.start then
    return { memory = overlap.storageOf(side.memory), place = { side.place[1] + notes.start } }
  end
  return side
end

---@param turn clinfo.Turn
---@param from clinfo.CopyEnd
---@param to clinfo.CopyEnd
---@param image clinfo.Image whose pixels the region counts
---@param region integer[]
---@return clinfo.Event
local function copyBetween(turn, from, to, image, region)
  from, to = withoutSubBuffer(from), withoutSubBuffer(to)
  if core.typeOf(from.memory) == "buffer" and core.typeOf(to.memory) == "buffer" then
    region = inBytes(image, region)
  end
  return core.copy(turn.queue, turn.after, from.memory, to.memory, from.place, to.place, region)
end

---Whether it is a 1D image array, on a driver that mistakes the layers of those.
---@param image clinfo.Image
---@return boolean
local function hasMisplacedLayers(image)
  local notes = core.notesOf(image)
  return notes.kind == kinds.IMAGE1D_ARRAY and core.notesOf(notes.context).quirks.misplacesRowLayers == true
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
  local isRowArray = notes.kind == kinds.IMAGE1D_ARRAY
  if isRowArray and (hostBox.slicePitch or 0) > 0 then
    hostBox.rowPitch, hostBox.slicePitch = hostBox.slicePitch, nil
  end
  local place = transfer.place(hostBox, sides, array.countAs(host, notes.element, "image"), notes.element.size, "array")
  local buffer = standIn(image)
  if buffer then
    local offset, bytes = inBytes(image, origin)[1], inBytes(image, sides)[1]
    return core.transfer(turn.queue, turn.after, isWrite, buffer, host, offset, bytes)
  end
  local where = { origin[1], origin[2], origin[3], place[4], #notes.kind.sides == 3 and place[5] or 0 }
  if isRowArray then
    -- OpenCL steps through such layers by the slice pitch, and some drivers by the row pitch.
    where[5] = place[4]
  end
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
  local from, to = inBytes(source, sourceOrigin), inBytes(target, targetOrigin)
  if source ~= target and overlap.exists(source, target, from, to, inBytes(source, region)) then
    errors.raise "cannot copy between two images of one buffer where the two ranges overlap"
  end
  local isFirstRow = targetOrigin[2] == 0 and targetOrigin[3] == 0 and region[2] == 1
  if not isFirstRow and hasMisplacedLayers(source) and not hasMisplacedLayers(target) then
    errors.raise "this driver copies a 1D image array only to the first row of another kind of image; use a buffer"
  end
  return copyBetween(turn, imageEnd(source, sourceOrigin), imageEnd(target, targetOrigin), source, region)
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
  if overlap.exists(image, buffer, inBytes(image, origin), start, inBytes(image, region)) then
    errors.raise "cannot copy between an image and its own buffer where the two ranges overlap"
  end
  local inImage, inBuffer = imageEnd(image, origin), { memory = buffer, place = start }
  if toImage then
    return copyBetween(turn, inBuffer, inImage, image, region)
  end
  return copyBetween(turn, inImage, inBuffer, image, region)
end

---A color as the bytes of what a kernel would write: a float for a depth image, and else four numbers.
---@param image clinfo.Image
---@param color any
---@return string
local function packColor(image, color)
  local format = image:getFormat()
  if format.order == "DEPTH" then
    color = { color, 0, 0, 0 }
  end
  return core.packElement(check.element(COLOR_TYPES[format.type:match "^[A-Z]*"] or "float4"), color)
end

---@param turn clinfo.Turn
---@param image clinfo.Image
---@param color number|number[]
---@param origin? integer[]
---@param region? integer[]
---@return clinfo.Event
function pixels.fill(turn, image, color, origin, region)
  origin, region = checkBox(image, origin, region)
  check.version(image.context, "1.2", "filling an image")
  local buffer = standIn(image)
  if buffer then
    -- An image of one pixel shows which bytes the driver makes of the color.
    local sample <close> = image.context:createImage1d(1, image:getFormat())
    local pixel = core.notesOf(image.context).ownQueue():putFillImage(sample, color):read(sample):toString()
    return fill.bytes(turn, buffer, pixel, inBytes(image, origin)[1], inBytes(image, region)[1])
  end
  return core.fillImage(turn.queue, turn.after, image, packColor(image, color), origin, region)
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
  if origin[2] > 0 and hasMisplacedLayers(image) then
    errors.raise "this driver maps a 1D image array only from its first layer on"
  end
  local buffer = standIn(image)
  if buffer then
    origin, region = inBytes(image, origin), inBytes(image, region)
  end
  local event, mapped, row, slice = core.map(turn.queue, turn.after, buffer or image, flags, origin, region, channel)
  return event, core.note(mapped, channel), row // channel.size, slice // channel.size
end

return pixels
