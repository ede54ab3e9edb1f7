-- The answers of a device that cannot be true.
local drivers = require "clinfo.choose.hardware.drivers"
local figures = require "clinfo.choose.hardware.figures"
local installation = require("clinfo.doctor.installation").here
local sortedKeys = require "clinfo.base.sorted_keys"
local units = require "clinfo.base.units"

local values = {}

---@param sizes table<number, boolean>
---@return string
local function listSizes(sizes)
  local list = sortedKeys(sizes)
  for position, size in ipairs(list) do
    list[position] = units.formatSize(size)
  end
  return table.concat(list, ", ")
end

---@param device clinfo.Device a CPU of this machine
---@param reported integer its compute units, unless they are already known to be false
---@param claims string[]
local function compareWithSystem(device, reported, claims)
  local cpus, cacheSizes = installation.askCpus()
  local cache = device.globalMemCacheSize or 0
  if cache ~= 0 and next(cacheSizes) and not cacheSizes[cache] then
    local claim = "a cache of %s, where the system has %s"
    claims[#claims + 1] = claim:format(units.formatSize(cache), listSizes(cacheSizes))
  end
  if cpus > 0 and reported > cpus then
    claims[#claims + 1] = ("%d compute units, where the system's CPU count is %d"):format(reported, cpus)
  end
end

---@param device clinfo.Device
---@param isLive boolean?
---@return string[] claims each completes "it claims ..."
function values.falseClaims(device, isLive)
  local claims, memory, allocation = {}, device.globalMemSize, device.maxMemAllocSize
  local version, found = device.version, figures.of(device)
  if found.clockFault then
    local idle = found.clockFault == "idle" and (", which is an idle one; it runs at about %d MHz"):format(found.clock)
    claims[#claims + 1] = ("a clock of %d MHz%s"):format(device.maxClockFrequency, idle or "")
  end
  if found.hasFalseUnits then
    claims[#claims + 1] = ("%d compute units"):format(device.maxComputeUnits)
  end
  if memory and memory <= 0 then
    claims[#claims + 1] = ("%s of memory"):format(units.formatSize(memory))
  elseif memory and allocation and math.ult(memory, allocation) then
    local claim = "buffers of %s in %s of memory"
    claims[#claims + 1] = claim:format(units.formatSize(allocation), units.formatSize(memory))
  end
  if version and not version.major then
    claims[#claims + 1] = ('the version "%s", which is not of the form "OpenCL 1.2 ..."'):format(version)
  end
  if isLive and installation.askCpus and device.type == "CPU" and not drivers.isRemote(device) then
    compareWithSystem(device, not found.hasFalseUnits and device.maxComputeUnits or 0, claims)
  end
  return claims
end

return values
