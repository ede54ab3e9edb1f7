-- Finds the OpenCL code in one of the module's messages. A message may quote a build log, a name or a path, and those
-- may spell a code too. So a code counts only in a place where the module itself puts one.
local core = require "clinfo.core"
local neutral = require "clinfo.base.neutral"

local codes = {}

local CALL = "cl[A-Z][0-9A-Za-z]*"
local STATUS = ": [A-Za-z][0-9A-Za-z_]* %((%-?[0-9]+)%)"

-- What may stand before a code at the end of a message's first line.
local LEADS = {
  CALL,
  "the command failed",
  "the driver has no [A-Z]+ time for this command",
  "this [a-z ]+ cannot be used",
  "kernel '[^\n]*', argument [0-9][^\n]*: " .. CALL,
  "the binary for [^\n]* is another driver's, or is cut short",
  "no device gives a context: [^\n]* gave " .. CALL,
}

-- A line that explains a refusal, and then the call. A line that ends in a colon leads into a log instead.
local EXPLAINED = "^[^\n]*[^:\n]\n" .. CALL .. STATUS .. "$"

---@param text string
---@return string? digits of the code that it starts with
local function leadingCode(text)
  local digits
  for _, lead in ipairs(LEADS) do
    digits = digits or (text .. "\n"):match("^" .. lead .. STATUS .. "\n")
  end
  return digits
end

---Takes off the lines that a message blames, to which `error` and `coroutine.wrap` add. It goes one at a time, since
---"device 0:0: " looks like such a line.
---@param message string
---@return string? digits
local function findCode(message)
  local text = message:gsub("\nstack traceback:\n.*", "")
  local digits, place = leadingCode(text) or text:match(EXPLAINED), "^[^\n]-:[0-9]+: "
  while not digits and text:find(place) do
    text = text:gsub(place, ""):gsub('^%[string "[^\n]-"%]', "chunk")
    digits, place = leadingCode(text), "^[A-Za-z]?:?[^:\n]*:[0-9]+: "
  end
  return digits
end

---The name of an OpenCL error code.
---@param code integer
---@return string
function codes.name(code)
  return core.errorName(code) or "UNKNOWN_ERROR_CODE"
end

---@param message any
---@return integer? code
---@return string? name
function codes.inMessage(message)
  local code = math.tointeger(neutral.tonumber(type(message) == "string" and findCode(message) or ""))
  if not code then
    return nil
  end
  return code, codes.name(code)
end

return codes
