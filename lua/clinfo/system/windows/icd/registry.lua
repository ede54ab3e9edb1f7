-- The registry's values and the display adapters, as records.
local core = require "clinfo.core"
local neutral = require "clinfo.base.neutral"

local registry = {}

registry.STRING, registry.EXPANDABLE, registry.DWORD, registry.STRINGS = 1, 2, 4, 7

local CLASSES = [[HKLM\SYSTEM\CurrentControlSet\Control\Class\]]

-- A bit of a device's status, and the problem that says the same of a stopped one.
local DN_NEED_RESTART, CM_PROB_NEED_RESTART = 0x100, 14

---@param texts string[]?
---@param fields string[] a record's, in order; one that starts with # is a number
---@return table[]
local function records(texts, fields)
  local list = {}
  for position, text in ipairs(texts or {}) do
    local place, field = (position - 1) // #fields + 1, fields[(position - 1) % #fields + 1]
    list[place] = list[place] or {}
    list[place][field:match "[^#]+"] = field:find "^#" and tonumber(text, 10) or text
  end
  return list
end

---@class clinfo.RegistryValue
---@field name string
---@field type integer
---@field size integer in bytes, with two for each letter
---@field data string a DWORD's digits, or the first string

---@param key string from "HKLM\"
---@return clinfo.RegistryValue[] values in the order in which a program gets them
---@return string? reason why they cannot be read
function registry.values(key)
  local texts, reason = core.registryValues(key:sub(#[[HKLM\]] + 1))
  return records(texts, { "name", "#type", "#size", "data" }), reason
end

---@class clinfo.WindowsDevice
---@field id string
---@field parent string
---@field name string
---@field driver string
---@field status integer
---@field problem integer Device Manager's code, or 0
---@field key? string its driver's, if it has one
---@field awaitsRestart boolean
---@field components clinfo.WindowsDevice[] an adapter's software components

---@param class "Display"|"SoftwareComponent"
---@return clinfo.WindowsDevice[]
local function present(class)
  local devices = records(core.presentDevices(class), { "id", "parent", "name", "driver", "#status", "#problem" })
  for _, device in ipairs(devices) do
    device.key, device.components = device.driver ~= "" and CLASSES .. device.driver or nil, {}
    device.awaitsRestart = device.status & DN_NEED_RESTART ~= 0 or device.problem == CM_PROB_NEED_RESTART
  end
  return devices
end

---@return clinfo.WindowsDevice[]
function registry.adapters()
  local adapters, componentsOf = present "Display", {}
  for _, adapter in ipairs(adapters) do
    componentsOf[neutral.upper(adapter.id)] = adapter.components
  end
  for _, component in ipairs(present "SoftwareComponent") do
    table.insert(componentsOf[neutral.upper(component.parent)] or {}, component)
  end
  return adapters
end

---@class clinfo.WindowsProcess
---@field machine integer as in a program's header
---@field isWow boolean it has 32 bits, and the system 64
---@field isElevated boolean it runs "as administrator"

---@return clinfo.WindowsProcess
function registry.process()
  local machine, isWow, isElevated = table.unpack(core.processStanding())
  return { machine = tonumber(machine, 10), isWow = isWow == "1", isElevated = isElevated == "1" }
end

return registry
