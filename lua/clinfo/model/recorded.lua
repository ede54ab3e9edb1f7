-- The source of platforms and devices whose answers were recorded: in a saved report or a snapshot.

local device = require "clinfo.model.device"
local platform = require "clinfo.model.platform"
local properties = require "clinfo.model.properties"

---@class clinfo.RecordedSource: clinfo.Source
---@field answers table<string, any>
---@field extensions? table<string, true>
---@field peers? clinfo.Platform[] of a platform: all those of its machine
local Source = { recorded = true }
Source.__index = Source

---@param row clinfo.Property
function Source:answer(row)
  local answer = self.answers[row.name]
  if answer == nil then
    answer = self.answers[row.alias]
  end
  if type(answer) == "table" and answer.error then
    return nil, answer
  end
  return answer
end

---@param source clinfo.RecordedSource
---@param field string
local function valueOf(source, field)
  local row = properties.byField[source.kind][field]
  return row.type.digest(source:answer(row) or "")
end

---@param mask integer
function Source:hasType(mask)
  return (self:answer(properties.byName.CL_DEVICE_TYPE) or 0) & mask ~= 0
end

---@param name string
function Source:hasExtension(name)
  self.extensions = self.extensions or valueOf(self, "extensions")
  return self.extensions[name] == true
end

---@param major integer
---@param minor integer
function Source:isAtLeast(major, minor)
  self.version = self.version or valueOf(self, "version")
  return self.version:isAtLeast(major, minor)
end

---@param owner clinfo.Platform
function Source:devices(owner)
  local devices = {}
  for position, answers in ipairs(self.answers.devices or {}) do
    devices[position] = device.new(setmetatable({ answers = answers }, Source), owner, position - 1)
  end
  return devices, self.answers.deviceError
end

local recorded = {}

---@param description clinfo.Description
---@return clinfo.Platform[]
function recorded.platforms(description)
  local platforms = {}
  for position, answers in ipairs(description.platforms) do
    platforms[position] = platform.new(setmetatable({ answers = answers, peers = platforms }, Source), position - 1)
  end
  return platforms
end

return recorded
