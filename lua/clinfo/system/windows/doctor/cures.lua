-- The commands that change the registry.
local quote = require("clinfo.system.windows.doctor.shell").quote

local cures = {}

---Ends the advice that goes with each of these.
cures.AS_ADMINISTRATOR = "; in PowerShell as administrator"

---@param key string a Vendors key
---@param library string
---@param isEnabled boolean
---@return string
function cures.register(key, library, isEnabled)
  return ("reg add %s /v %s /t REG_DWORD /d %d /f /reg:64"):format(quote(key), quote(library), isEnabled and 0 or 1)
end

---@param key string
---@param value string
---@return string
function cures.delete(key, value)
  return ("reg delete %s %s /f /reg:64"):format(quote(key), value == "" and "/ve" or "/v " .. quote(value))
end

---@param key string
---@param value string
---@return string
function cures.setAside(key, value)
  local path = key:gsub("^HKLM", "%0:")
  return ("Rename-ItemProperty -LiteralPath %s %s %s"):format(quote(path), quote(value), quote(value .. ".disabled"))
end

return cures
