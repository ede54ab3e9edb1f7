-- Finds the term that a name stands for, or says what was meant. Both the parser and cl.filters make their terms here.
local comparisons = require "clinfo.choose.selector.comparisons"
local fields = require "clinfo.choose.selector.fields"
local neutral = require "clinfo.base.neutral"
local properties = require "clinfo.model.properties"
local vendors = require "clinfo.choose.hardware.vendors"
local words = require "clinfo.choose.selector.words"

local squeeze = comparisons.squeeze

local terms = {}

-- What people write for a term whose spelling is not near enough to be found.
local MISNOMERS = { memory = "mem", ram = "mem", vram = "mem", freememory = "free", double = "fp64", half = "fp16" }

---Each field by its name in lower case, and by its `CL_` name.
---@type table<string, string>
local fieldNames = {}
for field in pairs(fields) do
  fieldNames[neutral.lower(field)] = field
end
for name, row in pairs(properties.byName) do
  local isShadowed = row.kind ~= "device" and properties.byField.device[row.field]
  fieldNames[neutral.lower(name)] = not isShadowed and not row.relation and fields[row.field] and row.field or nil
end

---@param field string
---@param spelling string the operator
---@param text string the value
---@return clinfo.Filter?
---@return string? problem
function terms.comparison(field, spelling, text)
  local known, operator = fieldNames[squeeze(field)], comparisons.OPERATORS[squeeze(spelling)]
  if not known then
    local meant = MISNOMERS[squeeze(field)]
    return nil, comparisons.unknown("field", field, fields, meant)
  elseif not operator then
    return nil, "the operators are =, !=, <, <=, > and >="
  end
  return fields[known](known .. operator .. comparisons.quote(text), operator, text)
end

---@param field string?
---@return boolean
local function isBoolean(field)
  local row = properties.byField.device[field]
  return row ~= nil and row.type.kind == "boolean"
end

---@param text string
---@return string
local function unknownWord(text)
  local first, word = text:match "^([0-9A-Za-z]+)[%s&;]", squeeze(text)
  if first and words.fixed[neutral.lower(first)] then
    return "unknown term; terms are joined by commas"
  end
  local meant = vendors.byAlias(word) and "vendor=" .. text or MISNOMERS[word]
  local known = {}
  for _, term in pairs(words.fixed) do
    known[#known + 1] = tostring(term)
  end
  for field in pairs(fields) do
    known[#known + 1] = isBoolean(field) and field or nil
  end
  return comparisons.unknown("term", text, known, meant)
end

---A term without an operator.
---@param text string
---@return clinfo.Filter?
---@return string? problem
function terms.word(text)
  local word = squeeze(text)
  local field = fieldNames[word]
  if words.fixed[word] then
    return words.fixed[word]
  elseif word:find "^%d+:%d+$" then
    return words.address(word)
  elseif isBoolean(field) then
    return terms.comparison(word, "=", "true")
  elseif field then
    return nil, ("this needs an operator and a value, as in %s=..."):format(field)
  elseif words.isExtension(word) then
    return words.extension((text:gsub("%s+", "")))
  end
  return nil, unknownWord(text)
end

return terms
