-- A table's keys in order, for output that must not depend on how the table hashes.
local neutral = require "clinfo.base.neutral"

---@generic Key
---@param map table<Key, any> its keys are all strings or all numbers
---@return Key[]
local function sortedKeys(map)
  local keys = {}
  for key in pairs(map) do
    keys[#keys + 1] = key
  end
  neutral.sort(keys)
  return keys
end

return sortedKeys
