-- The rules by which one device is better than another. docs/choosing.md states them in words.
local drivers = require "clinfo.choose.hardware.drivers"
local errors = require "clinfo.errors"
local hardware = require "clinfo.choose.hardware"
local identity = require "clinfo.choose.hardware.identity"
local neutral = require "clinfo.base.neutral"
local peak = require "clinfo.choose.peak"
local units = require "clinfo.base.units"

local rules = {}

---What the rules make of one device.
---@class clinfo.Assessment
---@field device clinfo.Device
---@field driver clinfo.Driver
---@field kind string
---@field standing integer a device loses to every one of a lower standing
---@field flaw string? what costs it its standing
---@field flops number
---@field weight number `flops` times this orders the devices of one standing
---@field steps string[] where `flops` comes from, and any part of `weight` that is not for its kind or its driver
---@field measured boolean?
---@field keys? (number|string)[] made at the first comparison

local WORKING, IMITATION, BROKEN, UNAVAILABLE = 1, 2, 3, 4
rules.STANDINGS = UNAVAILABLE

-- Peak arithmetic overrates whatever shares the host's memory, and real kernels reach little of a CPU's.
local KIND_WEIGHTS = { ["discrete GPU"] = 3, ["accelerator card"] = 3, CPU = 1 / 4 }

-- The share of the peak that counts on a chip that reaches it only by dual issue, which few kernels allow.
local PAIRED_WEIGHT = 0.6
local PAIRED_WORDS = "half of its lanes need paired instructions, so its weight has a factor of 0.6"

local OTHER_KINDS = { ACCELERATOR = "accelerator", CUSTOM = "custom device" }

local DRIVERS = {
  vendor = { order = 1, weight = 1, words = "its vendor's driver" },
  generic = { order = 2, weight = 0.8, words = "%s, a generic driver" },
  layer = { order = 3, weight = 1 / 4, words = "%s, a translation layer" },
  abandoned = { order = 4, weight = 1 / 4, words = "%s, an abandoned driver" },
}

---@param device clinfo.Device
---@return integer standing
---@return string? flaw
local function standingOf(device)
  if device.available == false then
    return UNAVAILABLE, "is not available"
  elseif device.compilerAvailable == false then
    return BROKEN, "has no compiler"
  elseif drivers.failedProbe(device) then
    return BROKEN, "failed to build a kernel when the report was made"
  end
  local imitation = drivers.imitation(device)
  return imitation and IMITATION or WORKING, imitation and "is " .. imitation
end

---@param device clinfo.Device
---@return string
local function kindOf(device)
  if hardware.runsOnCpu(device) then
    return "CPU"
  elseif hardware.typeOf(device) == "GPU" then
    return hardware.placement(device) .. " GPU"
  elseif device.type == "ACCELERATOR" and device.hostUnifiedMemory == false then
    return "accelerator card"
  end
  return OTHER_KINDS[device.type] or "device of unknown type"
end

---@param device clinfo.Device
---@param precision "single"|"double"
---@return clinfo.Assessment
function rules.assess(device, precision)
  local kind, driver = kindOf(device), drivers.of(device)
  local flops, steps = peak.derive(device, precision)
  local standing, flaw = standingOf(device)
  local weight = (KIND_WEIGHTS[kind] or 1) * DRIVERS[driver.kind].weight
  if hardware.architecture(device).paired and precision == "single" then
    weight, steps[#steps + 1] = weight * PAIRED_WEIGHT, PAIRED_WORDS
  end
  return {
    device = device,
    driver = driver,
    kind = kind,
    standing = standing,
    flaw = flaw,
    flops = flops,
    weight = weight,
    steps = steps,
  }
end

---Replaces the estimate with a measurement, which needs no weights.
---@param assessment clinfo.Assessment
---@param precision "single"|"double"
function rules.measure(assessment, precision)
  assessment.flops, assessment.weight, assessment.steps = 0, 1, { "not measured" }
  if assessment.standing >= BROKEN then
    return
  end
  local device = assessment.device
  local succeeded, result = pcall(device.benchmark, device)
  if succeeded then
    assessment.flops = result[precision == "double" and "doubleFlops" or "flops"] or 0
    assessment.steps, assessment.measured = { "measured" }, true
  else
    assessment.standing, assessment.flaw = BROKEN, "failed its benchmark: " .. errors.cause(result):match "[^\n]*"
  end
end

---What orders devices, the smaller first. Everything that tells two devices apart comes before the platform's place
---in the list, so that the loader's order cannot matter.
---@param assessment clinfo.Assessment
---@return (number|string)[]
function rules.keysOf(assessment)
  local device = assessment.device
  local version, platform = device.version or {}, device.platform
  assessment.keys = {
    assessment.standing,
    -assessment.flops * assessment.weight,
    -(device.maxComputeUnits or 0),
    -(version.major or 0),
    -(version.minor or 0),
    -units.unsigned(device.globalMemSize or 0),
    device.name or "",
    identity.pci(device) or "",
    identity.uuid(device) or "",
    ("%s %s %s"):format(platform.name, platform.version, device.driverVersion),
    device.index,
    platform.index,
  }
  return assessment.keys
end

---@param a table an assessment, or anything that holds an assessment's `keys`
---@param b table
---@return boolean
function rules.isBetter(a, b)
  local others = b.keys or rules.keysOf(b)
  for place, key in ipairs(a.keys or rules.keysOf(a)) do
    if key ~= others[place] then
      return neutral.less(key, others[place])
    end
  end
  return false
end

---Between two views of one card the figures differ only as the drivers count, so the driver decides.
---@param a clinfo.Assessment
---@param b clinfo.Assessment
---@return boolean
function rules.isBetterView(a, b)
  local first, second = DRIVERS[a.driver.kind].order, DRIVERS[b.driver.kind].order
  if a.standing == b.standing and first ~= second and not a.measured then
    return first < second
  end
  return rules.isBetter(a, b)
end

---The device's kind and driver, or its flaw: "discrete GPU under its vendor's driver (weight 3)".
---@param assessment clinfo.Assessment
---@return string
function rules.verdict(assessment)
  if assessment.flaw then
    return ("loses to any working device because it %s"):format(assessment.flaw)
  end
  local driver = DRIVERS[assessment.driver.kind].words:format(assessment.driver.name)
  local weight = assessment.weight == 1 and "" or neutral.format(" (weight %.3g)", assessment.weight)
  return ("%s under %s%s"):format(assessment.kind, driver, weight)
end

return rules
