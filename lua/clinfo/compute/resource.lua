-- Completes the core's userdata types with methods, fields, `pairs` and a printed form.
local class = require "clinfo.base.class"
local core = require "clinfo.core"
local errors = require "clinfo.errors"
local neutral = require "clinfo.base.neutral"
local printable = require("clinfo.base.text").printable
local sortedKeys = require "clinfo.base.sorted_keys"

---What every object made by the core can do.
---@class clinfo.Resource
---@field release fun(self: clinfo.Resource) Frees it, and all that was made from it. Twice is harmless.
---@field isReleased fun(self: clinfo.Resource): boolean Whether it was released, by itself or with its maker.

---@class clinfo.OpenCLObject: clinfo.Resource
---@field ID integer its OpenCL id

---@class clinfo.ResourceSpec
---@field methods? table<string, function>[] tables of methods, beside those that the core has
---@field fields? table<string, fun(self: any): any>
---@field describe fun(self: any): string
---@field length? fun(self: any): integer

local resource = {}

---A field that is noted when the object is made.
---@param typeName string
---@param key string
---@return fun(self: any): any
function resource.noted(typeName, key)
  return function(self)
    return core.check(self, typeName)[key]
  end
end

---@param typeName string
---@param methods table<string, function>
---@param fields table<string, function>
---@return fun(self: any, key: any): any
local function indexer(typeName, methods, fields)
  return function(self, key)
    local method = methods[key]
    if method then
      return method
    elseif fields[key] then
      return fields[key](self)
    end
    errors.unknownField(typeName, key, methods, fields)
  end
end

---An iterator over the fields, by name. It passes over those that cannot be read, which after a release is all.
---@param fields table<string, function>
---@return fun(self: any): function
local function walker(fields)
  return function(self)
    local names, position = sortedKeys(fields), 0
    return function()
      while position < #names and not core.isReleased(self) do
        position = position + 1
        local isReadable, value = pcall(fields[names[position]], self)
        if isReadable and value ~= nil then
          return names[position], value
        end
      end
    end
  end
end

---@param typeName string
---@param describe fun(self: any): string
---@return fun(self: any): string
local function printer(typeName, describe)
  return function(self)
    if core.isReleased(self) then
      return "released " .. typeName
    end
    -- It fails for a device that is lost, and in a forked process.
    local isUsable, text = pcall(describe, self)
    return printable(isUsable and text or ("unusable %s: %s"):format(typeName, errors.cause(text):match "[^\n]*"))
  end
end

---@param typeName string the core's name for the type
---@param spec clinfo.ResourceSpec
---@return table metatable
function resource.define(typeName, spec)
  local metatable = core.classes[typeName]
  for _, methods in ipairs(spec.methods or {}) do
    for name, method in pairs(methods) do
      metatable.methods[name] = method
    end
  end
  class.methodsOf[typeName] = metatable.methods
  metatable.__index = indexer(typeName, metatable.methods, spec.fields or {})
  metatable.__len = metatable.__len or spec.length
  metatable.__newindex = metatable.__newindex
    or function(_, key)
      errors.raise("cannot set '%s': the fields of this %s are read-only", printable(neutral.tostring(key)), typeName)
    end
  metatable.__pairs = walker(spec.fields or {})
  metatable.__tostring = printer(typeName, spec.describe)
  return metatable
end

---Makes the object's `__index` a table, since calling a function to find `launch` costs a tenth of the launch. A
---table cannot tell a field which object it is read from, so each object gets a metatable of its own.
---@generic T
---@param self T
---@return T
function resource.withDirectMethods(self)
  local shared, own, methods = core.classes[core.typeOf(self)], {}, {}
  for name, value in pairs(shared) do
    own[name] = value
  end
  own.__index = setmetatable(methods, {
    __index = function(_, key)
      if shared.methods[key] then
        methods[key] = shared.methods[key]
      end
      return shared.__index(self, key)
    end,
  })
  return core.specialize(self, own)
end

return resource
