-- The low-level interface: one function for each OpenCL call, cut to a version of OpenCL.
local check = require "clinfo.compute.check"
local class = require "clinfo.base.class"
local create = require "clinfo.compat.lowlevel.create"
local enqueue = require "clinfo.compat.lowlevel.enqueue"
local errors = require "clinfo.errors"
local info = require "clinfo.compat.lowlevel.info"
local neutral = require "clinfo.base.neutral"
local object = require "clinfo.model.object"
local openCLFunctions = require "clinfo.compat.capabilities.functions"
local references = require "clinfo.compat.lowlevel.references"
local svm = require "clinfo.compat.lowlevel.svm"

---One function for each OpenCL call, from `cl.getLowLevelCLInterface`.
---@class clinfo.LowLevel: clinfo.ApiCreate, clinfo.ApiEnqueue, clinfo.ApiInfo, clinfo.ApiReferences, clinfo.ApiSVM

local lowlevel = {}

local calls = {}
for _, part in ipairs { create, enqueue, info, references, svm } do
  for name, call in pairs(part) do
    calls[name] = call
  end
end
class.methodsOf.lowLevel = calls

---Every function of OpenCL, with the version that brought it; false for an extension's.
---@type table<string, integer[]|false>
local since = {}
for flag, names in pairs(openCLFunctions) do
  local major, minor = flag:match "^OpenCL(%d)(%d)$"
  for name in names:gmatch "%S+" do
    since[name] = major and { neutral.tonumber(major), neutral.tonumber(minor) } or since[name] or false
  end
end

local metatable = {
  __name = "clinfo.lowLevel",
  __index = function(_, name)
    if type(name) == "string" and since[name] == nil then
      errors.unknown("OpenCL function", name, calls)
    end
  end,
  __tostring = function(self)
    local names = {}
    for name in pairs(self) do
      names[#names + 1] = neutral.tostring(name)
    end
    neutral.sort(names)
    return "low-level interface: " .. table.concat(names, " ")
  end,
}

---@param isAtLeast fun(major: integer, minor: integer): boolean
---@return clinfo.LowLevel
local function cut(isAtLeast)
  local interface = {}
  for name, call in pairs(calls) do
    local major, minor = table.unpack(since[name] --[[@as integer[] ]])
    -- A device whose version cannot be read still has the first.
    interface[name] = (major == 1 and minor == 0 or isAtLeast(major, minor)) and call or nil
  end
  return setmetatable(interface, metatable)
end

local shared = cut(function(major, minor)
  return major == 1 and minor <= 1
end)

---The calls of OpenCL 1.1.
---@return clinfo.LowLevel
function lowlevel.shared()
  return shared
end

---The calls that both the device and its platform have.
---@param device clinfo.Device
---@return clinfo.LowLevel
function lowlevel.forDevice(device)
  check.device(device)
  return cut(function(major, minor)
    return object.isAtLeast(device, major, minor) and object.isAtLeast(device.platform, major, minor)
  end)
end

return lowlevel
