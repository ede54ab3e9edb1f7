-- What --select, --rank and --exec share on this machine: a survey of its devices, made in a child process.

local isolated = require "clinfo.cli.isolated"
local live = require "clinfo.model.live"
local selector = require "clinfo.choose.selector"
local surveys = require "clinfo.choose.rank.surveys"

local choosing = {}

---CLINFO_DEVICE narrows a choice, but not a ranking.
---@param settings clinfo.Settings
---@return clinfo.Filter
local function filterOf(settings)
  local filter = selector.compile(settings.select or settings.rank)
  return selector.compile(filter, settings.select and selector.environment() or nil)
end

---For the child.
---@param settings clinfo.Settings
---@return clinfo.Survey
function choosing.survey(settings)
  return surveys.take(live.machine(), surveys.request(filterOf(settings), { measure = settings.measure }))
end

---Makes a survey's driver calls on every device, for the search for a driver that fails.
---@param measure? boolean
---@return clinfo.CommandResult
function choosing.assessAll(measure)
  surveys.take(live.machine(), surveys.request { measure = measure })
  return {}
end

---Calls a function with the settings in a child process. Raises on a wrong selector before any driver is started.
---@param module string
---@param name string
---@param settings clinfo.Settings
---@return table result the function's, with warnings added; or a clinfo.CommandResult that tells of trouble
---@return clinfo.Registration[]? kept the drivers that it saw, if some were left out
function choosing.run(module, name, settings)
  local unaddressed = { module = "clinfo.cli.choosing", name = "assessAll", arguments = { settings.measure } }
  local work = { module = module, name = name, arguments = { settings } }
  return isolated.run(settings, work, filterOf(settings).hasAddress and unaddressed or nil)
end

return choosing
