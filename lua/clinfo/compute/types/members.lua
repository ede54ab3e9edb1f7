-- The names of a struct's members: from a value, from a script's list, and which of them the struct does not have.
-- No driver lists a struct's members, so the compiler is asked about the names that the script uses.
local errors = require "clinfo.errors"
local identifier = require "clinfo.compute.identifier"
local printable = require("clinfo.base.text").printable
local probe = require "clinfo.compute.types.probe"
local sortedKeys = require "clinfo.base.sorted_keys"

local members = {}

local DEEPEST, MOST_NAMES = 32, 1024

---Gathers names, within the limits.
---@class clinfo.NameCollector
---@field refuse fun(format: string, ...: any)
---@field count integer

---@param collector clinfo.NameCollector
---@param names clinfo.MemberNames
---@param name string
---@return clinfo.MemberNames inner
local function add(collector, names, name)
  if not identifier.is(name) then
    collector.refuse("'%s' cannot be a member's name", printable(name:sub(1, 100)))
  elseif not names[name] then
    names[name], collector.count = {}, collector.count + 1
  end
  if collector.count > MOST_NAMES then
    collector.refuse("a struct may have %d named members in all", MOST_NAMES)
  end
  return names[name]
end

---@param collector clinfo.NameCollector
---@param depth integer
local function checkDepth(collector, depth)
  if depth > DEEPEST then
    collector.refuse("tables may be nested %d deep; does one contain itself?", DEEPEST)
  end
end

---Adds the names that a value uses. The items of a list are all of one type, so they share theirs.
---@param value any
---@param names clinfo.MemberNames
---@param refuse fun(format: string, ...: any)
function members.usedBy(value, names, refuse)
  local collector, done = { refuse = refuse, count = 0 }, {}
  local function visit(part, into, depth)
    done[into] = done[into] or {}
    if type(part) ~= "table" or done[into][part] then
      return
    end
    checkDepth(collector, depth)
    for key, item in next, part do
      visit(item, type(key) == "string" and add(collector, into, key) or into, depth + 1)
    end
    done[into][part] = true
  end
  visit(value, names, 1)
end

---Reads `{ "mass", "spin.x", shape = { "radius" } }`.
---@param list any
---@return clinfo.MemberNames
function members.listedIn(list)
  local collector, all = { refuse = errors.raise, count = 0 }, {}
  local function visit(part, into, depth)
    for key, item in next, errors.checkType(part, "table", "the list of members") do
      local inner, level = into, depth
      local path = type(key) == "string" and key or errors.checkType(item, "string", "a member's name")
      for name in (path .. "."):gmatch "([^.]*)%." do
        inner, level = add(collector, inner, name), level + 1
        checkDepth(collector, level)
      end
      if type(key) == "string" then
        visit(item, inner, level)
      end
    end
  end
  visit(list, all, 1)
  return all
end

---Every member's path, each after its parent's.
---@param names clinfo.MemberNames
---@param parent string[]
---@param paths string[][]
---@return string[][]
local function pathsOf(names, parent, paths)
  for _, name in ipairs(sortedKeys(names)) do
    local path = table.move(parent, 1, #parent, 1, {})
    path[#path + 1] = name
    paths[#paths + 1] = path
    pathsOf(names[name], path, paths)
  end
  return paths
end

---@param scope clinfo.Scope
---@param typeName string
---@param paths string[][]
---@param count integer
---@return boolean whether the type has the first `count` of those members
local function hasAll(scope, typeName, paths, count)
  local names = {}
  for position = 1, count do
    local inner = names
    for _, name in ipairs(paths[position]) do
      inner[name] = inner[name] or {}
      inner = inner[name]
    end
  end
  return probe.layOut(scope, { [typeName] = names })
end

---The word of the source that is spelt most like the path's last name, if the compiler says that it is a member there.
---@param scope clinfo.Scope
---@param typeName string
---@param path string[]
---@return string?
local function meantBy(scope, typeName, path)
  local words, other = {}, table.move(path, 1, #path, 1, {})
  for word in (scope.source or ""):gmatch(identifier.PATTERN) do
    words[word] = word ~= path[#path] and word ~= typeName or nil
  end
  other[#other] = errors.nearest(path[#path], words)
  return other[#path] and hasAll(scope, typeName, { other }, 1) and other[#path] or nil
end

---Says which of the names a type does not have. The type itself must be known, and the probe of all must have failed.
---@param scope clinfo.Scope
---@param typeName string
---@param names clinfo.MemberNames
---@return string
function members.explainFailure(scope, typeName, names)
  local paths = pathsOf(names, {}, {})
  local good, bad = 0, #paths
  while bad - good > 1 do
    local middle = (good + bad) // 2
    if hasAll(scope, typeName, paths, middle) then
      good = middle
    else
      bad = middle
    end
  end
  local path, parent = paths[bad], scope.facts.types[typeName]
  for depth = 1, #path - 1 do
    parent = parent.members[path[depth]]
  end
  local owner = #path > 1 and ("member '%s' of %s"):format(table.concat(path, ".", 1, #path - 1), typeName) or typeName
  if not parent.isStruct then
    local real = parent.type or "no struct"
    return ("%s is %s, which has no member '%s': give a number or a list of them"):format(owner, real, path[#path])
  end
  local meant = meantBy(scope, typeName, path)
  return ("%s has no member '%s'%s"):format(owner, path[#path], meant and ("; did you mean '%s'?"):format(meant) or "")
end

return members
