-- The command's default action: a report of this machine.

local isolated = require "clinfo.cli.isolated"
local reporting = require "clinfo.cli.reporting"
local requests = require "clinfo.reports.format.request"

local actions = {}

---@param options clinfo.ReportOptions
---@return clinfo.Job
local function writing(options)
  return { module = "clinfo.cli.live_report", name = "write", arguments = { options } }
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
