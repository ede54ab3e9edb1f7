-- Build options and defines.
local core = require "clinfo.core"
local errors = require "clinfo.errors"
local printable = require("clinfo.base.text").printable

local options = {}

---@param value string|number|boolean
---@return string
local function spell(value)
  if math.type(value) == "float" and tonumber(tostring(value)) ~= value then
    return ("%.17g"):format(value)
  end
  return tostring(value == false and 0 or value)
end

---"-D name" or "-D name=value". Drivers disagree on quoting, so a value with a space or a quote is refused.
---@param name string
---@param value? string|number|boolean
---@return string
function options.define(name, value)
  if not errors.checkType(name, "string", "the define's name"):find "^[%a_][%w_]*$" then
    errors.raise("the define's name '%s' is no identifier", printable(name))
  elseif value == nil or value == true then
    return "-D " .. name
  end
  local text = spell(errors.checkType(value, "string|number|boolean", "the value of " .. name) --[[@as string]])
  if text:find "[%s%c\"'\\]" then
    errors.raise("the value of %s has a space or a quote, so #define it in the source instead", name)
  end
  return ("-D %s=%s"):format(name, text)
end

---@class clinfo.BuildRequest
---@field words string[]
---@field devices clinfo.Device[]
---@field listener function?

---@param request clinfo.BuildRequest
---@param item any
local function addItem(request, item)
  if type(item) == "string" then
    table.insert(request.words, item)
  elseif type(item) == "function" then
    request.listener = item
  elseif core.typeOf(item) == "device" then
    table.insert(request.devices, item)
  elseif item ~= nil then
    errors.raise("build takes options, a table of defines, devices and a listener, got %s", core.describe(item))
  end
end

---Sorts the arguments of `build`. In a table, the keyed items are defines.
---@param ... any
---@return clinfo.BuildRequest
function options.read(...)
  local request = { words = {}, devices = {} }
  for position = 1, select("#", ...) do
    local item = select(position, ...)
    local defines = {}
    for key, value in pairs(type(item) == "table" and not getmetatable(item) and item or { item }) do
      if math.type(key) == "integer" then
        addItem(request, value)
      else
        defines[#defines + 1] = options.define(key --[[@as string]], value)
      end
    end
    -- In a fixed order, because drivers cache builds by their options.
    table.sort(defines)
    table.move(defines, 1, #defines, #request.words + 1, request.words)
  end
  return request
end

local TAKES_A_WORD = { ["-D"] = true, ["-U"] = true, ["-I"] = true, ["-include"] = true, ["-x"] = true }

---Raises on a word that is neither an option nor the value of one.
---@param text string
local function checkWords(text)
  local previous = ""
  for word in text:gsub('%b""', "quoted"):gmatch "%S+" do
    if word:find '"' then
      errors.raise("the build options have a quote that is not closed: %s", printable(text))
    elseif not (word:find "^%-." or TAKES_A_WORD[previous]) then
      errors.raise("'%s' is no build option: each starts with a dash, as in -D NAME=1", printable(word))
    end
    previous = TAKES_A_WORD[previous] and "" or word
  end
  if TAKES_A_WORD[previous] then
    errors.raise("the build option %s needs a value", previous)
  end
end

---The options as one string.
---@param request clinfo.BuildRequest
---@param quirks clinfo.Quirks
---@return string
function options.join(request, quirks)
  local text = table.concat(request.words, " ")
  if text:find("\0", 1, true) then
    errors.raise "the build options have a NUL byte"
  elseif quirks.crashesOnStrayOptions then
    checkWords(text)
  end
  return text
end

return options
