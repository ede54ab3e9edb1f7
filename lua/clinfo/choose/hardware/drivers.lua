-- Tells what sort of driver stands behind a device, whether it works, and whether the hardware is real.
local names = require "clinfo.choose.hardware.names"
local object = require "clinfo.model.object"
local vendors = require "clinfo.choose.hardware.vendors"

local drivers = {}

---@class clinfo.Driver
---@field name string
---@field kind "vendor"|"generic"|"layer"|"abandoned"

-- Layers run under other drivers' platforms (Zink under rusticl), and show only in the device's name.
local LAYERS = {
  { name = "Zink", kind = "layer", "zink>" },
  { name = "VirGL", kind = "layer", "virgl>" },
}

local PLATFORMS = {
  { name = "OpenCLOn12", kind = "layer", "openclon12" },
  { name = "clvk", kind = "layer", "clvk>" },
  { name = "ANGLE", kind = "layer", "angle>" },
  { name = "Clover", kind = "abandoned", "clover>" },
  { name = "Beignet", kind = "abandoned", "beignet", "intel gen ocl" },
  { name = "rusticl", kind = "generic", "rusticl" },
  { name = "PoCL", kind = "generic", "portable computing language", "pocl>" },
}

local PROBE, CL_INVALID_VALUE = "CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE", -30

-- Outside these bounds a figure is a driver's placeholder: 0, 1, 5 or 12 MHz, 9999 units.
local MIN_CLOCK, MAX_CLOCK, MAX_UNITS = 50, 7000, 4096

local IMITATIONS = {
  { name = "an emulator", "emulat", "[hs]w_emu" },
  { name = "a simulator", "simulat", "oclgrind", "gpgpu%-sim" },
  { name = "a software renderer", "llvmpipe", "softpipe", "swiftshader", "basic render" },
}

---The driver, if the platform is one of those that belong to no hardware vendor.
---@param platform clinfo.Platform
---@return clinfo.Driver?
function drivers.known(platform)
  return names.lookUp(PLATFORMS, platform.name, platform.version)
end

---@param device clinfo.Device
---@return clinfo.Driver
function drivers.of(device)
  local platform = device.platform
  local known = names.lookUp(LAYERS, device.name) or drivers.known(platform)
  if known then
    return known
  end
  -- On a Mac, Apple's is the only driver that any vendor's card has.
  local author = vendors.named(platform.vendor) or vendors.named(platform.name)
  if author and (author == "Apple" or author == vendors.of(device)) then
    return { name = author, kind = "vendor" }
  end
  local isOwn = (platform.vendor or "") ~= "" and platform.vendor == device.vendor
  return { name = platform.name or "an unnamed platform", kind = isOwn and "vendor" or "generic" }
end

---"an emulator", "a simulator" or "a software renderer"; nil for real hardware.
---@param device clinfo.Device
---@return string?
function drivers.imitation(device)
  local row = names.lookUp(IMITATIONS, device.name, device.platform.name)
  return row and row.name
end

---The driver's clock in MHz, unless no hardware has such a one.
---@param device clinfo.Device
---@return integer?
function drivers.clock(device)
  local clock = device.maxClockFrequency
  return clock and clock >= MIN_CLOCK and clock <= MAX_CLOCK and clock or nil
end

---The driver's count of compute units, likewise.
---@param device clinfo.Device
---@return integer?
function drivers.units(device)
  local units = device.maxComputeUnits
  return units and units >= 1 and units <= MAX_UNITS and units or nil
end

---Whether PoCL relays the device from another machine.
---@param device clinfo.Device
---@return boolean
function drivers.isRemote(device)
  return tostring(device.version):find "pocl%-remote" ~= nil
end

---The error, if the device's report shows that the driver could not build a kernel for it.
---@param device clinfo.Device
---@return (integer|true)?
function drivers.failedProbe(device)
  local _, failure = object.answer(device, PROBE)
  -- This error comes from the query about the kernel, so the build itself succeeded.
  return failure and failure.error ~= CL_INVALID_VALUE and failure.error or nil
end

---The rows whose patterns the specs want examples of.
drivers.tables = { LAYERS, PLATFORMS, IMITATIONS }

return drivers
