-- OpenCL versions, as JOCL's CLVersion: the driver's text with the two numbers in it.

local class = require "clinfo.base.class"
local errors = require "clinfo.errors"
local neutral = require "clinfo.base.neutral"
local printable = require("clinfo.base.text").printable
local sortedKeys = require "clinfo.base.sorted_keys"

---A malformed version has no numbers, and orders below every other.
---@class clinfo.Version
---@field major integer? `nil` if the text is malformed
---@field minor integer? `nil` if the text is malformed
local Version = {}

---What each version holds, out of a script's reach because versions are cached and shared.
---@type table<clinfo.Version, {text: string, major: integer?, minor: integer?, tail: string?}>
local parts = setmetatable({}, { __mode = "k" })

local metatable = { __name = "clinfo.Version" }

---Versions to compare with, and their parser.
---@class clinfo.CLVersion
local version = {}

---Reads "OpenCL 3.0 vendor text" or "OpenCL C 1.2 vendor text". Any other text gives a version without numbers.
---@param text string
---@return clinfo.Version
function version.parse(text)
  errors.checkType(text, "string", "a version's text")
  local numbers = text:match "^%s*OpenCL +C +(%d.*)" or text:match "^%s*OpenCL +(%d.*)" or ""
  local major, minor, tail = numbers:match "^(%d%d?%d?)%.(%d%d?%d?)%f[%D]%s*(.*)"
  local self = setmetatable({}, metatable)
  parts[self] = { text = text, major = neutral.tonumber(major), minor = neutral.tonumber(minor), tail = tail }
  return self
end

---One number that orders versions.
---@param major clinfo.Version|string|integer a version, a text such as "1.2", or the major number
---@param minor? integer
---@return number
local function ordinal(major, minor)
  if type(major) == "string" then
    local parsed = version.parse(major:find "^OpenCL" and major or "OpenCL " .. major)
    major = parsed.major and parsed or major
  end
  local known = parts[major]
  if known then
    return known.major and known.major * 1000 + known.minor or -1
  end
  if type(major) ~= "number" or major % 1 ~= 0 or type(minor or 0) ~= "number" then
    errors.raise('a version is a text such as "1.2" or two whole numbers such as 1, 2; got %s', neutral.tostring(major))
  end
  return major * 1000 + (minor or 0)
end

---@param self any
local function partsOf(self)
  return parts[self] or errors.raise("expected a version, got %s (a method is called with ':')", type(self))
end

---The number before the point; nil if the text is malformed.
---@return integer?
function Version:getMajor()
  return partsOf(self).major
end

---The number after the point; nil if the text is malformed.
---@return integer?
function Version:getMinor()
  return partsOf(self).minor
end

---The driver's whole text.
---@return string
function Version:getFullVersion()
  return partsOf(self).text
end

---"OpenCL 3.0", without the vendor's text.
---@return string?
function Version:getSpecVersion()
  return partsOf(self).major and ("OpenCL %d.%d"):format(self.major, self.minor)
end

---The vendor's text after the numbers.
---@return string?
function Version:getImplVersion()
  return partsOf(self).tail
end

----1, 0 or 1 as it is older than the other version, the same or newer.
---@param major clinfo.Version|string|integer a version, a text such as "1.2", or the major number
---@param minor? integer
---@return -1|0|1
function Version:compareTo(major, minor)
  partsOf(self)
  local own, other = ordinal(self), ordinal(major, minor)
  return own < other and -1 or own > other and 1 or 0
end

---Whether it is this version or a later one. False for a malformed version.
---@param major clinfo.Version|string|integer a version, a text such as "1.2", or the major number
---@param minor? integer
---@return boolean
function Version:isAtLeast(major, minor)
  return Version.compareTo(self, major, minor) >= 0 and self.major ~= nil
end

---Whether the two numbers are the same; `==` compares the whole text.
---@param major clinfo.Version|string|integer a version, a text such as "1.2", or the major number
---@param minor? integer
---@return boolean
function Version:isEqual(major, minor)
  return Version.compareTo(self, major, minor) == 0 and self.major ~= nil
end

function metatable:__index(key)
  if key == "major" or key == "minor" then
    return parts[self][key]
  elseif Version[key] or type(key) ~= "string" then
    return Version[key]
  end
  errors.unknownField("version", key, { major = true, minor = true }, Version)
end

function metatable.__newindex()
  errors.raise "a version is read-only"
end

function metatable:__pairs()
  return next, { major = self.major, minor = self.minor }
end

function metatable.__eq(a, b)
  return parts[a] and parts[b] and parts[a].text == parts[b].text
end

function metatable.__lt(a, b)
  return ordinal(a) < ordinal(b)
end

function metatable.__le(a, b)
  return ordinal(a) <= ordinal(b)
end

function metatable.__concat(a, b)
  return neutral.tostring(a) .. neutral.tostring(b)
end

function metatable:__tostring()
  return printable(parts[self].text)
end

version.CL_1_0 = version.parse "OpenCL 1.0"
version.CL_1_1 = version.parse "OpenCL 1.1"
version.CL_1_2 = version.parse "OpenCL 1.2"
version.CL_2_0 = version.parse "OpenCL 2.0"
version.CL_2_1 = version.parse "OpenCL 2.1"
version.CL_2_2 = version.parse "OpenCL 2.2"
version.CL_3_0 = version.parse "OpenCL 3.0"
version.CL_3_1 = version.parse "OpenCL 3.1"

class.methodsOf.version, class.methodsOf.CLVersion = Version, version

return setmetatable(version, {
  __name = "clinfo.CLVersion",
  __tostring = function()
    return "CLVersion: " .. table.concat(sortedKeys(version), " ")
  end,
})
