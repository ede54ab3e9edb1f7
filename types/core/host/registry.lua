---@meta _

---Each of these gives its records' fields in one flat list; csrc/os/registry.h names them.
---@class clinfo.core
local core = {}

---@param key string under HKEY_LOCAL_MACHINE
---@return string[]?
---@return string? reason
function core.registryValues(key) end

---@param class "Display"|"SoftwareComponent"
---@return string[]?
---@return string? reason
function core.presentDevices(class) end

---@param family string
---@return string[]?
---@return string? reason
function core.packageFolder(family) end

---@return string[]
function core.processStanding() end
