-- Raising errors at the script's line, with the nearest spelling for a misspelt name.
local codes = require "clinfo.base.codes"
local core = require "clinfo.core"
local neutral = require "clinfo.base.neutral"
local printable = require("clinfo.base.text").printable

core.markOwnFolder()

local errors = {}

-- A longer word is no slip of the fingers, and comparing it would take long.
local LONGEST_WORD = 100

-- If no name is close and there are no more than these, a message lists them all.
local MOST_LISTED = 12

---Raises at the line of the nearest caller outside this module.
---@param format string
---@param ... any
---@return any never
function errors.raise(format, ...)
  return core.raise(neutral.format(format, ...))
end

---An OpenCL error as messages spell it: "CL_INVALID_VALUE (-30)". base/codes.lua lists where a message may have it.
---@param code integer
---@return string
function errors.status(code)
  return ("%s (%d)"):format(codes.name(code), code)
end

---How many letters must be added, dropped, changed or swapped to turn one word into the other.
---@param a string
---@param b string
---@return integer
local function distance(a, b)
  local older, previous = {}, {}
  for j = 0, #b do
    previous[j] = j
  end
  for i = 1, #a do
    local current = { [0] = i }
    for j = 1, #b do
      local change = a:byte(i) == b:byte(j) and 0 or 1
      current[j] = math.min(previous[j] + 1, current[j - 1] + 1, previous[j - 1] + change)
      if i > 1 and j > 1 and a:byte(i) == b:byte(j - 1) and a:byte(i - 1) == b:byte(j) then
        current[j] = math.min(current[j], older[j - 2] + 1)
      end
    end
    older, previous = previous, current
  end
  return previous[#b]
end

---@param candidates table a list of names, or a table keyed by them
---@return string[] names in the list's order, or else sorted
local function namesIn(candidates)
  local names = {}
  for key, value in pairs(candidates) do
    local name = type(key) == "string" and key or value
    names[#names + 1] = type(name) == "string" and name or nil
  end
  if rawget(candidates, 1) == nil then
    neutral.sort(names)
  end
  return names
end

---How far a name is from a word, both in lower case; nil if it is not close. It is close if up to a third of the
---letters differ, or if one contains the other.
---@param word string
---@param name string
---@return number?
local function closeness(word, name)
  local isPart = math.min(#word, #name) > 3 and (name:find(word, 1, true) or word:find(name, 1, true))
  local slips = math.min(math.max(math.max(#word, #name) // 3, 1), #word - 1)
  if isPart or word:sub(-#name - 1) == "_" .. name then -- C's names end in ours: CL_DEVICE_TYPE_GPU
    local score = distance(word, name)
    return math.min(score, 2 + score / LONGEST_WORD)
  end
  local score = math.abs(#word - #name) <= slips and distance(word, name)
  return score and score <= slips and score or nil
end

---The candidate spelt most like `word`, if any is close.
---@param word string
---@param candidates table a list of names, or a table keyed by them
---@return string?
function errors.nearest(word, candidates)
  word = neutral.lower(word:sub(1, LONGEST_WORD))
  local best, bestScore = nil, math.huge
  for _, name in ipairs(namesIn(candidates)) do
    local score = closeness(word, neutral.lower(name))
    if score and (score < bestScore or score == bestScore and neutral.less(name, best or "")) then
      best, bestScore = name, score
    end
  end
  return best
end

---"unknown WHAT 'word'", and then the name that is close to it, or else all the names if they are few.
---@param what string
---@param word string
---@param candidates table a list of names, or a table keyed by them
---@return string
function errors.explainUnknown(what, word, candidates)
  local names, nearest, hint = namesIn(candidates), errors.nearest(word, candidates), ""
  if nearest then
    hint = ("; did you mean '%s'?"):format(nearest)
  elseif names[1] and #names <= MOST_LISTED then
    hint = "; the choices are " .. table.concat(names, ", ")
  end
  return printable(("unknown %s '%s'%s"):format(what, word:sub(1, LONGEST_WORD), hint))
end

---Raises what `explainUnknown` says.
---@param what string
---@param word any
---@param candidates table a list of names, or a table keyed by them
---@return any never
function errors.unknown(what, word, candidates)
  if type(word) ~= "string" then
    errors.raise("unknown %s: expected a name, got %s", what, core.describe(word))
  end
  return errors.raise("%s", errors.explainUnknown(what, word, candidates))
end

---Raises "unknown WHAT field 'key'; did you mean 'other'?".
---@param what string
---@param key any
---@param ... table keyed by the known names; their metatables are ignored
function errors.unknownField(what, key, ...)
  local known = {}
  for _, names in ipairs { ... } do
    for name in next, names do
      known[name] = true
    end
  end
  errors.unknown(what .. " field", key, known)
end

---An `__index` for plain records: a field that is not one of these raises, and a known one that is not set is nil.
---@param what string
---@param fields string the names, with spaces between them
---@param methods? table<string, function> all that the records have
---@return fun(record: table, key: any): function?
function errors.onlyFields(what, fields, methods)
  methods = methods or {}
  local known = {}
  for name in fields:gmatch "%S+" do
    known[name] = true
  end
  return function(_, key)
    if type(key) == "string" and not (known[key] or methods[key]) then
      errors.unknownField(what, key, known, methods)
    end
    return methods[key]
  end
end

---A caught error as text, without the line that it blames.
---@param caught any
---@return string
function errors.cause(caught)
  return (neutral.tostring(caught):gsub("^[^\n]-:%d+: ", ""))
end

---Raises unless `value` has the Lua type `expected`, or one of several joined by "|".
---@generic T
---@param value T
---@param expected string
---@param what string names the value in the message
---@return T
function errors.checkType(value, expected, what)
  if not expected:find(type(value), 1, true) then
    errors.raise("%s must be a %s, got %s", what, expected:gsub("|", " or "), core.describe(value))
  end
  return value
end

---Whether a table that should be a list is not empty, yet has no item 1. Its metatable is ignored.
---@param value table
---@return boolean
function errors.hasKeysOnly(value)
  return rawget(value, 1) == nil and next(value) ~= nil
end

---Raises unless a table has just the items 1 to n. `ipairs` would stop at a misspelt variable, and pass over a name.
---@generic T: table
---@param list T
---@param what string names it in the message
---@return T
function errors.checkList(list, what)
  local count = 0
  for key in pairs(list) do
    count = count + 1
    if math.type(key) ~= "integer" then
      errors.raise("%s must be a list, but one item has the key '%s'", what, printable(neutral.tostring(key)))
    end
  end
  for position = 1, count do
    if list[position] == nil then
      errors.raise("%s must be a list without gaps, but item %d is nil", what, position)
    end
  end
  return list
end

---Checks a table of options against the Lua type of each known one.
---@param options table?
---@param known table<string, string>
---@return table options an empty table for nil
function errors.checkOptions(options, known)
  if options == nil then
    return {}
  end
  for name, value in pairs(errors.checkType(options, "table", "the options")) do
    if not known[name] then
      errors.unknown("option", name, known)
    end
    errors.checkType(value, known[name], ("option '%s'"):format(name))
  end
  return options
end

return errors
