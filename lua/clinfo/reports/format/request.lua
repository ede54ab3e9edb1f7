-- What a report is to show: its checked options, in the form that the snapshot and the writers ask about.

local errors = require "clinfo.errors"
local neutral = require "clinfo.base.neutral"
local text = require "clinfo.base.text"

---@class clinfo.ReportOptions
---@field machine? clinfo.Machine
---@field format? "human"|"raw"|"json"|"amd"|"list" "list" is "human" with `list`
---@field list? boolean only the names of platforms and devices
---@field properties? string[] only properties with one of these texts in their name; any format but JSON becomes raw
---@field devices? string[] only these devices, as "platform:device"
---@field all? "try"|"show" ask for every property whatever its gate, and hide or show what fails
---@field offline? boolean
---@field nullPlatform? boolean

---@class clinfo.ReportRequest
---@field format "human"|"raw"|"json"|"amd"
---@field list? boolean
---@field properties? string[] in upper case
---@field devices? table<integer, table<integer, true>> by platform and device, from 0
---@field all? "try"|"show"
---@field offline? boolean
---@field nullPlatform? boolean
---@field isWhole boolean nothing narrows it, so it has counts and closing sections
---@field goesBeyondDevices boolean it shows properties of platforms and the loader
---@field isConcurrent? boolean drivers may be called from several threads
local Request = {}
Request.__index = Request

local TYPES = {
  machine = "table",
  format = "string",
  list = "boolean",
  properties = "table",
  devices = "table",
  all = "string",
  offline = "boolean",
  nullPlatform = "boolean",
}

local CHOICES = {
  format = { human = true, raw = true, json = true, amd = true, list = true },
  all = { try = true, show = true },
}

---@param name string a `CL_` name
---@return boolean
function Request:hasProperty(name)
  if not self.properties then
    return true
  end
  for _, part in ipairs(self.properties) do
    if neutral.upper(name):find(part, 1, true) then
      return true
    end
  end
  return false
end

---@param platform integer from 0
---@param device? integer from 0; without it, whether any device of the platform is wanted
---@return boolean
function Request:has(platform, device)
  local wanted = self.devices and self.devices[platform]
  return not self.devices or wanted ~= nil and (device == nil or wanted[device] == true)
end

---Raises if a wanted device does not exist.
---@param platforms clinfo.Platform[]
function Request:checkDevices(platforms)
  for number, wanted in pairs(self.devices or {}) do
    local platform = platforms[number + 1]
    local count = platform and #platform:listCLDevices()
    for device in pairs(wanted) do
      if not count then
        errors.raise("there is no device %d:%d; the number of platforms is %d", number, device, #platforms)
      elseif device >= count then
        errors.raise("there is no device %d:%d; the number of devices on its platform is %d", number, device, count)
      end
    end
  end
end

---The platforms of a description that are to be shown, each after its number; the NULL platform comes last.
---@param description clinfo.Description
---@return fun(): integer?, table
function Request:platformsOf(description)
  local all, number = description.platforms, -1
  return function()
    repeat
      number = number + 1
    until number > #all or self:has(number)
    local platform = all[number + 1] or number == #all and description.nullPlatform or nil
    return platform and number, platform
  end
end

---@param given string[]
---@return string[]
local function propertyParts(given)
  local parts = {}
  for index, part in ipairs(given) do
    if errors.checkType(part, "string", "a part of a property's name"):find "[^0-9A-Za-z_-]" then
      errors.raise("'%s' is no part of a property's name: use letters, digits, '_' and '-'", text.printable(part))
    end
    parts[index] = neutral.upper(part):gsub("-", "_")
  end
  return parts
end

---@param addresses string[]
---@return table<integer, table<integer, true>>
local function deviceSet(addresses)
  local set = {}
  for _, address in ipairs(addresses) do
    local platform, device = errors.checkType(address, "string", "a device's address"):match "^(%d+):(%d+)$"
    platform, device = math.tointeger(neutral.tonumber(platform)), math.tointeger(neutral.tonumber(device))
    if not (platform and device) then
      return errors.raise("'%s' is not a device's address, such as 0:1", text.printable(address))
    end
    set[platform] = set[platform] or {}
    set[platform][device] = true
  end
  return set
end

local request = {}

---@param options? clinfo.ReportOptions
---@return clinfo.ReportRequest
function request.new(options)
  options = errors.checkOptions(options, TYPES)
  for name, choices in pairs(CHOICES) do
    if options[name] and not choices[options[name]] then
      errors.unknown(name == "all" and "value for 'all'" or name, options[name], choices)
    end
  end
  local self = {
    format = options.format or "human",
    list = options.list or options.format == "list",
    properties = options.properties and propertyParts(options.properties),
    devices = options.devices and deviceSet(options.devices),
    all = options.all,
    offline = options.offline,
    nullPlatform = options.nullPlatform,
  }
  if self.properties and self.format ~= "json" then
    self.format = "raw"
  elseif self.list and self.format ~= "json" and self.format ~= "raw" then
    self.format = "human"
  end
  self.isWhole = not (self.list or self.properties or self.devices)
  self.goesBeyondDevices = self.isWhole or self.properties ~= nil
  return setmetatable(self, Request)
end

return request
