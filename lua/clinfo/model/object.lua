-- What platforms and devices share: fields, getters and `pairs`, all fed by the property table.

local class = require "clinfo.base.class"
local errors = require "clinfo.errors"
local gates = require "clinfo.model.properties.gates"
local neutral = require "clinfo.base.neutral"
local printing = require "clinfo.base.printing"
local properties = require "clinfo.model.properties"

---Where an object's answers come from (live.lua or recorded.lua), and its place in its machine.
---@class clinfo.Source
---@field answer fun(self: clinfo.Source, row: clinfo.Property): any, {error: integer|true}?
---@field hasType fun(self: clinfo.Source, mask: integer): boolean
---@field hasExtension fun(self: clinfo.Source, name: string): boolean
---@field isAtLeast fun(self: clinfo.Source, major: integer, minor: integer): boolean
---@field devices fun(self: clinfo.Source, platform: clinfo.Platform): clinfo.Device[], (integer|true)?
---@field isReleased? fun(self: clinfo.Source): boolean of a sub-device
---@field kind? "platform"|"device"
---@field recorded? boolean the answers were gated when they were recorded
---@field ID? integer
---@field index? integer
---@field places? table<integer, true> a platform's indexes: a loader may list a driver that is registered twice at two
---@field platform? clinfo.Platform
---@field platformSource? clinfo.Source
---@field parent? clinfo.Device

---@alias clinfo.Object clinfo.Platform|clinfo.Device

---What all platforms, or all devices, have in common.
---@class clinfo.ObjectType
---@field kind "platform"|"device"
---@field methods table<string, function>
---@field fields table<string, fun(source: clinfo.Source, self: any): any> fields that are not properties
---@field describe fun(self: any): string
---@field metatable? table of its objects; `object.defineType` makes it

local object = {}

---@type table<clinfo.Object, clinfo.Source>
local sources = setmetatable({}, { __mode = "k" })

---"platform" or "device"; nil for any other value.
---@param value any
---@return string?
function object.kind(value)
  local source = sources[value]
  return source and source.kind
end

---The source behind a method's `self`, or behind an argument of the given kind; raises on anything else.
---@param value any
---@param kind? "platform"|"device"
---@return clinfo.Source
function object.source(value, kind)
  local source = sources[value]
  if not source or kind and source.kind ~= kind then
    local hint = kind and "" or " (a method is called with ':')"
    errors.raise("expected a %s, got %s%s", kind or "platform or device", object.kind(value) or type(value), hint)
  end
  return source
end

---What the driver said, without regard to the gate.
---@param self clinfo.Object
---@param name string a `CL_` name
---@return any answer
---@return {error: integer|true}? failure also nil when a saved report does not mention the query
function object.answer(self, name)
  return sources[self]:answer(properties.byName[name])
end

---Whether the row's gate is open.
---@param self clinfo.Object
---@param row clinfo.Property
---@return boolean
function object.supports(self, row)
  return gates.isOpen(row.gate, sources[self])
end

---@param device clinfo.Device
---@param mask integer
---@return boolean
function object.hasType(device, mask)
  return sources[device]:hasType(mask)
end

---@param self clinfo.Object
---@param name string
---@return boolean
function object.hasExtension(self, name)
  return sources[self]:hasExtension(name)
end

---@param self clinfo.Object
---@param major integer
---@param minor integer
---@return boolean
function object.isAtLeast(self, major, minor)
  return sources[self]:isAtLeast(major, minor)
end

---@param source clinfo.Source
---@param row clinfo.Property
---@return any
local function valueOf(source, row)
  if row.relation then
    return source[row.relation]
  end
  if source.recorded or gates.isOpen(row.gate, source) then
    local answer = source:answer(row)
    if answer ~= nil then
      return row.type.digest(answer)
    end
  end
  return row.successor and valueOf(source, properties.byName[row.successor])
end

---The row of one of an object's own properties; raises on any other name.
---@param self clinfo.Queryable
---@param name string a `CL_` name
---@return clinfo.Property
function object.property(self, name)
  local kind, row = object.source(self).kind, properties.byName[name]
  if not row then
    local names = {}
    for known, other in pairs(properties.byName) do
      names[known] = other.kind == kind or nil
    end
    errors.unknown(kind .. " property", name, names)
  elseif row.kind ~= kind then
    errors.raise("%s is a property of a %s, not of a %s", name, row.kind, kind)
  end
  return row
end

---Methods of both platforms and devices.
---@class clinfo.Queryable
local Queryable = {}

---The value of a property by its `CL_` name; nil if this object lacks it.
---@param name string
---@return any
function Queryable:getInfo(name)
  return self[object.property(self, name).field]
end

---Every supported property by its `CL_` name.
---@return table<string, any>
function Queryable:getProperties()
  local values = {}
  for _, row in ipairs(properties[object.source(self).kind]) do
    values[row.name] = self[row.field]
  end
  return printing.mark(values)
end

---Whether the object's own extension list holds exactly this name.
---@param name string
---@return boolean
function Queryable:isExtensionAvailable(name)
  return object.source(self):hasExtension(errors.checkType(name, "string", "the extension"))
end

---A method that returns a field.
---@param field string
---@return fun(self: clinfo.Object): any
function object.getter(field)
  return function(self)
    object.source(self)
    return self[field]
  end
end

---Finds what `self[key]` is the first time it is read.
---@param objectType clinfo.ObjectType
---@param self clinfo.Object
---@param key any
---@return any value
---@return boolean? lasting whether later reads may share this value
local function resolve(objectType, self, key)
  local source, row = sources[self], properties.byField[objectType.kind][key]
  if row then
    local value = valueOf(source, row)
    -- Sets and lists are made anew for each read, so that what one caller does to them reaches no other.
    -- A sub-device keeps nothing, so that every read after its release says so.
    return printing.mark(value), not (row.volatile or printing.isPlain(value) or source.parent)
  elseif objectType.fields[key] then
    return objectType.fields[key](source, self), true
  elseif objectType.methods[key] then
    return objectType.methods[key], true
  elseif type(key) == "string" then
    errors.unknownField(source.kind, key, properties.byField[source.kind], objectType.fields, objectType.methods)
  end
end

---Walks the supported properties in the table's order. A released sub-device has none.
---@param self clinfo.Object
local function walk(self)
  local source, position = sources[self], 0
  local rows = properties[source.kind]
  return function()
    while position < #rows and not (source.parent and source:isReleased()) do
      position = position + 1
      local field = rows[position].field
      local value = self[field]
      if value ~= nil then
        return field, value
      end
    end
  end
end

local function refuseAssignment(self, key)
  errors.raise("cannot set '%s': a %s is read-only", neutral.tostring(key), sources[self].kind)
end

---A value is cached in the object itself, since `__index` costs more than three plain reads even as a table.
---So `__newindex` catches only an assignment to a field that has not been read yet.
---@param objectType clinfo.ObjectType
---@return table
local function metatableOf(objectType)
  return {
    __index = function(self, key)
      local value, lasting = resolve(objectType, self, key)
      if lasting then
        rawset(self, key, value)
      end
      return value
    end,
    __name = "clinfo." .. objectType.kind,
    __newindex = refuseAssignment,
    __pairs = walk,
    __close = objectType.methods.release,
    __tostring = objectType.describe,
  }
end

---Completes a type with the shared members and a getter for each property.
---@param objectType clinfo.ObjectType
---@return clinfo.ObjectType
function object.defineType(objectType)
  for field in pairs(properties.byField[objectType.kind]) do
    objectType.methods[properties.getterName(field)] = object.getter(field)
  end
  for name, method in pairs(Queryable) do
    objectType.methods[name] = method
  end
  for _, name in ipairs { "ID", "index" } do
    objectType.fields[name] = function(source)
      return source[name]
    end
  end
  class.methodsOf[objectType.kind] = objectType.methods
  objectType.metatable = metatableOf(objectType)
  return objectType
end

---Makes a platform or device.
---@param objectType clinfo.ObjectType
---@param source clinfo.Source
---@return any
function object.new(objectType, source)
  local self = setmetatable({}, objectType.metatable)
  source.kind, sources[self] = objectType.kind, source
  return self
end

return object
