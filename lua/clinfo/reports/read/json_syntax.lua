-- Decodes the JSON that clinfo really prints. dkjson does the parsing; this file first mends what it would refuse or
-- misread, and bounds the depth.
local refusal = require "clinfo.reports.read.refusal"
local values = require "clinfo.reports.read.values"

local syntax = {}

local DEEPEST = 64
local LITERALS = { ["true"] = true, ["false"] = true, null = true }
local TAGGED_WARNING = '^%[[0-9A-Za-z][^][%s,"]*%] *[^%s,%]}]' -- such as "[WARN] text"
local BUILD_LOG = "=== CL_PROGRAM_BUILD_LOG ==="

---@return any never
local function cutOff()
  return refusal.raise "the report is cut off: its JSON does not end"
end

---@param report string
---@param position integer of the opening quote
---@return integer after
local function skipString(report, position)
  while true do
    position = report:find('["\\]', position + 1) or cutOff()
    if report:sub(position, position) == '"' then
      return position + 1
    end
    position = position + 1
  end
end

---Skips what a driver printed into the middle of the JSON: a build log, or a line of words.
---@param report string
---@param position integer
---@return integer after
local function skipForeignText(report, position)
  if report:sub(position, position + #BUILD_LOG - 1) == BUILD_LOG then
    return report:find(',%s*"CL_[0-9A-Za-z_]+"%s*:', position) or cutOff()
  end
  local line, after = report:match("^([^\n]*)()", position)
  if not report:find("%S", after) and not line:find "[]}]%s*$" then
    cutOff()
  elseif not line:find "[A-Za-z][A-Za-z][^A-Za-z]+[A-Za-z][A-Za-z]" or line:find '"CL_[0-9A-Za-z_]+"%s*:' then
    local number = refusal.lineAt(report, position)
    refusal.raise("the report is damaged: line %d has no valid JSON at %s", number, refusal.quote(line))
  end
  return after
end

---Reads something that is neither a string nor a bracket.
---@param report string
---@param position integer
---@return integer after
---@return string? replacement
local function scanWord(report, position)
  -- clinfo prints device ids in hexadecimal.
  local digits = report:match("^0x%x+", position) or report:match("^%-?%d[%d.eE+-]*", position)
  if digits then
    -- From 2^63 on dkjson would round to a float, so write the integer that Lua wraps it to.
    local integer = (#digits > 18 or digits:find "x") and values.integer(digits)
    return position + #digits, integer and ("%d"):format(integer) or nil
  end
  local word = report:match("^[A-Za-z]*", position)
  local failure = report:match('^(<[^<>"\\\n]*>)%s*}', position) -- one that clinfo forgot to quote
  if LITERALS[word] then
    return position + #word
  elseif failure and failure:find "_WITH_VERSION" then
    return position + #failure, '"' .. failure .. '"'
  end
  return skipForeignText(report, position), " "
end

---The object that has a key at `position`, from there on, as JSON that dkjson reads right.
---@param report string
---@param position integer
---@return string json
---@return integer after
local function mend(report, position)
  local pieces, copied, depth = { "{" }, position, 1
  repeat
    local first, mark = report:match("()([^%s,:])", position)
    local replacement
    if not first then
      cutOff()
    elseif mark == '"' then
      position = skipString(report, first)
    elseif mark == "]" or mark == "}" then
      depth, position = depth - 1, first + 1
    elseif mark == "{" or mark == "[" and not report:find(TAGGED_WARNING, first) then
      -- Under -d, clinfo may open a list with a comma.
      depth, position = depth + 1, report:match("^%s*,()", first + 1) or first + 1
      replacement = position > first + 1 and mark or nil
    else
      position, replacement = scanWord(report, first)
    end
    if depth > DEEPEST then
      refusal.raise("the JSON is nested deeper than the limit of %d levels", DEEPEST)
    elseif replacement then
      pieces[#pieces + 1], copied = report:sub(copied, first - 1) .. replacement, position
    end
  until depth == 0
  return table.concat(pieces) .. report:sub(copied, position - 1), position
end

-- An object keeps a list of its members, since clinfo repeats keys and their order counts. No JSON key can reach it.
local MEMBERS = {}
local Object = {
  __newindex = function(object, key, value)
    if type(key) ~= "string" then
      refusal.raise "the report is damaged: a JSON object has a value without a name"
    elseif key:find("\n", 1, true) then
      refusal.raise(
        "the JSON's long line was wrapped, as in %s; save it with `clinfo --json > FILE`",
        refusal.quote(key)
      )
    end
    rawset(object, MEMBERS, object[MEMBERS] or {})
    table.insert(object[MEMBERS], { key = key, value = value })
  end,
}
local Array = {}

syntax.null = {}

---@param value any
---@return boolean
function syntax.isObject(value)
  return getmetatable(value) == Object
end

---@param value any
---@return boolean
function syntax.isArray(value)
  return getmetatable(value) == Array
end

---@param object any
---@return {key: string, value: any}[] # in their order; none if `object` is no object
function syntax.members(object)
  return syntax.isObject(object) and object[MEMBERS] or {}
end

---@param object any
---@param key string
---@return any # the last value of that key
function syntax.member(object, key)
  local members = syntax.members(object)
  for position = #members, 1, -1 do
    if members[position].key == key then
      return members[position].value
    end
  end
end

---Decodes an object from its key at `position` on.
---@param report string
---@param position integer
---@return table object
---@return integer after
function syntax.decode(report, position)
  local json, after = mend(report, position)
  local isInstalled, dkjson = pcall(require, "dkjson")
  if not isInstalled then
    refusal.raise "reading JSON needs the Lua module dkjson (Debian's package lua-dkjson)"
  end
  local object, stop, problem = dkjson.decode(json, 1, syntax.null, Object, Array)
  if problem then
    refusal.raise("the report is damaged: no valid JSON at %s", refusal.quote(json:sub(stop)))
  end
  return object, after
end

return syntax
