-- The low-level calls that find, make and set up objects.
local arguments = require "clinfo.compat.lowlevel.arguments"
local check = require "clinfo.compute.check"
local constants = require "clinfo.model.properties.constants"
local contexts = require "clinfo.compute.context"
local core = require "clinfo.core"
local errors = require "clinfo.errors"
local filters = require "clinfo.choose.filters"
local formats = require "clinfo.compute.format"
local imageKinds = require "clinfo.compute.image_kinds"
local images = require "clinfo.compute.image"
local live = require "clinfo.model.live"
local neutral = require "clinfo.base.neutral"
local printing = require "clinfo.base.printing"
local queues = require "clinfo.compute.queue"
local subdevices = require "clinfo.compute.subdevices"
local valuesByName = require("clinfo.model.properties").valuesByName

local open, list = arguments.open, arguments.list

---@alias clinfo.MemoryFlags clinfo.MemoryFlag|clinfo.MemoryFlag[]|0|nil
---@alias clinfo.Devices clinfo.Device|clinfo.Device[]

---@class clinfo.ApiCreate
local create = {}

local DEVICE_TYPES = valuesByName(constants.deviceType)
DEVICE_TYPES.ALL = 0xFFFFFFFF
local IMAGE_FIELDS = {
  type = true, width = true, height = true, depth = true, arraySize = true, rowPitch = true, slicePitch = true,
  buffer = true,
}
local PIPE_FLAGS = { READ_WRITE = true, HOST_NO_ACCESS = true }
local QUEUE_MODES = { OUT_OF_ORDER_MODE = "outOfOrder", PROFILING_MODE = "profiling" }

---Every platform.
---@type fun(): clinfo.Platform[]
function create.clGetPlatformIDs()
  return live.machine():listCLPlatforms()
end

---A platform's devices of a type, such as "GPU" or "ALL".
---@type fun(platform: clinfo.Platform, deviceType: string|string[]): clinfo.Device[]
function create.clGetDeviceIDs(platform, deviceType)
  local names = { arguments.flags(deviceType or "ALL") }
  for _, name in ipairs(names) do
    if not DEVICE_TYPES[type(name) == "string" and neutral.upper(name)] then
      errors.unknown("device type", name, DEVICE_TYPES)
    end
  end
  return open(platform, "platform"):listCLDevices(filters.type(table.unpack(names)))
end

---The address of an extension's function, from the loader.
---@type fun(name: string): integer?
function create.clGetExtensionFunctionAddress(name)
  return core.extensionFunction(name)
end

---The address of an extension's function on a platform.
---@type fun(platform: clinfo.Platform, name: string): integer?
function create.clGetExtensionFunctionAddressForPlatform(platform, name)
  if not open(platform, "platform"):isAtLeast(1, 2) then
    errors.raise("clGetExtensionFunctionAddressForPlatform needs OpenCL 1.2, which %s lacks", platform)
  end
  return core.platformFunction(core.handleOf(platform) --[[@as userdata]], name)
end

---Lets the drivers free their compilers.
---@type fun()
function create.clUnloadCompiler()
  live.unloadCompiler()
end

---Partitions a device, as `device:createSubDevices` does.
---@type fun(device: clinfo.Device, partition: table): clinfo.Device[]
function create.clCreateSubDevices(device, partition)
  return subdevices.create(device, partition)
end

---A context on the devices.
---@type fun(platform: clinfo.Platform?, devices: clinfo.Devices): clinfo.Context
function create.clCreateContext(platform, devices)
  devices = list(devices)
  if platform ~= nil and open(platform, "platform") ~= check.device(devices[1]).platform then
    errors.raise("%s is not on %s", devices[1], platform)
  end
  return contexts.onDevices(devices)
end

---A context on a platform's devices of a type.
---@type fun(platform: clinfo.Platform?, deviceType: string|string[]): clinfo.Context
function create.clCreateContextFromType(platform, deviceType)
  platform = platform or live.machine():getDefault() or errors.raise("%s", live.machine().reason)
  local devices = create.clGetDeviceIDs(platform, deviceType)
  if not devices[1] then
    errors.raise("clCreateContextFromType: CL_DEVICE_NOT_FOUND (-1)\n%s has no device of that type", platform)
  end
  return contexts.onDevices(devices)
end

---A queue. Profiling is off unless the properties have "PROFILING_MODE".
---@type fun(context: clinfo.Context, device: clinfo.Device, properties: string|string[]|0|nil): clinfo.Queue
function create.clCreateCommandQueue(context, device, properties)
  local options = { profiling = false }
  for _, mode in ipairs { arguments.flags(properties) } do
    options[check.oneOf(mode, QUEUE_MODES, "queue mode")] = true
  end
  return queues.create(context, device, options)
end

---Device memory: zeros for a count, else a copy of the data.
---@param context clinfo.Context
---@param flags clinfo.MemoryFlags
---@param typeName clinfo.TypeName
---@param contents integer|clinfo.Data
---@return clinfo.Buffer
function create.clCreateBuffer(context, flags, typeName, contents)
  return open(context, "context"):createBuffer(typeName, contents, arguments.flags(flags))
end

---A buffer over part of another's memory.
---@type fun(buffer: clinfo.Buffer, flags: clinfo.MemoryFlags, offset: integer, count: integer): clinfo.Buffer
function create.clCreateSubBuffer(buffer, flags, offset, count)
  return open(buffer, "buffer"):createSubBuffer(offset, count, arguments.flags(flags))
end

---A pipe that holds that many packets of a type.
---@param context clinfo.Context
---@param flags string|string[]|0|nil
---@param typeName clinfo.TypeName
---@param packets integer
---@return clinfo.Pipe
function create.clCreatePipe(context, flags, typeName, packets)
  for _, name in ipairs { arguments.flags(flags) } do
    check.oneOf(name, PIPE_FLAGS, "flag of a pipe")
  end
  return open(context, "context"):createPipe(typeName, packets)
end

---The compute layer tells its arguments apart by their types, so each is checked before it can pass for another.
---@param context clinfo.Context
---@param flags clinfo.MemoryFlags
---@param format clinfo.ImageFormat
---@param kind clinfo.ImageKind
---@param sizes any[]
---@param pitches integer[]
---@param data clinfo.Data?
---@return clinfo.Image
local function createImage(context, flags, format, kind, sizes, pitches, data)
  ---@type any[]
  local given = { errors.checkType(data, "table|string|userdata|nil", "the data") }
  for axis = 1, #kind.sides do
    given[#given + 1] = check.count(sizes[axis], "each side of an image", 1)
  end
  if math.max(0, table.unpack(pitches)) > 0 then
    table.move(pitches, 1, #pitches, #given + 1, given)
  end
  given[#given + 1] = formats.check(format)
  local names = table.pack(arguments.flags(flags))
  table.move(names, 1, names.n, #given + 1, given)
  return images.create(context, kind, table.unpack(given))
end

---An image of two dimensions.
---@param context clinfo.Context
---@param flags clinfo.MemoryFlags
---@param format clinfo.ImageFormat
---@param width integer
---@param height integer
---@param rowPitch integer?
---@param data clinfo.Data?
---@return clinfo.Image
function create.clCreateImage2D(context, flags, format, width, height, rowPitch, data)
  return createImage(context, flags, format, imageKinds.IMAGE2D, { width, height }, { arguments.pitch(rowPitch) }, data)
end

---An image of three dimensions.
---@param context clinfo.Context
---@param flags clinfo.MemoryFlags
---@param format clinfo.ImageFormat
---@param width integer
---@param height integer
---@param depth integer
---@param rowPitch integer?
---@param slicePitch integer?
---@param data clinfo.Data?
---@return clinfo.Image
function create.clCreateImage3D(context, flags, format, width, height, depth, rowPitch, slicePitch, data)
  local pitches = { arguments.pitch(rowPitch), arguments.pitch(slicePitch) }
  return createImage(context, flags, format, imageKinds.IMAGE3D, { width, height, depth }, pitches, data)
end

---C's `cl_image_desc`. Fields that the type has no use for are ignored.
---@class clinfo.ImageDescription
---@field type clinfo.ImageType
---@field width integer
---@field height? integer
---@field depth? integer
---@field arraySize? integer
---@field rowPitch? integer
---@field slicePitch? integer
---@field buffer? clinfo.Buffer of an IMAGE1D_BUFFER

---Makes an image of any type.
---@param context clinfo.Context
---@param flags clinfo.MemoryFlags
---@param format clinfo.ImageFormat
---@param description clinfo.ImageDescription
---@param data clinfo.Data?
---@return clinfo.Image
function create.clCreateImage(context, flags, format, description, data)
  for field in next, errors.checkType(description, "table", "the image's description") do
    check.oneOf(field, IMAGE_FIELDS, "field of an image's description")
  end
  local kind = check.oneOf(description.type, imageKinds, "image type")
  if kind == imageKinds.IMAGE1D_BUFFER and data == nil then
    return images.createOver(context, description.buffer, description.width, format, arguments.flags(flags))
  elseif kind == imageKinds.IMAGE1D_BUFFER or description.buffer then
    errors.raise "only an IMAGE1D_BUFFER takes a buffer, and it takes no data"
  end
  local sizes = { description.width, description.height, description.depth }
  if kind.isArray then
    sizes[#kind.sides] = description.arraySize
  end
  local pitches = { arguments.pitch(description.rowPitch), arguments.pitch(description.slicePitch) }
  if kind == imageKinds.IMAGE1D_ARRAY and pitches[2] > 0 then
    pitches[1] = pitches[2]
  end
  return createImage(context, flags, format, kind, sizes, { table.unpack(pitches, 1, #kind.sides - 1) }, data)
end

---The formats that such an image can have.
---@type fun(context: clinfo.Context, flags: clinfo.MemoryFlags, imageType: clinfo.ImageType): clinfo.ImageFormat[]
function create.clGetSupportedImageFormats(context, flags, imageType)
  return images.supportedFormats(context, imageType, arguments.flags(flags))
end

---A sampler, which says how a kernel reads an image.
---@type fun(context: clinfo.Context, normalized: boolean, addressing: string, filtering: string): clinfo.Sampler
function create.clCreateSampler(context, normalized, addressing, filtering)
  return images.createSampler(context, addressing, filtering, normalized)
end

---A program to build, from one source or several.
---@type fun(context: clinfo.Context, sources: string|string[]): clinfo.Program
function create.clCreateProgramWithSource(context, sources)
  return open(context, "context"):createProgram(list(sources))
end

---A program to build, from a binary for each device.
---@type fun(context: clinfo.Context, devices: clinfo.Devices, binaries: string|string[]): clinfo.Program
function create.clCreateProgramWithBinary(context, devices, binaries)
  local targets, given, byDevice = list(devices), list(binaries), {}
  if #targets ~= #given or #targets == 0 then
    errors.raise("expected devices and one binary for each, got %d and %d", #targets, #given)
  end
  for position = 1, #targets do
    byDevice[check.device(targets[position])] = errors.checkType(given[position], "string", "a binary")
  end
  return open(context, "context"):createProgram(byDevice)
end

---A program to build, from a SPIR-V module.
---@type fun(context: clinfo.Context, module: string): clinfo.Program
function create.clCreateProgramWithIL(context, module)
  return open(context, "context"):createProgramWithIL(module)
end

---The devices and the options of a build, a compilation or a link, as one list.
---@param devices clinfo.Devices?
---@param options string?
---@return (clinfo.Device|string)[]
local function buildItems(devices, options)
  local items = list(devices)
  for position = 1, #items do
    check.device(items[position])
  end
  items[#items + 1] = errors.checkType(options, "string|nil", "the options")
  return items
end

---Compiles and links, or raises with the build log.
---@type fun(program: clinfo.Program, devices: clinfo.Devices?, options: string?)
function create.clBuildProgram(program, devices, options)
  open(program, "program"):build(buildItems(devices, options))
end

---Compiles for `clLinkProgram`, or raises with the build log.
---@param program clinfo.Program
---@param devices clinfo.Devices?
---@param options string?
---@param headers clinfo.Program|clinfo.Program[]|nil programs from source
---@param names string|string[]|nil under which the source includes them
function create.clCompileProgram(program, devices, options, headers, names)
  local given, included, byName = list(headers), list(names), {}
  if #given ~= #included then
    errors.raise("expected headers and one name for each, got %d and %d", #given, #included)
  end
  -- Of two headers with one name, the first counts.
  for position = #given, 1, -1 do
    local name = errors.checkType(included[position], "string", "a header's name")
    byName[name] = open(given[position], "program"):getSource() or errors.raise("header %d has no source", position)
  end
  open(program, "program"):compile(buildItems(devices, options), { headers = byName })
end

---A program or a library from compiled programs and libraries; raises with the log.
---@param context clinfo.Context
---@param devices clinfo.Devices?
---@param options string?
---@param programs clinfo.Program|clinfo.Program[]
---@return clinfo.Program
function create.clLinkProgram(context, devices, options, programs)
  return open(context, "context"):link(programs, buildItems(devices, options))
end

---The kernel of that name.
---@type fun(program: clinfo.Program, name: string): clinfo.Kernel
function create.clCreateKernel(program, name)
  return open(program, "program"):createCLKernel(name)
end

---Every kernel of a program, as a list.
---@type fun(program: clinfo.Program): clinfo.Kernel[]
function create.clCreateKernelsInProgram(program)
  local byName, kernels = open(program, "program"):createCLKernels(), {}
  for position, name in ipairs(program:getKernelNames()) do
    kernels[position] = byName[name]
  end
  return printing.mark(kernels)
end

---Sets one argument. Positions start at 1.
---@type fun(kernel: clinfo.Kernel, position: integer, value: any)
function create.clSetKernelArg(kernel, position, value)
  open(kernel, "kernel"):setArg(position, value)
end

---An event that the script ends.
---@type fun(context: clinfo.Context): clinfo.Event
function create.clCreateUserEvent(context)
  return open(context, "context"):createUserEvent()
end

---Ends a user event.
---@type fun(event: clinfo.Event, status: "COMPLETE"|"ERROR"|integer)
function create.clSetUserEventStatus(event, status)
  open(event, "event"):setStatus(status)
end

return create
