-- The description behind a plain list. It asks the core directly: loading the property table and the objects would
-- add a fifth to the time of `lua-clinfo -l`.

local core = require "clinfo.core"

local CL_PLATFORM_NAME, CL_DEVICE_NAME = 0x0902, 0x102B

---@param handle userdata
---@param code integer
---@return string|clinfo.Failure
local function ask(handle, code)
  local answer, status = core.info(handle, code, "string")
  return answer or { error = status }
end

local names = {}

---The names of this machine's platforms and devices.
---@return clinfo.Description
function names.describe()
  local platforms = {}
  for position, platform in ipairs(core.platforms() or {}) do
    local devices, handles, code = {}, core.devices(platform)
    for index, device in ipairs(handles) do
      devices[index] = { CL_DEVICE_NAME = ask(device, CL_DEVICE_NAME) }
    end
    platforms[position] = { CL_PLATFORM_NAME = ask(platform, CL_PLATFORM_NAME), devices = devices, deviceError = code }
  end
  return { platforms = platforms }
end

return names
