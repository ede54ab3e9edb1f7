-- The action of a plain -l: the names of this machine's platforms and devices.

local isolated = require "clinfo.cli.isolated"
local list = require "clinfo.reports.write.list"
local names = require "clinfo.reports.gather.names"
local reporting = require "clinfo.cli.reporting"
local requests = require "clinfo.reports.format.request"

local actions = {}

---The child's work.
---@param options clinfo.ReportOptions
---@return clinfo.CommandResult
function actions.write(options)
  local description = names.describe()
  return { output = list.write(description, requests.new(options)), warnings = reporting.warningsAbout(description) }
end

---@param settings clinfo.Settings
---@return clinfo.CommandResult
function actions.report(settings)
  local options = reporting.options(settings)
  return (isolated.run(settings, { module = "clinfo.cli.actions.list", name = "write", arguments = { options } }))
end

return actions
