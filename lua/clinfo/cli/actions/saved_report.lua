-- The action of --from by itself: a report of each saved machine.

local errors = require "clinfo.errors"
local gather = require "clinfo.reports.gather"
local report = require "clinfo.reports.write"
local reporting = require "clinfo.cli.reporting"
local requests = require "clinfo.reports.format.request"
local saved = require "clinfo.cli.saved"

local actions = {}

---@param settings clinfo.Settings
---@return clinfo.CommandResult
function actions.savedReport(settings)
  local request, reports = requests.new(reporting.options(settings)), {}
  if request.format == "json" and settings.from[2] then
    errors.raise "--json describes one machine, so it takes one --from"
  end
  for position, member in ipairs(saved.load(settings.from)) do
    reports[position] = saved.heading(member) .. report.write(gather.describe(member.machine, request), request)
  end
  return { output = table.concat(reports, "\n") }
end

return actions
