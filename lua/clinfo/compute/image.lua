-- Images and samplers.
local array = require "clinfo.compute.array"
local check = require "clinfo.compute.check"
local core = require "clinfo.core"
local errors = require "clinfo.errors"
local format = require "clinfo.compute.format"
local kinds = require "clinfo.compute.image_kinds"
local lineage = require "clinfo.compute.lineage"
local memory = require "clinfo.compute.memory"
local printing = require "clinfo.base.printing"
local refusal = require "clinfo.compute.refusal"
local resource = require "clinfo.compute.resource"
local transfer = require "clinfo.compute.transfer"

---@class clinfo.ImageNotes: clinfo.MemoryNotes
---@field kind clinfo.ImageKind
---@field sizes integer[] along x, y and z; an array's layers follow its last side
---@field parent clinfo.Buffer? of a 1D buffer image
---@field start integer? where that buffer starts, if it is a sub-buffer
---@field format clinfo.ImageFormat

---Device memory of pixels.
---@class clinfo.Image: clinfo.Memory
---@operator len: integer
local Image = {}

---@class clinfo.SamplerNotes
---@field addressing string
---@field filtering string
---@field normalized boolean

---Says how a kernel reads an image.
---@class clinfo.Sampler: clinfo.OpenCLObject
local Sampler = {}

local image = {}

local CL_MEM_HOST_PTR, CL_IMAGE_ROW_PITCH, CL_IMAGE_SLICE_PITCH = 0x1103, 0x1112, 0x1113
local ADDRESSING = { NONE = 0x1130, CLAMP_TO_EDGE = 0x1131, CLAMP = 0x1132, REPEAT = 0x1133, MIRRORED_REPEAT = 0x1134 }
local FILTERING = { NEAREST = 0x1140, LINEAR = 0x1141 }
local NOT_OVER_SUB_BUFFERS = "this driver has no images over a sub-buffer: use a whole buffer"

---@param context clinfo.Context
---@return clinfo.Device device the first that has images
local function checkSupport(context)
  local notes = core.check(context, "context")
  local devices = notes.devices
  for _, device in ipairs(notes.quirks.movesNoImagesOnSubDevices and devices or {}) do
    if device.parentDevice then
      errors.raise("images need a whole device here: %s aborts on them in a sub-device", device.platform.name)
    end
  end
  for _, device in ipairs(devices) do
    if device.imageSupport then
      return device
    end
  end
  return errors.raise("images and samplers need CL_DEVICE_IMAGE_SUPPORT, which %s lacks", devices[1])
end

---@param context clinfo.Context
---@param kind clinfo.ImageKind
---@param flags integer
---@return clinfo.ImageFormat[]
local function listFormats(context, kind, flags)
  local access = flags & memory.ACCESS
  return format.unpackList(core.imageFormats(context, access > 0 and access or memory.FLAGS.READ_WRITE, kind.code))
end

---@param context clinfo.Context
---@param imageType clinfo.ImageType
---@param ... clinfo.MemoryFlag
---@return clinfo.ImageFormat[]
function image.supportedFormats(context, imageType, ...)
  local kind, flags = check.oneOf(imageType, kinds, "image type"), memory.flags(...)
  if not check.hasVersion(context, kind.version) or not pcall(checkSupport, context) then
    return printing.mark {}
  end
  return listFormats(context, kind, flags)
end

---Says so if the driver does not list the image's format.
---@param notes clinfo.ImageNotes
---@return string?
local function unlistedFormat(notes)
  local wanted, label = notes.format, notes.kind.label
  local types, formats = {}, listFormats(notes.context, notes.kind, notes.flags)
  if not formats[1] then
    return ("this context has no %s images: its driver lists no format for them"):format(label)
  end
  for _, supported in ipairs(formats) do
    if supported == wanted then
      return nil
    end
    types[#types + 1] = supported.order == wanted.order and supported.type or nil
  end
  local others = wanted.order == "DEPTH" and "depth images need cl_khr_depth_images, and are 2D" or "try RGBA"
  if types[1] then
    others = ("%s comes as %s"):format(wanted.order, table.concat(types, ", "))
  end
  return ("this context has no %s images of the format %s; %s"):format(label, wanted, others)
end

---Says so if the image is larger than the device promises to make.
---@param notes clinfo.ImageNotes
---@return string?
local function excess(notes)
  local device = checkSupport(notes.context)
  for axis, side in ipairs(notes.kind.sides) do
    local size, most = notes.sizes[axis], device[notes.kind.limits[axis]]
    if most and size > most then
      return ("the image's %s of %d is past the device's limit of %d"):format(side, size, most)
    end
  end
  return memory.excess(notes.context, notes.element, notes.count)
end

---Says what else about the image some drivers refuse.
---@param notes clinfo.ImageNotes
---@param code string? the driver's
---@return string?
local function peculiarity(notes, code)
  if notes.kind == kinds.IMAGE3D and notes.sizes[3] == 1 and code == "CL_INVALID_IMAGE_SIZE" then
    return "on this driver a 3D image needs a depth of 2 or more"
  elseif notes.start and code == "CL_INVALID_MEM_OBJECT" then
    return NOT_OVER_SUB_BUFFERS
  elseif notes.parent and not notes.parent:isReadWrite() and code == "CL_INVALID_VALUE" then
    return "an image cannot allow kernels more than its buffer does"
  end
end

---Has the driver make the image. Its reported limits only explain a refusal.
---@param notes clinfo.ImageNotes
---@param create fun(): userdata
---@return clinfo.Image
local function allocate(notes, create)
  local unlisted = core.notesOf(notes.context).quirks.takesAnyImageFormat and unlistedFormat(notes)
  if unlisted then
    errors.raise("%s", unlisted)
  end
  return refusal.explained(function()
    return memory.allocate(notes.context, function()
      return core.note(create(), notes)
    end)
  end, function(code)
    return excess(notes) or unlistedFormat(notes) or peculiarity(notes, code)
  end)
end

---@param notes clinfo.ImageNotes
---@param address integer of the USE_BUFFER array that will hold its pixels, or 0
local function checkAligned(notes, address)
  local size = notes.element.size
  if address % size ~= 0 and core.notesOf(notes.context).quirks.needsAlignedHostPixels then
    errors.raise("an image's USE_BUFFER array must start at a multiple of %d bytes, which this slice does not", size)
  end
end

---@param context clinfo.Context
---@param kind clinfo.ImageKind
---@param sides any[]
---@param given clinfo.ImageFormat
---@param flags integer
---@return clinfo.ImageNotes
local function newNotes(context, kind, sides, given, flags)
  check.version(context, kind.version, ("a %s image"):format(kind.label))
  checkSupport(context)
  local sizes, count = { 1, 1, 1 }, 1
  for axis, side in ipairs(kind.sides) do
    sizes[axis] = check.count(sides[axis], "the image's " .. side, 1)
    if sizes[axis] > math.maxinteger // count then
      errors.raise("an image of %s pixels is too large", table.concat(sizes, " x ", 1, axis))
    end
    count = count * sizes[axis]
  end
  local chosen, codes = format.check(given)
  return {
    context = context, kind = kind, sizes = sizes, count = count, format = chosen, element = codes.pixel, flags = flags,
  }
end

---Rows with a pitch are packed first, so that the device's copy and the host side have one layout.
---@param source clinfo.Array
---@param pixel clinfo.Element
---@param sizes integer[]
---@param pitches integer[] in pixels
---@return clinfo.Array
local function packRows(source, pixel, sizes, pitches)
  local width, height, depth = table.unpack(sizes)
  local box = { origin = { 0, 0, 0 }, rowPitch = pitches[1], slicePitch = pitches[2] }
  local place = transfer.place(box, sizes, array.countAs(source, pixel, "image"), 1, "data")
  local channels = array.new(pixel.scalar, source)
  local packed = array.zeros(array.element(channels), width * height * depth * pixel.width)
  for row = 0, height * depth - 1 do
    local start = row // height * place[5] + row % height * place[4]
    packed:set(channels:slice(start * pixel.width, width * pixel.width), row * width * pixel.width)
  end
  return packed
end

---The zeros are made on the host before the driver is asked, so a mistaken size must not get that far.
---@param notes clinfo.ImageNotes
---@return clinfo.Array
local function zerosFor(notes)
  local pixel = notes.element
  if memory.excess(notes.context, pixel, notes.count) then
    errors.raise("%s", excess(notes))
  end
  return array.zeros(check.element(pixel.scalar), notes.count * pixel.width)
end

---@param notes clinfo.ImageNotes
---@param data clinfo.Data its pixels, densely
---@return clinfo.Image
local function createFrom(notes, data)
  local pixel, count, _, codes = notes.element, notes.count, format.check(notes.format)
  local bytes = check.bytes(count, pixel)
  return memory.createFrom(notes, data, function(flags, host)
    if array.countAs(host, pixel, "image") ~= count then
      local message = "the image has %d pixels of %s (%d numbers), but the data has %d"
      errors.raise(message, count, pixel.name, count * pixel.width, array.countAs(host, pixel, "image"))
    end
    checkAligned(notes, flags & memory.FLAGS.USE_BUFFER ~= 0 and core.address(host) or 0)
    return allocate(notes, function()
      return core.createImage(notes.context, pixel, bytes, flags, host, codes.order, codes.type, notes.kind.code,
        table.unpack(notes.sizes))
    end)
  end)
end

---Reads `[data,] side..., [pitches,] format, flag...`.
---@param context clinfo.Context
---@param kind clinfo.ImageKind
---@return clinfo.Image
function image.create(context, kind, ...)
  local arguments, position = table.pack(...), 1
  local function take()
    position = position + 1
    return arguments[position - 1]
  end
  local data = type(arguments[1]) ~= "number" and take() or nil
  local sides, pitches = {}, {}
  for axis = 1, #kind.sides do
    sides[axis] = take()
  end
  while #pitches < #kind.sides - 1 and type(arguments[position]) == "number" do
    pitches[#pitches + 1] = check.count(take(), "the pitch")
  end
  local given = take()
  local notes = newNotes(context, kind, sides, given, memory.flags(table.unpack(arguments, position, arguments.n)))
  if data and pitches[1] then
    data = array.using(notes.element, data, function(source)
      return packRows(source, notes.element, notes.sizes, pitches)
    end)
  end
  return createFrom(notes, data or zerosFor(notes))
end

---The access of an image over a buffer: the buffer's, or less.
---@param linear clinfo.BufferNotes
---@param ... clinfo.MemoryFlag
---@return integer
local function accessOver(linear, ...)
  local access, allowed = memory.flags(...), linear.flags & memory.ACCESS
  if access & ~memory.ACCESS ~= 0 then
    errors.raise "an image over a buffer takes only READ_WRITE, READ_ONLY or WRITE_ONLY"
  end
  return access > 0 and access or allowed
end

---@param buffer clinfo.Buffer
---@param given clinfo.ImageFormat
---@return integer pixels that the whole buffer holds
local function widthOf(buffer, given)
  local bytes, pixel = buffer:getCLSize(), select(2, format.check(given)).pixel
  if bytes == 0 or bytes % pixel.size ~= 0 then
    errors.raise("the buffer's %d bytes do not make one or more whole pixels of %d bytes", bytes, pixel.size)
  end
  return bytes // pixel.size
end

---A 1D image whose pixels are the buffer's bytes.
---@param context clinfo.Context
---@param buffer clinfo.Buffer
---@param width integer? the whole buffer by default
---@param given clinfo.ImageFormat
---@param ... clinfo.MemoryFlag
---@return clinfo.Image
function image.createOver(context, buffer, width, given, ...)
  core.check(context, "context")
  local linear = core.check(buffer, "buffer")
  if linear.context ~= context then
    errors.raise "the buffer belongs to another context"
  end
  local sides = { width or widthOf(buffer, given) }
  local notes = newNotes(context, kinds.IMAGE1D_BUFFER, sides, given, accessOver(linear, ...))
  local pixel, _, codes = notes.element, format.check(given)
  check.range(0, notes.count, buffer:getCLSize() // pixel.size, "take", "buffer")
  local quirks = core.notesOf(context).quirks
  if linear.start and quirks.runsNoImagesOverSubBuffers then
    errors.raise(NOT_OVER_SUB_BUFFERS)
  end
  checkAligned(notes, core.info(buffer, CL_MEM_HOST_PTR, "size") or 0)
  notes.parent, notes.start = buffer, linear.start
  return allocate(notes, function()
    return core.viewAsImage(buffer, pixel, notes.flags, codes.order, codes.type, notes.count,
      quirks.retainsNoBufferImages)
  end)
end

---@param self clinfo.Image
---@param side string
---@return integer size 1 if it has no such side
local function sizeOf(self, side)
  local notes = core.check(self, "image")
  for axis, name in ipairs(notes.kind.sides) do
    if name == side then
      return notes.sizes[axis]
    end
  end
  return 1
end

---Its width in pixels.
---@return integer
function Image:getWidth()
  return sizeOf(self, "width")
end

---Its height in pixels.
---@return integer height 1 for a 1D image
function Image:getHeight()
  return sizeOf(self, "height")
end

---Its depth in pixels.
---@return integer depth 1 unless it is a 3D image
function Image:getDepth()
  return sizeOf(self, "depth")
end

---The number of layers; 1 unless it is an array of images.
---@return integer
function Image:getArraySize()
  return sizeOf(self, "array size")
end

---Its channel order and channel type.
---@return clinfo.ImageFormat
function Image:getFormat()
  return core.check(self, "image").format
end

---Bytes from one row to the next, on the device.
---@return integer?
function Image:getRowPitch()
  core.check(self, "image")
  return (core.info(self, CL_IMAGE_ROW_PITCH, "size"))
end

---Bytes from one slice to the next, on the device.
---@return integer?
function Image:getSlicePitch()
  core.check(self, "image")
  return (core.info(self, CL_IMAGE_SLICE_PITCH, "size"))
end

resource.define("image", {
  methods = { memory.methods, Image },
  fields = memory.fields,
  length = memory.methods.getCLCapacity,
  describe = function(self)
    local notes = core.check(self, "image")
    local kind, sides = notes.kind, #notes.kind.sides
    if kind.isArray then
      local layer = table.concat(notes.sizes, " x ", 1, sides - 1)
      return ("array of %d images of %s %s"):format(notes.sizes[sides], layer, notes.format)
    end
    local noun = notes.parent and "buffer image" or "image"
    return ("%s of %s %s"):format(noun, table.concat(notes.sizes, " x ", 1, sides), notes.format)
  end,
})

---@param context clinfo.Context
---@param addressing string
---@param filtering string
---@param normalized boolean?
---@return clinfo.Sampler
function image.createSampler(context, addressing, filtering, normalized)
  checkSupport(context)
  normalized = errors.checkType(normalized or false, "boolean", "'normalized'")
  local wrapping = check.oneOf(addressing, ADDRESSING, "addressing mode")
  -- Drivers make such a sampler, but what a kernel reads with it is undefined.
  if wrapping >= ADDRESSING.REPEAT and not normalized then
    errors.raise("the addressing mode %s needs normalized coordinates", addressing)
  end
  local made = core.createSampler(context, normalized, wrapping, check.oneOf(filtering, FILTERING, "filtering mode"))
  core.note(made, { addressing = addressing, filtering = filtering, normalized = normalized })
  return lineage.adopt(context, made --[[@as clinfo.Sampler]])
end

---What a read outside the image gives: "CLAMP", "REPEAT", ...
---@return string
function Sampler:getAddressingMode()
  return core.check(self, "sampler").addressing
end

---How it reads between pixels: "NEAREST" or "LINEAR".
---@return string
function Sampler:getFilteringMode()
  return core.check(self, "sampler").filtering
end

---Whether coordinates run from 0 to 1.
---@return boolean
function Sampler:hasNormalizedCoords()
  return core.check(self, "sampler").normalized
end

resource.define("sampler", {
  methods = { Sampler },
  fields = { ID = core.address },
  describe = function(self)
    local coordinates = self:hasNormalizedCoords() and "normalized" or "pixel"
    return ("sampler %s, %s, %s coordinates"):format(self:getAddressingMode(), self:getFilteringMode(), coordinates)
  end,
})

return image
