-- Gathers the lines of a report into platforms and devices. Every form has the same outline: the count of platforms,
-- the properties of each, then for each its name again, its count of devices and their properties, and at last the
-- loader. Any of it may be missing.
local neutral = require "clinfo.base.neutral"
local properties = require "clinfo.model.properties"
local refusal = require "clinfo.reports.read.refusal"
local values = require "clinfo.reports.read.values"

local CL_DEVICE_NOT_FOUND = -1

---The lines of one platform, device or loader.
---@class clinfo.Block
---@field answers clinfo.Answers
---@field seen? table<clinfo.Entry, string> the value on each of its lines
---@field line? integer where it begins
---@field certain? clinfo.Answers if lines were left out of it, the answers above that place

---The devices below one platform's name, or its offline devices.
---@class clinfo.Section
---@field heading clinfo.Block
---@field devices clinfo.Block[]
---@field count? integer how many it announces
---@field error? integer|true why they could not be listed
---@field offline? clinfo.Section

---@class clinfo.Outline
---@field first? table<string, true> the properties with which a platform and a device begin
---@field count? integer how many platforms it announces
---@field platforms clinfo.Block[]
---@field sections clinfo.Section[]
---@field platform? clinfo.Block the one being read
---@field section? clinfo.Section the one being read
---@field loader? clinfo.Block
---@field gaveUp? boolean AMD's clinfo could not list a platform's devices
---@field ended? boolean whether the part after the devices has begun
---@field isClosed? boolean whether even the devices of the NULL platform, which repeat others, can no longer come
local Outline = {}
Outline.__index = Outline

---@param line integer
---@return clinfo.Block
local function newBlock(line)
  return { answers = {}, seen = {}, line = line }
end

---@param value string
---@param line integer
---@return integer
local function countOf(value, line)
  return values.integer(value) or refusal.raise("the report is damaged: line %d gives no count", line)
end

---A platform of which only the name was just read turns out to be the heading of a platform's devices.
---@param line integer
---@param count integer?
---@return clinfo.Section
function Outline:openSection(line, count)
  local answers = self.platform and self.platform.answers
  local isHeading = answers and answers.CL_PLATFORM_NAME and not next(answers, (next(answers)))
  self.section = { heading = isHeading and table.remove(self.platforms) or newBlock(line), devices = {}, count = count }
  self.platform, self.sections[#self.sections + 1] = nil, self.section
  return self.section
end

---What each role of line does. Those of properties return the block that takes them.
---@type table<string, fun(outline: clinfo.Outline, entry: clinfo.Entry, value: string, line: integer): clinfo.Block?>
local ROLES = {}

function ROLES.platformCount(outline, _, value, line)
  outline.count = outline.count or countOf(value, line)
end

function ROLES.platform(outline, entry, _, line)
  local block = outline.platform
  local isHeading = block and entry.name == "CL_PLATFORM_NAME" and block.answers.CL_PLATFORM_EXTENSIONS
  if outline.sections[1] and not outline.count and entry.name ~= "CL_PLATFORM_NAME" then
    outline.ended, outline.isClosed = true, true -- only another report describes a platform below devices
    if block then
      table.remove(outline.platforms)
    end
    return nil
  elseif not block or block.seen[entry] or outline.first[entry.name] or isHeading then
    outline.platform, outline.section = newBlock(line), nil
    table.insert(outline.platforms, outline.platform)
  end
  return outline.platform
end

function ROLES.deviceCount(outline, _, value, line)
  outline:openSection(line, countOf(value, line))
end

function ROLES.offlineCount(outline, _, value, line)
  local online = outline.section or outline:openSection(line)
  online.offline = { heading = online.heading, devices = {}, count = countOf(value, line) }
  outline.section = online.offline
end

function ROLES.deviceQuery(outline, _, value, line)
  local section = outline.section or outline:openSection(line, 0)
  section.error = (values.failure(value, properties.byName.CL_DEVICE_NAME) or { error = true }).error
end

---AMD's clinfo stops at the first call that fails, even the one that finds no device.
function ROLES.failedListing(outline, _, value, line)
  local code = math.tointeger(neutral.tonumber(value)) or true
  if outline.platform then
    outline:openSection(line, 0).error, outline.gaveUp = code ~= CL_DEVICE_NOT_FOUND and code or nil, true
  end
end

function ROLES.device(outline, entry, _, line)
  local devices = (outline.section or outline:openSection(line)).devices
  if outline.first[entry.name] or not devices[1] then
    devices[#devices + 1] = newBlock(line)
  end
  return devices[#devices]
end

function ROLES.trailer(outline)
  outline.ended, outline.isClosed = true, true
end

function ROLES.loader(outline, _, _, line)
  outline.loader, outline.ended, outline.isClosed = outline.loader or newBlock(line), true, true
  return outline.loader
end

---@return boolean # whether the latest device, if there is one, has had its last property
---@return boolean # whether its platform has no more
function Outline:progress()
  local devices = self.section and self.section.devices or {}
  local isDone = not devices[1] or devices[#devices].answers.CL_DEVICE_EXTENSIONS ~= nil
  return isDone, isDone and self.section ~= nil and #devices == self.section.count
end

---@return boolean # whether all that was announced has come
function Outline:isComplete()
  return self.count == 0 or select(2, self:progress()) and #self.sections == self.count
end

---Whether a line with a known label belongs to the report, and not to other text that follows it.
---@param entry clinfo.Entry
---@param distance integer 0 just below a line of the report, 1 after a break, 2 if it stands alone in other text
---@return boolean
function Outline:admits(entry, distance)
  local isDone, isFull = self:progress()
  if entry.role == "platform" then
    self.ended = self.ended or self:isComplete() -- the NULL platform, or a quotation
    return distance < 2 or self.count ~= nil
  elseif entry.role ~= "device" and entry.role ~= "heading" then
    return true
  elseif self.count and not (self.platform or self.section) then
    return self.first[entry.name] == true -- other programs count platforms too, and give their "Name:"
  elseif distance == 0 then
    return true
  elseif self.first[entry.name] then
    return distance < 2 or isDone and not isFull and self.section ~= nil
  elseif isFull or isDone and self.section and self.section.devices[1] then
    return entry.name == "CL_DEVICE_EXTENSIONS_WITH_VERSION"
  end
  -- The kernel probe comes after a build log, and the extensions may be the last line.
  return distance < 2 or self.section ~= nil and (entry.isProbe or entry.name == "CL_DEVICE_EXTENSIONS")
end

---Whether the device or the loader being read already has another value for a line.
---@param entry clinfo.Entry
---@param value string
---@return boolean?
function Outline:contradicts(entry, value)
  local block = self.loader or not self.ended and self.section and self.section.devices[#self.section.devices]
  return block and not self.first[entry.name] and (block.seen[entry] or value) ~= value
end

---@param entry clinfo.Entry
---@param value string
---@param line integer
---@return clinfo.Block? block where the line's properties belong
function Outline:place(entry, value, line)
  -- The section on the NULL platform names platforms and devices once more.
  if ROLES[entry.role] and (not self.ended or entry.role == "loader") then
    return ROLES[entry.role](self, entry, value, line)
  end
end

---Where a filter such as grep has dropped its heading, the part on the NULL platform looks like more devices.
function Outline:dropBareNames()
  local section = self.sections[#self.sections]
  local last = section and #section.devices > (section.count or 0) and section.devices[#section.devices]
  while last and last.answers.CL_DEVICE_NAME and not next(last.answers, (next(last.answers))) do
    table.remove(section.devices)
    self.sections[#self.sections] = (section.devices[1] or section.count) and section or nil
    section = self.sections[#self.sections]
    last = section and #section.devices > (section.count or 0) and section.devices[#section.devices]
  end
end

---@param first table<string, true>
---@return clinfo.Outline
local function new(first)
  return setmetatable({ first = first, platforms = {}, sections = {} }, Outline)
end

return { new = new }
