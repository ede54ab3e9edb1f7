-- Splitting a device into sub-devices.
local check = require "clinfo.compute.check"
local constants = require "clinfo.model.properties.constants"
local core = require "clinfo.core"
local errors = require "clinfo.errors"
local lineage = require "clinfo.compute.lineage"
local live = require "clinfo.model.live"
local object = require "clinfo.model.object"
local printing = require "clinfo.base.printing"
local valuesByName = require("clinfo.model.properties").valuesByName

local subdevices = {}

local SCHEMES = { equally = "EQUALLY", counts = "BY_COUNTS", affinity = "BY_AFFINITY_DOMAIN" }
local CODES, DOMAINS = valuesByName(constants.partitionTypes), valuesByName(constants.affinityDomains)

---@param device clinfo.Device
---@param counts any[]
---@return integer[]
local function checkCounts(device, counts)
  local list, total = {}, 0.0
  for position, count in ipairs(counts) do
    list[position] = check.count(count, "a sub-device's compute units", 1)
    total = total + count
  end
  if total < 1 or total > (device.maxComputeUnits or 0) then
    errors.raise("cannot take %.0f compute units from a device that has %d", total, device.maxComputeUnits or 0)
  end
  return list
end

---@param device clinfo.Device
---@param scheme string
local function checkScheme(device, scheme)
  local offered = device:getInfo "CL_DEVICE_PARTITION_MAX_SUB_DEVICES" or 0
  for _, name in ipairs(offered > 1 and device.partitionProperties or {}) do
    if name == scheme then
      return
    end
  end
  errors.raise("sub-devices need OpenCL 1.2 and CL_DEVICE_PARTITION_%s, which %s lacks", scheme, device)
end

---@param device clinfo.Device
---@param how { equally: integer?, counts: integer[]?, affinity: string? } one of them; counts are compute units
---@return clinfo.Device[]
function subdevices.create(device, how)
  check.device(device)
  local key, value = next(errors.checkOptions(how, { equally = "number", counts = "table", affinity = "string" }))
  if not key or next(how, key) then
    errors.raise "createSubDevices takes one of {equally = units}, {counts = {units...}} and {affinity = domain}"
  end
  checkScheme(device, SCHEMES[key])
  local properties = key == "affinity" and { check.oneOf(value, DOMAINS, "affinity domain") }
    or checkCounts(device, key == "counts" and value or { value })
  table.insert(properties, 1, CODES[SCHEMES[key]])
  table.move({ 0, 0 }, 1, key == "counts" and 2 or 1, #properties + 1, properties)
  local parts = core.createSubDevices(device, properties)
  for position, handle in ipairs(parts) do
    parts[position] = live.device(handle, device.platform, device)
  end
  return printing.mark(parts)
end

---Releases a sub-device and the contexts on it. A platform's own device lasts as long as the process.
---@param device clinfo.Device
function subdevices.release(device)
  if object.source(device, "device").parent then
    for _, context in ipairs(lineage.childrenOf(device, { context = true })) do
      context:release()
    end
    core.release(device)
  end
end

return subdevices
