-- The terms that need no operator: kinds of device, capabilities, extensions and addresses.
local comparisons = require "clinfo.choose.selector.comparisons"
local filter = require "clinfo.choose.selector.filter"
local hardware = require "clinfo.choose.hardware"
local neutral = require "clinfo.base.neutral"
local object = require "clinfo.model.object"
local properties = require "clinfo.model.properties"

local words = {}

---JOCL's device types, in lower case.
---@type table<string, clinfo.Filter>
words.types = { all = filter.all }

---@param device clinfo.Device
---@return string
local function observeType(device)
  return "its type is " .. (hardware.typeOf(device) or "unknown")
end

---Few drivers set the bit of the default device, which is then the platform's first.
---@param device clinfo.Device
---@param mask integer
---@return boolean
local function isDefault(device, mask)
  local devices = device.platform:listCLDevices()
  for _, other in ipairs(devices) do
    if object.hasType(other, mask) then
      return other == device
    end
  end
  return device == devices[1]
end

for _, constant in ipairs(properties.byName.CL_DEVICE_TYPE.type.constants) do
  local word, test = neutral.lower(constant.name), constant.name == "DEFAULT" and isDefault or object.hasType
  words.types[word] = filter.deviceTerm(word, function(device)
    return test(device, constant.value) or not device.type and hardware.typeOf(device) == constant.name
  end, test == object.hasType and observeType or nil)
end

local TESTS = {
  discrete = function(device)
    return hardware.placement(device) == "discrete"
  end,
  integrated = function(device)
    return hardware.placement(device) == "integrated"
  end,
  fp64 = hardware.hasDouble,
  fp16 = hardware.hasHalf,
  images = function(device)
    return device.imageSupport
  end,
  glSharing = function(device)
    return device:isGLMemorySharingSupported()
  end,
}

---Every fixed word, the types included, in lower case.
---@type table<string, clinfo.Filter>
words.fixed = {}
for word, term in pairs(words.types) do
  words.fixed[word] = term
end
for word, test in pairs(TESTS) do
  words.fixed[neutral.lower(word)] = filter.deviceTerm(word, test)
end

---@param word string
---@return boolean
function words.isExtension(word)
  return word:find "^[cC][lL]_[0-9A-Za-z_]+$" ~= nil
end

---@param name string
---@return clinfo.Filter
function words.extension(name)
  local wanted = comparisons.squeeze(name)
  return filter.term(words.isExtension(name) and name or "extensions=" .. comparisons.quote(name), function(subject)
    if object.hasExtension(subject, wanted) then
      return true
    end
    -- A few names have capitals: cl_APPLE_gl_sharing.
    for offered in pairs(subject.extensions or {}) do
      if neutral.lower(offered) == wanted then
        return true
      end
    end
    return false
  end)
end

---@param digits string "platform:device"
---@return clinfo.Filter
function words.address(digits)
  local address = digits:gsub("%f[%d]0+(%d)", "%1")
  local platform, position = address:match "(%d+):(%d+)"
  local term = filter.deviceTerm(address, function(device)
    return tostring(device.index) == position and object.source(device.platform).places[neutral.tonumber(platform)]
  end)
  term.hasAddress = true
  return term
end

return words
