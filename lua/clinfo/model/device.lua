-- Devices: JOCL's CLDevice on top of the shared object.

local lists = require "clinfo.model.lists"
local neutral = require "clinfo.base.neutral"
local object = require "clinfo.model.object"
local printing = require "clinfo.base.printing"

---A CPU, GPU or accelerator, of this machine or of a saved report.
---@class clinfo.Device: clinfo.Queryable, clinfo.DeviceProperties
---@field ID integer? the `cl_device_id`; nil in a saved report
---@field index integer? its place in its platform, from 0; a sub-device has its parent's
---@field address string "platform:device", as in `clinfo -d`; a sub-device has its parent's
---@field pci string? the card's PCI address, such as "0000:01:00.0", whichever query gives it
---@field architecture string? the architecture that the estimate goes by, such as "Hopper"
---@field discrete boolean? true for a GPU that is a card with its own memory, false for an integrated one or a CPU
local Device = {}

for name, field in pairs(require "clinfo.model.device_getters") do
  Device[name] = object.getter(field)
end

---The half-precision capabilities; empty without `cl_khr_fp16`.
---@return table<string, true?>
function Device:getHalfFPConfig()
  return Device.getHalfFpConfig(self) or printing.mark {}
end

---The double-precision capabilities; empty without an extension for them.
---@return table<string, true?>
function Device:getDoubleFPConfig()
  return Device.getDoubleFpConfig(self) or printing.mark {}
end

---Whether it has half precision: `cl_khr_fp16`.
---@return boolean
function Device:isHalfFPAvailable()
  return object.source(self):hasExtension "cl_khr_fp16"
end

---Whether it has double precision: `cl_khr_fp64`.
---@return boolean
function Device:isDoubleFPAvailable()
  return object.source(self):hasExtension "cl_khr_fp64"
end

---Whether it lists `cl_khr_icd`.
---@return boolean
function Device:isICDAvailable()
  return object.source(self):hasExtension "cl_khr_icd"
end

---Whether it lists an extension for sharing memory with OpenGL.
---@return boolean
function Device:isGLMemorySharingSupported()
  local source = object.source(self)
  return source:hasExtension "cl_khr_gl_sharing" or source:hasExtension "cl_APPLE_gl_sharing"
end

---Its byte order.
---@return "LITTLE_ENDIAN"|"BIG_ENDIAN"|nil
function Device:getByteOrder()
  return ({ [true] = "LITTLE_ENDIAN", [false] = "BIG_ENDIAN" })[Device.getEndianLittle(self)]
end

---Estimated FLOP/s, from the lanes in a compute unit of this architecture.
---@param precision? "single"|"double"
---@return number flops
---@return string explanation how the figure was worked out
function Device:getPeakFlops(precision)
  return require("clinfo.choose.peak").estimate(self, precision)
end

---The bytes of its memory that are free now, or nil and why that is unknown.
---@return integer? bytes
---@return string? why
function Device:getFreeMemory()
  return require("clinfo.choose.free_memory").of(self)
end

---Measures FLOP/s, bytes/s and the seconds that a launch takes.
---@param options? { progress?: boolean }
---@return clinfo.Benchmark
function Device:benchmark(options)
  return require("clinfo.measure.benchmark").measure(self, options)
end

---Partitions the device.
---@param how {equally: integer?, counts: integer[]?, affinity: string?} one of them; counts are compute units
---@return clinfo.Device[]
function Device:createSubDevices(how)
  return require("clinfo.compute.subdevices").create(self, how)
end

---Releases a sub-device.
function Device:release()
  return require("clinfo.compute.subdevices").release(self)
end

---A queue on this device, in the newest context that has it.
---@param ... table|string options or JOCL's modes
---@return clinfo.Queue
function Device:createCommandQueue(...)
  return require("clinfo.compute.context").queueFor(self, ...)
end

---@param self clinfo.Device
---@return string
local function describe(self)
  local source = object.source(self)
  if source.parent and source:isReleased() then
    return "released sub-device of " .. self.address
  end
  local units, bytes = self.maxComputeUnits, self.globalMemSize
  return lists.line(
    ("%s %s: %s"):format(source.parent and "sub-device of" or "device", self.address, self.name or "?"),
    self.type,
    units and ("%d compute unit%s"):format(units, units == 1 and "" or "s"),
    bytes and neutral.format("%.4g GiB", bytes % 2 ^ 64 / 2 ^ 30),
    self.platform.name
  )
end

---@type table<string, fun(source: clinfo.Source, self: clinfo.Device): any>
local fields = {}

function fields.address(source)
  return ("%d:%s"):format(source.platform.index, source.index or "?")
end

function fields.pci(_, self)
  return require("clinfo.choose.hardware.identity").pci(self)
end

function fields.architecture(_, self)
  return require("clinfo.choose.hardware").architectureName(self)
end

function fields.discrete(_, self)
  return require("clinfo.choose.hardware").isDiscrete(self)
end

local deviceType = object.defineType { kind = "device", methods = Device, fields = fields, describe = describe }

local device = {}

---@param source clinfo.Source
---@param platform clinfo.Platform
---@param index integer?
---@param parent? clinfo.Device
---@return clinfo.Device
function device.new(source, platform, index, parent)
  source.platform, source.platformSource = platform, object.source(platform, "platform")
  source.index, source.parent = index, parent
  return object.new(deviceType, source)
end

return device
