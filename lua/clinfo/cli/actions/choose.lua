-- The actions of --select and --rank on this machine.

local choice = require "clinfo.cli.choice"
local choosing = require "clinfo.cli.choosing"
local fleet = require "clinfo.choose.rank.fleet"

local MODULE = "clinfo.cli.actions.choose"

local actions = {}

---The child's work for --select.
---@param settings clinfo.Settings
---@return clinfo.CommandResult
function actions.writeBest(settings)
  local search = fleet.search()
  search:add(choosing.survey(settings))
  return choice.ofBest(search, settings)
end

---The child's work for --rank.
---@param settings clinfo.Settings
---@return clinfo.CommandResult
function actions.writeRanking(settings)
  return choice.ofRanking({ fleet.summarize(choosing.survey(settings)) }, settings)
end

---@param settings clinfo.Settings
---@return clinfo.CommandResult
function actions.select(settings)
  return (choosing.run(MODULE, "writeBest", settings))
end

---@param settings clinfo.Settings
---@return clinfo.CommandResult
function actions.rank(settings)
  return (choosing.run(MODULE, "writeRanking", settings))
end

return actions
