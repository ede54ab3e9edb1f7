-- The action of --doctor on this machine.

local examination = require "clinfo.cli.examination"

local actions = {}

---The doctor starts child processes of its own, since a driver that fails is what it looks for.
---@param settings clinfo.Settings
---@return clinfo.CommandResult
function actions.doctor(settings)
  local examined = examination.new(settings)
  examined:add()
  return examined:result()
end

return actions
