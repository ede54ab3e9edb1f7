-- Tells whether a list of extensions in a text report was cut, and joins one that was wrapped.
local KNOWN = require "clinfo.model.extension_names"

local lists = {}

---@param list string
---@return string
local function lastName(list)
  return (" " .. list):match "^.* (.*)$"
end

---@param name string
---@return boolean isKnown
---@return boolean isPrefix of a known name
local function lookUp(name)
  local isPrefix = false
  for _, known in ipairs(KNOWN) do
    if known == name then
      return true, true
    end
    isPrefix = isPrefix or known:sub(1, #name) == name
  end
  return false, isPrefix
end

---Whether a list stops inside the name of a known extension.
---@param list string
---@return boolean
function lists.stopsInsideName(list)
  local isKnown, isPrefix = lookUp(lastName(list))
  return isPrefix and not isKnown
end

---What a line adds to the list on the line above, if it is its rest. A terminal wraps inside a name, an editor between.
---@param above string
---@param line string
---@return string?
function lists.continuation(above, line)
  local first, others = line:match "^([%w_]+)(.*)$"
  if not first or others:gsub("%f[ ] +cl%w*_[%w_]*", ""):gsub("^ +cl?$", "") ~= "" then
    return nil
  elseif first:find "^cl%w*_" then
    return " " .. line
  end
  return (others ~= "" or lookUp(lastName(above) .. first)) and line or nil
end

return lists
