-- Estimates a device's peak FLOP/s from its architecture, its unit count and its clock.
local drivers = require "clinfo.choose.hardware.drivers"
local errors = require "clinfo.errors"
local hardware = require "clinfo.choose.hardware"
local names = require "clinfo.choose.hardware.names"
local vendors = require "clinfo.choose.hardware.vendors"

local peak = {}

local PRECISIONS = { single = true, double = true }

-- Outside these bounds a figure is a driver's placeholder: 0, 1, 5 or 12 MHz, 9999 units.
local MIN_CLOCK, MAX_CLOCK, MAX_UNITS = 50, 7000, 4096

-- What Mesa says of every Intel GPU.
local MESA_INTEL_CLOCK = 400

-- For a CPU whose driver does not tell.
local CPU_CLOCK, CPU_THREADS = 2000, 1

-- For hardware with double precision at a rate that the table does not give.
local DOUBLE_SHARE = 1 / 32

local PROFESSIONAL = { "tesla", "titan", "quadro", "firepro", "instinct", "radeon pro", "mi%d%d" }

local REPLACED = "the driver's %s is %s, so %s is assumed"

---@param count number
---@param noun string
---@return string
local function counted(count, noun)
  return ("%g %s%s"):format(count, noun, count == 1 and "" or "s")
end

---The driver's clock in MHz, if it can be true.
---@param device clinfo.Device
---@return integer?
function peak.clock(device)
  local clock = device.maxClockFrequency
  if clock == MESA_INTEL_CLOCK and vendors.of(device) == "Intel" and drivers.of(device).name == "rusticl" then
    return nil
  end
  return clock and clock >= MIN_CLOCK and clock <= MAX_CLOCK and clock or nil
end

---How many of the architecture's units the driver counts as one.
---@param device clinfo.Device
---@param architecture clinfo.Architecture
---@return integer
local function groupSize(device, architecture)
  -- Only AMD's driver names a chip so, also when it is relayed through another platform.
  local driver = (device.name or ""):find "^gfx%S+$" and "AMD" or drivers.of(device).name
  return architecture.grouped and architecture.grouped[driver] or 1
end

---The driver's count of compute units, if it can be true.
---@param device clinfo.Device
---@return integer?
function peak.units(device)
  local reported, architecture = device.maxComputeUnits or 0, hardware.architecture(device)
  -- A translation layer cannot ask the API under it, and says 1.
  local least = drivers.of(device).kind == "layer" and 2 or 1
  local most = (architecture.maxUnits or MAX_UNITS) // groupSize(device, architecture)
  return reported >= least and reported <= most and reported or nil
end

---@param device clinfo.Device
---@param architecture clinfo.Architecture
---@param notes string[] receives what was assumed
---@return integer
local function countUnits(device, architecture, notes)
  local reported, group = peak.units(device), groupSize(device, architecture)
  if not reported then
    notes[#notes + 1] = REPLACED:format("unit count", device.maxComputeUnits or "missing", "a typical one")
    return architecture.units or CPU_THREADS
  elseif group > 1 then
    notes[#notes + 1] = ("the driver counts %d units as one"):format(group)
  end
  return reported * group
end

---A CPU's compute units are its hardware threads, unless its name or an odd count shows them to be cores.
---@param device clinfo.Device
---@param architecture clinfo.Architecture
---@param threads integer
---@return integer
local function countCores(device, architecture, threads)
  local named = tonumber(names.plain(device.name):match "(%d+)%-cores?%f[%W]")
  local areCores = named == threads or threads % architecture.threads ~= 0
  return areCores and threads or threads // architecture.threads
end

---@param device clinfo.Device
---@param architecture clinfo.Architecture
---@return number
local function doubleLanes(device, architecture)
  if architecture.threads then
    return architecture.lanes / 2
  end
  local professional = names.lookUp({ PROFESSIONAL }, device.name, device.boardNameAmd)
  return professional and architecture.proDouble or architecture.double or architecture.lanes * DOUBLE_SHARE
end

---@param precision any
---@return "single"|"double"
function peak.checkPrecision(precision)
  if precision ~= nil and not PRECISIONS[precision] then
    errors.unknown("precision", precision, PRECISIONS)
  end
  return precision or "single"
end

---@param device clinfo.Device
---@param precision? "single"|"double"
---@param knownClock? integer MHz to assume if the driver's are not believable, in place of a typical figure
---@return number flops 0 for double precision on a device without it
---@return string how
function peak.estimate(device, precision, knownClock)
  local double = peak.checkPrecision(precision) == "double"
  if double and not hardware.hasDouble(device) then
    return 0, "no double precision"
  end
  local architecture, notes = hardware.architecture(device), {}
  local units, unit = countUnits(device, architecture, notes), "unit"
  if architecture.threads then
    units, unit = countCores(device, architecture, units), "core"
  end
  local clock = peak.clock(device)
  if not clock then
    local substitute = knownClock and "another driver's" or "a typical one"
    notes[#notes + 1] = REPLACED:format("clock", device.maxClockFrequency or "missing", substitute)
    clock = knownClock or architecture.clock or CPU_CLOCK
  end
  local lanes = double and doubleLanes(device, architecture) or architecture.lanes
  local name = architecture.guess and ("unknown %s, cautious default"):format(architecture.name) or architecture.name
  local product = ("%s x %s x 2 x %d MHz (%s)"):format(counted(units, unit), counted(lanes, "lane"), clock, name)
  table.insert(notes, 1, product)
  return units * lanes * 2 * clock * 1e6, table.concat(notes, "; ")
end

return peak
