-- The edges of a histogram's bins, as NumPy puts them, in the type of the values.
local array = require "clinfo.compute.array"
local scalars = require "clinfo.algorithms.scalars"

---See kernels/histogram.cl.
---@class clinfo.Binning
---@field low number
---@field width number of a bin
---@field last integer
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

---@param scalar clinfo.Scalar an integer type
---@param value number a whole one
---@return boolean
local function isAbove(scalar, value)
  if scalar.name == "ulong" then
    return value >= 2 ^ 64
  end
  return value > scalar.most
end

---@param scalar clinfo.Scalar
---@param value number
---@return number
local function clamped(scalar, value)
  if scalar.isFloat then
    local most = LARGEST[scalar.name]
    return value > most and most or value < -most and -most or value
  end
  return isAbove(scalar, value) and scalar.most or math.max(scalar.least, value)
end

---Adds the formula. Rounding moves a value or an edge by a few units in the last place of the larger bound. Where
---that is half a bin, or the numbers leave the type's range, the formula stays one that is never trusted.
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
  end
  return self
end

---A bin's edge, which may be past the type's range.
---@param self clinfo.Binning
---@param scalar clinfo.Scalar
---@param bin integer from 0
---@return number
local function edgeOf(self, scalar, bin)
  local edge = bin == 0 and self.low or bin * self.width + self.low
  return scalar.isFloat and edge or math.ceil(edge)
end

---The last bin that a value of an integer type can reach, or -1.
---@param self clinfo.Binning
---@param scalar clinfo.Scalar
---@param bins integer
---@return integer
local function lastReached(self, scalar, bins)
  local reached, beyond, bin = -1, bins, bins - 1
  while beyond - reached > 1 do
    if isAbove(scalar, edgeOf(self, scalar, bin)) then
      beyond = bin
    else
      reached = bin
    end
    bin = (reached + beyond) // 2
  end
  return reached
end

---@param scalar clinfo.Scalar
---@param bins integer
---@param low number
---@param high number more than `low`
---@return clinfo.Binning? binning nil if no value of the type is in range
function binning.new(scalar, bins, low, high)
  local top = scalar.isFloat and high or math.floor(high)
  local self = {
    low = low, width = (high + 0.0 - low) / bins, last = bins - 1, origin = 0, scale = 0, margin = 1,
    lowest = clamped(scalar, scalar.isFloat and low or math.ceil(low)), highest = clamped(scalar, top),
  }
  if not scalar.isFloat then
    self.last = lastReached(self, scalar, bins)
  end
  return self.last >= 0 and top >= scalar.least and withFormula(self, binning.realFor(scalar), bins, low, high) or nil
end

---The edges up to the last bin's, as values of the type.
---@param self clinfo.Binning
---@param scalar clinfo.Scalar
---@return clinfo.Array
function binning.edges(self, scalar)
  local edges, low, width = { self.lowest }, self.low, self.width
  local needsNoCare = scalar.isFloat and self.lowest == low and self.last * width + low <= self.highest
  for bin = 1, self.last do
    edges[bin + 1] = needsNoCare and bin * width + low or clamped(scalar, edgeOf(self, scalar, bin))
  end
  return array.new(scalar.name, edges)
end

return binning
