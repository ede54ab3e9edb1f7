-- Sharing with OpenGL, through handles that the host application passes in.
local context = require "clinfo.compute.context"
local core = require "clinfo.core"
local errors = require "clinfo.errors"
local object = require "clinfo.model.object"

---@alias clinfo.GLHandle integer|lightuserdata

---The GL context with the display of its window system, or a CGL share group alone.
---@class clinfo.GLHandles
---@field context clinfo.GLHandle?
---@field eglDisplay clinfo.GLHandle?
---@field glxDisplay clinfo.GLHandle?
---@field wglDeviceContext clinfo.GLHandle?
---@field cglShareGroup clinfo.GLHandle?

local gl = {}

local EXTENSION = "cl_khr_gl_sharing"
local PROPERTIES = {
  context = 0x2008, eglDisplay = 0x2009, glxDisplay = 0x200A, wglDeviceContext = 0x200B, cglShareGroup = 0x200C,
}

---@param device clinfo.Device
---@return boolean
function gl.checkInterop(device)
  return object.source(device, "device") and device:isGLMemorySharingSupported()
end

---@param name string
---@param handle any
---@return integer
local function addressOf(name, handle)
  local isPointer = type(handle) == "userdata" and not getmetatable(handle)
  local address = isPointer and tonumber(("%p"):format(handle):gsub("^0x", ""), 16) or handle
  if math.type(address) ~= "integer" or address == 0 then
    errors.raise("the GL handle '%s' must be a pointer or address other than 0, got %s", name, core.describe(handle))
  end
  return address
end

---@param handles clinfo.GLHandles
---@return integer[]
local function propertiesOf(handles)
  if type(handles) ~= "table" or next(handles) == nil then
    errors.raise "GL sharing needs the host's handles, such as {context = ..., glxDisplay = ...}"
  end
  local properties = {}
  for name, handle in pairs(handles) do
    table.insert(properties, PROPERTIES[name] or errors.unknown("GL handle", name, PROPERTIES))
    table.insert(properties, addressOf(name, handle))
  end
  if not (handles.context or handles.cglShareGroup) then
    errors.raise "GL sharing needs the handle 'context' beside the display"
  end
  return properties
end

---A context over the platform's devices that can share with GL.
---@param platform clinfo.Platform
---@param handles clinfo.GLHandles
---@return clinfo.Context
---@return integer[] properties for `gl.currentDevice`
function gl.createContext(platform, handles)
  local devices = platform:listCLDevices(EXTENSION)
  if not devices[1] then
    errors.raise("GL sharing needs %s, which no device of %s has", EXTENSION, platform)
  end
  local properties = propertiesOf(handles)
  return context.onDevices(devices, properties), properties
end

---The device that drives the GL context now.
---@param shared clinfo.Context
---@param properties integer[]
---@return clinfo.Device
function gl.currentDevice(shared, properties)
  local platform = shared:getPlatform()
  local question = { context.CL_CONTEXT_PLATFORM, platform.ID, table.unpack(properties) }
  local id = core.glDevice(platform, question, object.isAtLeast(platform, 1, 2))
  for _, device in ipairs(shared:getDevices()) do
    if device.ID == id then
      return device
    end
  end
  return errors.raise "none of the context's devices drives that GL context"
end

return gl
