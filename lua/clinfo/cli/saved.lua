-- The saved reports that the command is given, as machines.

local errors = require "clinfo.errors"
local printable = require("clinfo.base.text").printable
local reader = require "clinfo.reports.read"

local saved = {}

---Reads saved reports, or raises why one cannot be read.
---@param paths string[] "-" is standard input
---@return clinfo.FleetMember[]
function saved.load(paths)
  local members, hasReadInput = {}, false
  for position, path in ipairs(paths) do
    local machine, message
    if path ~= "-" then
      machine, message = reader.load(path)
    elseif hasReadInput then
      message = "standard input can be read only once"
    else
      path, hasReadInput = "standard input", true
      machine, message = reader.read(io.stdin, path)
    end
    local label = paths[2] and printable(path)
    members[position] = { machine = machine or errors.raise("%s", message), label = label }
  end
  return members
end

---The line that says whose text follows, if there are several machines.
---@param member clinfo.FleetMember
---@return string
function saved.heading(member)
  return member.label and ("==> %s <==\n"):format(member.label) or ""
end

return saved
