-- The action of --doctor, on this machine or on saved ones.

local doctor = require "clinfo.doctor"
local results = require "clinfo.cli.results"
local saved = require "clinfo.cli.saved"

local actions = {}

---The doctor starts child processes of its own, since a driver that fails is what it looks for.
---@param settings clinfo.Settings
---@return clinfo.CommandResult
function actions.doctor(settings)
  local parts, status = {}, nil
  for position, member in ipairs(settings.from and saved.load(settings.from) or { {} }) do
    local findings = doctor.examine { machine = member.machine, timeout = settings.timeout }
    parts[position] = saved.heading(member) .. doctor.render(findings)
    status = doctor.hasFault(findings) and results.NO or status
  end
  return { output = table.concat(parts, "\n"), status = status }
end

return actions
