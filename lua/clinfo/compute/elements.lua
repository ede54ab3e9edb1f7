-- The types that arrays, buffers and arguments hold: OpenCL C's own, and those that a program's compiler has laid out.
local core = require "clinfo.core"
local errors = require "clinfo.errors"
local printable = require("clinfo.base.text").printable

---The module's own record of a type. Scripts never get one, since the core trusts its size.
---@class clinfo.Element
---@field name string
---@field scalar string types with the same one hold the same data, as `float` and `float4` do
---@field width integer
---@field size integer in bytes
---@field layout? userdata of a struct or a C array
---@field compound? clinfo.Compound what its layout was made from
---@field published? clinfo.Type what stands for a struct or a C array in a script

---A type from `program:getType`.
---@class clinfo.Type
---@field name string as the program calls it
---@field size integer in bytes

---An OpenCL C type, such as "float", "uint", "half" or "float4"; or one from `program:getType`.
---@alias clinfo.TypeName string|clinfo.Type

local elements = {}

---@type table<string, clinfo.Element>
elements.builtIn = core.elementTypes()

-- What NumPy, C and other languages call the scalars.
local FOREIGN_NAMES = {
  int8 = "char", uint8 = "uchar", int16 = "short", uint16 = "ushort", int32 = "int", uint32 = "uint",
  int64 = "long", uint64 = "ulong", float32 = "float", float64 = "double", byte = "uchar", bool = "uchar",
  i8 = "char", u8 = "uchar", i16 = "short", u16 = "ushort", i32 = "int", u32 = "uint", i64 = "long", u64 = "ulong",
  f16 = "half", f32 = "float", f64 = "double", unsigned = "uint", integer = "long", number = "double",
}

---The element of each record and of each clinfo.Type.
---@type table<any, clinfo.Element>
local known = setmetatable({}, { __mode = "k" })
for _, element in pairs(elements.builtIn) do
  known[element] = element
end

---@param typeName clinfo.TypeName|clinfo.Element
---@return clinfo.Element
function elements.check(typeName)
  local element = elements.builtIn[typeName] or known[typeName]
  local meant = not element and type(typeName) == "string" and FOREIGN_NAMES[typeName:gsub("_t$", "")]
  if meant then
    errors.raise("unknown type '%s'; OpenCL C calls it '%s'", typeName, meant)
  end
  return element or errors.unknown("type", typeName, elements.builtIn)
end

---Makes the read-only object that stands for an element in a script.
---@param element clinfo.Element
---@param name string
---@return clinfo.Type
function elements.publish(element, name)
  local fields = { name = name, size = element.size }
  local self = setmetatable({}, {
    __name = "clinfo.type",
    __metatable = "clinfo.type",
    __index = function(_, key)
      return fields[key] or type(key) == "string" and errors.unknownField("type", key, fields) or nil
    end,
    __newindex = function()
      errors.raise "a type is read-only"
    end,
    __pairs = function()
      return next, { name = name, size = element.size }
    end,
    __tostring = function()
      return printable(name)
    end,
  })
  known[self] = element
  return self
end

---A struct or a C array, as `core.newLayout` takes it.
---@class clinfo.Compound
---@field [integer] { name: string?, offset: integer, element: clinfo.Element } its members, or its one item
---@field name string
---@field size integer
---@field length? integer of a C array

---@param compound clinfo.Compound
---@return clinfo.Element
function elements.compound(compound)
  local name, size = compound.name, compound.size
  -- Two programs that declare the same struct can share its buffers.
  local scalar = ("%s of %d bytes"):format(name, size)
  local element = { name = name, scalar = scalar, width = 1, size = size, compound = compound }
  element.layout = core.newLayout(compound)
  known[element], element.published = element, elements.publish(element, name)
  return element
end

---Whether two types hold the same data: the same scalar, or structs that agree on every member that both know.
---@param a clinfo.Element
---@param b clinfo.Element
---@return boolean
function elements.agree(a, b)
  if a == b or a.scalar ~= b.scalar or not a.compound then
    return a.scalar == b.scalar
  end
  for _, mine in ipairs(a.compound) do
    for _, theirs in ipairs(b.compound) do
      local isAlike = mine.offset == theirs.offset and mine.element.size == theirs.element.size
      if mine.name == theirs.name and not (isAlike and elements.agree(mine.element, theirs.element)) then
        return false
      end
    end
  end
  return true
end

---What an array's or a buffer's `type` is.
---@param element clinfo.Element
---@return clinfo.TypeName
function elements.typeName(element)
  return element.published or element.name
end

return elements
