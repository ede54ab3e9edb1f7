-- The action of --doctor on saved machines.

local examination = require "clinfo.cli.examination"
local saved = require "clinfo.cli.saved"

local actions = {}

---@param settings clinfo.Settings
---@return clinfo.CommandResult
function actions.doctor(settings)
  local reports, examined = saved.list(settings.from), examination.new(settings)
  reports:visit(function(machine, file)
    examined:add(machine, file)
  end)
  return reports:conclude(examined:result())
end

return actions
