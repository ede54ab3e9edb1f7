-- The command's default action: a report, with hints on standard error about what went wrong in it.

local errors = require "clinfo.errors"
local machines = require "clinfo.cli.machines"
local names = require "clinfo.reports.gather.names"
local report = require "clinfo.reports.write"
local requests = require "clinfo.reports.format.request"
local text = require "clinfo.base.text"

local NO_DEVICES = "platform %d could not list its devices: %s; check the permissions on its device nodes, "
  .. "or run lua-clinfo --doctor"

---@param description clinfo.Description
---@return string[]
local function warningsAbout(description)
  local warnings = {}
  for position, platform in ipairs(description.platforms) do
    if platform.deviceError then
      table.insert(warnings, NO_DEVICES:format(position - 1, errors.status(platform.deviceError)))
    end
    for index, device in ipairs(platform.devices or {}) do
      local probe = device.CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE
      if type(probe) == "table" and probe.log then
        local log = probe.log:gsub("\n$", ""):gsub("[^\n]+", text.printable)
        table.insert(warnings, ("device %d:%d cannot build a kernel:\n%s"):format(position - 1, index - 1, log))
      end
    end
  end
  return warnings
end

---@param paths string[]
---@param request clinfo.ReportRequest
---@return string
local function savedReports(paths, request)
  if request.format == "json" and paths[2] then
    errors.raise "--json describes one machine, so it takes one --from"
  end
  local reports = {}
  for position, member in ipairs(machines.load(paths)) do
    local description = require("clinfo.reports.gather").describe(member.machine, request)
    reports[position] = machines.heading(member) .. report.write(description, request)
  end
  return table.concat(reports, "\n")
end

---@param settings clinfo.Settings
---@param devices string[]?
---@return clinfo.ReportRequest
local function requestFor(settings, devices)
  return requests.new {
    format = settings.json and "json" or settings.format,
    list = settings.list,
    properties = settings.properties,
    devices = devices,
    all = settings.all,
    offline = settings.offline,
    nullPlatform = settings.nullPlatform,
  }
end

---@param request clinfo.ReportRequest
---@return clinfo.Description
local function describeHere(request)
  return require("clinfo.reports.gather").describe(require("clinfo.model.live").machine(), request)
end

---@param request clinfo.ReportRequest
---@return fun(): clinfo.CommandResult
local function liveReport(request)
  request.isConcurrent = true
  return function()
    local description = names.suffice(request) and names.describe() or describeHere(request)
    return { output = report.write(description, request), warnings = warningsAbout(description) }
  end
end

local actions = {}

---@param settings clinfo.Settings
---@return clinfo.CommandResult
function actions.report(settings)
  local request = requestFor(settings, settings.devices)
  if settings.from then
    return { output = savedReports(settings.from, request) }
  end
  return machines.isolated(settings, liveReport(request), settings.devices and liveReport(requestFor(settings)))
end

return actions
