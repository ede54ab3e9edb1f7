-- Typed arrays: host memory of one OpenCL C type.
local check = require "clinfo.compute.check"
local core = require "clinfo.core"
local elements = require "clinfo.compute.elements"
local errors = require "clinfo.errors"
local neutral = require "clinfo.base.neutral"
local resource = require "clinfo.compute.resource"
local sortedKeys = require "clinfo.base.sorted_keys"

---A list of numbers, vectors or structs; packed bytes; or an array.
---@alias clinfo.Data number[]|table[]|string|clinfo.Array

---Host memory of one OpenCL C type. `array[i]` reads and writes an element, from 1, and `#array` is their count.
---@class clinfo.Array: clinfo.Resource
---@field [integer] any a number, a list of them for a vector, or a table by member name for a struct
---@field type clinfo.TypeName
---@field toTable fun(self: clinfo.Array): any[] Its elements, as a Lua list.
---@field toString fun(self: clinfo.Array): string Its bytes, as `string.unpack` reads them.
---@field getPointer fun(self: clinfo.Array): lightuserdata The first element's address, valid until the release.
---@field isShared fun(self: clinfo.Array): boolean Whether it is shared virtual memory, which a kernel can take.
---@operator len: integer
local Array = {}

local array = {}

local SHOWN_ELEMENTS = 8

---@param self clinfo.Array
---@return clinfo.Element
function array.element(self)
  return core.check(self, "array")
end

---@param bytes integer
---@param element clinfo.Element
---@param noun string
---@return integer
local function wholeElements(bytes, element, noun)
  if bytes % element.size ~= 0 then
    errors.raise("the %s has %d bytes, not a multiple of the %d of a %s", noun, bytes, element.size, element.name)
  end
  return bytes // element.size
end

---How many of `element` the array holds; raises if it holds another scalar.
---@param self clinfo.Array
---@param element clinfo.Element
---@param noun string what has that type
---@return integer
function array.countAs(self, element, noun)
  local own = array.element(self)
  check.sameScalar(own, "array", element, noun)
  return wholeElements(#self * own.size, element, "array")
end

---@param element clinfo.Element
---@param count integer
---@return clinfo.Array
function array.zeros(element, count)
  return core.note(core.newArray(element, count), element)
end

---@param element clinfo.Element
---@param list table
---@return clinfo.Array
local function fromTable(element, list)
  local length = rawlen(list)
  if length == 0 and errors.hasKeysOnly(list) then
    local cure = element.layout and "; one struct goes in a list too, as in { { ... } }" or ""
    errors.raise("the table is no list: it has no item 1%s", cure)
  elseif rawget(list, 0) ~= nil then
    errors.raise "the table has an item 0, which would be lost: a list starts at 1"
  end
  local isFlat = not element.layout and (element.width == 1 or type(rawget(list, 1)) ~= "table")
  if isFlat and length % element.width ~= 0 then
    errors.raise("a flat list for %s needs a multiple of %d numbers, got %d", element.name, element.width, length)
  end
  local self = array.zeros(element, isFlat and length // element.width or length)
  core.storeTable(self, list, isFlat)
  return self
end

---Calls `use` with `data` as an array, and releases that afterwards if it was made for the purpose.
---@param element clinfo.Element
---@param data clinfo.Data
---@param use fun(array: clinfo.Array): any?
---@return any result what `use` returns
function array.using(element, data, use)
  if core.typeOf(data) == "array" then
    return use(data --[[@as clinfo.Array]])
  elseif type(data) ~= "table" and type(data) ~= "string" then
    errors.raise("the data must be a table, a string or an array, got %s", core.describe(data))
  end
  local converted <close> = array.new(element, data)
  return use(converted)
end

---Raises on a value after a count, which a script may take for what the new elements hold.
---@param contents any
---@param value any
function array.refuseInitialValue(contents, value)
  if type(contents) == "number" and value ~= nil then
    errors.raise "an array made from a count holds zeros, and takes no value; call its fill(value) afterwards"
  end
end

---A new array of zeros, or a copy of the data.
---@param typeName clinfo.TypeName|clinfo.Element
---@param contents integer|clinfo.Data
---@return clinfo.Array
function array.new(typeName, contents, ...)
  array.refuseInitialValue(contents, ...)
  local element = check.element(typeName)
  if type(contents) == "number" then
    return array.zeros(element, check.count(contents, "the count"))
  elseif type(contents) == "table" then
    return fromTable(element, contents)
  elseif type(contents) ~= "string" and core.typeOf(contents) ~= "array" then
    errors.raise("expected a count, a table, a string or an array, got %s", core.describe(contents))
  end
  local count = type(contents) == "string" and wholeElements(#contents, element, "string")
    or array.countAs(contents --[[@as clinfo.Array]], element, "new array")
  local self = array.zeros(element, count)
  core.storeBytes(self, 0, contents)
  return self
end

---An array of zeros, or a copy of the data, in memory from `allocate`.
---@param element clinfo.Element
---@param contents integer|clinfo.Data
---@param allocate fun(count: integer): clinfo.Array
---@return clinfo.Array
function array.filled(element, contents, allocate)
  if type(contents) == "number" then
    return allocate(check.count(contents, "the count")):fill(array.zeros(element, 1)[1])
  end
  return array.using(element, contents --[[@as clinfo.Data]], function(source)
    return allocate(array.countAs(source, element, "new array")):set(source)
  end)
end

---An array over memory that the host owns, and must keep valid while the array or a transfer uses it.
---@param typeName clinfo.TypeName
---@param count integer
---@param pointer lightuserdata
---@return clinfo.Array
function array.at(typeName, count, pointer)
  local element = check.element(typeName)
  return core.note(core.arrayAt(element, check.count(count, "the count"), pointer), element)
end

---A view of part of this array; it shares the memory.
---@param offset integer from 0
---@param count? integer the rest by default
---@return clinfo.Array
function Array:slice(offset, count)
  local element = array.element(self)
  return core.note(core.slice(self, check.range(offset, count, #self, "slice", "array")), element)
end

---The first element's address as an integer, which is how a shared array holds a pointer.
---@return integer
function Array:getAddress()
  array.element(self)
  return core.address(self)
end

---Sets every element of a range to one value.
---@param value number|table
---@param offset? integer from 0
---@param count? integer the rest by default
---@return clinfo.Array self
function Array:fill(value, offset, count)
  local bytes = core.packElement(array.element(self), value)
  offset, count = check.range(offset, count, #self, "fill", "array")
  if count > 0 then
    core.storeBytes(self, offset, bytes)
    core.repeatFirst(self, offset, count)
  end
  return self
end

---Copies data in. If any of it is wrong, the array stays as it was.
---@param data clinfo.Data
---@param offset? integer from 0
---@return clinfo.Array self
function Array:set(data, offset)
  local element = array.element(self)
  array.using(element, data, function(source)
    offset = check.range(offset, array.countAs(source, element, "target"), #self, "set", "array")
    core.storeBytes(self, offset, source)
  end)
  return self
end

---Raises unless the element is one of OpenCL C's own scalars or vectors.
---@param element clinfo.Element
---@param verb string
---@return clinfo.Element
function array.checkNumeric(element, verb)
  if not check.isBuiltIn(element) then
    errors.raise("cannot %s an array of %s: only scalars and vectors of numbers will do", verb, element.name)
  end
  return element
end

---A copy in another type, component by component. An integer type refuses what it cannot hold, as in `cl.array`.
---@param typeName clinfo.TypeName
---@return clinfo.Array
function Array:convert(typeName)
  local from = array.checkNumeric(array.element(self), "convert")
  local to = array.checkNumeric(check.element(typeName), "convert to")
  local components = #self * from.width
  if components % to.width ~= 0 then
    errors.raise("%s needs a multiple of %d numbers, and the array has %d", to.name, to.width, components)
  end
  local converted = array.zeros(to, components // to.width)
  local misfit = core.convertArray(converted, self)
  if misfit then
    converted:release()
    local position = misfit // from.width + 1
    local value = from.width == 1 and self[position] or self[position][misfit % from.width + 1]
    local shown = from.scalar == "ulong" and ("%u"):format(value) or core.describe(value)
    errors.raise("position %d: %s cannot hold %s", position, to.name, shown)
  end
  return converted
end

---Writes a .npy file, whole or not at all.
---@param path string
---@param shape? integer[] one axis by default; a vector's components add a last one
---@return true?
---@return string? reason
function Array:save(path, shape)
  return require("clinfo.npy.save").toFile(self, path, shape)
end

---@param value number|table
---@param integerFormat string
---@return string
local function show(value, integerFormat)
  if type(value) == "number" then
    return neutral.format(math.type(value) == "float" and "%.7g" or integerFormat, value)
  end
  local components = {}
  for i, key in ipairs(sortedKeys(value)) do
    components[i] = (type(key) == "string" and key .. " = " or "") .. show(value[key], integerFormat)
  end
  return "{" .. table.concat(components, ", ") .. "}"
end

local metatable = resource.define("array", {
  methods = { Array },
  fields = {
    type = function(self)
      return elements.typeName(array.element(self))
    end,
  },
  describe = function(self)
    local shown, element = {}, array.element(self)
    for i = 1, math.min(#self, SHOWN_ELEMENTS) do
      shown[i] = show(self[i], not element.layout and element.name:find "^u" and "%u" or "%d")
    end
    shown[#shown + 1] = #self > SHOWN_ELEMENTS and "..." or nil
    local noun = self:isShared() and "shared array" or "array"
    return ("%s of %d %s {%s}"):format(noun, #self, element.name, table.concat(shown, ", "))
  end,
})
metatable.__index = core.arrayIndexer(metatable.__index)

function metatable:__pairs()
  return ipairs(core.isReleased(self) and {} or self)
end

return array
