-- The actions that weigh devices: --select, --rank and --bench.

local core = require "clinfo.core"
local errors = require "clinfo.errors"
local machines = require "clinfo.cli.machines"
local results = require "clinfo.cli.results"
local selector = require "clinfo.choose.selector"
local text = require "clinfo.base.text"

---@param settings clinfo.Settings
---@return clinfo.RankOptions
local function rankOptions(settings)
  if settings.measure and settings.from then
    errors.raise "--measure needs real devices, so it cannot be combined with --from"
  end
  return { measure = settings.measure }
end

---The work of a selector that names an address, without the selector.
---@param filter clinfo.Filter
---@param options clinfo.RankOptions
---@return (fun(members: clinfo.FleetMember[]): clinfo.CommandResult)?
local function weighAll(filter, options)
  return filter.hasAddress and function(members)
    require("clinfo.choose.rank.fleet").survey(members, options)
    return {}
  end or nil
end

---@param addresses string[]?
---@return fun(members: clinfo.FleetMember[]): clinfo.CommandResult
local function measure(addresses)
  local request = require("clinfo.reports.format.request").new { devices = addresses }
  return function(members)
    local platforms, devices = members[1].machine.platforms, {}
    request:checkDevices(platforms)
    for number, platform in ipairs(platforms) do
      for position, device in ipairs(platform:listCLDevices()) do
        devices[#devices + 1] = request:has(number - 1, position - 1) and device or nil
      end
    end
    if #devices == 0 then
      return { warnings = { "there is no device to measure; lua-clinfo --doctor says why" } }
    end
    return { output = require("clinfo.measure.benchmark").render(devices) }
  end
end

local actions = {}

---@param settings clinfo.Settings
---@return clinfo.CommandResult
function actions.select(settings)
  local filter, options = selector.compile(settings.select), rankOptions(settings)
  filter = selector.compile(filter, not settings.from and selector.environment() or nil)
  return machines.with(settings, function(members)
    local device, said = require("clinfo.choose.rank.fleet").select(members, filter, options)
    if not device then
      return { warnings = { said }, status = results.NO }
    end
    return { output = table.concat({ device.address, text.printable(device.name or ""), said }, "\t") .. "\n" }
  end, weighAll(filter, options))
end

---@param settings clinfo.Settings
---@return clinfo.CommandResult
function actions.rank(settings)
  local filter, options = selector.compile(settings.rank), rankOptions(settings)
  local color = core.isTerminal(io.stdout) and (os.getenv "NO_COLOR" or "") == "" and os.getenv "TERM" ~= "dumb"
  return machines.with(settings, function(members)
    local output, hasMatch = require("clinfo.choose.rank.table").render(members, { color = color }, filter, options)
    return { output = output, status = not hasMatch and results.NO or nil }
  end, weighAll(filter, options))
end

---@param settings clinfo.Settings
---@return clinfo.CommandResult
function actions.bench(settings)
  return machines.with(settings, measure(settings.devices), settings.devices and measure())
end

return actions
