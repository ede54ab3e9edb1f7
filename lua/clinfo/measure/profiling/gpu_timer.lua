-- CLUtils' GPUTimer: the time that one command took on its device.
local check = require "clinfo.compute.check"
local class = require "clinfo.base.class"
local core = require "clinfo.core"
local errors = require "clinfo.errors"
local eventlist = require "clinfo.compute.eventlist"
local time = require "clinfo.measure.profiling.time"

---Times one command on its device.
---@class clinfo.GPUTimer
---@field device clinfo.Device
---@field unit clinfo.TimeUnit
---@field package slot clinfo.EventList
local GPUTimer = {}

local timer = {}

---The list to hand to a put call. It keeps only the newest event, which is the one that is timed.
---@param event? clinfo.Event one to time instead, such as `queue:launch` returns
---@return clinfo.EventList
function GPUTimer:event(event)
  if event ~= nil then
    core.check(event, "event")
    table.insert(self.slot, event)
  end
  table.move(self.slot, #self.slot, 2 * #self.slot - 1, 1)
  return self.slot
end

---@param self clinfo.GPUTimer
---@return clinfo.Event
local function timed(self)
  return self:event()[1] or errors.raise "the timer has no event yet: end a put call with timer:event()"
end

---Waits for the command that is timed.
---@return clinfo.GPUTimer self
function GPUTimer:wait()
  timed(self):wait()
  return self
end

---Waits for the command; nil and the reason where the driver's clock cannot be trusted.
---@return number?
---@return string? reason
function GPUTimer:duration()
  local nanoseconds, reason = timed(self):getDuration()
  if not nanoseconds then
    return nil, reason
  end
  return time.convert(nanoseconds, "ns", self.unit)
end

local metatable = class.define("GPUTimer", GPUTimer, function(self)
  return ("GPUTimer on %s: %s"):format(self.device.name, self:event()[1] or "no event yet")
end)

---@param device clinfo.Device
---@param unit? clinfo.TimeUnit
---@return clinfo.GPUTimer
function timer.new(device, unit)
  return setmetatable({ device = check.device(device), unit = time.checkUnit(unit), slot = eventlist.new() }, metatable)
end

return timer
