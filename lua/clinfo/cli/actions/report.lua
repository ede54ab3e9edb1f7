-- The command's default action: a report of this machine.

local gather = require "clinfo.reports.gather"
local isolated = require "clinfo.cli.isolated"
local live = require "clinfo.model.live"
local report = require "clinfo.reports.write"
local reporting = require "clinfo.cli.reporting"
local requests = require "clinfo.reports.format.request"

local actions = {}

---The child's work.
---@param options clinfo.ReportOptions
---@return clinfo.CommandResult
function actions.write(options)
  local request = requests.new(options)
  request.isConcurrent = true
  local description = gather.describe(live.machine(), request)
  return { output = report.write(description, request), warnings = reporting.warningsAbout(description) }
end

---@param options clinfo.ReportOptions
---@return clinfo.Job
local function writing(options)
  return { module = "clinfo.cli.actions.report", name = "write", arguments = { options } }
end

---@param settings clinfo.Settings
---@return clinfo.CommandResult
function actions.report(settings)
  local options, unaddressed = reporting.options(settings), reporting.options(settings)
  unaddressed.devices = nil
  requests.new(options) -- raises on wrong usage before any driver is started
  return (isolated.run(settings, writing(options), options.devices and writing(unaddressed)))
end

return actions
