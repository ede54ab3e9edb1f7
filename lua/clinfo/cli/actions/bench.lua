-- The action of --bench: measures this machine's devices.

local benchmark = require "clinfo.measure.benchmark"
local isolated = require "clinfo.cli.isolated"
local live = require "clinfo.model.live"
local requests = require "clinfo.reports.format.request"

local actions = {}

---The child's work.
---@param addresses? string[] all devices unless given
---@return clinfo.CommandResult
function actions.measure(addresses)
  local request, platforms, devices = requests.new { devices = addresses }, live.machine().platforms, {}
  request:checkDevices(platforms)
  for number, platform in ipairs(platforms) do
    for position, device in ipairs(platform:listCLDevices()) do
      devices[#devices + 1] = request:has(number - 1, position - 1) and device or nil
    end
  end
  if #devices == 0 then
    return { warnings = { "there is no device to measure; lua-clinfo --doctor says why" } }
  end
  return { output = benchmark.render(devices) }
end

---@param addresses? string[]
---@return clinfo.Job
local function measuring(addresses)
  return { module = "clinfo.cli.actions.bench", name = "measure", arguments = { addresses } }
end

---@param settings clinfo.Settings
---@return clinfo.CommandResult
function actions.bench(settings)
  requests.new { devices = settings.devices } -- raises on a malformed address before any driver is started
  return isolated.run(settings, measuring(settings.devices), settings.devices and measuring())
end

return actions
