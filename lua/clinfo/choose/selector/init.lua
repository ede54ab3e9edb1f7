-- Turns whatever a script passes as filters into one Filter, the operands of `&` and `|` included.
local comparisons = require "clinfo.choose.selector.comparisons"
local core = require "clinfo.core"
local errors = require "clinfo.errors"
local filter = require "clinfo.choose.selector.filter"
local parser = require "clinfo.choose.selector.parser"
local words = require "clinfo.choose.selector.words"

local selector = {}

selector.parse = parser.parse

---@param text string
---@param prefix string goes before the message
---@return clinfo.Filter
local function parseOrRaise(text, prefix)
  local parsed, message = parser.parse(text)
  if not parsed then
    errors.raise("%s%s", prefix, message)
  end
  return parsed --[[@as clinfo.Filter]]
end

---@param value clinfo.FilterLike
---@return clinfo.Filter
local function toFilter(value)
  if filter.is(value) then
    return value --[[@as clinfo.Filter]]
  elseif type(value) == "function" then
    return filter.term("<function>", value)
  elseif type(value) ~= "string" then
    local given = core.describe(value)
    errors.raise("a filter is a selector string, a function or a value from cl.filters; got %s", given)
  end
  return parseOrRaise(value --[[@as string]], "")
end

---All must hold, except that bare type names mean any of those types. A nil is no filter.
---@param ... clinfo.FilterLike
---@return clinfo.Filter
function selector.compile(...)
  local given, parts, types = table.pack(...), {}, {}
  for index = 1, given.n do
    local value = given[index]
    if value ~= nil then
      local part = toFilter(value)
      table.insert(type(value) == "string" and words.types[comparisons.squeeze(value)] and types or parts, part)
    end
  end
  if #types > 0 then
    table.insert(parts, 1, filter.anyOf(types))
  end
  return filter.allOf(parts)
end

---The filter that CLINFO_DEVICE asks for, if it is set.
---@return clinfo.Filter?
function selector.environment()
  local text = core.getVariable "CLINFO_DEVICE"
  return text and filter.from(parseOrRaise(text, "CLINFO_DEVICE: "), "CLINFO_DEVICE")
end

---@param value any
---@return clinfo.Filter
local function operandOf(value)
  if value == nil then
    errors.raise "a filter cannot be combined with nil"
  end
  return selector.compile(value)
end

function filter.metatable.__band(left, right)
  return filter.allOf { operandOf(left), operandOf(right) }
end

function filter.metatable.__bor(left, right)
  return filter.anyOf { operandOf(left), operandOf(right) }
end

return selector
