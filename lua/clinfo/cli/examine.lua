-- The actions that pass judgement: --doctor and --diff.

local machines = require "clinfo.cli.machines"
local results = require "clinfo.cli.results"

local actions = {}

---The doctor starts child processes of its own, since a driver that fails is what it looks for.
---@param settings clinfo.Settings
---@return clinfo.CommandResult
function actions.doctor(settings)
  local doctor, parts, status = require "clinfo.doctor", {}, nil
  for position, member in ipairs(settings.from and machines.load(settings.from) or { {} }) do
    local findings = doctor.examine { machine = member.machine, timeout = settings.timeout }
    parts[position] = machines.heading(member) .. doctor.render(findings)
    status = doctor.hasFault(findings) and results.NO or status
  end
  return { output = table.concat(parts, "\n"), status = status }
end

---@param settings clinfo.Settings
---@return clinfo.CommandResult
function actions.diff(settings)
  local old, new = table.unpack(machines.load(settings.diff))
  local changes = require("clinfo.reports.diff").compare(old.machine, new.machine)
  return { output = tostring(changes) .. "\n", status = changes[1] and results.NO }
end

return actions
