-- Reads the values that only the human form has: numbers with units, and several properties on one line.
local neutral = require "clinfo.base.neutral"
local properties = require "clinfo.model.properties"
local values = require "clinfo.reports.read.values"

local UNITS = { [""] = 0, K = 1, M = 2, G = 3, T = 4, P = 5, E = 6 }
local ROUNDING = 0.001 -- four digits are printed

---A size, such as "4096 (4KiB)". The rounded figure must agree, which shows a lost digit.
---@param spelt string
---@param scale integer bytes in one unit of the exact figure
---@return integer?
local function size(spelt, scale)
  local exact, rounded, unit = spelt:match "^(%d+) %( *([%d.,e+]+)([A-Z]?)i?B%)$"
  local answer = values.integer(exact or spelt)
  if not (answer and exact) then
    return answer
  end
  local bytes, figure = answer % 2 ^ 64 * scale, neutral.tonumber((rounded:gsub(",", ".")))
  if figure and UNITS[unit] and math.abs(figure * 1024 ^ UNITS[unit] - bytes) <= bytes * ROUNDING then
    return answer
  end
end

---Readers of one property, by a line's `show`.
---@type table<string, fun(spelt: string): any>
local single = {}

function single.bytes(spelt)
  return size(spelt, 1)
end

function single.kibibytes(spelt)
  local sizes = values.each(spelt:gsub("%) ", ")|"), "[^|]+", function(item)
    return size(item, 1024)
  end)
  -- A 32-bit clinfo prints the first of two sizes, rounds both as one 64-bit number, and gives 0 for the second.
  local first = values.integer(spelt:match "^(%d+) %b() 0 %(0B%)$")
  return sizes or first and { first }
end

function single.bits(spelt)
  local bits, bytes = spelt:match "^(%d+) bits %((%d+) bytes%)$"
  local answer = values.integer(bits)
  return answer and answer // 8 == values.integer(bytes) and answer or nil
end

function single.time(spelt)
  return values.integer(spelt:match "^(%d+)ns")
end

function single.sizes(spelt)
  return values.each(spelt, "[^x,]+", values.integer)
end

function single.ranges(spelt)
  local bits = 0
  for range in spelt:gmatch "[^, ]+" do
    local first, last = range:match "^(%d%d?)%-?(%d?%d?)$"
    if not first then
      return nil
    end
    for bit = tonumber(first, 10), tonumber(last ~= "" and last or first, 10) do
      bits = bits | 1 << bit
    end
  end
  return bits
end

---Splitters of a combined line, by its `show`: the text of each property, in the order of the line's `names`.
---@type table<string, fun(spelt: string): string?, string?, string?>
local combined = {}

function combined.majorMinor(spelt)
  return spelt:match "^([%d?]+)%.([%d?]+)$"
end

function combined.vectorWidths(spelt)
  return spelt:match "^([%d?]+) +/ ([%d?]+)"
end

function combined.architecture(spelt)
  local bits, order = spelt:match "^([%d?]+), (.*)$"
  return bits, ({ ["Little-Endian"] = "Yes", ["Big-Endian"] = "No" })[order] or order
end

function combined.imageSize(spelt)
  local width, height, depth = spelt:match "^([%d?]+)x([%d?]+)%f[x ]x?([%d?]*) pixels$"
  return height, width, depth
end

function combined.topologyNv(spelt)
  local address = values.read(properties.byName.CL_DEVICE_PCI_BUS_INFO_KHR, spelt)
  if address then
    local domain = spelt:find "^[^:]*:%x+:" and tostring(address.pciDomain) or "?"
    return tostring(address.pciBus), tostring(address.pciDevice << 3 | address.pciFunction), domain
  end
end

---Stores the properties of a combined line. A part that is "?" is not known, and one that failed is a placeholder.
---@param line clinfo.Line
---@param spelt string
---@param answers clinfo.Answers
---@return boolean
local function readCombined(line, spelt, answers)
  local rest = spelt:gsub("<[^<>]*>", function(placeholder)
    local failure = values.failure(placeholder, properties.byName[line.names[1]])
    -- clinfo's placeholder for the two vector widths names the preferred width, whichever query failed.
    local isTrusted = line.show ~= "vectorWidths" or placeholder ~= spelt
    for _, name in ipairs(isTrusted and line.names or {}) do
      answers[name] = placeholder:find(name, 1, true) and failure or answers[name]
    end
    return failure and "?"
  end)
  if rest == "?" then
    return true
  end
  local parts = { combined[line.show](rest) }
  for position, name in ipairs(line.names) do
    if parts[position] ~= "?" then
      answers[name] = values.read(properties.byName[name], parts[position] or "")
      if answers[name] == nil then
        return false
      end
    end
  end
  return true
end

return { single = single, readCombined = readCombined }
