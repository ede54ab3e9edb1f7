-- Gathers the lines of a report into platforms and devices. Every form has the same outline: the count of platforms,
-- the properties of each, then for each its name again, its count of devices and their properties, and at last the
-- loader. Under `clinfo -d` there are only the names of platforms and the devices.
local properties = require "clinfo.model.properties"
local refusal = require "clinfo.reports.read.refusal"
local values = require "clinfo.reports.read.values"

local CL_DEVICE_NOT_FOUND = "-1"

---The lines of one platform, device or loader.
---@class clinfo.Block
---@field answers clinfo.Answers
---@field seen table<clinfo.Entry, string> the value on each of its lines
---@field line integer where it begins

---The devices below one platform's name, or its offline devices.
---@class clinfo.Section
---@field heading clinfo.Block
---@field devices clinfo.Block[]
---@field count? integer how many it announces
---@field error? integer|true why they could not be listed
---@field offline? clinfo.Section

---@class clinfo.Outline
---@field firstOfDevice string
---@field count? integer how many platforms it announces
---@field platforms clinfo.Block[]
---@field settled integer how many of `platforms` came before the latest section
---@field sections clinfo.Section[]
---@field section? clinfo.Section the one being read
---@field loader? clinfo.Block
---@field ended? boolean whether the part after the devices has begun
local Outline = {}
Outline.__index = Outline

---@param line integer
---@return clinfo.Block
local function newBlock(line)
  return { answers = {}, seen = {}, line = line }
end

---@param line integer
---@return any never
local function startIsMissing(line)
  return refusal.raise("the start of the report is missing: line %d belongs to a platform that it does not name", line)
end

---@param value string
---@param line integer
---@return integer
local function countOf(value, line)
  return values.integer(value) or refusal.raise("the report is damaged: line %d gives no count", line)
end

---The block just read turns out to be no platform, but the name above a platform's devices.
---@param line integer
---@param count integer?
function Outline:openSection(line, count)
  local heading = #self.platforms > self.settled and table.remove(self.platforms) or startIsMissing(line)
  self.section, self.settled = { heading = heading, devices = {}, count = count }, #self.platforms
  table.insert(self.sections, self.section)
end

---What each role of line does. Those of properties return the block that takes them.
---@type table<string, fun(outline: clinfo.Outline, entry: clinfo.Entry, value: string, line: integer): clinfo.Block?>
local ROLES = {}

function ROLES.platformCount(outline, _, value, line)
  if outline.count then
    refusal.raise("there is more than one report: another begins on line %d", line)
  end
  outline.count = countOf(value, line)
end

function ROLES.platform(outline, entry, _, line)
  local block = #outline.platforms > outline.settled and outline.platforms[#outline.platforms] or nil
  if not block or block.seen[entry] then
    block, outline.section = newBlock(line), nil
    table.insert(outline.platforms, block)
  end
  return block
end

function ROLES.deviceCount(outline, _, value, line)
  if not outline.count then
    startIsMissing(line)
  end
  outline:openSection(line, countOf(value, line))
end

function ROLES.offlineCount(outline, _, value, line)
  local online = outline.section or startIsMissing(line)
  online.offline = { heading = online.heading, devices = {}, count = countOf(value, line) }
  outline.section = online.offline
end

function ROLES.deviceQuery(outline, _, value, line)
  local section = outline.section or startIsMissing(line)
  section.error = (values.failure(value, properties.byName.CL_DEVICE_NAME) or { error = true }).error
end

---AMD's clinfo stops at the first call that fails, even the one that finds no device. If that was to list the last
---platform's devices, nothing is lost.
function ROLES.failedCall(outline, _, call, line)
  local code = call:match "^clGetDeviceIDs%((.*)%)$"
  if code and #outline.platforms > outline.settled then
    outline:openSection(line, 0)
    outline.section.error = code ~= CL_DEVICE_NOT_FOUND and (math.tointeger(tonumber(code)) or true) or nil
  end
  local section = #outline.sections == outline.count and outline.section
  local last = section and section.devices[section.count]
  if not (section and (section.count == 0 or last and last.answers.CL_DEVICE_EXTENSIONS)) then
    refusal.raise("the report is cut off: AMD's clinfo gave up on line %d, when %s failed", line, refusal.quote(call))
  end
end

function ROLES.device(outline, entry, _, line)
  if not outline.section then
    outline:openSection(line)
  end
  local devices = outline.section.devices
  if entry.name == outline.firstOfDevice or not devices[1] then
    devices[#devices + 1] = newBlock(line)
  end
  return devices[#devices]
end

function ROLES.trailer(outline)
  outline.ended = true
end

function ROLES.loader(outline, _, _, line)
  outline.loader, outline.ended = outline.loader or newBlock(line), true
  return outline.loader
end

---Places a line.
---@param entry clinfo.Entry
---@param value string
---@param line integer
---@return clinfo.Block? block where its properties belong
function Outline:place(entry, value, line)
  -- The section on the NULL platform names platforms and devices once more.
  if not self.ended or entry.role == "loader" or entry.role == "platformCount" then
    return ROLES[entry.role](self, entry, value, line)
  end
end

---@param firstOfDevice string the property with which a device begins
---@return clinfo.Outline
local function new(firstOfDevice)
  return setmetatable({ firstOfDevice = firstOfDevice, platforms = {}, sections = {}, settled = 0 }, Outline)
end

return { new = new }
