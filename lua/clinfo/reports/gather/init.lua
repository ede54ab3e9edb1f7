-- Describes a machine, asking its drivers only for what a report will show.

local core = require "clinfo.core"
local live = require "clinfo.model.live"
local machines = require "clinfo.model.machine"
local nullPlatform = require "clinfo.reports.gather.null_platform"
local probes = require "clinfo.reports.gather.probes"
local queries = require "clinfo.reports.gather.queries"
local requests = require "clinfo.reports.format.request"

local CL_DEVICE_TYPE_ALL = 0xFFFFFFFF

---The machine's platforms and, if wanted, the NULL platform after them.
---@param machine clinfo.Machine
---@param request clinfo.ReportRequest
---@return clinfo.Platform[]
local function platformsOf(machine, request)
  local platforms = machine:listCLPlatforms()
  if machine.live and request.nullPlatform and platforms[1] then
    table.insert(platforms, nullPlatform.get(machine))
  end
  return platforms
end

---@param platform clinfo.Platform
---@param request clinfo.ReportRequest
---@return table[] devices
---@return integer? code
local function offlineDevices(platform, request)
  local context <close>, found = core.listByContext(platform, CL_DEVICE_TYPE_ALL)
  if not context then
    return {}, found
  end
  local devices = {}
  for position, handle in ipairs(found) do
    local device = live.device(handle, platform)
    devices[position] = queries.offlineDevice(device, request)
  end
  return devices
end

---@param platform clinfo.Platform
---@param number integer its place in the list, from 0
---@param request clinfo.ReportRequest
---@param running clinfo.Probes
---@return table
local function describePlatform(platform, number, request, running)
  local answers = queries.platform(platform, request)
  answers.devices, answers.deviceError = {}, platform.deviceError
  for position, device in ipairs(platform:listCLDevices()) do
    answers.devices[position] = request:has(number, position - 1) and queries.device(device, request) or {}
    running:sendTo(device, answers.devices[position])
  end
  if request.offline and platform.ID ~= 0 and platform:isExtensionAvailable "cl_amd_offline_devices" then
    answers.offline, answers.offlineError = offlineDevices(platform, request)
  end
  return answers
end

local gather = {}

---A description that holds at least what the request shows. What it does not show may be an empty table.
---@param machine clinfo.Machine
---@param request clinfo.ReportRequest
---@return clinfo.Description
function gather.describe(machine, request)
  local platforms = platformsOf(machine, request)
  request:checkDevices(platforms)
  if not machine.live then
    return machine.description
  end
  -- The probes take longest, so they start first and all the rest happens meanwhile.
  local running <close> = probes.start(platforms, request)
  local description = { platforms = {} }
  for position, platform in ipairs(platforms) do
    local number = position - 1
    description.platforms[position] = request:has(number) and describePlatform(platform, number, request, running) or {}
  end
  description.nullPlatform = #platforms > #machine.platforms and table.remove(description.platforms) or nil
  if request.isWhole and request.format == "human" and platforms[1] then
    description.nullBehavior = nullPlatform.behavior(machine)
  end
  if request.goesBeyondDevices then
    description.loader = queries.loader()
  end
  running:finish()
  return description
end

---This machine as it is now, with no tie to its drivers.
---@return clinfo.Machine
function gather.snapshot()
  local description = gather.describe(live.machine(), requests.new { format = "json" })
  return machines.fromDescription(description)
end

return gather
