-- The child's work for a report of this machine. Only the child loads it, since memory that a forked process has
-- inherited is copied again when that process writes to it.

local gather = require "clinfo.reports.gather"
local live = require "clinfo.model.live"
local report = require "clinfo.reports.write"
local reporting = require "clinfo.cli.reporting"
local requests = require "clinfo.reports.format.request"

local liveReport = {}

---@param options clinfo.ReportOptions
---@return clinfo.CommandResult
function liveReport.write(options)
  local request = requests.new(options)
  request.isConcurrent = true
  local description = gather.describe(live.machine(), request)
  return { output = report.write(description, request), warnings = reporting.warningsAbout(description) }
end

return liveReport
