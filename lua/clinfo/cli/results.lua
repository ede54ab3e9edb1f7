-- What an action of the command gives back, also when it raises.

local errors = require "clinfo.errors"
local printable = require("clinfo.base.text").printable

---@class clinfo.CommandResult
---@field output? string for standard output
---@field warnings? string[] for standard error
---@field status? integer 0 unless given
---@field sequel? fun(): clinfo.CommandResult what is left to do once this result has been printed

local results = {
  ---Nothing matched, the reports differ, or there is a fault.
  NO = 1,
  ---Wrong usage, or a file that cannot be read or written.
  TROUBLE = 2,
}

---@param action fun(...): clinfo.CommandResult
---@return clinfo.CommandResult
function results.of(action, ...)
  local hasReturned, result = pcall(action, ...)
  if hasReturned then
    return result
  end
  -- The line of the command's own script that the library blames tells a user nothing.
  return { warnings = { errors.cause(result) }, status = results.TROUBLE }
end

---The line that says whose text follows, in a fleet.
---@param file string?
---@return string
function results.heading(file)
  return file and ("==> %s <==\n"):format(printable(file)) or ""
end

return results
