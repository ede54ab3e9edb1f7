-- The environment variables that hand a device to another program.

local object = require "clinfo.model.object"
local printable = require("clinfo.base.text").printable

local BOOST_CANNOT = "Boost.Compute knows devices only by parts of their names, so it would take %s (%s) for %s"

-- The only types that Boost.Compute can ask for.
local BOOST_TYPES = { GPU = "GPU", CPU = "CPU" }

local handover = {}

---A text as the driver gives it, and so as the other program will see it.
---@param subject clinfo.Object
---@param name string
---@return string
local function exact(subject, name)
  return object.answer(subject, name) or ""
end

---@param device clinfo.Device
---@return table<string, string> by variable, what Boost.Compute looks for that variable's value in
local function boostNames(device)
  return {
    BOOST_COMPUTE_DEFAULT_DEVICE = exact(device, "CL_DEVICE_NAME"),
    BOOST_COMPUTE_DEFAULT_VENDOR = exact(device, "CL_DEVICE_VENDOR"),
    BOOST_COMPUTE_DEFAULT_PLATFORM = exact(device.platform, "CL_PLATFORM_NAME"),
  }
end

---@param device clinfo.Device
---@param wanted table<string, string>
---@return boolean
local function passesBoost(device, wanted)
  for variable, name in pairs(boostNames(device)) do
    if not name:find(wanted[variable], 1, true) then
      return false
    end
  end
  return true
end

---Every variable gets a value, or false to be unset, so that none is left over from an earlier choice.
---@param device clinfo.Device
---@return table<string, string|false>
function handover.variables(device)
  ---@type table<string, string|false>
  local variables = boostNames(device)
  variables.BOOST_COMPUTE_DEFAULT_DEVICE_TYPE = BOOST_TYPES[device.type] or false
  variables.BOOST_COMPUTE_DEFAULT_ENFORCE = "1" -- or else it falls back to any device
  variables.CLINFO_DEVICE = device.address
  variables.CLINFO_PLATFORM_INDEX = tostring(device.platform.index)
  variables.CLINFO_DEVICE_INDEX = tostring(device.index)
  -- Older PyOpenCL asks no question about a platform's only device, and refuses an answer that is left over.
  local isOnly = #device.platform:listCLDevices() == 1
  variables.PYOPENCL_CTX = isOnly and variables.CLINFO_PLATFORM_INDEX or device.address
  variables.PYOPENCL_TEST = device.address -- it wins over PYOPENCL_CTX, also outside tests
  return variables
end

---A warning if Boost.Compute, which takes the first device that fits, cannot be led to this one.
---@param device clinfo.Device
---@param machine clinfo.Machine
---@return string?
function handover.caveat(device, machine)
  local wanted = boostNames(device)
  for _, first in ipairs(machine:listCLDevices(BOOST_TYPES[device.type])) do
    if passesBoost(first, wanted) then
      return first ~= device and BOOST_CANNOT:format(first.address, printable(first.name or ""), device.address) or nil
    end
  end
end

return handover
