-- The actions of --version and --help.

local options = require "clinfo.cli.options"

local HELP = [[
%s
Shows OpenCL's platforms and devices, chooses among them, and says what is wrong with them.

Usage: lua-clinfo [option...]

%s

Raw is the default if the command's own name contains "raw".
Exit status: 0 done; 1 no match, a difference or a fault; 2 wrong usage or an unreadable file.
With --exec it is the program's; 126 if that cannot be run, and 127 if it is not found.
]]

-- It starts as clinfo's does, for scripts that look for that.
local VERSION = ("clinfo version %s (lua-clinfo)"):format(require("clinfo")._VERSION)

local actions = {}

---@return clinfo.CommandResult
function actions.version()
  return { output = VERSION .. "\n" }
end

---@return clinfo.CommandResult
function actions.help()
  local lines = {}
  for position, option in ipairs(options) do
    local usage = table.concat(option, ", ") .. " " .. table.concat(option.values or {}, " ")
    lines[position] = ("  %-25s%s"):format(usage, option.help)
  end
  return { output = HELP:format(VERSION, table.concat(lines, "\n")) }
end

return actions
