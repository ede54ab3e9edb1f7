-- Asks a program's own compiler about the types of a scope, once each, and keeps the answers among that scope's facts.
local core = require "clinfo.core"
local identifier = require "clinfo.compute.identifier"
local questions = require "clinfo.compute.types.questions"
local sortedKeys = require "clinfo.base.sorted_keys"

local probe = {}

---The probes that did not build, by the table of facts of their scope. They stay out of the facts, which are
---kept on disk, since a build may also fail for want of memory.
---@type table<table, table<string, true>>
local failures = setmetatable({}, { __mode = "k" })

---@param variant clinfo.Program
---@param queue clinfo.Queue
---@param out clinfo.Buffer
---@return clinfo.Event
---@return clinfo.Array
local function start(variant, queue, out)
  queue:launch(variant:createCLKernel(questions.KERNEL), 1, 1, out)
  return queue:readAsync(out)
end

---@param scope clinfo.Scope
---@param asked clinfo.Questions
---@return boolean isAnswered
local function run(scope, asked)
  local source, count = asked:source()
  local variant <close> = scope.buildWith(source, { scope.builtFor[1] })
  if not variant then
    return false
  end
  local queue <close> = scope.context:createCommandQueue(scope.builtFor[1], { profiling = false })
  local out <close> = scope.context:createBuffer("uint", ("\0"):rep(4 * count))
  local hasStarted, event, answers = pcall(start, variant, queue, out)
  if not hasStarted then
    return false
  end
  event:wait()
  return asked:read(answers:toTable())
end

---Runs a probe unless it has failed before.
---@param scope clinfo.Scope
---@param key string says what the probe asks
---@param asked clinfo.Questions
---@return boolean isAnswered
local function runOnce(scope, key, asked)
  local failed = failures[scope.facts] or {}
  if not scope.buildWith or failed[key] then
    return false
  end
  local hasRun, isAnswered = pcall(run, scope, asked)
  if not (hasRun or core.failedCall(isAnswered)) then
    error(isAnswered, 0)
  end
  failures[scope.facts], failed[key] = failed, not (hasRun and isAnswered) or nil
  return not failed[key]
end

---@param scope clinfo.Scope
---@param learned table<string, clinfo.TypeFact>
local function keep(scope, learned)
  for key, fact in pairs(learned) do
    scope.facts.types[key] = fact
  end
  if scope.keepFacts then
    scope.keepFacts()
  end
end

---Whether text may stand in a probe as the name of a type: an identifier, perhaps after `struct`, `union` or `enum`.
---@param text string
---@return boolean
function probe.isTypeName(text)
  local keyword, name = text:match "^([a-z]+) +(.*)"
  return identifier.is((keyword == "struct" or keyword == "union" or keyword == "enum") and name or text)
end

---Learns in one probe which of OpenCL C's own types these are. If that cannot be built, they stay unknown.
---@param scope clinfo.Scope
---@param wanted table<string, { name: string, access: string? }> by the key of each in the facts
function probe.identify(scope, wanted)
  local asked, learned = questions.new(), {}
  for _, key in ipairs(sortedKeys(wanted)) do
    learned[key] = not scope.facts.types[key] and asked:identify(wanted[key].name, wanted[key].access) or nil
  end
  if next(learned) and runOnce(scope, table.concat(sortedKeys(learned), ","), asked) then
    keep(scope, learned)
  end
end

---@param fact clinfo.TypeFact?
---@param names clinfo.MemberNames
---@return boolean
local function covers(fact, names)
  if not (fact and fact.sizes) then
    return false
  end
  for name, inner in pairs(names) do
    if not covers(fact.members[name], inner) then
      return false
    end
  end
  return true
end

---The names, and those of the members that are known already.
---@param names clinfo.MemberNames
---@param fact clinfo.TypeFact?
---@return clinfo.MemberNames
local function withKnown(names, fact)
  local known, all = fact and fact.members or {}, {}
  for name, member in pairs(known) do
    all[name] = withKnown({}, member)
  end
  for name, inner in pairs(names) do
    all[name] = withKnown(inner, known[name])
  end
  return all
end

---@param names clinfo.MemberNames
---@return string
local function spell(names)
  local parts = {}
  for position, name in ipairs(sortedKeys(names)) do
    parts[position] = name .. spell(names[name])
  end
  return "{" .. table.concat(parts, ",") .. "}"
end

---Learns in one probe the layouts of these types and of their named members.
---@param scope clinfo.Scope
---@param wanted clinfo.MemberNames by type
---@return boolean areKnown false if a type or a member does not exist, or the program cannot be probed
function probe.layOut(scope, wanted)
  local asked, learned = questions.new(), {}
  for typeName, names in pairs(wanted) do
    local fact = scope.facts.types[typeName]
    learned[typeName] = not covers(fact, names) and asked:layOut(typeName, withKnown(names, fact)) or nil
  end
  if not next(learned) then
    return true
  elseif not runOnce(scope, spell(wanted), asked) then
    return false
  end
  keep(scope, learned)
  return true
end

return probe
