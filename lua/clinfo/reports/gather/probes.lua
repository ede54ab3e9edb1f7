-- The kernel probe: builds a small kernel on each device to learn its preferred work-group size multiple.

local core = require "clinfo.core"
local object = require "clinfo.model.object"
local properties = require "clinfo.model.properties"
local quirksOf = require "clinfo.model.quirks"

local ROW = properties.byName.CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE

---@class clinfo.Probes
---@field request clinfo.ReportRequest
---@field running table<clinfo.Device, userdata>
---@field receivers table<table, clinfo.Device> each device's answers, which its result is to join
local Probes = {}
Probes.__index = Probes

---@param device clinfo.Device
---@param mayUseThread? boolean
function Probes:add(device, mayUseThread)
  local request, platform = self.request, device.platform
  if not request.list and request:hasProperty(ROW.name) and (request.all or object.supports(device, ROW)) then
    -- OpenCL 1.1 made every call thread-safe.
    local isSafe = mayUseThread and platform:isAtLeast(1, 1) and not quirksOf(device).isSingleThreaded
    self.running[device] = self.running[device] or core.startProbe(platform, device, isSafe)
  end
end

---Has `finish` put the device's result, if it gets one, among these answers.
---@param device clinfo.Device
---@param answers table
function Probes:sendTo(device, answers)
  self.receivers[answers] = self.running[device] and device
end

function Probes:finish()
  for answers, device in pairs(self.receivers) do
    local multiple, code, step, log = core.finishProbe(self.running[device])
    if multiple or self.request.all == "show" or object.supports(device, ROW) then
      answers[ROW.name] = multiple or { error = code, step = step, log = log ~= "" and log or nil }
    end
  end
end

function Probes:__close()
  for _, probe in pairs(self.running) do
    core.release(probe)
  end
end

---@param request clinfo.ReportRequest
---@return clinfo.Probes
local function new(request)
  return setmetatable({ request = request, running = {}, receivers = {} }, Probes)
end

local probes = {}

---Starts the probe of every device whose result the request shows.
---@param platforms clinfo.Platform[]
---@param request clinfo.ReportRequest
---@return clinfo.Probes
function probes.start(platforms, request)
  local self = new(request)
  for number, platform in ipairs(platforms) do
    for position, device in ipairs(request:has(number - 1) and platform:listCLDevices() or {}) do
      if request:has(number - 1, position - 1) then
        self:add(device, request.isConcurrent)
      end
    end
  end
  return self
end

---@param device clinfo.Device
---@param request clinfo.ReportRequest
---@param answers table receives the result, if the request shows it
function probes.runNow(device, request, answers)
  local self <close> = new(request)
  self:add(device)
  self:sendTo(device, answers)
  self:finish()
end

return probes
