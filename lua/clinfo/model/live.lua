-- The source of this process's platforms and devices: the drivers, through the C core.

local core = require "clinfo.core"
local device = require "clinfo.model.device"
local machine = require "clinfo.model.machine"
local platform = require "clinfo.model.platform"
local properties = require "clinfo.model.properties"
local sourceOf = require("clinfo.model.object").source

local CL_INVALID_VALUE = -30

---@class clinfo.LiveSource: clinfo.Source
---@field handle userdata
local Source = {}
Source.__index = Source

---@param row clinfo.Property
function Source:answer(row)
  if row.probe then
    return nil
  end
  local count = row.count or row.type.size
  if type(count) == "string" then
    count = self:answer(properties.byName[count])
  end
  local answer, code = core.info(self.handle, row.code, row.type.layout, count)
  if answer ~= nil and row.type.decode then
    answer = row.type.decode(answer)
  end
  if answer == nil then
    return nil, { error = code or CL_INVALID_VALUE }
  end
  return answer
end

---@param mask integer
function Source:hasType(mask)
  return core.hasType(self.handle, mask)
end

---@param name string
function Source:hasExtension(name)
  return core.hasExtension(self.handle, name)
end

---@param major integer
---@param minor integer
function Source:isAtLeast(major, minor)
  return core.isAtLeast(self.handle, major, minor)
end

function Source:isReleased()
  return core.isReleased(self.handle)
end

---The one object of a handle, made on first sight.
---@generic T
---@param handle userdata
---@param new fun(source: clinfo.Source, ...): T
---@return T
local function wrap(handle, new, ...)
  local object = core.notesOf(handle)
  if not object then
    object = new(setmetatable({ handle = handle, ID = core.address(handle) }, Source), ...)
    core.bind(handle, object)
  end
  return object
end

---@param owner clinfo.Platform
function Source:devices(owner)
  local handles, code = core.devices(self.handle)
  local devices = {}
  for position, handle in ipairs(handles) do
    devices[position] = wrap(handle, device.new, owner, position - 1)
  end
  return devices, code
end

local live = {}

---The object of a platform's handle.
---@param handle userdata
---@param index integer
---@return clinfo.Platform
function live.platform(handle, index)
  local found = wrap(handle, platform.new, index)
  sourceOf(found).places[index] = true
  return found
end

---@type clinfo.Machine?
local current

---This process's machine. The first call starts OpenCL.
---@return clinfo.Machine
function live.machine()
  if not current then
    local handles, reason = core.platforms()
    local platforms = {}
    for position, handle in ipairs(handles or {}) do
      platforms[position] = live.platform(handle, position - 1)
    end
    local lacksDrivers = handles and #handles == 0
    if lacksDrivers then
      reason = "the OpenCL loader finds no driver: none is registered, or none loads (lua-clinfo --doctor tells which)"
    end
    current = machine.new { platforms = platforms, live = true, reason = reason, lacksDrivers = lacksDrivers }
  end
  return current
end

---The object of a device that its platform does not list: a sub-device or an offline one.
---@param handle userdata
---@param owner clinfo.Platform
---@param parent? clinfo.Device
---@return clinfo.Device
function live.device(handle, owner, parent)
  return wrap(handle, device.new, owner, parent and parent.index, parent)
end

---Finds the addresses of functions in LWJGL's order: the platform's own, the loader's extensions, its exports.
---@param owner? clinfo.Platform
---@return fun(name: string): integer?
function live.functionLocator(owner)
  -- A driver before 1.2 has no lookup by platform, and a sole newer one may lack clGetExtensionFunctionAddress.
  local handle = owner and owner:isAtLeast(1, 2) and core.handleOf(owner)
  local asksLoader = not handle or #live.machine().platforms > 1
  return function(name)
    return handle and core.platformFunction(handle, name)
      or asksLoader and core.extensionFunction(name)
      or core.exportedFunction(name)
  end
end

live.unloadCompiler = core.unloadCompiler

return live
