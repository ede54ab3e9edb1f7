-- The argument checks that the compute objects share.
local core = require "clinfo.core"
local elements = require "clinfo.compute.elements"
local errors = require "clinfo.errors"
local object = require "clinfo.model.object"

local check = {}

---@generic T
---@param name any
---@param known table<string, T>
---@param what string
---@return T
function check.oneOf(name, known, what)
  local value = known[name]
  if value == nil then
    errors.unknown(what, name, known)
  end
  return value
end

check.element = elements.check

---Whether it is one of OpenCL C's own scalars or vectors.
---@param element clinfo.Element
---@return boolean
function check.isBuiltIn(element)
  return element.layout == nil
end

---@param value any
---@param what string
---@param least? integer 0 by default
---@return integer
function check.count(value, what, least)
  local count = math.type(value) and math.tointeger(value)
  if not count or count < (least or 0) then
    errors.raise("%s must be an integer of %d or more, got %s", what, least or 0, core.describe(value))
  end
  return count --[[@as integer]]
end

---The size of `count` elements, which must be one that can exist.
---@param count integer
---@param element clinfo.Element
---@return integer
function check.bytes(count, element)
  if count > math.maxinteger // element.size then
    errors.raise("%d elements of %s are too many", count, element.name)
  end
  return count * element.size
end

---A run of elements inside an object of `length`; by default all of them from the offset on.
---@param offset any
---@param count any
---@param length integer
---@param verb string "read"
---@param noun string "buffer"
---@return integer offset
---@return integer count
function check.range(offset, count, length, verb, noun)
  offset = offset == nil and 0 or check.count(offset, "the offset")
  count = count == nil and math.max(length - offset, 0) or check.count(count, "the count")
  if offset > length or count > length - offset then
    local fits = offset <= length and ("at most %d fit there"):format(length - offset) or "the offset is outside"
    local message = "cannot %s %d elements at offset %d: that is past the end of the %s, which has %d (%s)"
    errors.raise(message, verb, count, offset, noun, length, fits)
  end
  return offset, count
end

---Raises unless data of one type may be moved as the other: a `float` and a `float4` may, an `int` and a `float` not.
---@param given clinfo.Element
---@param givenNoun string
---@param wanted clinfo.Element
---@param wantedNoun string
function check.sameScalar(given, givenNoun, wanted, wantedNoun)
  if not elements.agree(given, wanted) then
    local wantedName = wanted.name == given.name and wanted.name .. " with another layout" or wanted.name
    errors.raise("the %s holds %s, but the %s holds %s", givenNoun, given.name, wantedNoun, wantedName)
  end
end

---@param context clinfo.Context
---@param version string "1.2"
---@return boolean
function check.hasVersion(context, version)
  return core.check(context, "context").version >= version
end

---Raises unless the driver of `context` has that version of OpenCL.
---@param context clinfo.Context
---@param version string "1.2"
---@param feature string
function check.version(context, version, feature)
  if not check.hasVersion(context, version) then
    errors.raise("%s needs OpenCL %s, but this context has %s", feature, version, core.notesOf(context).version)
  end
end

---Raises unless `device` is a device of this process rather than of a saved report.
---@param device any
---@return clinfo.Device
function check.device(device)
  if object.kind(device) == "device" and not core.handleOf(device) then
    errors.raise "a device from a saved report cannot run anything"
  end
  core.check(device, "device")
  return device
end

---The wanted devices, once each and in the order of `devices`; raises if one is not among those.
---@param devices clinfo.Device[]
---@param wanted clinfo.Device[]
---@return clinfo.Device[]
function check.among(devices, wanted)
  local missing, found = {}, {}
  for _, device in ipairs(wanted) do
    missing[check.device(device)] = true
  end
  for _, device in ipairs(devices) do
    found[#found + 1], missing[device] = missing[device] and device, nil
  end
  if next(missing) then
    errors.raise("%s is not a device of this program or its context", (next(missing)))
  end
  return found
end

return check
