-- The terms that compare a field with a value: every property, and a few names that know more than one property does.
local comparisons = require "clinfo.choose.selector.comparisons"
local drivers = require "clinfo.choose.hardware.drivers"
local filter = require "clinfo.choose.selector.filter"
local identity = require "clinfo.choose.hardware.identity"
local object = require "clinfo.model.object"
local printing = require "clinfo.base.printing"
local properties = require "clinfo.model.properties"
local quantities = require "clinfo.choose.selector.quantities"
local units = require "clinfo.base.units"
local vendors = require "clinfo.choose.hardware.vendors"
local words = require "clinfo.choose.selector.words"

---@param field string
---@param value any
---@return string?
local function describeValue(field, value)
  if value == nil then
    return "the driver does not say"
  elseif quantities[field] then
    return ("it has %s %s"):format(math.type(value) and value or table.concat(value, " and "), quantities[field].unit)
  elseif type(value) == "table" and printing.isPlain(value) then
    return nil
  elseif type(value) == "table" then
    return (value.major and "it has %s" or "its version '%s' is malformed"):format(value)
  elseif math.type(value) and field:find "Mem.*Size$" then
    return "it has " .. units.formatSize(value)
  end
  return (type(value) == "string" and "it has '%s'" or "it has %s"):format(value)
end

---@alias clinfo.TermMaker fun(selector: string, operator: clinfo.Operator, text: string): clinfo.Filter?, string?

---@param row clinfo.Property
---@param makeTerm function `filter.deviceTerm`, or `filter.term` if a platform answers for itself
---@param read? fun(subject: any): any
---@return clinfo.TermMaker
local function fieldMaker(row, makeTerm, read)
  read = read or function(subject)
    return subject[row.field]
  end
  return function(selector, operator, text)
    local test, problem = comparisons.compile(row.type, operator, text, quantities[row.field])
    return test and makeTerm(selector, function(subject)
      return test(read(subject))
    end, function(device)
      return describeValue(row.field, read(device))
    end), problem
  end
end

---@param row clinfo.Property
---@return clinfo.TermMaker
local function platformFieldMaker(row)
  return fieldMaker(row, filter.term, function(subject)
    return (object.kind(subject) == "device" and subject.platform or subject)[row.field]
  end)
end

---For a comparison that is another term, or its opposite.
---@param operator clinfo.Operator
---@param term clinfo.Filter
---@return clinfo.Filter?
---@return string? problem
local function termOrOpposite(operator, term)
  local problem = comparisons.refuseOrder(operator)
  if problem then
    return nil, problem
  end
  return operator == "=" and term or filter.negate(term)
end

---By the spelling that is printed, the names that take a comparison.
---@type table<string, clinfo.TermMaker>
local makers = {}

for field, row in pairs(properties.byField.platform) do
  makers[field] = platformFieldMaker(row)
end
for field, row in pairs(properties.byField.device) do
  makers[field] = not row.relation and fieldMaker(row, filter.deviceTerm) or nil
end
makers.mem = makers.globalMemSize
makers.name = fieldMaker(properties.byName.CL_DEVICE_NAME, filter.term)

-- PoCL and Beignet are known by names that their platforms do not bear.
makers.platform = fieldMaker(properties.byName.CL_PLATFORM_NAME, filter.term, function(subject)
  local platform = object.kind(subject) == "device" and subject.platform or subject
  local known = drivers.known(platform)
  return known and known.name ~= platform.name and ("%s (%s)"):format(platform.name, known.name) or platform.name
end)

function makers.version(selector, operator, text)
  local major, minor = text:match "^(%d)%.(%d)$"
  if operator ~= ">=" or not major then
    return fieldMaker(properties.byName.CL_DEVICE_VERSION, filter.term)(selector, operator, text)
  end
  -- The usual question has its own test, which for a live object is in the C core.
  return filter.term(selector, function(subject)
    return object.isAtLeast(subject, math.tointeger(major) or 0, math.tointeger(minor) or 0)
  end, function(device)
    return describeValue("version", device.version)
  end)
end

-- A known vendor is recognised, not searched for: "ati" is also in "NVIDIA Corporation".
function makers.vendor(selector, operator, text)
  local wanted = vendors.byAlias(comparisons.squeeze(text))
  if not wanted then
    return fieldMaker(properties.byName.CL_DEVICE_VENDOR, filter.term)(selector, operator, text)
  end
  local test, problem = comparisons.equality(operator, function(subject)
    return wanted == (object.kind(subject) == "device" and vendors.of(subject) or vendors.named(subject.vendor))
  end)
  return test and filter.term(selector, test, function(device)
    return describeValue("vendor", device.vendor)
  end), problem
end

function makers.pci(selector, operator, text)
  local wanted = identity.parsePci(comparisons.squeeze(text))
  if not wanted then
    return nil, "expected an address such as 0000:01:00.0"
  end
  local test, problem = comparisons.equality(operator, function(device)
    return identity.pci(device) == wanted
  end)
  return test and filter.deviceTerm(selector, test, function(device)
    return describeValue("pci", identity.pci(device))
  end), problem
end

function makers.free(selector, operator, text)
  local test, problem = comparisons.compile(properties.byName.CL_DEVICE_GLOBAL_MEM_SIZE.type, operator, text)
  -- A refusal quotes the reading that failed: a second one could differ, and costs another start of NVML.
  local seen = setmetatable({}, { __mode = "k" })
  return test and filter.deviceTerm(selector, function(device)
    local bytes, why = device:getFreeMemory()
    seen[device] = bytes and ("it has %s free"):format(units.formatSize(bytes)) or "its free memory is unknown: " .. why
    return test(bytes)
  end, function(device)
    return seen[device]
  end), problem
end

function makers.extensions(_, operator, text)
  return termOrOpposite(operator, words.extension(text))
end

function makers.type(_, operator, text)
  local term = words.types[comparisons.squeeze(text)]
  if not term then
    return nil, comparisons.unknown("device type", text, words.types)
  end
  return termOrOpposite(operator, term)
end

return makers
