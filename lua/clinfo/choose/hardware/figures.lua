-- The unit count and the clock that a device really has: the driver's where they can be true, and else the best
-- that is known, with the reason.
local drivers = require "clinfo.choose.hardware.drivers"
local hardware = require "clinfo.choose.hardware"
local object = require "clinfo.model.object"
local processors = require "clinfo.choose.hardware.processors"
local ratings = require "clinfo.choose.hardware.ratings"
local vendors = require "clinfo.choose.hardware.vendors"

local figures = {}

---@class clinfo.Figures
---@field units number of a CPU: cores
---@field clock integer MHz
---@field notes string[] where either is not what the driver says, and why
---@field hasFalseUnits boolean? the driver's count cannot be true
---@field clockFault "absurd"|"idle"|nil what is wrong with the driver's clock, if it is far from the truth

-- Above this share of the stated clock, a driver gives the limit of overclocking.
local FASTEST = 1.12

-- By driver and vendor, the one clock that is given for every GPU.
local FIXED_CLOCKS = { rusticl = { Intel = 400 }, Apple = { Apple = 1000 } }

-- For a CPU of which nothing tells.
local CPU_CORES = 1

local REPLACED = "the driver's %s is %s, so %s is assumed"

---@param device clinfo.Device
---@return boolean
local function hasFixedClock(device)
  local fixed = (FIXED_CLOCKS[drivers.of(device).name] or {})[vendors.of(device)]
  return fixed ~= nil and device.maxClockFrequency == fixed
end

---@param device clinfo.Device
---@param clock integer the true one
---@return string words what the driver's clock is
---@return "absurd"|"idle"|nil fault
local function describeClock(device, clock)
  local reported = device.maxClockFrequency
  if not reported then
    return "missing"
  elseif not drivers.clock(device) then
    return reported .. " MHz", "absurd"
  elseif hasFixedClock(device) then
    return reported .. " MHz for every GPU of this vendor", reported < clock / 2 and "absurd" or nil
  elseif reported < clock / 2 then
    return reported .. " MHz, an idle clock", "idle"
  end
  return ("%d MHz, %s the chip's rating"):format(reported, reported < clock and "below" or "above")
end

---@param found clinfo.Figures
---@param device clinfo.Device
---@param clock integer
---@param source string where the clock is from
local function replaceClock(found, device, clock, source)
  local words, fault = describeClock(device, clock)
  found.clock, found.clockFault = clock, fault
  table.insert(found.notes, REPLACED:format("clock", words, source))
end

---@param found clinfo.Figures
---@param device clinfo.Device
---@param units number
---@param source string where the count is from
local function replaceUnits(found, device, units, source)
  found.units, found.hasFalseUnits = units, device.maxComputeUnits ~= nil
  table.insert(found.notes, REPLACED:format("unit count", device.maxComputeUnits or "missing", source))
end

---What a GPU's count may mean in the architecture's units, the likelier first.
---@param device clinfo.Device
---@param architecture clinfo.Architecture
---@return integer[]
local function meaningsOfCount(device, architecture)
  local reported, driver = drivers.units(device), drivers.of(device)
  -- A translation layer cannot ask the API under it, and says 1.
  if not reported or reported == 1 and driver.kind == "layer" then
    return {}
  end
  -- Only AMD's driver names a chip so, also when it is relayed through another platform.
  local group = (architecture.grouped or {})[(device.name or ""):find "^gfx%S+$" and "AMD" or driver.name]
  if not group then
    return { reported }
  end
  -- Under GPU_ENABLE_WGP_MODE=0 AMD's driver counts single units, which have two SIMDs instead of four.
  return device.simdPerComputeUnitAmd == 2 and { reported, reported * group } or { reported * group, reported }
end

---@param found clinfo.Figures
---@param device clinfo.Device
---@param counts integer[]
---@param rating clinfo.Rating
---@return boolean isBelieved
local function believeCount(found, device, counts, rating)
  for _, count in ipairs(counts) do
    if count >= rating.fewest and count <= rating.most then
      local group = count // device.maxComputeUnits
      if group > 1 then
        table.insert(found.notes, ("the driver counts %d units as one"):format(group))
      elseif #counts > 1 then
        table.insert(found.notes, "the driver counts single units here, not groups of them as it usually does")
      end
      found.units = count
      return true
    end
  end
  return false
end

---@param device clinfo.Device
---@param architecture clinfo.Architecture
---@param rating clinfo.Rating
---@return boolean
local function isFullClock(device, architecture, rating)
  local clock = drivers.clock(device)
  if not clock or hasFixedClock(device) then
    return false
  elseif rating.slowest then
    return clock >= rating.slowest and clock <= rating.clock * FASTEST
  end
  return architecture.guess or clock >= rating.clock / 2
end

---@param device clinfo.Device
---@param architecture clinfo.Architecture
---@return clinfo.Figures
local function ofGpu(device, architecture)
  local counts = meaningsOfCount(device, architecture)
  local known = ratings.of(device, counts)
  local rating = known
    or { units = architecture.units, clock = architecture.clock, fewest = 1, most = architecture.maxUnits or math.huge }
  if object.source(device).parent then
    rating.fewest = 1
  end
  local found = { clock = device.maxClockFrequency, notes = {} }
  local source = known and "the published one" or "a typical one"
  if not believeCount(found, device, counts, rating) then
    replaceUnits(found, device, rating.units, source)
  end
  if not isFullClock(device, architecture, rating) then
    replaceClock(found, device, rating.clock, source)
  end
  return found
end

---@param device clinfo.Device
---@param architecture clinfo.Architecture
---@return clinfo.Figures
local function ofCpu(device, architecture)
  local found, threads = { clock = drivers.clock(device), notes = {} }, drivers.units(device)
  if threads then
    found.units, found.notes[1] = processors.cores(device, architecture, threads)
  else
    local named = processors.namedCores(device)
    replaceUnits(found, device, named or CPU_CORES, named and "the one in its name" or "a typical one")
  end
  local clock, source = processors.clock(device)
  -- A measured clock is a little off the stated one. An imitation is as slow as it says.
  if not found.clock or math.abs(found.clock - clock) > clock / 100 and not drivers.imitation(device) then
    replaceClock(found, device, clock, source)
  end
  return found
end

---@param device clinfo.Device
---@return clinfo.Figures
function figures.of(device)
  local architecture = hardware.architecture(device)
  return architecture.threads and ofCpu(device, architecture) or ofGpu(device, architecture)
end

return figures
