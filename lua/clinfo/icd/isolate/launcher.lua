-- The Lua interpreter that a child runs in, where it is not a fork of this process. Windows cannot fork, and Apple's
-- frameworks may not be used in a fork.
local core = require "clinfo.core"
local errors = require "clinfo.errors"
local neutral = require "clinfo.base.neutral"
local system = require "clinfo.system"

local launcher = {}

local VARIABLE = "CLINFO_LUA"

---Any other program that embeds Lua would not understand an interpreter's arguments.
---@return string?
local function findInterpreter()
  local named, own = system.setting(VARIABLE), core.programPath()
  if named or not own then
    return named
  end
  local name = neutral.lower(select(2, system.splitPath(own))):gsub("%.exe$", "")
  return name:find "^w?lua[0-9.-]*$" and own
    or errors.raise("trying the OpenCL drivers in a child process needs a %s interpreter: name one in %s", _VERSION,
      VARIABLE)
end

---A string as Lua source in plain ASCII, which no code page changes.
---@param text string
---@return string
local function literal(text)
  return "'" .. text:gsub("[^A-Za-z0-9/.?;]", function(byte)
    return ("\\%03d"):format(byte:byte())
  end) .. "'"
end

---@return string[]? words the interpreter and its arguments; nil if a child is forked
function launcher.words()
  local interpreter = findInterpreter()
  local start = "package.cpath=%s;require'clinfo.core'.serveParent()"
  return interpreter and { interpreter, "-E", "-e", start:format(literal(package.cpath)) }
end

return launcher
