-- Finds the report in a text as people save or paste it, and hands it to the reader of its form.
local amd = require "clinfo.reports.read.amd"
local gaps = require "clinfo.model.gaps"
local human = require "clinfo.reports.read.human"
local json = require "clinfo.reports.read.json"
local lines = require "clinfo.reports.read.lines"
local list = require "clinfo.reports.read.list"
local pasted = require "clinfo.reports.read.pasted"
local raw = require "clinfo.reports.read.raw"
local refusal = require "clinfo.reports.read.refusal"

local COUNT = "^[ \t]+%d+[ \t`]*%f[\n\0<]"
-- A report's first words, a pattern for what follows, and its dialect unless it is JSON, whose keys have no order.
local STARTS = {
  { '"platforms"', "^%s*:%s*%[" },
  { '"devices"', '^%s*:%s*%[%s*{%s*"[o_]' },
  { '"icd_loader"', "^%s*:" },
  { '"_gaps"', "^%s*:" },
  { "#PLATFORMS", COUNT, raw },
  { "Number of platforms:", COUNT, amd },
  { "Number of platforms", COUNT, human },
}
-- A line of every device, for what `-d` prints and for a report that has lost its start.
local MIDDLES = {
  { "CL_DEVICE_TYPE", "^[ \t]+CL_DEVICE_TYPE_", raw },
  { "Device Type:", "^[ \t]+CL_DEVICE_TYPE_", amd },
  { "Device Type", "^[ \t]+[A-Z][A-Za-z, ]*\n", human },
}
local MOST_STARTS = 16
-- What a reading came to. The one that is worth most is the text's report.
local NOTHING, EMPTY, PLATFORMS, REFUSED, PARTIAL, WHOLE = 0, 1, 2, 3, 4, 5

---@class clinfo.Reading
---@field position integer of its sign in the text
---@field dialect? clinfo.Dialect
---@field worth? integer
---@field description? clinfo.Description
---@field message? string why it has none
---@field after? integer where it has no more devices

---Whether a sign stands in the value of a report's line: a driver may call its device anything.
---@param text string
---@param position integer
---@return boolean
local function isInValue(text, position)
  local before = pasted.before(text, position)
  return (raw.entries[raw.split(before)] or human.entries[human.split(before)] or amd.entries[amd.split(before)]) ~= nil
end

---@param text string
---@param signs [string, string, clinfo.Dialect?][]
---@return clinfo.Reading[] # in the order of the text
local function find(text, signs)
  local found = {}
  for _, sign in ipairs(signs) do
    local most, position = #found + MOST_STARTS, text:find(sign[1], 1, true)
    while position and #found <= most do
      if text:find(sign[2], position + #sign[1]) and not isInValue(text, position) then
        table.insert(found, { position = position, dialect = sign[3] })
      end
      position = text:find(sign[1], position + 1, true)
    end
  end
  table.sort(found, function(a, b)
    return a.position < b.position
  end)
  return found
end

---Reads a text form from the start before its sign up to the next start.
---@param text string
---@param reading clinfo.Reading
---@param starts clinfo.Reading[]
---@return clinfo.Description
---@return integer? after
local function read(text, reading, starts)
  local report, first, last = pasted.unframed(text, reading.position), 1, #text
  if not reading.dialect then
    return json.read(report, reading.position)
  end
  for _, start in ipairs(starts) do
    if start.position > reading.position and start.dialect then
      last = math.min(last, start.position - 1)
    elseif start.position <= reading.position then
      first = start == reading and start.position or start.position + 1
    end
  end
  local description, length = lines.read(report:sub(first, last), reading.dialect, refusal.lineAt(text, first))
  return description, math.min(first + length, last)
end

---@param text string
---@param reading clinfo.Reading
---@param starts clinfo.Reading[]
---@return clinfo.Reading
local function attempt(text, reading, starts)
  reading.description, reading.message, reading.after = refusal.catch(read, text, reading, starts)
  local description = reading.description
  reading.worth = description and EMPTY or REFUSED
  if description and gaps.has(description, "platforms") and not gaps.has(description, "crash") then
    reading.worth = NOTHING -- unless a platform follows, a count of them is another program's
  end
  for _, platform in ipairs(description and description.platforms or {}) do
    local withDevices = description and description.gaps and PARTIAL or WHOLE
    reading.worth = math.max(reading.worth, platform.devices[1] and withDevices or PLATFORMS)
  end
  return reading
end

---@param text string
---@return clinfo.Reading[] readings
---@return clinfo.Reading? best the first of equals
local function readAll(text)
  local starts, readings, best, after = find(text, STARTS), {}, nil, 0
  for _, start in ipairs(starts) do
    if #readings == MOST_STARTS then
      refusal.raise("there is more than one report: over %d begin in this text", MOST_STARTS)
    elseif start.position >= after and attempt(text, start, starts).worth > NOTHING then
      table.insert(readings, start)
      best = (not best or start.worth > best.worth) and start or best
      after = not start.dialect and start.after or after -- a JSON object has several signs
    end
  end
  local middle = (not best or best.worth < REFUSED) and find(text, MIDDLES)[1]
  if middle and (attempt(text, middle, starts).worth > REFUSED or not best and middle.message) then
    return readings, middle
  end
  return readings, best
end

---@param text string in which no form was found
---@return string
local function whatItIs(text)
  if text:find "^\xFF\xFE" or text:find "^\xFE\xFF" or text:find "^\0?[^\0]\0[^\0]\0" then
    return "the text is in UTF-16, as Windows PowerShell saves it; save it again as UTF-8"
  elseif text:find("\0", 1, true) then
    return "this is binary data, not a clinfo report"
  elseif not text:find "%S" then
    return "the report is empty"
  end
  return "this is not a clinfo report, or only an excerpt, as from --prop: it has neither a start nor a device"
end

---@param original string
---@return clinfo.Description
local function describe(original)
  local text = pasted.clean(original)
  local readings, best = readAll(text)
  if not best then
    return list.read(text) or refusal.raise("%s", whatItIs(text:sub(2)))
  end
  local description = best.description or refusal.raise("%s", best.message)
  for _, other in ipairs(readings) do
    local isMention = other.worth == EMPTY and pasted.before(text, other.position):find "[A-Za-z]"
    local line = other ~= best and (other.dialect or other.description) and refusal.lineAt(text, other.position)
    if line and other.worth > REFUSED and other.worth == best.worth then
      refusal.raise("there is more than one report: another begins on line %d", line)
    elseif line and not isMention then
      gaps.add(description, "other-report", nil, ("a lesser report, from line %d on, was passed over"):format(line))
    end
  end
  for _, device in ipairs(find(text, MIDDLES)) do
    local isOutside = device.dialect ~= best.dialect or device.position < best.position or device.position > best.after
    if isOutside and not gaps.has(description, "other-report") then
      local message = "a part of another report, with a device on line %d, was passed over"
      gaps.add(description, "other-report", nil, message:format(refusal.lineAt(text, device.position)))
    end
  end
  return description
end

return { describe = describe }
