-- The actions of --select and --rank, on this machine or on saved ones.

local core = require "clinfo.core"
local errors = require "clinfo.errors"
local fleet = require "clinfo.choose.rank.fleet"
local isolated = require "clinfo.cli.isolated"
local job = require "clinfo.icd.isolate.job"
local live = require "clinfo.model.live"
local rankTable = require "clinfo.choose.rank.table"
local results = require "clinfo.cli.results"
local saved = require "clinfo.cli.saved"
local selector = require "clinfo.choose.selector"
local text = require "clinfo.base.text"

local actions = {}

---The machines of `--from`, or else this one.
---@param settings clinfo.Settings
---@return clinfo.FleetMember[]
local function membersOf(settings)
  return settings.from and saved.load(settings.from) or { { machine = live.machine() } }
end

---CLINFO_DEVICE narrows only a choice among this machine's devices.
---@param settings clinfo.Settings
---@return clinfo.Filter
local function filterOf(settings)
  local filter = selector.compile(settings.select or settings.rank)
  return selector.compile(filter, settings.select and not settings.from and selector.environment() or nil)
end

---The work of --select.
---@param settings clinfo.Settings
---@return clinfo.CommandResult
function actions.writeBest(settings)
  local device, said = fleet.select(membersOf(settings), filterOf(settings), { measure = settings.measure })
  if not device then
    return { warnings = { said }, status = results.NO }
  end
  return { output = table.concat({ device.address, text.printable(device.name or ""), said }, "\t") .. "\n" }
end

---The work of --rank.
---@param settings clinfo.Settings
---@param color boolean
---@return clinfo.CommandResult
function actions.writeTable(settings, color)
  local members, options = membersOf(settings), { measure = settings.measure }
  local output, hasMatch = rankTable.render(members, { color = color }, filterOf(settings), options)
  return { output = output, status = not hasMatch and results.NO or nil }
end

---Makes the driver calls of either action on every device, for the search for a driver that fails.
---@param settings clinfo.Settings
---@return clinfo.CommandResult
function actions.assessAll(settings)
  fleet.survey(membersOf(settings), { measure = settings.measure })
  return {}
end

---@param name string a function of this module
---@param ... any its arguments
---@return clinfo.Job
local function jobOf(name, ...)
  return { module = "clinfo.cli.actions.choose", name = name, arguments = { ... } }
end

---Raises on wrong usage before any file is read or driver started. Saved machines need no child process.
---@param settings clinfo.Settings
---@param work clinfo.Job
---@return clinfo.CommandResult
local function perform(settings, work)
  local filter = filterOf(settings)
  if not settings.from then
    return isolated.run(settings, work, filter.hasAddress and jobOf("assessAll", settings) or nil)
  elseif settings.measure then
    errors.raise "--measure needs real devices, so it cannot be combined with --from"
  end
  return job.call(work)
end

---@param settings clinfo.Settings
---@return clinfo.CommandResult
function actions.select(settings)
  return perform(settings, jobOf("writeBest", settings))
end

---@param settings clinfo.Settings
---@return clinfo.CommandResult
function actions.rank(settings)
  local color = core.isTerminal(io.stdout) and (os.getenv "NO_COLOR" or "") == "" and os.getenv "TERM" ~= "dumb"
  return perform(settings, jobOf("writeTable", settings, color))
end

return actions
