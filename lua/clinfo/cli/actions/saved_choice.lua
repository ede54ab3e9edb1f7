-- The actions of --select and --rank on saved machines.

local choice = require "clinfo.cli.choice"
local doubts = require "clinfo.model.doubts"
local fleet = require "clinfo.choose.rank.fleet"
local saved = require "clinfo.cli.saved"
local surveys = require "clinfo.choose.rank.surveys"
local wording = require "clinfo.choose.rank.wording"

local actions = {}

---@param settings clinfo.Settings
---@return clinfo.CommandResult
function actions.select(settings)
  local request, search = surveys.request(settings.select), fleet.search()
  local reports = saved.list(settings.from)
  reports:visit(function(machine, file)
    search:add(surveys.take(machine, request), file)
    return (doubts.ofBrevity(machine))
  end)
  return reports:conclude(choice.ofBest(search, settings))
end

---@param settings clinfo.Settings
---@return clinfo.CommandResult
function actions.rank(settings)
  local request, summaries = surveys.request(settings.rank), {}
  local reports = saved.list(settings.from)
  reports:visit(function(machine, file)
    local survey = surveys.take(machine, request)
    table.insert(summaries, fleet.summarize(survey, file))
    if settings.json and #machine:listCLDevices() == 0 then -- the JSON has rows only for devices
      return wording.failure(survey)
    end
    return (doubts.ofBrevity(machine))
  end)
  return reports:conclude(choice.ofRanking(summaries, settings))
end

return actions
