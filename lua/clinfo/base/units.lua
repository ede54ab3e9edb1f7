-- Reads and writes the quantities that selectors, rankings and benchmarks speak of.
local neutral = require "clinfo.base.neutral"

local units = {}

local BINARY = { k = 1 << 10, m = 1 << 20, g = 1 << 30, t = 1 << 40 }
local DECIMAL = { "", "k", "M", "G", "T", "P" }

---A `ulong` of 2^63 or more arrives wrapped.
---@param value integer
---@return number
function units.unsigned(value)
  return value < 0 and value + 2 ^ 64 or value
end

---A count with an optional unit. As on a card's box, "g" and "gb" mean "gib".
---@param text string in lower case, without spaces
---@return number?
function units.parseSize(text)
  local hexadecimal = text:match "^0x%x+$"
  if hexadecimal then
    return #hexadecimal <= #"0x" + 16 and units.unsigned(neutral.tonumber(hexadecimal) --[[@as integer]]) or nil
  end
  local digits, unit = text:match "^([%d.]+)([A-Za-z]*)$"
  local count = neutral.tonumber(digits)
  if not count or unit == "" or unit == "b" then
    return count
  end
  local scale = BINARY[unit:match "^(.)b?$" or unit:match "^(.)ib?$"]
  return scale and count * 1.0 * scale
end

---The exact size, in the largest unit that divides it.
---@param bytes integer
---@return string
function units.spellSize(bytes)
  for prefix in ("tgmk"):gmatch "." do
    if bytes > 0 and bytes % BINARY[prefix] == 0 then
      return ("%d%siB"):format(bytes // BINARY[prefix], neutral.upper(prefix))
    end
  end
  return tostring(bytes)
end

---Three digits and the largest prefix that keeps them below 1000.
---@param value number
---@param step integer
---@param prefixes string[]
---@return string
local function scaled(value, step, prefixes)
  local place = 1
  while value >= 999.5 and place < #prefixes do
    value, place = value / step, place + 1
  end
  return neutral.format("%.3g %s", value, prefixes[place])
end

---@param bytes integer
---@return string
function units.formatSize(bytes)
  return scaled(units.unsigned(bytes), 1024, { "B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB" })
end

---@param flops number
---@return string
function units.formatFlops(flops)
  return scaled(flops, 1000, DECIMAL) .. "FLOP/s"
end

---@param bytesASecond number
---@return string
function units.formatRate(bytesASecond)
  return scaled(bytesASecond, 1000, DECIMAL) .. "B/s"
end

return units
