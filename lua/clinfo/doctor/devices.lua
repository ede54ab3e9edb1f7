-- The doctor's findings about the platforms and devices of a machine, live or saved.
local cures = require "clinfo.doctor.cures"
local drivers = require "clinfo.choose.hardware.drivers"
local errors = require "clinfo.errors"
local exercise = require "clinfo.doctor.exercise"
local finding = require "clinfo.doctor.finding"
local hardware = require "clinfo.choose.hardware"
local hints = require "clinfo.doctor.hints"
local values = require "clinfo.doctor.values"

local devices = {}

local NODES_ADVICE = "The driver may not match the kernel's, or lack permission on a device node: "
  .. "compare the nodes' groups with yours"
local NODES_CURE = "id; ls -l /dev/dri /dev/kfd /dev/mali* /dev/nvidia*"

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
    return finding.new("device-error", true, message, advice or NODES_ADVICE, cure or NODES_CURE)
  end
  return finding.new("empty-platform", #machine:listCLDevices() == 0, platformName(platform) .. " has no device",
    advice or ("Its hardware may be absent. " .. NODES_ADVICE), cure or NODES_CURE)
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
  end
  local code = drivers.failedProbe(device)
  return code and "cannot-build", code and "could not build a kernel when the report was made: " .. errorText(code)
end

---@param device clinfo.Device that fails
---@param isLive boolean?
---@return string advice
---@return string cure
local function remedy(device, isLive)
  local advice, cure = hints.forUser(isLive and device.platform.name or nil)
  if advice and cure then
    return advice, cure
  end
  local isAbandoned = drivers.of(device).kind == "abandoned"
  advice = isAbandoned and "Its driver is abandoned: install the vendor's, or rusticl" or "Update its driver"
  return advice .. ". Until then, keep cl.select off it", cures.export("CLINFO_DEVICE", "!" .. device.address)
end

---@param device clinfo.Device
---@param isLive boolean?
---@param findings clinfo.Finding[]
local function examineDevice(device, isLive, findings)
  local name = ("device %s (%s)"):format(device.address, device.name or "no name")
  if hardware.isBare(device) then
    local message = name .. " cannot be examined: the report gives neither its type nor its version"
    findings[#findings + 1] = finding.new("not-examined", false, message, "Ask for a whole report", "clinfo --raw")
    return
  end
  local kind, failure = failureOf(device, isLive)
  if kind then
    findings[#findings + 1] = finding.new(kind, kind ~= "no-compiler", name .. " " .. failure, remedy(device, isLive))
  end
  for _, claim in ipairs(values.falseClaims(device, isLive)) do
    findings[#findings + 1] = finding.new("false-value", false, name .. " claims " .. claim,
      "Kernels run all the same. Go by measurement, not by that value", "lua-clinfo --bench")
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
function devices.examine(machine)
  local findings, seen = {}, {}
  for _, platform in ipairs(machine.platforms) do
    local twin = seen[fingerprint(platform)]
    seen[fingerprint(platform)] = platform
    if twin and not machine.live then
      local message = "%s repeats platform %d: one driver is registered twice"
      findings[#findings + 1] = finding.new("duplicate", false, message:format(platformName(platform), twin.index),
        "Find the two files that name it, and remove one", "grep . /etc/OpenCL/vendors/*.icd")
    end
    if #platform:listCLDevices() == 0 then
      findings[#findings + 1] = examineEmpty(platform, machine)
    end
    for _, device in ipairs(platform:listCLDevices()) do
      examineDevice(device, machine.live, findings)
    end
  end
  return findings
end

return devices
