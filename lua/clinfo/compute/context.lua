-- Contexts: made on devices or by choosing one, and the maker of every other compute object.
local buffer = require "clinfo.compute.buffer"
local check = require "clinfo.compute.check"
local core = require "clinfo.core"
local errors = require "clinfo.errors"
local event = require "clinfo.compute.event"
local filter = require "clinfo.choose.selector.filter"
local image = require "clinfo.compute.image"
local imageKinds = require "clinfo.compute.image_kinds"
local lineage = require "clinfo.compute.lineage"
local lists = require "clinfo.model.lists"
local live = require "clinfo.model.live"
local memory = require "clinfo.compute.memory"
local object = require "clinfo.model.object"
local pipe = require "clinfo.compute.pipe"
local printing = require "clinfo.base.printing"
local queue = require "clinfo.compute.queue"
local quirksOf = require "clinfo.model.quirks"
local rank = require "clinfo.choose.rank"
local resource = require "clinfo.compute.resource"
local selector = require "clinfo.choose.selector"
local shared = require "clinfo.compute.shared"
local sources = require "clinfo.compute.sources"

---@class clinfo.ContextNotes
---@field devices clinfo.Device[]
---@field version string the oldest among the devices and their platform, such as "1.2"
---@field largestAllocation integer bytes
---@field alignment integer bytes, of a sub-buffer's start
---@field quirks clinfo.Quirks
---@field ownQueue fun(): clinfo.Queue for the module's own commands, so that they never wait behind the script's
---@field algorithms? table<clinfo.Device, clinfo.AlgorithmCache>
---@field stages? table<0|1, clinfo.Array> the page-locked pieces that staging.lua keeps between transfers

---Devices that share programs and memory. It makes every other object.
---@class clinfo.Context: clinfo.OpenCLObject
---@field device clinfo.Device its first device
local Context = {}

local context = {}

context.CL_CONTEXT_PLATFORM = 0x1084

---The oldest version among the devices and their platform, such as "1.2"; it compares as a string.
---@param devices clinfo.Device[]
---@return string
local function commonVersion(devices)
  local oldest
  for _, each in ipairs { devices[1].platform, table.unpack(devices) } do
    local version = each.version
    local text = version and version.major and ("%d.%d"):format(math.min(version.major, 9), version.minor)
    oldest = text and (not oldest or text < oldest) and text or oldest
  end
  return oldest or "1.0"
end

---@param devices any[]
---@return clinfo.Device[] devices a copy, without repeats
local function checkDevices(devices)
  local list, seen = {}, {}
  for _, device in ipairs(devices) do
    if check.device(device).platform ~= devices[1].platform then
      errors.raise("a context's devices must share a platform, but %s and %s do not", devices[1], device)
    end
    list[#list + 1], seen[device] = not seen[device] and device or nil, true
  end
  if not list[1] then
    errors.raise "a context needs a device, but the list is empty"
  end
  return list
end

---@param devices clinfo.Device[]
---@param origin? integer[]|lightuserdata properties beyond the platform, or the host's own `cl_context`
---@return clinfo.Context
function context.onDevices(devices, origin)
  devices = checkDevices(devices)
  local platform = devices[1].platform
  local notes = { devices = devices, version = commonVersion(devices), largestAllocation = 0, alignment = 1 }
  for _, device in ipairs(devices) do
    local largest = device.maxMemAllocSize or 0
    notes.largestAllocation = math.max(notes.largestAllocation, largest > 0 and largest or math.maxinteger)
    notes.alignment = math.max(notes.alignment, (device.memBaseAddrAlign or 0) // 8)
  end
  if type(origin) ~= "userdata" then
    origin = { context.CL_CONTEXT_PLATFORM, platform.ID, table.unpack(origin or {}) }
  end
  notes.quirks = quirksOf(devices[1])
  local self = core.createContext(devices, origin, notes.version >= "1.2", notes.quirks)
  local ownQueue
  function notes.ownQueue()
    ownQueue = ownQueue or queue.create(self, devices[1], { profiling = false })
    return ownQueue
  end
  core.note(self, notes)
  for _, device in ipairs(devices) do
    lineage.adopt(device, self)
  end
  return self
end

---@param ... any filters
---@return clinfo.Context?
---@return string? reason
local function onBestDevice(...)
  local candidates, reason = rank.candidates(live.machine(), ...)
  if not candidates then
    return nil, reason
  end
  local failures = {}
  for _, device in ipairs(candidates) do
    local ok, result = pcall(context.onDevices, { device })
    if ok then
      if failures[1] then
        warn(("clinfo: using %s, because %s"):format(device, table.concat(failures, "; ")))
      end
      return result
    end
    local status, call = core.failedCall(result)
    local failure = status and ("%s: %s"):format(call, errors.status(status)) or result
    failures[#failures + 1] = ("%s gave %s"):format(device, failure)
  end
  return errors.raise("no device gives a context: %s", table.concat(failures, "; "))
end

---Whether it is a list, rather than a filter or a table of options.
---@param value any
---@return boolean
local function isList(value)
  return type(value) == "table"
    and (rawget(value, 1) ~= nil or next(value) == nil and not filter.is(value))
end

---@param platform clinfo.Platform
---@param ... clinfo.FilterLike
---@return clinfo.Context?
---@return string? reason
local function onPlatform(platform, ...)
  local devices = platform:listCLDevices(...)
  if devices[1] then
    return context.onDevices(devices)
  elseif ... == nil then
    return nil, ("%s has no device"):format(platform)
  end
  return nil, ("%s has no device that passes %s"):format(platform, selector.compile(...))
end

---@param ... any devices, a list of them, a platform, or filters
---@return clinfo.Context?
---@return string? reason
function context.create(...)
  local first, second = ...
  if first == nil and type(second) == "string" then
    errors.raise("there is no device for the context: %s", second)
  elseif first == nil then
    return onBestDevice()
  elseif object.kind(first) == "device" then
    return context.onDevices { ... }
  elseif object.kind(first) == "platform" then
    return onPlatform(...)
  elseif isList(first) then
    return context.onDevices(first)
  end
  return onBestDevice(...)
end

---JOCL's `device:createCommandQueue`: a queue in the newest context that has the device.
---@param device clinfo.Device
---@param ... table|string
---@return clinfo.Queue
function context.queueFor(device, ...)
  local contexts = lineage.childrenOf(check.device(device), { context = true })
  if not contexts[1] then
    errors.raise("%s is in no context: call cl.createContext(device) first", device)
  end
  return queue.create(contexts[#contexts], device, ...)
end

---Its devices.
---@return clinfo.Device[]
function Context:getDevices()
  return printing.mark { table.unpack(core.check(self, "context").devices) }
end

---The platform of its devices.
---@return clinfo.Platform
function Context:getPlatform()
  return core.check(self, "context").devices[1].platform
end

---JOCL's choice among this context's devices: the largest compute units × MHz.
---@param ... clinfo.FilterLike
---@return clinfo.Device?
---@return string? reason
function Context:getMaxFlopsDevice(...)
  return lists.maxFlopsDevice(Context.getDevices(self), ...)
end

---The largest `memBaseAddrAlign` among its devices, in bits.
---@return integer
function Context:getMaxMemBaseAddrAlign()
  return core.check(self, "context").alignment * 8
end

---A queue of commands for one of its devices. Profiling is on unless turned off.
---@param device? clinfo.Device the first by default
---@param options? { profiling: boolean?, outOfOrder: boolean? }
---@return clinfo.Queue
---@overload fun(self: clinfo.Context, options: { profiling: boolean?, outOfOrder: boolean? }): clinfo.Queue
function Context:createCommandQueue(device, options, ...)
  local first = core.check(self, "context").devices[1]
  if device ~= nil and not object.kind(device) then
    return queue.create(self, first, device, options, ...)
  end
  return queue.create(self, device or first, options, ...)
end

---A program to `build`: from source, a list of sources, an open file, or what `getBinaries` gave.
---@param source string|string[]|file*|table<clinfo.Device, string>
---@return clinfo.Program
function Context:createProgram(source)
  return sources.create(self, source)
end

---A program to `build`, from source files.
---@param ... string|string[] paths
---@return clinfo.Program?
---@return string? reason why a file cannot be read
function Context:createProgramFromFiles(...)
  return sources.fromFiles(self, ...)
end

---A program to `build`, from SPIR-V.
---@param module string the bytes of a SPIR-V module
---@return clinfo.Program
function Context:createProgramWithIL(module)
  return sources.fromIL(self, module)
end

---Links compiled programs and libraries into a program that is ready for `createCLKernel`, or into a library.
---@param programs clinfo.Program|clinfo.Program[]
---@param ... string|clinfo.Device|(string|clinfo.Device)[] the linker's options, such as "-create-library", and devices
---@return clinfo.Program
function Context:link(programs, ...)
  return sources.link(self, programs, ...)
end

---Device memory: zeros for a count, else a copy of the data. As in JOCL, an array or a number of bytes needs no type.
---@param typeName clinfo.TypeName
---@param contents integer|clinfo.Data
---@param ... clinfo.MemoryFlag
---@return clinfo.Buffer
---@overload fun(self: clinfo.Context, contents: integer|clinfo.Array, ...: clinfo.MemoryFlag): clinfo.Buffer
function Context:createBuffer(typeName, contents, ...)
  local untyped = typeName --[[@as any]]
  local implied = core.typeOf(untyped) == "array" and untyped.type or math.type(untyped) and "char"
  local hasContents = contents ~= nil and not memory.FLAGS[contents]
  if not (implied or hasContents or pcall(check.element, typeName)) then
    errors.raise('a buffer needs a type and then its contents, as in createBuffer("float", data); got only %s',
      core.describe(typeName))
  elseif not implied then
    return buffer.create(self, typeName, contents, ...)
  elseif contents == nil then
    return buffer.create(self, implied, untyped)
  end
  return buffer.create(self, implied, untyped, contents --[[@as clinfo.MemoryFlag]], ...)
end

---@param typeName clinfo.TypeName
---@return function
local function bufferMaker(typeName)
  return function(self, contents, ...)
    return buffer.create(self, typeName, contents, ...)
  end
end

---`createBuffer` of "char".
---@type fun(self: clinfo.Context, contents: integer|clinfo.Data, ...: clinfo.MemoryFlag): clinfo.Buffer
Context.createByteBuffer = bufferMaker "char"
---`createBuffer` of "short".
---@type fun(self: clinfo.Context, contents: integer|clinfo.Data, ...: clinfo.MemoryFlag): clinfo.Buffer
Context.createShortBuffer = bufferMaker "short"
---`createBuffer` of "int".
---@type fun(self: clinfo.Context, contents: integer|clinfo.Data, ...: clinfo.MemoryFlag): clinfo.Buffer
Context.createIntBuffer = bufferMaker "int"
---`createBuffer` of "long".
---@type fun(self: clinfo.Context, contents: integer|clinfo.Data, ...: clinfo.MemoryFlag): clinfo.Buffer
Context.createLongBuffer = bufferMaker "long"
---`createBuffer` of "float".
---@type fun(self: clinfo.Context, contents: integer|clinfo.Data, ...: clinfo.MemoryFlag): clinfo.Buffer
Context.createFloatBuffer = bufferMaker "float"
---`createBuffer` of "double".
---@type fun(self: clinfo.Context, contents: integer|clinfo.Data, ...: clinfo.MemoryFlag): clinfo.Buffer
Context.createDoubleBuffer = bufferMaker "double"

---Like `cl.array`, but page-locked, which a discrete card reads and writes several times faster.
---@param typeName clinfo.TypeName
---@param contents integer|clinfo.Data
---@return clinfo.Array
function Context:createArray(typeName, contents, ...)
  return buffer.createArray(self, typeName, contents, ...)
end

---An array in shared virtual memory, which a kernel takes for a pointer.
---@param typeName clinfo.TypeName
---@param contents integer|clinfo.Data
---@param options? { fineGrained: boolean? }
---@return clinfo.Array
function Context:createSharedArray(typeName, contents, options)
  return shared.create(self, typeName, contents, options)
end

---A pipe, through which one kernel sends packets of that type to another.
---@param typeName clinfo.TypeName
---@param packets integer how many it can hold
---@return clinfo.Pipe
function Context:createPipe(typeName, packets)
  return pipe.create(self, typeName, packets)
end

---An image of two dimensions: zeros, or a copy of the data.
---`([data,] width, height, [rowPitch,] format, flag...)`
---@return clinfo.Image
function Context:createImage2d(...)
  return image.create(self, imageKinds.IMAGE2D, ...)
end

---An image of three dimensions: zeros, or a copy of the data.
---`([data,] width, height, depth, [rowPitch, slicePitch,] format, flag...)`
---@return clinfo.Image
function Context:createImage3d(...)
  return image.create(self, imageKinds.IMAGE3D, ...)
end

---An image of one row: zeros, or a copy of the data.
---`([data,] width, format, flag...)`
---@return clinfo.Image
function Context:createImage1d(...)
  return image.create(self, imageKinds.IMAGE1D, ...)
end

---An image of one row, whose pixels are the buffer's own bytes.
---`(buffer, [width,] format, flag...)`
---@param source clinfo.Buffer
---@return clinfo.Image
function Context:createImage1dBuffer(source, ...)
  if type((...)) == "number" then
    return image.createOver(self, source, ...)
  end
  return image.createOver(self, source, nil, ...)
end

---An array of 1D images: zeros, or a copy of the data.
---`([data,] width, layers, [layerPitch,] format, flag...)`
---@return clinfo.Image
function Context:createImage1dArray(...)
  return image.create(self, imageKinds.IMAGE1D_ARRAY, ...)
end

---An array of 2D images: zeros, or a copy of the data.
---`([data,] width, height, layers, [rowPitch, layerPitch,] format, flag...)`
---@return clinfo.Image
function Context:createImage2dArray(...)
  return image.create(self, imageKinds.IMAGE2D_ARRAY, ...)
end

---The formats in which the driver makes 1D images.
---@param ... clinfo.MemoryFlag
---@return clinfo.ImageFormat[]
function Context:getSupportedImage1dFormats(...)
  return image.supportedFormats(self, "IMAGE1D", ...)
end

---The formats in which the driver makes 1D buffer images.
---@param ... clinfo.MemoryFlag
---@return clinfo.ImageFormat[]
function Context:getSupportedImage1dBufferFormats(...)
  return image.supportedFormats(self, "IMAGE1D_BUFFER", ...)
end

---The formats in which the driver makes 1D array images.
---@param ... clinfo.MemoryFlag
---@return clinfo.ImageFormat[]
function Context:getSupportedImage1dArrayFormats(...)
  return image.supportedFormats(self, "IMAGE1D_ARRAY", ...)
end

---The formats in which the driver makes 2D array images.
---@param ... clinfo.MemoryFlag
---@return clinfo.ImageFormat[]
function Context:getSupportedImage2dArrayFormats(...)
  return image.supportedFormats(self, "IMAGE2D_ARRAY", ...)
end

---The formats that a 2D image with these flags can have.
---@param ... clinfo.MemoryFlag
---@return clinfo.ImageFormat[]
function Context:getSupportedImage2dFormats(...)
  return image.supportedFormats(self, "IMAGE2D", ...)
end

---The formats that a 3D image with these flags can have.
---@param ... clinfo.MemoryFlag
---@return clinfo.ImageFormat[]
function Context:getSupportedImage3dFormats(...)
  return image.supportedFormats(self, "IMAGE3D", ...)
end

---A sampler, which says how a kernel reads an image.
---@param addressing "NONE"|"CLAMP"|"CLAMP_TO_EDGE"|"REPEAT"|"MIRRORED_REPEAT"
---@param filtering "NEAREST"|"LINEAR"
---@param normalized? boolean whether coordinates run from 0 to 1
---@return clinfo.Sampler
function Context:createSampler(addressing, filtering, normalized)
  return image.createSampler(self, addressing, filtering, normalized)
end

---An event that the script ends with `setComplete`.
---@return clinfo.Event
function Context:createUserEvent()
  return event.createUserEvent(self)
end

---@param self clinfo.Context
---@param typeNames table<string, true>
---@return any[]
local function made(self, typeNames)
  core.check(self, "context")
  return lineage.childrenOf(self, typeNames)
end

---Its programs that are not released, oldest first.
---@return clinfo.Program[]
function Context:getPrograms()
  return made(self, { program = true })
end

---Its buffers, images and pipes that are not released, oldest first.
---@return (clinfo.Buffer|clinfo.Image|clinfo.Pipe)[]
function Context:getMemoryObjects()
  return made(self, { buffer = true, image = true, pipe = true })
end

---Its samplers that are not released, oldest first.
---@return clinfo.Sampler[]
function Context:getSamplers()
  return made(self, { sampler = true })
end

resource.define("context", {
  methods = { Context },
  fields = {
    ID = core.address,
    device = function(self)
      return Context.getDevices(self)[1]
    end,
  },
  describe = function(self)
    local names = {}
    for position, device in ipairs(self:getDevices()) do
      names[position] = tostring(device)
    end
    return "context on " .. table.concat(names, " and ")
  end,
})

return context
