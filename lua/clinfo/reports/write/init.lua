-- A machine's report as text: gathers what the options call for and hands it to the writer of their format.

local errors = require "clinfo.errors"
local gather = require "clinfo.reports.gather"
local machines = require "clinfo.model.machine"
local requests = require "clinfo.reports.format.request"

-- Each format's module in this folder. Compiling the others would add to every run of the command.
local WRITERS = { human = "columns", raw = "columns", json = "json", amd = "amd" }

---@param request clinfo.ReportRequest
---@return { write: fun(description: clinfo.Description, request: clinfo.ReportRequest): string }
local function writerOf(request)
  local isPlainList = request.list and not request.properties and request.format ~= "json"
  return (require("clinfo.reports.write." .. (isPlainList and "list" or WRITERS[request.format])))
end

local report = {}

---@param description clinfo.Description
---@param request clinfo.ReportRequest
---@return string
function report.write(description, request)
  return writerOf(request).write(description, request)
end

---@param machine clinfo.Machine
---@param options? clinfo.ReportOptions
---@return string
function report.render(machine, options)
  local request = requests.new(options)
  if not machines.is(machine) then
    errors.raise "option 'machine' must be a machine, as from cl.load or cl.snapshot"
  end
  return report.write(gather.describe(machine, request), request)
end

return report
