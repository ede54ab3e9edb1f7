-- Kernel arguments that carry their own type: local memory and scalars.
local check = require "clinfo.compute.check"
local core = require "clinfo.core"
local resource = require "clinfo.compute.resource"

---A kernel's argument from `cl.scalar` or `cl.localMemory`.
---@class clinfo.TypedArgument: clinfo.Resource

local argument = {}

---@param typeName clinfo.TypeName
---@param value number|number[]
---@return clinfo.TypedArgument
function argument.scalar(typeName, value)
  local element = check.element(typeName)
  return core.note(core.scalar(element, value), element.name)
end

---@param typeName clinfo.TypeName
---@param count integer
---@return clinfo.TypedArgument
function argument.localMemory(typeName, count)
  local element = check.element(typeName)
  local bytes = check.bytes(check.count(count, "the count of local memory", 1), element)
  return core.note(core.localMemory(element, bytes), ("%d %s"):format(count, element.name))
end

---Local memory that suits a pointer to any type.
---@param bytes integer
---@return clinfo.TypedArgument
function argument.localBytes(bytes)
  return core.note(core.localMemory(nil, check.count(bytes, "the size of local memory", 1)), ("%d bytes"):format(bytes))
end

for typeName, title in pairs { scalar = "scalar ", localMemory = "local memory of " } do
  resource.define(typeName, {
    describe = function(self)
      return title .. core.notesOf(self)
    end,
  })
end

return argument
