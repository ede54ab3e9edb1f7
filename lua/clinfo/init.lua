-- OpenCL for Lua: the whole public surface. Each part loads on first use, so `require` costs next to nothing.

-- This file keeps to the syntax of Lua 5.1, so that an old Lua gets as far as the message.
if _VERSION:find "^Lua 5%.[0-3]$" then
  local jit = package.loaded.jit
  error("clinfo needs Lua 5.4 or later, and this is " .. (jit and jit.version or _VERSION), 0)
end

---OpenCL for Lua: list, choose and query devices, and run and profile kernels.
---@class clinfo
---@field filters clinfo.Filters
---@field CLVersion clinfo.CLVersion
---@field null userdata a null pointer, as an argument of a kernel
local cl = {}

---The module's version.
---@type string
cl._VERSION = "1.0.0"

---@return clinfo.Machine
local function here()
  return require("clinfo.model.live").machine()
end

---Text on what a value offers, or on a name: "queue", "queue:launch", "maxComputeUnits", "CL_DEVICE_NAME".
---@param subject? any an object, a function or a name; the module by default
---@return string
function cl.help(subject)
  return require("clinfo.help").on(subject, cl)
end

-- Platforms and devices

---Whether the loader loads and has a platform. Never raises.
---@return boolean
function cl.isAvailable()
  return #here().platforms > 0
end

---Starts OpenCL now, or raises the reason. With `isolate`, drivers that crash or hang are left out and returned.
---@param options? { isolate?: boolean, timeout?: number }
---@return clinfo.Culprit[]? leftOut
function cl.initialize(options)
  local errors = require "clinfo.errors"
  options = errors.checkOptions(options, { isolate = "boolean", timeout = "number" })
  local leftOut = options.isolate and require("clinfo.icd.isolate.startup").initialize(options) or nil
  if not cl.isAvailable() and not (leftOut and leftOut[1]) then
    errors.raise("%s", here().reason)
  end
  return leftOut
end

---Platforms that pass every filter, in the loader's order.
---@param ... clinfo.FilterLike
---@return clinfo.Platform[]
function cl.listCLPlatforms(...)
  return here():listCLPlatforms(...)
end

---The platform of the highest version among those that have a device.
---@param ... clinfo.FilterLike
---@return clinfo.Platform?
---@return string? reason
function cl.getDefault(...)
  return here():getDefault(...)
end

---Devices that pass every filter.
---@param ... clinfo.FilterLike
---@return clinfo.Device[]
function cl.listCLDevices(...)
  return here():listCLDevices(...)
end

---JOCL's choice: the largest compute units × MHz. `cl.select` chooses better.
---@param ... clinfo.FilterLike
---@return clinfo.Device?
---@return string? reason
function cl.getMaxFlopsDevice(...)
  return here():getMaxFlopsDevice(...)
end

---Lets the drivers free their compilers.
function cl.unloadCompiler()
  require("clinfo.model.live").unloadCompiler()
end

---One function for each OpenCL 1.1 call.
---@return clinfo.LowLevel
function cl.getLowLevelCLInterface()
  return require("clinfo.compat.lowlevel").shared()
end

---One function for each OpenCL call, up to the device's version.
---@param device clinfo.Device
---@return clinfo.LowLevel
function cl.getLowLevelCLInterfaceForDevice(device)
  return require("clinfo.compat.lowlevel").forDevice(device)
end

---LWJGL's version flags, extension flags and function addresses of a platform.
---@param platform clinfo.Platform
---@return clinfo.Capabilities
function cl.createPlatformCapabilities(platform)
  return require("clinfo.compat.capabilities").forPlatform(platform)
end

---LWJGL's version flags, extension flags and function addresses of a device.
---@param device clinfo.Device
---@return clinfo.Capabilities
function cl.createDeviceCapabilities(device)
  return require("clinfo.compat.capabilities").forDevice(device)
end

---LWJGL's function addresses of the loader itself; every flag is false.
---@return clinfo.Capabilities
function cl.getICD()
  return require("clinfo.compat.capabilities").forLoader()
end

-- Choosing

---The best device that passes every filter, or nil and why each was turned down.
---@param ... clinfo.FilterLike
---@return clinfo.Device?
---@return string? reason
function cl.select(...)
  return here():select(...)
end

---The devices that pass every filter, best first, each with its reason.
---@param ... clinfo.FilterLike
---@return clinfo.Ranking
function cl.rank(...)
  return here():rank(...)
end

-- Reports and other machines

---A report as `lua-clinfo` prints it, of this machine or of `options.machine`.
---@param options? clinfo.ReportOptions
---@return string
function cl.report(options)
  local machine = type(options) == "table" and options.machine or here()
  return require("clinfo.reports.write").render(machine, options)
end

---What is wrong with this OpenCL installation, or with `options.machine`, and the cures.
---@param options? table
---@return clinfo.Finding[]
function cl.doctor(options)
  return require("clinfo.doctor").examine(options)
end

---This machine as it is now, in the form that `cl.load` gives.
---@return clinfo.Machine
function cl.snapshot()
  return require("clinfo.reports.gather").snapshot()
end

---Reads a saved report.
---@param path string
---@return clinfo.Machine?
---@return string? reason
function cl.load(path)
  return require("clinfo.reports.read").load(path)
end

---Reads the text of a report.
---@param text string
---@return clinfo.Machine?
---@return string? reason
function cl.parse(text)
  return require("clinfo.reports.read").parse(text)
end

---What changed from one machine to the other.
---@param old clinfo.Machine
---@param new clinfo.Machine
---@return clinfo.Changes
function cl.diff(old, new)
  return require("clinfo.reports.diff").compare(old, new)
end

-- Running kernels

---A context on the given devices, or on the best device that passes the filters and works.
---`([device... | devices | platform | filter...])`
---@param ... clinfo.Device|clinfo.Device[]|clinfo.Platform|clinfo.FilterLike|nil
---@return clinfo.Context context nil if no device passes the filters
---@return string? reason
function cl.createContext(...)
  -- Typed as never nil, or editors would flag every script that lets a failure raise at the first use.
  ---@diagnostic disable-next-line: return-type-mismatch
  return require("clinfo.compute.context").create(...)
end

---Host memory of one OpenCL C type: zeros for a count, else a copy of the data.
---@param typeName clinfo.TypeName
---@param contents integer|clinfo.Data
---@return clinfo.Array
function cl.array(typeName, contents, ...)
  return require("clinfo.compute.array").new(typeName, contents, ...)
end

---An array over memory that the host owns, and must keep valid while the array or a transfer uses it.
---@param typeName clinfo.TypeName
---@param count integer
---@param pointer lightuserdata
---@return clinfo.Array
function cl.arrayAt(typeName, count, pointer)
  return require("clinfo.compute.array").at(typeName, count, pointer)
end

---An array and its shape from a .npy file, or from raw bytes of the type; nil and the reason if that fails.
---@param path string
---@param typeName? clinfo.TypeName
---@return clinfo.Array?
---@return integer[]|string shapeOrReason
function cl.loadArray(path, typeName)
  return require("clinfo.npy.load").fromFile(path, typeName)
end

---The argument for a `local` pointer.
---@param typeName clinfo.TypeName
---@param count integer
---@return clinfo.TypedArgument
function cl.localMemory(typeName, count)
  return require("clinfo.compute.argument").localMemory(typeName, count)
end

---A value for a parameter whose type the driver does not reveal.
---@param typeName clinfo.TypeName
---@param value number|number[]
---@return clinfo.TypedArgument
function cl.scalar(typeName, value)
  return require("clinfo.compute.argument").scalar(typeName, value)
end

---The least multiple that is not below the size; for a list, in each dimension.
---@generic T: clinfo.Size
---@param size T
---@param multiple clinfo.Size
---@return T
function cl.roundUp(size, multiple)
  return require("clinfo.compute.rounding").up(size, multiple)
end

---The build option that defines a macro.
---@param name string
---@param value? string|number|boolean
---@return string
function cl.define(name, value)
  return require("clinfo.compute.options").define(name, value)
end

---A list for the put calls to wait on and to add their events to.
---@param ... integer|clinfo.Event a capacity, or events
---@return clinfo.EventList
function cl.CLEventList(...)
  return require("clinfo.compute.eventlist").new(...)
end

---An image format: a channel order and a channel type.
---@param order string "RGBA", "R", ...
---@param channelType string "UNORM_INT8", "FLOAT", ...
---@return clinfo.ImageFormat
function cl.CLImageFormat(order, channelType)
  return require("clinfo.compute.format").new(order, channelType)
end

-- Profiling

---A stopwatch of monotonic wall time.
---@param initial? number
---@param unit? clinfo.TimeUnit "ms" by default
---@return clinfo.CPUTimer
function cl.CPUTimer(initial, unit)
  return require("clinfo.measure.profiling.cpu_timer").new(initial, unit)
end

---Times one command on the device.
---@param device clinfo.Device
---@param unit? clinfo.TimeUnit "ms" by default
---@return clinfo.GPUTimer
function cl.GPUTimer(device, unit)
  return require("clinfo.measure.profiling.gpu_timer").new(device, unit)
end

---A list of times, with their statistics and a report.
---@param label? string
---@param unit? string "ms" by default
---@param count? integer it starts with so many samples of 0
---@return clinfo.ProfilingInfo
function cl.ProfilingInfo(label, unit, count)
  return require("clinfo.measure.profiling.statistics").new(label, unit, count)
end

---Writes a timeline of the events for Perfetto and chrome://tracing.
---@param path string
---@param events clinfo.Events|clinfo.Event
---@return true?
---@return string? reason
function cl.trace(path, events)
  return require("clinfo.measure.profiling.trace").write(path, events)
end

-- Utilities

---Keeps contexts, queues and programs by index. With files, it starts with one of each, on the best device.
---@param files? string|string[]
---@param options? string|table as for `program:build`
---@return clinfo.CLEnv?
---@return string? reason
function cl.CLEnv(files, options)
  return require("clinfo.compat.clutils.environment").new(files, options)
end

---A record of indices into a CLEnv; each is 1 by default.
---@param pIdx? integer platform
---@param dIdx? integer device
---@param ctxIdx? integer context
---@param qIdx? integer[] queues
---@param pgIdx? integer program
---@return clinfo.CLEnvInfo
function cl.CLEnvInfo(pIdx, dIdx, ctxIdx, qIdx, pgIdx)
  return require("clinfo.compat.clutils.environment_info").new(pIdx, dIdx, ctxIdx, qIdx, pgIdx)
end

---The name of an OpenCL error code.
---@param code integer
---@return string name such as "CL_INVALID_VALUE", or "UNKNOWN_ERROR_CODE"
function cl.getOpenCLErrorCodeString(code)
  return require("clinfo.base.codes").name(code)
end

---The OpenCL code in an error of this module, and its name; nil if the error did not come from OpenCL.
---@param message any what `pcall` gave
---@return integer? code such as -11
---@return string? name such as "CL_BUILD_PROGRAM_FAILURE"
function cl.getErrorCode(message)
  return require("clinfo.base.codes").inMessage(message)
end

---Whether the device can share memory with OpenGL.
---@param device clinfo.Device
---@return boolean
function cl.checkCLGLInterop(device)
  return require("clinfo.compat.clutils.gl").checkInterop(device)
end

---The contents of each file, or nil and why one cannot be read.
---@param paths string|string[]
---@return string[]?
---@return string? reason
function cl.readSource(paths)
  return require("clinfo.base.source").readSource(paths)
end

---The fields between delimiters. Empty ones stay, except a final one.
---@param text string
---@param delimiter string
---@return string[]
function cl.split(text, delimiter)
  return require("clinfo.base.source").split(text, delimiter)
end

---A source text and its length, as CLUtils pairs them.
---@param source string
---@return string source
---@return integer length
function cl.makeKernelPair(source)
  return require("clinfo.base.source").makeKernelPair(source)
end

local lazyFields = {
  filters = "clinfo.choose.filters",
  CLVersion = "clinfo.model.version",
  null = "clinfo.compute.null",
}

return setmetatable(cl, {
  __name = "clinfo",
  __tostring = function()
    return ("clinfo %s, OpenCL for Lua: cl.help() lists what it offers"):format(cl._VERSION)
  end,
  __index = function(_, name)
    if lazyFields[name] then
      cl[name] = require(lazyFields[name])
      return cl[name]
    end
    require("clinfo.errors").unknownField("clinfo", name, cl, lazyFields)
  end,
})
