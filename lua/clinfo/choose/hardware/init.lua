-- Recognises the hardware behind a device's answers: its architecture, its kind and what it can compute in.
local architectures = require "clinfo.choose.hardware.architectures"
local drivers = require "clinfo.choose.hardware.drivers"
local names = require "clinfo.choose.hardware.names"
local object = require "clinfo.model.object"
local vendors = require "clinfo.choose.hardware.vendors"

local hardware = {}

local INTEL_CARDS = { "arc a%d", "arc b[57]", "arc pro", "data center gpu" }

---@param format string
---@param major integer?
---@param minor integer?
---@return string?
local function generation(format, major, minor)
  return major and minor and format:format(major, minor)
end

---Older drivers answer in another packing, which reads as major 0 here and matches no row.
---@param device clinfo.Device
---@return string?
local function intelGeneration(device)
  local packed = device.ipVersionIntel
  return packed and generation("ip_%d.%d", packed >> 22, packed >> 14 & 0xFF)
end

---@param device clinfo.Device
---@return clinfo.Architecture
local function gpuArchitecture(device)
  local vendor = vendors.of(device)
  local rows = architectures.gpus[vendor]
  if not rows then
    return architectures.unknown
  end
  local exact = generation("sm_%d.%d", device.computeCapabilityMajorNv, device.computeCapabilityMinorNv)
    or intelGeneration(device)
  -- AMD's graphics IP cannot tell CDNA from Vega, so it comes after the names. Adreno's model is in its version.
  local rough = generation("gfxip_%d.%d", device.gfxipMajorAmd, device.gfxipMinorAmd)
    or vendor == "Qualcomm" and device.version
  return names.lookUp(rows, exact, device.name, device.boardNameAmd, rough) or rows.default
end

---A core with 256-bit vectors or wider has two units for them.
---@param device clinfo.Device
---@return clinfo.Architecture
local function cpuByVectorWidth(device)
  local width = math.max(device.nativeVectorWidthFloat or 0, device.preferredVectorWidthFloat or 0)
  local vendor = vendors.of(device)
  local believed = width >= 1 and width <= 16
  width = believed and width or 4
  return {
    name = believed and ("%d-bit vectors"):format(width * 32) or "CPU",
    guess = not believed,
    lanes = width >= 8 and 2 * width or width,
    threads = (vendor == "Intel" or vendor == "AMD") and 2 or 1,
  }
end

---The device's type, or for a report that lacks it, the type that its name suggests.
---@param device clinfo.Device
---@return string?
function hardware.typeOf(device)
  if device.type or not object.source(device).recorded then
    return device.type
  end
  local row = names.lookUp(architectures.types, device.name)
  return row and row.name or not gpuArchitecture(device).guess and "GPU" or nil
end

---Whether the work runs on the host's cores, which is also true of whatever imitates another device.
---@param device clinfo.Device
---@return boolean
function hardware.runsOnCpu(device)
  return hardware.typeOf(device) == "CPU" or drivers.imitation(device) ~= nil
end

---@param device clinfo.Device
---@return clinfo.Architecture
local function recognise(device)
  if drivers.imitation(device) then
    return { name = "software", lanes = 1, threads = 1 }
  elseif hardware.typeOf(device) == "CPU" then
    local name = names.plain(device.name):gsub(" pro ", " ")
    return names.lookUp(architectures.cpus, name) or cpuByVectorWidth(device)
  end
  return gpuArchitecture(device)
end

-- A ranking asks several times for each device, and a search tries every pattern.
---@type table<clinfo.Device, clinfo.Architecture>
local recognised = setmetatable({}, { __mode = "k" })

---@param device clinfo.Device
---@return clinfo.Architecture
function hardware.architecture(device)
  recognised[device] = recognised[device] or recognise(device)
  return recognised[device]
end

---`device.architecture`: nil for hardware that the table does not know, and for whatever imitates hardware.
---@param device clinfo.Device
---@return string?
function hardware.architectureName(device)
  local architecture = hardware.architecture(device)
  if architecture.guess or drivers.imitation(device) then
    return nil
  end
  return architecture.name
end

---Whether a GPU is a card with its own memory or part of the processor; nil for anything but a real GPU.
---@param device clinfo.Device
---@return "discrete"|"integrated"|nil
function hardware.placement(device)
  if hardware.typeOf(device) ~= "GPU" or drivers.imitation(device) then
    return nil
  end
  local unified = device.hostUnifiedMemory
  if unified == nil then
    -- The query is deprecated, so a driver may lack it. Few GPUs but these vendors' come as cards.
    local vendor = vendors.of(device)
    unified = not (vendor == "NVIDIA" or vendor == "AMD" or names.occur(names.plain(device.name), INTEL_CARDS))
  end
  local integrated = unified or device.integratedMemoryNv or hardware.architecture(device).integrated
  return integrated and "integrated" or "discrete"
end

---`device.discrete`: nil for what is neither a GPU nor runs on the CPU, and for an unknown GPU that does not tell.
---@param device clinfo.Device
---@return boolean?
function hardware.isDiscrete(device)
  if hardware.runsOnCpu(device) then
    return false
  end
  local placement, architecture = hardware.placement(device), hardware.architecture(device)
  if not placement or device.hostUnifiedMemory == nil and architecture.guess and not architecture.integrated then
    return nil
  end
  return placement == "discrete"
end

---@param device clinfo.Device
---@param query string
---@return boolean
local function hasConfig(device, query)
  local bits = object.answer(device, query)
  return bits ~= nil and bits ~= 0
end

---@param device clinfo.Device
---@return boolean
function hardware.hasDouble(device)
  return object.hasExtension(device, "cl_khr_fp64")
    or object.hasExtension(device, "cl_amd_fp64")
    or hasConfig(device, "CL_DEVICE_DOUBLE_FP_CONFIG")
end

---@param device clinfo.Device
---@return boolean
function hardware.hasHalf(device)
  return object.hasExtension(device, "cl_khr_fp16") or hasConfig(device, "CL_DEVICE_HALF_FP_CONFIG")
end

---Whether a report tells little more of the device than its name, as a list of names does.
---@param device clinfo.Device
---@return boolean
function hardware.isBare(device)
  return object.source(device).recorded == true and not (device.type or device.version)
end

return hardware
