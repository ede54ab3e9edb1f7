-- What a failed build's log says about the cause.
local printable = require("clinfo.base.text").printable

local buildLog = {}

local LONGEST_EXCERPT = 400

-- How Clang and Mesa say that a file is not there.
local MISSING = { "cannot open file '([^']+)'", "'([^']+)' file not found" }

---The log on one short line, from its first error on, since any number of warnings may come before that.
---@param log string
---@return string
function buildLog.excerpt(log)
  local firstError = log:find("error:", 1, true)
  local start = firstError and log:sub(1, firstError):match "^.*\n()" or 1
  return log:sub(start):gsub("%s+", " "):sub(1, LONGEST_EXCERPT):match "^ ?(.-) ?$"
end

---What to do, if the compiler lacks one of its own files.
---@param log string
---@return string? advice
function buildLog.advice(log)
  for _, pattern in ipairs(MISSING) do
    local file = log:match(pattern)
    if file and file:find("clc", 1, true) then
      return ("Its compiler lacks libclc's %s: install or update libclc. If no version has that file, install the "
        .. "vendor's driver, or rusticl"):format(printable(file))
    elseif file then
      return ("Its compiler lacks %s: reinstall the driver"):format(printable(file))
    end
  end
end

return buildLog
