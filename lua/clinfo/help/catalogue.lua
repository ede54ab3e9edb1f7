-- The public types with all their members: what `require "clinfo"` leads to, by the annotations.
local annotations = require "clinfo.help.annotations"
local definitions = require "clinfo.help.definitions"
local sources = require "clinfo.help.sources"

---@class clinfo.HelpTopic
---@field class clinfo.HelpClass
---@field title string what the manual calls a value of it: "queue"
---@field members clinfo.HelpMember[] its own, then those that it inherits
---@field byName table<string, clinfo.HelpMember>

-- Where the manual's name for a value is not its class's with a small first letter.
local TITLES = {
  clinfo = "cl", LowLevel = "api", EventList = "events", ImageFormat = "format", ProfilingInfo = "info",
  CLEnv = "env", CLEnvInfo = "envInfo", CLVersion = "CLVersion", CPUTimer = "cpuTimer", GPUTimer = "gpuTimer",
}

---@param class clinfo.HelpClass
---@return string
local function titleOf(class)
  local name = class.name:match "[^.]*$"
  if class.isAlias or name:find "^[A-Z][A-Z]" then
    return TITLES[name] or name
  end
  return TITLES[name] or string.char(name:byte() | 0x20) .. name:sub(2)
end

---@param topic clinfo.HelpTopic
---@param class clinfo.HelpClass
---@param classes table<string, clinfo.HelpClass>
local function inherit(topic, class, classes)
  for _, member in ipairs(class.members) do
    if not topic.byName[member.name] then
      topic.members[#topic.members + 1], topic.byName[member.name] = member, member
    end
  end
  for parent in (class.isAlias and "" or class.type):gmatch "clinfo%.[0-9A-Za-z]+" do
    inherit(topic, classes[parent], classes)
  end
end

---@param member clinfo.HelpMember
---@return string types all that it names
local function typesIn(member)
  local types = { member.parameters and "" or member.type }
  for _, values in ipairs { member.parameters or {}, member.results or {} } do
    for _, value in ipairs(values) do
      types[#types + 1] = value.type
    end
  end
  return table.concat(types, " ")
end

---@return table<string, clinfo.HelpClass>
local function readClasses()
  local classes = {}
  for _, source in ipairs(sources()) do
    annotations.read(source, classes)
  end
  for _, generate in pairs(definitions) do
    annotations.read(generate(), classes)
  end
  return classes
end

local classes = readClasses()

local catalogue = {
  ---The module first.
  ---@type clinfo.HelpTopic[]
  topics = {},
  ---@type table<string, clinfo.HelpTopic>
  byClass = {},
}

---@param class clinfo.HelpClass?
local function add(class)
  if class and not catalogue.byClass[class.name] then
    local topic = { class = class, title = titleOf(class), members = {}, byName = {} }
    inherit(topic, class, classes)
    table.insert(catalogue.topics, topic)
    catalogue.byClass[class.name] = topic
  end
end

---@param types string
local function addNamedIn(types)
  for name in types:gmatch "clinfo%.[0-9A-Za-z]+" do
    add(classes[name])
  end
end

add(classes.clinfo)
-- The list grows while it is walked.
for _, topic in ipairs(catalogue.topics) do
  addNamedIn(topic.class.isAlias and topic.class.type or "")
  for _, member in ipairs(topic.members) do
    addNamedIn(typesIn(member))
  end
end

return catalogue
