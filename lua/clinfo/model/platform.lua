-- Platforms: JOCL's CLPlatform on top of the shared object.

local errors = require "clinfo.errors"
local lists = require "clinfo.model.lists"
local object = require "clinfo.model.object"
local types = require "clinfo.model.properties.types"
local version = require "clinfo.model.version"

---One driver and its devices.
---@class clinfo.Platform: clinfo.Queryable, clinfo.PlatformProperties
---@field ID integer? the `cl_platform_id`; nil in a saved report
---@field index integer its place in the loader's order, from 0
---@field deviceError integer|true|nil the code with which listing its devices failed; true if a report omits the code
local Platform = {}

---Each platform's devices and the error met in listing them. Listing starts the driver's devices, so it waits until
---they are wanted.
---@type table<clinfo.Platform, {devices: clinfo.Device[], error: integer|true|nil}>
local enumerated = setmetatable({}, {
  __mode = "k",
  __index = function(cache, platform)
    local devices, code = object.source(platform):devices(platform)
    cache[platform] = { devices = devices, error = code }
    return cache[platform]
  end,
})

---The devices that pass every filter.
---@param ... clinfo.FilterLike
---@return clinfo.Device[]
function Platform:listCLDevices(...)
  return lists.filter(enumerated[self].devices, ...)
end

---JOCL's rule: the largest compute units × MHz, the first on a tie. `cl.select` chooses better.
---@param ... clinfo.FilterLike
---@return clinfo.Device?
---@return string? message
function Platform:getMaxFlopsDevice(...)
  return lists.maxFlopsDevice(enumerated[self].devices, ...)
end

---The text of a string property, without padding.
---@param name string a `CL_` name
---@return string?
function Platform:getInfoString(name)
  if object.property(self, name).type.kind ~= "string" then
    errors.raise("%s is not a string; use getInfo", name)
  end
  local answer = object.answer(self, name)
  return answer and types.string.digest(answer)
end

---The suffix of the driver's extension functions, asked for whether or not it lists `cl_khr_icd`.
---@return string?
function Platform:getICDSuffix()
  return Platform.getInfoString(self, "CL_PLATFORM_ICD_SUFFIX_KHR")
end

---@param platform clinfo.Platform
---@return clinfo.Version
local function versionOf(platform)
  object.source(platform)
  return platform.version or version.parse ""
end

---"OpenCL 3.0", without the vendor's text.
---@return string?
function Platform:getSpecVersion()
  return versionOf(self):getSpecVersion()
end

---Whether its OpenCL version is this one or later.
---@param major clinfo.Version|string|integer a version, a text such as "1.2", or the major number
---@param minor? integer
---@return boolean
function Platform:isAtLeast(major, minor)
  return versionOf(self):isAtLeast(major, minor)
end

---@param platform clinfo.Platform
---@param text string
local function vendorContains(platform, text)
  object.source(platform)
  return (platform.vendor or ""):find(text, 1, true) ~= nil
end

---Whether its vendor is AMD.
---@return boolean
function Platform:isVendorAMD()
  return vendorContains(self, "Advanced Micro Devices")
end

---Whether its vendor is Intel.
---@return boolean
function Platform:isVendorIntel()
  return vendorContains(self, "Intel")
end

local platformType = object.defineType {
  kind = "platform",
  methods = Platform,
  fields = {
    deviceError = function(_, self)
      return enumerated[self].error
    end,
  },
  describe = function(self)
    return lists.line(("platform %d: %s"):format(self.index, self.name or "?"), self.vendor, self.version)
  end,
}

local platform = {}

---@param source clinfo.Source
---@param index integer
---@return clinfo.Platform
function platform.new(source, index)
  source.index, source.places = index, { [index] = true }
  return object.new(platformType, source)
end

return platform
