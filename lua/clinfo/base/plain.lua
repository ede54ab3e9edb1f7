-- Plain data as text: strings, numbers, booleans and tables of those.
local neutral = require "clinfo.base.neutral"

local plain = {}

---@param value any
---@return string expression in Lua
function plain.serialize(value)
  if type(value) ~= "table" then
    return neutral.format("%q", value)
  end
  local fields = {}
  for key, item in pairs(value) do
    fields[#fields + 1] = ("[%s]=%s"):format(plain.serialize(key), plain.serialize(item))
  end
  return "{" .. table.concat(fields, ",") .. "}"
end

---@param text string what `serialize` gave, and so not from a stranger
---@return any
function plain.deserialize(text)
  return assert(load("return " .. text, "=plain data", "t", {}))()
end

return plain
