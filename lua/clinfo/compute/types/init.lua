-- `program:getType`, and the elements that a compiler's answers describe.
local elements = require "clinfo.compute.elements"
local errors = require "clinfo.errors"
local identifier = require "clinfo.compute.identifier"
local members = require "clinfo.compute.types.members"
local printable = require("clinfo.base.text").printable
local probe = require "clinfo.compute.types.probe"
local scopes = require "clinfo.compute.types.scopes"
local sortedKeys = require "clinfo.base.sorted_keys"

local types = {}

-- A bool or a pointer inside a struct is held as the integer of its size.
local UNSIGNED = { [1] = "uchar", [2] = "ushort", [4] = "uint", [8] = "ulong" }

---The element of a type that has been laid out.
---@param fact clinfo.TypeFact
---@param name string
---@param names? clinfo.MemberNames the members to include; by default all that are known
---@return clinfo.Element
function types.elementOf(fact, name, names)
  local sizes = fact.sizes --[[@as integer[] ]]
  local size = sizes[#sizes] or 0
  local element = elements.builtIn[fact.type or fact.isInteger and UNSIGNED[size]]
  if not (element or fact.isStruct) then
    errors.raise("%s has a type that cannot be converted, such as an array of more than 4 dimensions", name)
  elseif not element then
    local struct = { name = name, size = size }
    for position, member in ipairs(sortedKeys(names or fact.members or {})) do
      local inner = types.elementOf(fact.members[member], name .. "." .. member, names and names[member])
      struct[position] = { name = member, offset = fact.members[member].offset, element = inner }
    end
    element = elements.compound(struct)
  end
  for dimension = #sizes - 1, 1, -1 do
    local whole, item = sizes[dimension], { offset = 0, element = element }
    element = elements.compound { item, name = name, size = whole, length = whole // element.size }
  end
  return element
end

---Raises on a struct among the members whose own members are not named, since it would read as an empty table.
---@param fact clinfo.TypeFact
---@param names clinfo.MemberNames
local function checkInnerNames(fact, names)
  for _, name in ipairs(sortedKeys(names)) do
    if fact.members[name].isStruct and not next(names[name]) then
      errors.raise("member '%s' is a struct, so name its members too, as in { %s = { \"x\", \"y\" } }", name, name)
    end
    checkInnerNames(fact.members[name], names[name])
  end
end

---@param scope clinfo.Scope
---@param name string
---@param names clinfo.MemberNames
local function explainFailure(scope, name, names)
  if next(names) and probe.layOut(scope, { [name] = {} }) then
    errors.raise("%s", members.explainFailure(scope, name, names))
  elseif not scope.buildWith then
    errors.raise("the type %s is not known: the compiler can be asked only about a program from source", name)
  elseif not probe.layOut(scope, { int = {} }) then
    errors.raise("the type %s is not known: this program's compiler cannot be asked about its types", name)
  end
  local isTag = identifier.is(name) and probe.layOut(scope, { ["struct " .. name] = {} })
  local hint = isTag and ("; did you mean 'struct %s'?"):format(name) or ""
  errors.raise("the program has no type '%s' that a buffer could hold%s", name, hint)
end

---The first of the program's scopes that has the type, or else the last that was tried.
---@param program clinfo.Program
---@param name string
---@param names clinfo.MemberNames
---@return clinfo.Scope
---@return boolean isLaidOut with those members
local function find(program, name, names)
  local all = scopes.ofType(program, name)
  for position, scope in ipairs(all) do
    if probe.layOut(scope, { [name] = names }) then
      return scope, true
    elseif position == #all or probe.layOut(scope, { [name] = {} }) then
      return scope, false
    end
  end ---@diagnostic disable-line: missing-return
end

---@param program clinfo.Program a built one
---@param name string
---@param list? table the names of a struct's members
---@return clinfo.Type
function types.get(program, name, list)
  if not probe.isTypeName(errors.checkType(name, "string", "the type's name")) then
    errors.raise("'%s' is no type's name, such as 'real' or 'struct Particle'", printable(name:sub(1, 100)))
  elseif elements.builtIn[name] and list == nil then
    return elements.publish(elements.builtIn[name], name)
  end
  local names = list ~= nil and members.listedIn(list) or {}
  local scope, isLaidOut = find(program, name, names)
  if not isLaidOut then
    explainFailure(scope, name, names)
  end
  local fact = scope.facts.types[name]
  if fact.isStruct and list == nil then
    errors.raise("%s is a struct, so name its members, as in getType(\"%s\", { \"x\", \"y\" })", name, name)
  end
  checkInnerNames(fact, names)
  local element = types.elementOf(fact, name, names)
  return element.published or elements.publish(element, name)
end

return types
