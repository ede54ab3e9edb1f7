-- The edges of a histogram's bins, as NumPy puts them, in the type of the values.
local array = require "clinfo.compute.array"
local scalars = require "clinfo.algorithms.scalars"

---See kernels/histogram.cl. Without `edges`, no value of the type is in range.
---@class clinfo.Binning
---@field edges clinfo.Array?
---@field lowest number
---@field highest number
---@field origin number
---@field scale number
---@field margin number

local binning = {}

local LARGEST = { float = 0x1.fffffep127, double = 0x1.fffffffffffffp1023 }
local EPSILON = { float = 0x1p-23, double = 0x1p-52 }

---The type in which a kernel estimates a value's bin.
---@param scalar clinfo.Scalar
---@return clinfo.Scalar
function binning.realFor(scalar)
  return scalar.isFloat and scalar or scalars.byName.float
end

---@param scalar clinfo.Scalar
---@return number least
---@return number most
local function rangeOf(scalar)
  if scalar.isFloat then
    return -LARGEST[scalar.name], LARGEST[scalar.name]
  end
  return scalar.least, scalar.most
end

---@param scalar clinfo.Scalar
---@param value number a whole one, for an integer type
---@return boolean
local function isAbove(scalar, value)
  if scalar.name == "ulong" then
    return value >= 2 ^ 64
  end
  return not scalar.isFloat and value > scalar.most
end

---@param scalar clinfo.Scalar
---@param value number
---@return number
local function clamped(scalar, value)
  local least, most = rangeOf(scalar)
  if isAbove(scalar, value) then
    return most
  end
  return math.max(least, scalar.isFloat and math.min(value, most) or value)
end

---Adds the formula. Rounding moves a value or an edge by a few units in the last place of the larger bound. Where
---that is half a bin, or the numbers leave the type's range, the formula is one that is never trusted.
---@param self clinfo.Binning
---@param real clinfo.Scalar
---@param bins integer
---@param low number
---@param high number
---@return clinfo.Binning
local function withFormula(self, real, bins, low, high)
  local bound, scale = math.max(math.abs(low + 0.0), math.abs(high + 0.0)), bins / (high + 0.0 - low)
  local margin, safe = 4 * EPSILON[real.name] * (bins + bound * scale), LARGEST[real.name] ^ 0.5
  if margin < 0.5 and bound < safe and scale < safe then
    self.origin, self.scale, self.margin = low, scale, margin
  else
    self.origin, self.scale, self.margin = 0, 0, 1
  end
  return self
end

---The edges as values of the type, without those that no value reaches.
---@param scalar clinfo.Scalar
---@param edges number[]
---@return number[]
local function representable(scalar, edges)
  local kept = {}
  for position, edge in ipairs(edges) do
    edge = scalar.isFloat and edge or math.ceil(edge)
    if isAbove(scalar, edge) then
      break
    end
    kept[position] = clamped(scalar, edge)
  end
  return kept
end

---@param scalar clinfo.Scalar
---@param bins integer
---@param low number
---@param high number more than `low`
---@return clinfo.Binning
function binning.new(scalar, bins, low, high)
  local step, edges = (high + 0.0 - low) / bins, { low }
  for bin = 1, bins - 1 do
    edges[bin + 1] = bin * step + low
  end
  local least, most = rangeOf(scalar)
  if not scalar.isFloat or low < least or high > most then
    edges = representable(scalar, edges)
  end
  local top = scalar.isFloat and high or math.floor(high)
  local self = { lowest = edges[1], highest = clamped(scalar, top) }
  if edges[1] and top >= scalar.least then
    self.edges = array.new(scalar.name, edges)
  end
  return withFormula(self, binning.realFor(scalar), bins, low, high)
end

return binning
