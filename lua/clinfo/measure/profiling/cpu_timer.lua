-- CLUtils' CPUTimer: a stopwatch of monotonic wall time.
local class = require "clinfo.base.class"
local core = require "clinfo.core"
local errors = require "clinfo.errors"
local neutral = require "clinfo.base.neutral"
local time = require "clinfo.measure.profiling.time"

---A stopwatch of monotonic wall time.
---@class clinfo.CPUTimer
---@field unit clinfo.TimeUnit
---@field package sum number of the finished laps
---@field package startedAt number|false
local CPUTimer = {}

local timer = {}

---Starts it, from zero unless told otherwise.
---@param reset? boolean false goes on from the sum so far
---@return clinfo.CPUTimer self
function CPUTimer:start(reset)
  if reset ~= false then
    self:reset()
  end
  self.startedAt = core.clock()
  return self
end

---Adds the time since `start`, if the timer is running.
---@return number sum
function CPUTimer:stop()
  if self.startedAt then
    self.sum, self.startedAt = self.sum + time.convert(core.clock() - self.startedAt, "s", self.unit), false
  end
  return self.sum
end

---The time that it has measured, in its unit.
---@return number sum up to the last `stop`
function CPUTimer:duration()
  return self.sum
end

---Sets the sum to zero.
---@return clinfo.CPUTimer self
function CPUTimer:reset()
  self.sum = 0
  return self
end

local metatable = class.define("CPUTimer", CPUTimer, function(self)
  return neutral.format("CPUTimer: %.3f %s%s", self:duration(), self.unit, self.startedAt and ", running" or "")
end)

---@param initial? number
---@param unit? clinfo.TimeUnit
---@return clinfo.CPUTimer
function timer.new(initial, unit)
  local sum = errors.checkType(initial or 0, "number", "the initial time")
  return setmetatable({ sum = sum, unit = time.checkUnit(unit), startedAt = false }, metatable)
end

return timer
