-- What the loader does with calls that name no platform, in the words of clinfo's closing section.

local core = require "clinfo.core"
local failures = require "clinfo.reports.format.failures"
local live = require "clinfo.model.live"
local object = require "clinfo.model.object"
local printable = require("clinfo.base.text").printable

local CL_DEVICE_NOT_FOUND, CL_INVALID_PLATFORM = -1, -32

local REFUSALS = {
  [CL_DEVICE_NOT_FOUND] = "No devices found in platform",
  [-2] = "No devices available in platform",
  [-30] = "Invalid device type for platform", -- Apple's way of saying so
  [-31] = "Invalid device type for platform",
  [CL_INVALID_PLATFORM] = "No platform",
}

local TYPES = {
  { "DEFAULT", 1 << 0 },
  { "CPU", 1 << 1 },
  { "GPU", 1 << 2 },
  { "ACCELERATOR", 1 << 3 },
  { "CUSTOM", 1 << 4 },
  { "ALL", 0xFFFFFFFF },
}

---@param step string
---@param code integer|true
---@return string
local function failed(step, code)
  return failures.placeholder(step, { error = code, step = step }) --[[@as string]]
end

---@param subject clinfo.Object
---@param name string
---@return string
local function textOf(subject, name)
  local answer, failure = object.answer(subject, name)
  return failures.placeholder(name, failure) or printable(answer or "")
end

---@param platform clinfo.Platform
---@return string
local function success(platform)
  local hasSuffix = platform.icdSuffixKhr ~= nil
  return ("Success [%s]"):format(hasSuffix and textOf(platform, "CL_PLATFORM_ICD_SUFFIX_KHR") or "P" .. platform.index)
end

---Which platform answers for NULL. If it has no device to tell by, it is taken for the only such platform.
---@param machine clinfo.Machine
---@param null clinfo.Platform
---@return string outcome
---@return clinfo.Platform?
local function findDefault(machine, null)
  local device, code = null:listCLDevices()[1], null.deviceError
  if device then
    return success(device.platform), device.platform
  elseif code then
    return code == CL_INVALID_PLATFORM and REFUSALS[code] or failed("get device IDs", code)
  end
  local empty = machine:listCLPlatforms(function(platform)
    return #platform:listCLDevices() == 0
  end)
  if #empty == 1 then
    return ("%s [%s?]"):format(REFUSALS[CL_DEVICE_NOT_FOUND], textOf(empty[1], "CL_PLATFORM_NAME")), empty[1]
  end
  local doubt = empty[1] and "multiple matching platforms" or "no matching platform"
  return ("<error: 0 devices, %s!>"):format(doubt), empty[1]
end

---@param platform? clinfo.Platform
---@return string
local function tryContext(platform)
  local device = platform and platform:listCLDevices()[1]
  if not device then
    return REFUSALS[platform and CL_DEVICE_NOT_FOUND or CL_INVALID_PLATFORM]
  end
  local status = core.tryContext(device)
  return status == 0 and success(device.platform) or failed("create context", status)
end

---@param machine clinfo.Machine
---@param default? clinfo.Platform
---@return string
local function tryOther(machine, default)
  for _, platform in ipairs(machine.platforms) do
    if platform ~= default and platform:listCLDevices()[1] then
      return tryContext(platform)
    end
  end
  return "<error: no devices in non-default plaforms>"
end

---@param rows clinfo.Row[]
---@param null clinfo.Platform
---@param name string
---@param mask integer
local function addContextFromType(rows, null, name, mask)
  local label = ("clCreateContextFromType(NULL, CL_DEVICE_TYPE_%s)"):format(name)
  local context <close>, found = core.listByContext(null, mask)
  if not context then
    return table.insert(rows, { label, REFUSALS[found] or failed("create context", found) })
  end
  table.insert(rows, { label, ("Success (%d)"):format(#found) })
  for position, handle in ipairs(found) do
    local device = live.device(handle, null)
    rows[#rows + 1] = position == 1 and { "  Platform Name", textOf(device.platform, "CL_PLATFORM_NAME") } or nil
    table.insert(rows, { "  Device Name", textOf(device, "CL_DEVICE_NAME") })
  end
end

local nullPlatform = {}

---The NULL platform, as one more after the machine's own.
---@param machine clinfo.Machine
---@return clinfo.Platform
function nullPlatform.get(machine)
  machine:listCLDevices() -- a device belongs to the platform that lists it first
  return live.platform(core.nullPlatform(), #machine.platforms)
end

---@param machine clinfo.Machine
---@return clinfo.Row[]
function nullPlatform.behavior(machine)
  local null = nullPlatform.get(machine)
  local _, failure = object.answer(null, "CL_PLATFORM_NAME")
  local name = failure and failure.error == CL_INVALID_PLATFORM and "No platform" or textOf(null, "CL_PLATFORM_NAME")
  local outcome, default = findDefault(machine, null)
  local rows = {
    { "clGetPlatformInfo(NULL, CL_PLATFORM_NAME, ...)", name },
    { "clGetDeviceIDs(NULL, CL_DEVICE_TYPE_ALL, ...)", outcome },
    { "clCreateContext(NULL, ...) [default]", tryContext(default) },
  }
  if not default or #machine.platforms > 1 then
    table.insert(rows, { "clCreateContext(NULL, ...) [other]", tryOther(machine, default) })
  end
  for _, kind in ipairs(TYPES) do
    addContextFromType(rows, null, kind[1], kind[2])
  end
  return rows
end

return nullPlatform
