-- What `field=value` and `field>=value` mean for each type of property.
local errors = require "clinfo.errors"
local neutral = require "clinfo.base.neutral"
local units = require "clinfo.base.units"

local comparisons = {}

---@alias clinfo.Operator "="|"!="|"<"|"<="|">"|">="
---@alias clinfo.ValueTest fun(value: any): boolean
---@alias clinfo.Comparer fun(op: clinfo.Operator, text: string, type: clinfo.PropertyType, ...): any, string?

---Each spelling of an operator; Lua's own are welcome too.
---@type table<string, clinfo.Operator>
comparisons.OPERATORS =
  { ["="] = "=", ["=="] = "=", ["!="] = "!=", ["~="] = "!=", ["<"] = "<", ["<="] = "<=", [">"] = ">", [">="] = ">=" }

-- Each operator's answer when the value is below, equal to and above the wanted one.
local OUTCOMES = {
  ["="] = { false, true, false },
  ["!="] = { true, false, true },
  ["<"] = { true, false, false },
  ["<="] = { true, true, false },
  [">"] = { false, false, true },
  [">="] = { false, true, true },
}

-- How much of a word a message shows.
local MAX_SHOWN = 60

local TRUTHS = { ["true"] = true, yes = true, ["1"] = true, ["false"] = false, no = false, ["0"] = false }

---Spaces and letter case do not matter in a selector.
---@param text string
---@return string
function comparisons.squeeze(text)
  return (neutral.lower(text):gsub("%s+", ""))
end

local squeeze = comparisons.squeeze

---A value as the parser will read it back. Inside quotes, a quote is written twice.
---@param value string
---@return string
function comparisons.quote(value)
  local isPlain = value:find "^[0-9A-Za-z_]" and value:find "%S$" and not value:find "[,|()\"']"
  return isPlain and value or '"' .. value:gsub('"', '""') .. '"'
end

---Says that a word is unknown, and which is spelt most like it.
---@param what string
---@param word string
---@param known table a list of names, or a table keyed by them
---@param meant? string what the word is known to stand for, however it is spelt
---@return string
function comparisons.unknown(what, word, known, meant)
  if meant then
    return ("unknown %s '%s'; did you mean '%s'?"):format(what, word:sub(1, MAX_SHOWN), meant)
  end
  return errors.explainUnknown(what, word:sub(1, MAX_SHOWN), known)
end

---@param operator clinfo.Operator
---@return boolean
local function isOrdering(operator)
  return operator ~= "=" and operator ~= "!="
end

---@param operator clinfo.Operator
---@param value number
---@param wanted number
---@return boolean
local function holds(operator, value, wanted)
  return OUTCOMES[operator][value < wanted and 1 or value > wanted and 3 or 2]
end

---@param operator clinfo.Operator
---@return string? problem
function comparisons.refuseOrder(operator)
  return isOrdering(operator) and ("this has no order, so it takes = or !=, not %s"):format(operator) or nil
end

---Builds `=` and `!=` from a test of equality, and refuses the other operators.
---@param operator clinfo.Operator
---@param equals clinfo.ValueTest
---@return clinfo.ValueTest?
---@return string? problem
function comparisons.equality(operator, equals)
  local problem = comparisons.refuseOrder(operator)
  if problem then
    return nil, problem
  end
  return function(value)
    return equals(value) == (operator == "=")
  end
end

local equality = comparisons.equality

---The numbers of the first dotted version in a text.
---@param text string
---@return number[]
local function numbersIn(text)
  local numbers = {}
  for digits in (text:match "%d[%d.]*" or ""):gmatch "%d+" do
    numbers[#numbers + 1] = neutral.tonumber(digits)
  end
  return numbers
end

---@param operator clinfo.Operator
---@param text string
---@param numbersOf fun(value: any): number[]
---@return clinfo.ValueTest?
---@return string? problem
local function compareVersions(operator, text, numbersOf)
  local dotted = squeeze(text):gsub("^openclc?", "")
  if (dotted .. "."):gsub("%f[%d]%d+%.", "") ~= "" then
    return nil, "expected a version such as 1.2"
  end
  local wanted = numbersIn(dotted)
  return function(value)
    local numbers = value ~= nil and numbersOf(value) or {}
    for place = 1, math.max(#numbers, #wanted) do
      if (numbers[place] or 0) ~= (wanted[place] or 0) then
        return #numbers > 0 and holds(operator, numbers[place] or 0, wanted[place] or 0)
      end
    end
    return #numbers > 0 and holds(operator, 0, 0)
  end
end

---By the name of a property's type, or else by its kind.
---@type table<string, clinfo.Comparer>
local comparers = {}

function comparers.versionText(operator, text)
  return compareVersions(operator, text, function(version)
    return { version.major, version.minor }
  end)
end

function comparers.version(operator, text)
  return compareVersions(operator, text, function(packed)
    return { packed >> 22, packed >> 12 & 0x3FF, packed & 0xFFF }
  end)
end

function comparers.integer(operator, text, _, quantity)
  local wanted = (quantity and quantity.read or units.parseSize)(squeeze(text))
  if not wanted and quantity then
    return nil, ("expected a number of %s, or one with its unit such as %s"):format(quantity.unit, quantity.example)
  elseif not wanted then
    return nil, "expected a number, such as 16 or 4GiB"
  end
  return function(value)
    return value ~= nil and holds(operator, units.unsigned(value), wanted)
  end
end

function comparers.string(operator, text)
  if isOrdering(operator) then
    return compareVersions(operator, text, numbersIn)
  end
  local wanted = squeeze(text)
  return equality(operator, function(value)
    return squeeze(value or ""):find(wanted, 1, true) ~= nil
  end)
end

function comparers.boolean(operator, text)
  local wanted = TRUTHS[squeeze(text)]
  if wanted == nil then
    return nil, "expected true or false"
  end
  return equality(operator, function(value)
    return value == wanted
  end)
end

-- NVIDIA's tools write "GPU-" before a UUID.
function comparers.bytes(operator, text)
  local wanted = squeeze(text):gsub("^gpu%-", ""):gsub("-", "")
  if not wanted:find "^%x+$" then
    return nil, "expected hexadecimal digits"
  end
  return equality(operator, function(value)
    return value ~= nil and value:gsub("-", "") == wanted
  end)
end

function comparers.enum(operator, text, valueType)
  local names, wanted = {}, squeeze(text)
  for index, constant in ipairs(valueType.constants) do
    names[index] = constant.name
    if wanted == neutral.lower(constant.name) or wanted == neutral.lower(constant.symbol) then
      return equality(operator, function(value)
        return value == constant.name or type(value) == "table" and value[constant.name] == true
      end)
    end
  end
  return nil, comparisons.unknown("value", text, names)
end

comparers.bits = comparers.enum

function comparers.record(operator, text, valueType)
  for _, member in ipairs(valueType.members) do
    if member.name == "name" then
      local test, problem = comparers.string(operator, text, member.type)
      return test and function(record)
        return test(record and record.name)
      end, problem
    end
  end
  return nil, "this field has several parts and cannot be compared"
end

-- A list equals what any of its items equals; every other operator must hold for all of them.
function comparers.list(operator, text, valueType, quantity)
  local test, problem = comparisons.compile(valueType.element, operator, text, quantity)
  local any = operator == "="
  return test and function(list)
    for _, item in ipairs(list or {}) do
      if test(item) == any then
        return any
      end
    end
    return operator == "!=" or not any and list ~= nil and #list > 0
  end, problem
end

---A test of a property's value, which may be nil, or nil and what is wrong with the comparison.
---@param valueType clinfo.PropertyType
---@param operator clinfo.Operator
---@param text string
---@param quantity? clinfo.Quantity the unit of its numbers, unless they are counts or bytes
---@return clinfo.ValueTest?
---@return string? problem
function comparisons.compile(valueType, operator, text, quantity)
  return (comparers[valueType.name] or comparers[valueType.kind])(operator, text, valueType, quantity)
end

return comparisons
