-- Images of two and three dimensions, and samplers.
local array = require "clinfo.compute.array"
local check = require "clinfo.compute.check"
local core = require "clinfo.core"
local errors = require "clinfo.errors"
local format = require "clinfo.compute.format"
local lineage = require "clinfo.compute.lineage"
local memory = require "clinfo.compute.memory"
local printing = require "clinfo.base.printing"
local resource = require "clinfo.compute.resource"
local transfer = require "clinfo.compute.transfer"

---@class clinfo.ImageNotes: clinfo.MemoryNotes
---@field sizes integer[] width, height and depth
---@field dimensions integer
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

local CL_IMAGE_ROW_PITCH, CL_IMAGE_SLICE_PITCH = 0x1112, 0x1113
local ADDRESSING = { NONE = 0x1130, CLAMP_TO_EDGE = 0x1131, CLAMP = 0x1132, REPEAT = 0x1133, MIRRORED_REPEAT = 0x1134 }
local FILTERING = { NEAREST = 0x1140, LINEAR = 0x1141 }
local SIDES = { "width", "height", "depth" }
local LIMITS = {
  [2] = { "image2dMaxWidth", "image2dMaxHeight" },
  [3] = { "image3dMaxWidth", "image3dMaxHeight", "image3dMaxDepth" },
}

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
---@param dimensions integer
---@param ... clinfo.MemoryFlag
---@return clinfo.ImageFormat[]
function image.supportedFormats(context, dimensions, ...)
  local access = memory.flags(...) & memory.ACCESS
  if not pcall(checkSupport, context) then
    core.check(context, "context")
    return printing.mark {}
  end
  return format.unpackList(core.imageFormats(context, access > 0 and access or memory.FLAGS.READ_WRITE, dimensions))
end

---@param context clinfo.Context
---@param dimensions integer
---@param wanted clinfo.ImageFormat
---@param ... clinfo.MemoryFlag
local function checkFormat(context, dimensions, wanted, ...)
  local types, formats = {}, image.supportedFormats(context, dimensions, ...)
  if not formats[1] then
    errors.raise("this context has no %dD images: its driver lists no format for them", dimensions)
  end
  for _, supported in ipairs(formats) do
    if supported == wanted then
      return
    end
    types[#types + 1] = supported.order == wanted.order and supported.type or nil
  end
  local others = types[1] and ("%s comes as %s"):format(wanted.order, table.concat(types, ", ")) or "try RGBA"
  errors.raise("this context has no %dD images of the format %s; %s", dimensions, wanted, others)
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

---Reads `[data,] width, height, [depth,] [pitches,] format, flag...`.
---@param context clinfo.Context
---@param dimensions integer
---@return clinfo.Image
function image.create(context, dimensions, ...)
  local device = checkSupport(context)
  local arguments, position = table.pack(...), 1
  local function take()
    position = position + 1
    return arguments[position - 1]
  end
  local data = type(arguments[1]) ~= "number" and take() or nil
  local sizes, pitches = { 1, 1, 1 }, {}
  for axis, limit in ipairs(LIMITS[dimensions]) do
    -- OpenCL has no 3D image of a single slice.
    sizes[axis] = check.count(take(), "the image's " .. SIDES[axis], axis == 3 and 2 or 1)
    local most = device[limit] or 0
    if sizes[axis] > most then
      errors.raise("the image's %s of %d is past the device's limit of %d", SIDES[axis], sizes[axis], most)
    end
  end
  while #pitches < dimensions - 1 and type(arguments[position]) == "number" do
    pitches[#pitches + 1] = check.count(take(), "the pitch")
  end
  local chosen, codes = format.check(take())
  checkFormat(context, dimensions, chosen, table.unpack(arguments, position, arguments.n))
  local pixel, count = codes.pixel, sizes[1] * sizes[2] * sizes[3]
  local bytes = memory.checkSize(context, pixel, count)
  local notes = { context = context, element = pixel, count = count, sizes = sizes, dimensions = dimensions }
  notes.format, notes.flags = chosen, memory.flags(table.unpack(arguments, position, arguments.n))
  if not data then
    data = array.zeros(check.element(pixel.scalar), count * pixel.width)
  elseif pitches[1] then
    data = array.using(pixel, data, function(source)
      return packRows(source, pixel, sizes, pitches)
    end)
  end
  return memory.createFrom(notes, data, function(flags, host)
    if array.countAs(host, pixel, "image") ~= count then
      local message = "the image has %d pixels of %s (%d numbers), but the data has %d"
      errors.raise(message, count, pixel.name, count * pixel.width, array.countAs(host, pixel, "image"))
    end
    return memory.allocate(context, function()
      local made = core.createImage(context, pixel, bytes, flags, host, codes.order, codes.type,
        table.unpack(sizes, 1, dimensions))
      return core.note(made, notes)
    end)
  end)
end

---Its width in pixels.
---@return integer
function Image:getWidth()
  return core.check(self, "image").sizes[1]
end

---Its height in pixels.
---@return integer
function Image:getHeight()
  return core.check(self, "image").sizes[2]
end

---Its depth in pixels.
---@return integer depth 1 for a 2D image
function Image:getDepth()
  return core.check(self, "image").sizes[3]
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
    return ("image of %s %s"):format(table.concat(notes.sizes, " x ", 1, notes.dimensions), notes.format)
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
