-- Raising errors at the script's line, with the nearest spelling for a misspelt name.
local core = require "clinfo.core"
local printable = require("clinfo.base.text").printable

core.markOwnFolder()

local errors = {}

-- A longer word is no slip of the fingers, and comparing it would take long.
local LONGEST_WORD = 100

---Raises at the line of the nearest caller outside this module.
---@param format string
---@param ... any
---@return any never
function errors.raise(format, ...)
  return core.raise(format:format(...))
end

---An OpenCL error as messages spell it: "CL_INVALID_VALUE (-30)".
---@param code integer
---@return string
function errors.status(code)
  return ("%s (%d)"):format(core.errorName(code) or "UNKNOWN_ERROR_CODE", code)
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

---The candidate spelt most like `word`; a candidate that contains it, or that it contains, counts as close.
---@param word string
---@param candidates table a list of names, or a table keyed by them
---@return string?
function errors.nearest(word, candidates)
  word = word:sub(1, LONGEST_WORD):lower()
  local best, bestScore = nil, math.huge
  for key, value in pairs(candidates) do
    local name = type(key) == "string" and key or value
    if type(name) == "string" then
      local lower = name:lower()
      local score = distance(word, lower) + 0.0
      local isPart = math.min(#word, #lower) > 3 and (lower:find(word, 1, true) or word:find(lower, 1, true))
      if isPart or word:sub(-#lower - 1) == "_" .. lower then -- C's names end in ours: CL_DEVICE_TYPE_GPU
        score = math.min(score, 2 + score / LONGEST_WORD)
      end
      if score < bestScore or score == bestScore and name < best then
        best, bestScore = name, score
      end
    end
  end
  return best
end

---Raises "unknown WHAT 'word'; did you mean 'other'?".
---@param what string
---@param word any
---@param candidates table a list of names, or a table keyed by them
function errors.unknown(what, word, candidates)
  if type(word) ~= "string" then
    errors.raise("unknown %s: expected a name, got %s", what, core.describe(word))
  end
  local nearest = errors.nearest(word, candidates)
  local hint = nearest and ("; did you mean '%s'?"):format(printable(nearest)) or ""
  errors.raise("unknown %s '%s'%s", what, printable(word:sub(1, LONGEST_WORD)), hint)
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
  return (tostring(caught):gsub("^[^\n]-:%d+: ", ""))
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
