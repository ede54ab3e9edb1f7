-- The human and raw forms: clinfo's sections, with labels and values in two columns.

local failures = require "clinfo.reports.format.failures"
local human = require "clinfo.reports.write.human"
local layout = require "clinfo.reports.format.layout"
local list = require "clinfo.reports.write.list"
local loaderNotes = require "clinfo.reports.write.loader_notes"
local properties = require "clinfo.model.properties"
local text = require "clinfo.base.text"
local values = require "clinfo.reports.format.values"

local LABELS = {
  human = {
    platforms = "Number of platforms",
    name = "  Platform Name",
    devices = "Number of devices",
    offline = "Number of offine devices (AMD)",
    failure = "  Device query",
  },
  raw = {
    platforms = "#PLATFORMS",
    name = "  CL_PLATFORM_NAME",
    devices = "#DEVICES",
    offline = "#OFFDEVICES",
    failure = "  #DEVICE_QUERY",
  },
}

---What stands for a platform in the prefix of raw lines.
---@param number integer
---@param platform table
---@return string
local function shortName(number, platform)
  local suffix = platform.CL_PLATFORM_ICD_SUFFIX_KHR
  return type(suffix) == "string" and text.printable(suffix) or "P" .. number
end

---A report being written.
---@class clinfo.Page
---@field [integer] string
---@field request clinfo.ReportRequest
---@field labels table<string, string>
---@field prefix string stands before each line
---@field prefixWidth integer
local Page = {}
Page.__index = Page

---@param lines string
function Page:add(lines)
  self[#self + 1] = lines
end

---@param label string
---@param value string|integer
function Page:line(label, value)
  self:add(("%s%-48s  %s\n"):format(self.prefix, label, value))
end

function Page:gap()
  if self.request.isWhole then
    self:add "\n"
  end
end

---Raw lines say whose they are.
---@param owner string
---@param part string|integer
function Page:belongTo(owner, part)
  if self.request.format == "raw" then
    local tag = ("[%s/%s]"):format(owner, part)
    self.prefix = tag .. (" "):rep(self.prefixWidth - #tag)
  end
end

---@param kind "platform"|"device"|"loader"
---@param answers table
function Page:properties(kind, answers)
  if self.request.format == "human" then
    return self:rows(human.rows(kind, answers, self.request))
  end
  for _, name in ipairs(layout.names(kind)) do
    if answers[name] ~= nil and self.request:hasProperty(name) then
      self:line("  " .. name, values.spell(properties.byName[name], answers[name], "raw"))
    end
  end
end

---@param rows clinfo.Row[]
function Page:rows(rows)
  for _, row in ipairs(rows) do
    self:line("  " .. row[1], row[2])
  end
end

---@param number integer
---@param platform table
---@param group "devices"|"offline"
---@param code integer|true|nil how listing the group failed
function Page:devices(number, platform, group, code)
  local devices, owner = platform[group] or {}, shortName(number, platform)
  if self.request.isWhole then
    self:line(self.labels[group], #devices)
    if code then
      self:line(self.labels.failure, failures.placeholder("device IDs", { error = code }) --[[@as string]])
    end
  end
  for position, device in ipairs(devices) do
    if position > 1 then
      self:gap()
    end
    if self.request:has(number, position - 1) then
      self:belongTo(owner, group == "offline" and 1 - position or position - 1)
      self:properties("device", device)
    end
  end
end

---@param number integer
---@param platform table
function Page:platformDevices(number, platform)
  local request = self.request
  if request.list then
    return self:add(request:hasProperty "CL_DEVICE_NAME" and list.devices(number, platform, request) or "")
  elseif not request.properties then
    self:belongTo(shortName(number, platform), "*")
    self:line(self.labels.name, list.name(platform, "CL_PLATFORM_NAME"))
  end
  self:devices(number, platform, "devices", platform.deviceError)
  if request.offline and platform.offline then
    self:gap()
    self:devices(number, platform, "offline", platform.offlineError)
  end
  self:gap()
end

---@param description clinfo.Description
function Page:closingSections(description)
  local loader, isHuman = description.loader or {}, self.request.format == "human"
  if description.nullBehavior then
    self:add "NULL platform behavior\n"
    self:rows(description.nullBehavior)
  end
  if isHuman and loader.CL_ICDL_NAME then
    self:add "\nICD loader properties\n"
  end
  self.prefixWidth = #"[OCLICD/*] "
  self:belongTo("OCLICD", "*")
  self:properties("loader", loader)
  if isHuman then
    self:add(loaderNotes.write(description))
  end
end

---Room for the longest prefix, and two spaces.
---@param description clinfo.Description
---@param request clinfo.ReportRequest
---@return integer
local function prefixWidth(description, request)
  local longestName, mostDevices = 0, 0
  for number, platform in request:platformsOf(description) do
    longestName = math.max(longestName, #shortName(number, platform))
    mostDevices = math.max(mostDevices, #(platform.devices or {}))
  end
  return longestName + #("[/%d]  "):format(mostDevices)
end

local columns = {}

---@param description clinfo.Description
---@param request clinfo.ReportRequest
---@return string
function columns.write(description, request)
  local page = setmetatable({ request = request, labels = LABELS[request.format], prefix = "" }, Page)
  page.prefixWidth = prefixWidth(description, request)
  if request.isWhole then
    page:line(page.labels.platforms, #description.platforms)
  end
  for _, platform in request:platformsOf(description) do
    page:properties("platform", request.goesBeyondDevices and platform or {})
    page:gap()
  end
  for number, platform in request:platformsOf(description) do
    page:platformDevices(number, platform)
  end
  if request.goesBeyondDevices then
    page:closingSections(description)
  end
  return table.concat(page)
end

return columns
