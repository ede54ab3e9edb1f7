-- The action of --diff: what changed between two saved reports.

local diff = require "clinfo.reports.diff"
local results = require "clinfo.cli.results"
local saved = require "clinfo.cli.saved"

local actions = {}

---@param settings clinfo.Settings
---@return clinfo.CommandResult
function actions.diff(settings)
  local old, new = table.unpack(saved.load(settings.diff))
  local changes = diff.compare(old.machine, new.machine)
  return { output = tostring(changes) .. "\n", status = changes[1] and results.NO }
end

return actions
