-- How much of a device's memory is free now. OpenCL has no query for it, so each kind of device has its own source.
local core = require "clinfo.core"
local drivers = require "clinfo.choose.hardware.drivers"
local hardware = require "clinfo.choose.hardware"
local identity = require "clinfo.choose.hardware.identity"
local names = require "clinfo.choose.hardware.names"
local object = require "clinfo.model.object"
local vendors = require "clinfo.choose.hardware.vendors"

local freeMemory = {}

-- NVML's errors that a user can act on or should know.
local NVML_ERRORS = {
  [3] = "NVML does not support it",
  [4] = "NVML lacks the permission",
  [6] = "NVML does not know the card",
  [9] = "NVML finds no kernel driver",
  [15] = "NVML has lost the card",
  [18] = "NVML's version is not the kernel driver's",
}

---What NVML may know the device by. A MIG instance has its card's PCI address, which would tell of the whole card.
---@param device clinfo.Device
---@return {key: string, isUuid: boolean}[]
local function nvmlKeys(device)
  local uuid, keys = identity.uuid(device), {}
  local isInstance = names.occur(names.plain(device.name), { "mig>" })
  if uuid then
    keys[1] = { key = (isInstance and "MIG-" or "GPU-") .. uuid, isUuid = true }
  end
  if device.pci and not isInstance then
    keys[#keys + 1] = { key = device.pci, isUuid = false }
  end
  return keys
end

---@param device clinfo.Device
---@return integer? bytes
---@return string? why
local function askNvml(device)
  local why = "its driver gives no UUID or PCI address for NVML to find it by"
  for _, name in ipairs(nvmlKeys(device)) do
    local bytes, status = core.nvmlFreeMemory(name.key, name.isUuid)
    if bytes then
      return bytes
    elseif not status then
      return nil, "NVIDIA's library NVML is not installed"
    end
    why = NVML_ERRORS[status] or ("NVML failed with error %d"):format(status)
  end
  return nil, why
end

---@param device clinfo.Device
---@return integer? bytes
---@return string? why it is unknown
function freeMemory.of(device)
  local isSaved = object.source(device, "device").recorded
  local kibibytes = (device.globalFreeMemoryAmd or {})[1]
  if kibibytes and math.ult(kibibytes, math.maxinteger // 1024) then
    return kibibytes * 1024
  elseif isSaved then
    return nil, "the report does not tell"
  elseif drivers.isRemote(device) then
    return nil, "the device is on another machine"
  elseif hardware.runsOnCpu(device) then
    local bytes = core.hostFreeMemory()
    return bytes, not bytes and "the system does not tell" or nil
  elseif vendors.of(device) == "NVIDIA" then
    return askNvml(device)
  end
  return nil, "its driver does not tell"
end

return freeMemory
