-- The doctor's findings about the platforms and devices of a machine, live or saved.
local buildLog = require "clinfo.doctor.build_log"
local core = require "clinfo.core"
local cures = require "clinfo.doctor.cures"
local drivers = require "clinfo.choose.hardware.drivers"
local errors = require "clinfo.errors"
local exercise = require "clinfo.doctor.exercise"
local finding = require "clinfo.doctor.finding"
local hardware = require "clinfo.choose.hardware"
local identity = require "clinfo.choose.hardware.identity"
local hints = require "clinfo.doctor.hints"
local object = require "clinfo.model.object"
local partial = require "clinfo.doctor.partial"
local values = require "clinfo.doctor.values"

local devices = {}

local PROBE = "CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE"

local REACH_ADVICE, REACH_CURE = table.unpack(cures.advice.reach)
local TWINS = cures.advice.twins or { "On that machine, find the two entries that name it", "lua-clinfo --doctor" }

---@param code integer|true
---@return string
local function errorText(code)
  return code == true and "an error" or errors.status(code --[[@as integer]])
end

---@param platform clinfo.Platform
---@return string
local function platformName(platform)
  return ("platform %d (%s)"):format(platform.index, platform.name or "no name")
end

---@param platform clinfo.Platform with no device
---@param machine clinfo.Machine
---@return clinfo.Finding
local function examineEmpty(platform, machine)
  local advice, cure = hints.forDriver(platform.name, machine.live)
  if platform.deviceError then
    local message = ("%s cannot list its devices: %s"):format(platformName(platform), errorText(platform.deviceError))
    return finding.new("device-error", true, message, advice or REACH_ADVICE, cure or REACH_CURE)
  end
  return finding.new("empty-platform", #machine:listCLDevices() == 0, platformName(platform) .. " has no device",
    advice or ("Its hardware may be absent. " .. REACH_ADVICE), cure or REACH_CURE)
end

---@param device clinfo.Device
---@param isLive boolean?
---@return string? kind
---@return string? failure
local function failureOf(device, isLive)
  if device.available == false then
    return "unavailable", "is not available"
  elseif device.compilerAvailable == false then
    return "no-compiler", "has no compiler, and runs only binaries made elsewhere"
  elseif isLive then
    return exercise(device)
  elseif partial.isUnfinished(device) then
    return "cannot-build", "stopped the report: its driver died or hung building a kernel"
  end
  local code = drivers.failedProbe(device)
  if code then
    local probe = select(2, object.answer(device, PROBE)) --[[@as clinfo.Failure]]
    local log = buildLog.excerpt(probe.log or "")
    local cause = errorText(code) .. (log ~= "" and ": " .. log or "")
    return "cannot-build", "could not build a kernel when the report was made: " .. cause
  end
end

---@param device clinfo.Device
---@param failure string
---@return string
local function adviceOnDriver(device, failure)
  local isAbandoned = drivers.of(device).kind == "abandoned"
  local update = isAbandoned and "Its driver is abandoned: install the vendor's, or rusticl" or "Update its driver"
  return buildLog.advice(failure) or update
end

---The examination of one machine's devices.
---@class clinfo.DeviceExamination
---@field isLive boolean?
---@field findings clinfo.Finding[]
---@field flaws table<clinfo.Device, string> of each device that is not known to work
---@field avoided {address: string, finding: clinfo.Finding}[] the devices that cl.select must be kept off

---@param examination clinfo.DeviceExamination
---@param device clinfo.Device
---@param name string
local function examineFunction(examination, device, name)
  local kind, failure = failureOf(device, examination.isLive)
  if not (kind and failure) then
    return
  end
  local advice, cure = hints.forUser(examination.isLive and device.platform.name or nil)
  advice = advice or adviceOnDriver(device, failure) .. ". Until then, keep cl.select off it"
  local found = finding.new(kind, kind ~= "no-compiler", name .. " " .. failure, advice, cure or "")
  if not cure then
    table.insert(examination.avoided, { address = device.address, finding = found })
  end
  table.insert(examination.findings, found)
  examination.flaws[device] = "does not work"
end

---@param examination clinfo.DeviceExamination
---@param device clinfo.Device
local function examineDevice(examination, device)
  local name = ("device %s (%s)"):format(device.address, identity.name(device) or "no name")
  local findings = examination.findings
  if hardware.isBare(device) then
    local message = name .. " cannot be examined: the report gives neither its type nor its version"
    findings[#findings + 1] = finding.new("not-examined", false, message, "Ask for a whole report", "clinfo --raw")
    examination.flaws[device] = "cannot be examined"
    return
  end
  examineFunction(examination, device, name)
  for _, claim in ipairs(values.falseClaims(device, examination.isLive)) do
    findings[#findings + 1] = finding.new("false-value", false, name .. " claims " .. claim,
      "Kernels run all the same. Go by measurement, not by that value", "lua-clinfo --bench")
  end
end

---Gives all the devices to avoid one cure, since a second setting of a variable would undo the first.
---@param examination clinfo.DeviceExamination
local function prescribeAvoidance(examination)
  local terms = {}
  for position, avoided in ipairs(examination.avoided) do
    terms[position] = "!" .. avoided.address
  end
  local cure = cures.narrowChoice(terms, examination.isLive and core.getVariable "CLINFO_DEVICE" or "")
  for _, avoided in ipairs(examination.avoided) do
    avoided.finding.cure = cure
  end
end

---A report does not tell which file registers a platform; two that agree in everything are one driver.
---@param platform clinfo.Platform
---@return string
local function fingerprint(platform)
  local parts = { platform.name or "", tostring(platform.version) }
  for _, device in ipairs(platform:listCLDevices()) do
    parts[#parts + 1] = ("%s %s %s"):format(device.name, device.driverVersion, device.uuidKhr)
  end
  return table.concat(parts, "\n")
end

---@param machine clinfo.Machine
---@return clinfo.Finding[]
---@return table<clinfo.Device, string> flaws of each device that is not known to work
function devices.examine(machine)
  local findings, seen = {}, {}
  local examination = { isLive = machine.live, findings = findings, flaws = {}, avoided = {} }
  for _, platform in ipairs(machine.platforms) do
    local twin = seen[fingerprint(platform)]
    seen[fingerprint(platform)] = platform
    if twin and not machine.live then
      local message = "%s repeats platform %d: one driver is registered twice"
      findings[#findings + 1] = finding.new("duplicate", false, message:format(platformName(platform), twin.index),
        table.unpack(TWINS))
    end
    if #platform:listCLDevices() == 0 and not partial.hidesDevices(machine, platform) then
      findings[#findings + 1] = examineEmpty(platform, machine)
    end
    for _, device in ipairs(platform:listCLDevices()) do
      examineDevice(examination, device)
    end
  end
  prescribeAvoidance(examination)
  return findings, examination.flaws
end

return devices
