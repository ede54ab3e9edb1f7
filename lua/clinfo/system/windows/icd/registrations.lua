-- The drivers that are registered on Windows, by the rules of Khronos's loader, which every vendor ships.
local core = require "clinfo.core"
local filenames = require "clinfo.icd.filenames"
local loaderFile = require "clinfo.icd.loader"
local neutral = require "clinfo.base.neutral"
local registry = require "clinfo.system.windows.icd.registry"

local registrations = {}

---Where programs of one width find their drivers.
---@class clinfo.RegistryView
---@field vendors string the key whose values' names are drivers
---@field value string the value in which a device names its driver

---@type clinfo.RegistryView
local NATIVE = { vendors = [[HKLM\SOFTWARE\Khronos\OpenCL\Vendors]], value = "OpenCLDriverName" }
---@type clinfo.RegistryView
local WOW = { vendors = [[HKLM\SOFTWARE\WOW6432Node\Khronos\OpenCL\Vendors]], value = "OpenCLDriverNameWow" }

-- Microsoft's driver on top of Direct3D 12.
registrations.PACKAGE = "Microsoft.D3DMappingLayers"
local FAMILY = registrations.PACKAGE .. "_8wekyb3d8bbwe"

---The processors' names, by the number in a program's header. The package has a folder of each name.
registrations.MACHINES = { [0x14C] = "x86", [0x8664] = "x64", [0x1C4] = "arm", [0xAA64] = "arm64" }

local DWORD_BYTES = 4
local IS_TEXT = { [registry.STRING] = true, [registry.EXPANDABLE] = true, [registry.STRINGS] = true }

---@return clinfo.RegistryView own this process's
---@return clinfo.RegistryView other that of programs of the other width
function registrations.views()
  if registry.process().isWow then
    return WOW, NATIVE
  end
  return NATIVE, WOW
end

---A value of the Vendors key.
---@class clinfo.VendorEntry: clinfo.Registration
---@field state "enabled"|"disabled"|"mistyped"|"unreached"
---@field endsList? boolean its data is larger than a DWORD, and so the loader reads no further

---@param view clinfo.RegistryView
---@return clinfo.VendorEntry[]
---@return string? reason why the key cannot be read
function registrations.vendorEntries(view)
  local values, reason = registry.values(view.vendors)
  local entries, hasEnded = {}, false
  for position, value in ipairs(values) do
    local state = value.type ~= registry.DWORD and "mistyped" or value.data ~= "0" and "disabled"
      or hasEnded and "unreached" or "enabled"
    -- The loader asks for text with one byte to a letter.
    local endsList = (IS_TEXT[value.type] and value.size // 2 or value.size) > DWORD_BYTES
    entries[position] = { key = view.vendors, value = value.name, library = value.name }
    entries[position].state, entries[position].endsList, hasEnded = state, endsList, hasEnded or endsList
  end
  return entries, reason
end

---@param view clinfo.RegistryView
---@return clinfo.Registration[]
function registrations.inVendors(view)
  local drivers = {}
  for _, entry in ipairs((registrations.vendorEntries(view))) do
    drivers[#drivers + 1] = entry.state == "enabled" and entry or nil
  end
  return drivers
end

---@param device clinfo.WindowsDevice
---@param view clinfo.RegistryView
---@return clinfo.Registration?
local function namedBy(device, view)
  for _, value in ipairs(device.key and registry.values(device.key) or {}) do
    local isPath = value.type == registry.STRING or value.type == registry.STRINGS
    if isPath and neutral.lower(value.name) == neutral.lower(view.value) then
      return { key = device.key, value = value.name, library = value.data }
    end
  end
end

---The adapter's own driver, or else the first that a component names. The loader also learns the former from the
---graphics kernel, so only components are passed over while a restart is due.
---@param adapter clinfo.WindowsDevice
---@param view clinfo.RegistryView
---@return clinfo.Registration?
function registrations.ofAdapter(adapter, view)
  local driver = namedBy(adapter, view)
  for _, component in ipairs(adapter.awaitsRestart and {} or adapter.components) do
    driver = driver or not component.awaitsRestart and namedBy(component, view) or nil
  end
  return driver
end

---@type clinfo.LoaderFile|false|nil
local inUse

---Whether the loader in use has this name in it. Where there is none, the one to be installed will.
---@param name string
---@return boolean
local function knows(name)
  if inUse == nil then
    inUse = loaderFile.read() or false
  end
  return not inUse or inUse.has(name)
end

---@param name string by which a loader that reads the place is known
---@param place string in words
---@param drivers clinfo.Registration[]
---@return clinfo.Registration[]
---@return clinfo.Oversight?
local function ifRead(name, place, drivers)
  if knows(name) then
    return drivers
  end
  return {}, { drivers = drivers, reason = "does not read " .. place }
end

---@type clinfo.DriverSource
local function inVariable()
  local elevated = registry.process().isElevated and "ignores OCL_ICD_FILENAMES in a program run as administrator"
  return filenames.list(not knows(filenames.VARIABLE) and filenames.UNREAD or elevated or nil)
end

---@type clinfo.DriverSource
local function inAdapters()
  local drivers, view = {}, registrations.views()
  for _, adapter in ipairs(registry.adapters()) do
    drivers[#drivers + 1] = registrations.ofAdapter(adapter, view)
  end
  return ifRead(NATIVE.value, "the display adapters' keys", drivers)
end

---@type clinfo.DriverSource
local function inPackage()
  local folder, machine = (core.packageFolder(FAMILY) or {})[1], registrations.MACHINES[registry.process().machine]
  local driver = folder and { library = ([[%s\%s\OpenCLOn12.dll]]):format(folder, machine) }
  return ifRead(FAMILY:gsub(".", "%0\0"), "app packages", { driver }) -- that name is in UTF-16
end

---@type clinfo.DriverSource
local function inOwnVendors()
  return ifRead([[Khronos\OpenCL\Vendors]], "the registry", registrations.inVendors((registrations.views())))
end

---@type clinfo.DriverSource[]
registrations.SOURCES = { inVariable, inAdapters, inPackage, inOwnVendors }

return registrations
