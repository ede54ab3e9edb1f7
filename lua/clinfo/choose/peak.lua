-- Estimates a device's peak FLOP/s from its architecture, its unit count and its clock.
local errors = require "clinfo.errors"
local figures = require "clinfo.choose.hardware.figures"
local hardware = require "clinfo.choose.hardware"
local names = require "clinfo.choose.hardware.names"
local neutral = require "clinfo.base.neutral"
local professional = require("clinfo.choose.hardware.architectures").professional

local peak = {}

local PRECISIONS = { single = true, double = true }

-- For hardware with double precision at a rate that the table does not give.
local DOUBLE_SHARE = 1 / 32

local GUESSED = "a guess from names: the report gives neither its type nor its version; ask for clinfo's whole output"

---@param count number
---@param noun string
---@return string
local function counted(count, noun)
  return neutral.format("%g %s%s", count, noun, count == 1 and "" or "s")
end

---@param device clinfo.Device
---@param architecture clinfo.Architecture
---@return number
local function doubleLanes(device, architecture)
  if architecture.threads then
    return architecture.lanes / 2
  end
  local isProfessional = names.lookUp({ professional }, device.name, device.boardNameAmd)
  return isProfessional and architecture.proDouble or architecture.double or architecture.lanes * DOUBLE_SHARE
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
---@param precision "single"|"double"
---@return number flops 0 for double precision on a device without it
---@return string[] steps the product, and then each figure in it that is not the driver's
function peak.derive(device, precision)
  local isBare = hardware.isBare(device)
  if precision == "double" and not hardware.hasDouble(device) then
    return 0, { isBare and "the report does not tell of double precision" or "no double precision" }
  end
  local architecture, found = hardware.architecture(device), figures.of(device)
  local lanes = precision == "double" and doubleLanes(device, architecture) or architecture.lanes
  local name = architecture.guess and ("unknown %s, cautious default"):format(architecture.name) or architecture.name
  local units = counted(found.units, architecture.threads and "core" or "unit")
  local product = ("%s x %s x 2 x %d MHz (%s)"):format(units, counted(lanes, "lane"), found.clock, name)
  local steps = isBare and { product, GUESSED } or { product, table.unpack(found.notes) }
  return found.units * lanes * 2 * found.clock * 1e6, steps
end

---@param device clinfo.Device
---@param precision? "single"|"double"
---@return number flops
---@return string how
function peak.estimate(device, precision)
  local flops, steps = peak.derive(device, peak.checkPrecision(precision))
  return flops, table.concat(steps, "; ")
end

return peak
