-- The action of --bench: measures this machine's devices.

local benchmark = require "clinfo.measure.benchmark"
local errors = require "clinfo.errors"
local fleet = require "clinfo.choose.rank.fleet"
local isolated = require "clinfo.cli.isolated"
local json = require "clinfo.base.json"
local live = require "clinfo.model.live"
local requests = require "clinfo.reports.format.request"

local FIGURES = { "flops", "doubleFlops", "bandwidth", "latency", "pageLocked", "ordinary" }
local KEYS = { "address", "name", "platform", "type", "pci", "uuid", "error", table.unpack(FIGURES) }

local actions = {}

---@param device clinfo.Device
---@return table fields its figures, or why it has none
local function recordOf(device)
  ---@type table<string, any>
  local fields = fleet.tag(device)
  local isMeasured, result = pcall(benchmark.measure, device)
  if not isMeasured then
    fields.error = errors.cause(result)
    return fields
  end
  for _, figure in ipairs(FIGURES) do
    fields[figure] = result[figure]
  end
  return fields
end

---@param devices clinfo.Device[]
---@return string
local function renderJson(devices)
  local records = {}
  for position, device in ipairs(devices) do
    records[position] = recordOf(device)
  end
  return json.object { json.member("devices", json.records(records, KEYS)) } .. "\n"
end

---The child's work.
---@param isJson boolean
---@param addresses? string[] all devices unless given
---@return clinfo.CommandResult
function actions.measure(isJson, addresses)
  local request, platforms, devices = requests.new { devices = addresses }, live.machine().platforms, {}
  request:checkDevices(platforms)
  for number, platform in ipairs(platforms) do
    for position, device in ipairs(platform:listCLDevices()) do
      devices[#devices + 1] = request:has(number - 1, position - 1) and device or nil
    end
  end
  local warnings = #devices == 0 and { "there is no device to measure; lua-clinfo --doctor says why" } or nil
  return { output = isJson and renderJson(devices) or benchmark.render(devices), warnings = warnings }
end

---@param settings clinfo.Settings
---@param addresses? string[]
---@return clinfo.Job
local function measuring(settings, addresses)
  return { module = "clinfo.cli.actions.bench", name = "measure", arguments = { settings.json == true, addresses } }
end

---@param settings clinfo.Settings
---@return clinfo.CommandResult
function actions.bench(settings)
  requests.new { devices = settings.devices } -- raises on a malformed address before any driver is started
  return (isolated.run(settings, measuring(settings, settings.devices), settings.devices and measuring(settings)))
end

return actions
