-- cl.filters: the selector's terms as Lua values, under JOCL's names.
local class = require "clinfo.base.class"
local comparisons = require "clinfo.choose.selector.comparisons"
local errors = require "clinfo.errors"
local filter = require "clinfo.choose.selector.filter"
local neutral = require "clinfo.base.neutral"
local printable = require("clinfo.base.text").printable
local sortedKeys = require "clinfo.base.sorted_keys"
local terms = require "clinfo.choose.selector.terms"
local units = require "clinfo.base.units"
local vendors = require "clinfo.choose.hardware.vendors"

require "clinfo.choose.selector" -- gives filters their `&` and `|`

---The selector's terms as values, for `cl.select` and its kin. They combine with `&`, `|` and `~`.
---@class clinfo.Filters
local filters = {}

local LITTLE_ENDIAN = { little = true, little_endian = true, big = false, big_endian = false }

---@param caller string
---@param value any
---@return string
local function checkText(caller, value)
  return errors.checkType(value, "string", "the argument of filters." .. caller)
end

---A value as a selector would spell it.
---@param caller string
---@param value any
---@return string
local function spell(caller, value)
  if type(value) == "number" then
    return neutral.tostring(math.tointeger(value) or value)
  elseif type(value) == "boolean" then
    return tostring(value)
  elseif type(value) == "table" and value.getSpecVersion and value.major then
    return ("%d.%d"):format(value.major, value.minor)
  end
  return checkText(caller, value)
end

---@param caller string
---@param field string
---@param operator string
---@param text string
---@return clinfo.Filter
local function compare(caller, field, operator, text)
  local term, problem = terms.comparison(field, operator, text)
  if not term then
    errors.raise("filters.%s: %s", caller, printable(problem --[[@as string]]))
  end
  return term --[[@as clinfo.Filter]]
end

---One `field=name` term for each name, of which there must be at least one.
---@param caller string
---@param field string
---@param ... string
---@return clinfo.Filter[]
local function each(caller, field, ...)
  local names, parts = table.pack(...), {}
  for index = 1, math.max(names.n, 1) do
    parts[index] = compare(caller, field, "=", checkText(caller, names[index]))
  end
  return parts
end

---Devices of any of these types.
---@param ... "CPU"|"GPU"|"ACCELERATOR"|"CUSTOM"|"DEFAULT"|"ALL"
---@return clinfo.Filter
function filters.type(...)
  return filter.anyOf(each("type", "type", ...))
end

---Devices or platforms that offer every named extension.
---@param ... string
---@return clinfo.Filter
function filters.extension(...)
  return filter.allOf(each("extension", "extensions", ...))
end

---Devices or platforms of at least this OpenCL version.
---@param major clinfo.Version|string|number a version, a text such as "1.2", or the major number
---@param minor? integer
---@return clinfo.Filter
function filters.version(major, minor)
  local text = spell("version", major) .. (minor and "." .. spell("version", minor) or "")
  return compare("version", "version", ">=", text)
end

---Devices or platforms whose vendor contains the text, or is that vendor under another of its names.
---@param text string
---@return clinfo.Filter
function filters.vendor(text)
  return compare("vendor", "vendor", "=", checkText("vendor", text))
end

---Devices or platforms whose name contains the text.
---@param text string
---@return clinfo.Filter
function filters.name(text)
  return compare("name", "name", "=", checkText("name", text))
end

---Devices whose queues offer every named mode.
---@param ... "PROFILING_MODE"|"OUT_OF_ORDER_MODE"
---@return clinfo.Filter
function filters.queueMode(...)
  return filter.allOf(each("queueMode", "queueProperties", ...))
end

---Devices of this byte order.
---@param order "LITTLE_ENDIAN"|"BIG_ENDIAN"|"little"|"big"
---@return clinfo.Filter
function filters.byteOrder(order)
  local isLittle = LITTLE_ENDIAN[comparisons.squeeze(checkText("byteOrder", order))]
  if isLittle == nil then
    errors.unknown("byte order", order, { "LITTLE_ENDIAN", "BIG_ENDIAN", "little", "big" })
  end
  return compare("byteOrder", "endianLittle", "=", tostring(isLittle))
end

---Devices that can share memory with OpenGL.
---@param glVendor? string the `GL_VENDOR` of the context to share with, whose vendor the device must have
---@return clinfo.Filter
function filters.glSharing(glVendor)
  local parts = { (terms.word "glSharing") }
  if glVendor ~= nil then
    local known = vendors.named(checkText("glSharing", glVendor))
    parts[2] = filters.vendor(known or glVendor)
  end
  return filter.allOf(parts)
end

---Devices with at least this much global memory.
---@param size number|string bytes, or a text such as "4GiB"
---@return clinfo.Filter
function filters.memory(size)
  local bytes = type(size) == "number" and math.tointeger(math.ceil(size))
  return compare("memory", "mem", ">=", bytes and units.spellSize(bytes) or spell("memory", size))
end

---Devices whose field compares so with the value, exactly as in a selector.
---@param field string
---@param operator "="|"!="|"<"|"<="|">"|">="|"=="|"~="
---@param value string|number|boolean|clinfo.Version
---@return clinfo.Filter
function filters.where(field, operator, value)
  return compare("where", checkText("where", field), checkText("where", operator), spell("where", value))
end

class.methodsOf.filters = filters

return setmetatable(filters, {
  __name = "clinfo.Filters",
  __tostring = function()
    return "filters: " .. table.concat(sortedKeys(filters), " ")
  end,
  __index = function(_, key)
    if type(key) == "string" then
      errors.unknown("filter", key, filters)
    end
  end,
})
