-- The action of --from by itself: a report of each saved machine.

local errors = require "clinfo.errors"
local gather = require "clinfo.reports.gather"
local report = require "clinfo.reports.write"
local reporting = require "clinfo.cli.reporting"
local requests = require "clinfo.reports.format.request"
local results = require "clinfo.cli.results"
local saved = require "clinfo.cli.saved"

local actions = {}

---@param settings clinfo.Settings
---@return clinfo.CommandResult
function actions.report(settings)
  local request, reports, texts = requests.new(reporting.options(settings)), saved.list(settings.from), {}
  if request.format == "json" and reports.isFleet then
    errors.raise "--json describes one machine, so it takes one --from, which is no folder"
  end
  reports:visit(function(machine, file)
    table.insert(texts, results.heading(file) .. report.write(gather.describe(machine, request), request))
  end)
  return reports:conclude { output = table.concat(texts, "\n") }
end

return actions
