-- Writes strict JSON on one line, spaced as clinfo spaces its own.
local neutral = require "clinfo.base.neutral"
local quote = require("clinfo.base.text").jsonString
local sortedKeys = require "clinfo.base.sorted_keys"

local json = {}

---@param items string[] each is JSON
---@return string
function json.array(items)
  return "[ " .. table.concat(items, ", ") .. " ]"
end

---@param key string
---@param value string JSON
---@return string
function json.member(key, value)
  return quote(key) .. " : " .. value
end

---@param members string[]
---@return string
function json.object(members)
  return "{ " .. table.concat(members, ", ") .. " }"
end

---Integers are unsigned, as OpenCL's are. JSON has no infinity and no NaN.
---@param value number
---@return string
local function number(value)
  if math.type(value) == "integer" then
    return ("%u"):format(value)
  elseif value ~= value or math.abs(value) == math.huge then
    return "null"
  end
  return neutral.format("%.15g", value)
end

---An object with exactly these keys, in this order; a field that is nil is null.
---@param fields table
---@param keys string[]
---@return string
function json.record(fields, keys)
  local members = {}
  for position, key in ipairs(keys) do
    members[position] = json.member(key, json.value(fields[key]))
  end
  return json.object(members)
end

---An array of objects that all have these keys.
---@param records table[]
---@param keys string[]
---@return string
function json.records(records, keys)
  local items = {}
  for position, fields in ipairs(records) do
    items[position] = json.record(fields, keys)
  end
  return json.array(items)
end

---@param value any plain data; a table is a list, unless its keys are strings
---@return string
function json.value(value)
  if value == nil then
    return "null"
  elseif type(value) == "string" then
    return quote(value)
  elseif type(value) == "number" then
    return number(value)
  elseif type(value) ~= "table" then
    return tostring(value)
  elseif type(next(value)) == "string" then
    return json.record(value, sortedKeys(value))
  end
  local items = {}
  for position, item in ipairs(value) do
    items[position] = json.value(item)
  end
  return json.array(items)
end

return json
