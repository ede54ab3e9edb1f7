-- The fields that count in a unit other than bytes, and what a number with a unit means for each.
local units = require "clinfo.base.units"

---A bare number is always in the field's own unit.
---@class clinfo.Quantity
---@field unit string
---@field example string
---@field read fun(text: string): number? in the field's unit, from lower case without spaces

---@param unit string
---@param example string
---@param scales table<string, number> each suffix in the field's unit
---@return clinfo.Quantity
local function suffixed(unit, example, scales)
  local function read(text)
    local digits, suffix = text:match "^([%d.]+)(.+)$"
    local count = scales[suffix] and units.parseSize(digits)
    if count then
      -- To a millionth, since 2.007 * 1000 is not quite 2007.
      return (count * scales[suffix] * 1e6 + 0.5) // 1 / 1e6
    end
    return not text:find "^[%d.]+[kmgt]?i?b$" and units.parseSize(text) or nil
  end
  return { unit = unit, example = example, read = read }
end

---@param unit string
---@param example string
---@param inAByte number
---@param sizePattern string matches a text that is a size, and so counts bytes
---@return clinfo.Quantity
local function sized(unit, example, inAByte, sizePattern)
  local function read(text)
    local count = units.parseSize(text)
    return count and text:find(sizePattern) and count * inAByte or count
  end
  return { unit = unit, example = example, read = read }
end

local BITS = sized("bits", "128B", 8, "^[%d.]+[kmgt]?i?b$")
local NANOSECONDS = suffixed("ns", "1us", { ns = 1, us = 1e3, ["µs"] = 1e3, ms = 1e6, s = 1e9 })

---@type table<string, clinfo.Quantity>
return {
  globalFreeMemoryAmd = sized("KiB", "4GiB", 1 / 1024, "^[%d.]+[kmgtb]"),
  addressBits = BITS,
  memBaseAddrAlign = BITS,
  maxClockFrequency = suffixed("MHz", "1.5GHz", { mhz = 1, m = 1, ghz = 1000, g = 1000 }),
  profilingTimerResolution = NANOSECONDS,
  profilingTimerOffsetAmd = NANOSECONDS,
  hostTimerResolution = NANOSECONDS,
}
