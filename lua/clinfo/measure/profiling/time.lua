-- The units in which timers and statistics count.
local check = require "clinfo.compute.check"

---@alias clinfo.TimeUnit "s"|"ms"|"us"|"ns"

local time = {}

time.DEFAULT_UNIT = "ms"

local NANOSECONDS = { s = 1e9, ms = 1e6, us = 1e3, ns = 1 }

---@param unit? clinfo.TimeUnit
---@return clinfo.TimeUnit
function time.checkUnit(unit)
  unit = unit or time.DEFAULT_UNIT
  check.oneOf(unit, NANOSECONDS, "time unit")
  return unit
end

---@param value number
---@param from clinfo.TimeUnit
---@param to clinfo.TimeUnit
---@return number
function time.convert(value, from, to)
  return from == to and value or value * NANOSECONDS[time.checkUnit(from)] / NANOSECONDS[time.checkUnit(to)]
end

return time
