-- The scalar types, as the algorithms' kernels store them and compute with them.
local check = require "clinfo.compute.check"
local errors = require "clinfo.errors"

---@class clinfo.Scalar
---@field name string
---@field element clinfo.Element
---@field size integer in bytes
---@field isFloat boolean
---@field isSigned boolean
---@field bits string the unsigned type of its size
---@field mask string the signed type of its size
---@field format string for `string.unpack`
---@field least number
---@field most number of a `ulong`, -1, as Lua holds it
---@field stored string the type of a buffer's elements in a kernel
---@field value clinfo.Scalar the type that a kernel computes in
---@field decode string the function from `stored` to `value`
---@field encode string the function back

---@type table<string, clinfo.Scalar>
local byName = {}
---@type table<clinfo.Element, clinfo.Scalar>
local byElement = {}
local SIGNED = { [1] = "char", [2] = "short", [4] = "int", [8] = "long" }

for name, format in pairs {
  char = "i1", uchar = "I1", short = "i2", ushort = "I2", int = "i4", uint = "I4", long = "i8", ulong = "I8",
  half = "I2", float = "f", double = "d",
} do
  local size = format:packsize()
  local scalar = { name = name, element = check.element(name), size = size, format = format, stored = name }
  scalar.mask, scalar.bits, scalar.decode, scalar.encode = SIGNED[size], "u" .. SIGNED[size], "AS_IS", "AS_IS"
  scalar.isFloat, scalar.isSigned = name ~= scalar.mask and name ~= scalar.bits, name ~= scalar.bits
  if scalar.isFloat then
    scalar.least, scalar.most = -math.huge, math.huge
  else
    scalar.most = -1 >> 64 - 8 * size + (scalar.isSigned and 1 or 0)
    scalar.least = scalar.isSigned and ~scalar.most or 0
  end
  byName[name], byElement[scalar.element], scalar.value = scalar, scalar, scalar
end

local half = byName.half
half.stored, half.value, half.decode, half.encode = "ushort", byName.float, "from_half", "to_half"

local scalars = { byName = byName, byElement = byElement }

---@param name any
---@return clinfo.Scalar
function scalars.named(name)
  local element = check.element(name)
  if not check.isBuiltIn(element) or element.width > 1 then
    errors.raise("the algorithms work on scalar types, and %s is none", element.name)
  end
  return byName[element.scalar]
end

---The type that a kernel has described.
---@param size integer
---@param isFloat boolean
---@param isSigned boolean
---@return clinfo.Scalar
function scalars.described(size, isFloat, isSigned)
  if isFloat and size > 1 then -- a bool holds 0.5 as true
    return size == 8 and byName.double or byName.float
  end
  return byName[(isSigned and "" or "u") .. SIGNED[size]]
end

---The type that can count that many elements.
---@param count integer
---@return clinfo.Scalar
function scalars.counter(count)
  return count < 1 << 32 and byName.uint or byName.ulong
end

return scalars
