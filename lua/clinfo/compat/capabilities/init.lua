-- LWJGL's CLCapabilities: a flag for each version and extension, and an address for each function.

local errors = require "clinfo.errors"
local extensions = require "clinfo.model.extension_names"
local functions = require "clinfo.compat.capabilities.functions"
local live = require "clinfo.model.live"
local neutral = require "clinfo.base.neutral"
local object = require "clinfo.model.object"
local text = require "clinfo.base.text"

local metatable = { __name = "clinfo.Capabilities" }

function metatable:__index(key)
  if type(key) ~= "string" then
    return nil
  elseif key:find "^cl_" or key:find "^cles_" then
    return false
  end
  errors.unknown("capability", key, self)
end

function metatable:__tostring()
  local flags = {}
  for name, value in pairs(self) do
    if value == true then
      flags[#flags + 1] = name
    end
  end
  neutral.sort(flags)
  return text.printable("capabilities: " .. (#flags > 0 and table.concat(flags, " ") or "none"))
end

---The flags that a version and a set of extensions claim.
---@param version clinfo.Version?
---@param claimed table<string, true>
---@return table<string, any>
local function claims(version, claimed)
  local flags = {}
  for _, name in ipairs(extensions) do
    flags[name] = false
  end
  for name in pairs(claimed) do
    flags[name] = true
  end
  local sharesWithGL = flags.cl_khr_gl_sharing or flags.cl_APPLE_gl_sharing
  for name in pairs(functions) do
    local major, minor, suffix = name:match "^OpenCL(%d)(%d)([A-Z]*)$"
    if major then
      flags[name] = version ~= nil and version:isAtLeast(major .. "." .. minor) and (suffix == "" or sharesWithGL)
    end
  end
  return flags
end

---@param flags table<string, any>
---@param locate? fun(name: string): integer? absent for a saved report, whose claims cannot be checked
---@return clinfo.Capabilities
local function withAddresses(flags, locate)
  for flag, names in pairs(functions) do
    for name in names:gmatch "%S+" do
      flags[name] = locate and locate(name) or false
      if locate and not flags[name] then
        flags[flag] = false
      end
    end
  end
  return setmetatable(flags, metatable) --[[@as clinfo.Capabilities]]
end

---@param platform clinfo.Platform
---@return (fun(name: string): integer?)?
local function locatorFor(platform)
  return not object.source(platform).recorded and live.functionLocator(platform) or nil
end

local capabilities = {}

---What a platform or any of its devices offers.
---@param platform clinfo.Platform
---@return clinfo.Capabilities
function capabilities.forPlatform(platform)
  object.source(platform, "platform")
  local claimed = platform.extensions or {}
  for _, device in ipairs(platform:listCLDevices()) do
    for name in pairs(device.extensions or {}) do
      claimed[name] = true
    end
  end
  return withAddresses(claims(platform.version, claimed), locatorFor(platform))
end

---What one device offers. The addresses are its platform's.
---@param device clinfo.Device
---@return clinfo.Capabilities
function capabilities.forDevice(device)
  object.source(device, "device")
  return withAddresses(claims(device.version, device.extensions or {}), locatorFor(device.platform))
end

---The addresses that the loader gives without a platform. Every flag is false.
---@return clinfo.Capabilities
function capabilities.forLoader()
  return withAddresses(claims(nil, {}), live.functionLocator())
end

return capabilities
