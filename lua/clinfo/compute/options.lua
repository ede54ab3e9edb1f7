-- Build options and defines.
local cleanSource = require("clinfo.compute.build.text").clean
local core = require "clinfo.core"
local errors = require "clinfo.errors"
local floats = require "clinfo.compute.build.floats"
local neutral = require "clinfo.base.neutral"
local printable = require("clinfo.base.text").printable
local printing = require "clinfo.base.printing"
local words = require "clinfo.compute.build.words"

local options = {}

-- PoCL crashes on a much longer one.
local LONGEST_HEADER_NAME = 255

---@param value string|number|boolean
---@return string
local function spell(value)
  if math.type(value) == "float" then
    return floats.literal(value --[[@as number]])
  end
  return tostring(value == false and 0 or value)
end

---"-D name" or "-D name=value". Drivers disagree on quoting, so a value with a space or a quote is refused.
---@param name string
---@param value? string|number|boolean
---@return string
function options.define(name, value)
  if not errors.checkType(name, "string", "the define's name"):find "^[A-Za-z_][0-9A-Za-z_]*$" then
    errors.raise("the define's name '%s' is no identifier", printable(name))
  elseif value == nil or value == true then
    return "-D " .. name
  end
  local text = spell(errors.checkType(value, "string|number|boolean", "the value of " .. name) --[[@as string]])
  if text:find "[\0- \127\"'\\]" then
    errors.raise("the value of %s has a space or a quote, so #define it in the source instead", name)
  end
  return ("-D %s=%s"):format(name, text)
end

---@class clinfo.BuildRequest
---@field words string[]
---@field devices clinfo.Device[]
---@field listener function?
---@field headers table<string, string>? by name
---@field hasDefines boolean?

---PoCL writes each header to a file of its name, so a name must not lead out of that folder.
---@param request clinfo.BuildRequest
---@param headers table
local function addHeaders(request, headers)
  request.headers = request.headers or {}
  for name, source in next, headers do
    local path = "/" .. errors.checkType(name, "string", "a header's name"):gsub("\\", "/") .. "/"
    if #name > LONGEST_HEADER_NAME then
      errors.raise("a header's name may have at most %d bytes, got one of %d", LONGEST_HEADER_NAME, #name)
    elseif path:find "/%.?%.?/" or path:find "[\0-\31:>]" then
      errors.raise("a header's name must be a relative path without '.' or '..', such as 'math/real.h', got '%s'",
        printable(name))
    end
    request.headers[name] = cleanSource(source, ("header '%s'"):format(printable(name)))
  end
end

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
    errors.raise("expected options, a table of defines, devices or a listener, got %s", core.describe(item))
  end
end

---Sorts the arguments of `build`, `compile` or `link`. In a table, the keyed items are defines, or the `headers`.
---@param ... any
---@return clinfo.BuildRequest
function options.read(...)
  local request = { words = {}, devices = {} }
  for position = 1, select("#", ...) do
    local item = select(position, ...)
    local defines = {}
    for key, value in pairs(printing.isPlain(item) and item or { item }) do
      if math.type(key) == "integer" then
        addItem(request, value)
      elseif key == "headers" and type(value) == "table" then
        addHeaders(request, value)
      else
        request.hasDefines = true
        defines[#defines + 1] = options.define(key --[[@as string]], value)
      end
    end
    -- In a fixed order, because drivers cache builds by their options.
    neutral.sort(defines)
    table.move(defines, 1, #defines, #request.words + 1, request.words)
  end
  return request
end

---@param request clinfo.BuildRequest
---@param quirks clinfo.Quirks
---@return string[] words the options, without the include folders
---@return string[] folders
function options.parse(request, quirks)
  local text = table.concat(request.words, " ")
  local others, folders, unfinished = words.takeFolders(words.split(text))
  if text:find("\0", 1, true) then
    errors.raise "the build options have a NUL byte"
  elseif unfinished then
    errors.raise("the build option %s needs a value", unfinished)
  elseif quirks.crashesOnStrayOptions then
    words.refuseStrays(others)
  end
  return others, folders
end

return options
