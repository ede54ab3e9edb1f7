-- The LuaLS definitions of every property's field and getter, and of the capabilities. The help reads them, and
-- scripts/generate writes them to types/ for editors.

local extensions = require "clinfo.model.extension_names"
local functions = require "clinfo.compat.capabilities.functions"
local joclGetters = require "clinfo.model.device_getters"
local neutral = require "clinfo.base.neutral"
local properties = require "clinfo.model.properties"
local sortedKeys = require "clinfo.base.sorted_keys"

local HEADER = "---@meta\n-- Written by scripts/generate. Do not edit.\n\n"

local BY_NAME = {
  versionText = "clinfo.Version",
  extensions = "table<string, true>",
  deviceType = '"CPU"|"GPU"|"ACCELERATOR"|"CUSTOM"',
}
local BY_KIND = { string = "string", bytes = "string", integer = "integer", boolean = "boolean" }
local BY_RELATION = { platform = "clinfo.Platform", parent = "clinfo.Device?" }

local function joined(list, separator, spell)
  local words = {}
  for index, item in ipairs(list) do
    words[index] = spell(item)
  end
  return table.concat(words, separator)
end

---@param valueType clinfo.PropertyType
---@return string
local function annotation(valueType)
  local simple = BY_NAME[valueType.name] or BY_KIND[valueType.kind]
  if simple then
    return simple
  elseif valueType.kind == "list" then
    return ("(%s)[]"):format(annotation(valueType.element))
  elseif valueType.kind == "enum" then
    return joined(valueType.constants, "|", function(constant)
      return neutral.format("%q", constant.name)
    end)
  elseif valueType.kind == "bits" then
    return ("{%s}"):format(joined(valueType.constants, ", ", function(constant)
      return constant.name .. ": true?"
    end))
  end
  return ("{%s}"):format(joined(valueType.members, ", ", function(member)
    return member.name .. ": " .. annotation(member.type)
  end))
end

---A property without a gate is typed as always there, which spares scripts a nil check on `device.name`.
---@param row clinfo.Property
---@return string
local function fieldType(row)
  return BY_RELATION[row.relation] or annotation(row.type) .. (row.gate and not row.successor and "|nil" or "")
end

---@param kind "platform"|"device"
---@param className string
---@param otherGetters table<string, string> more getters, each with its field
---@return string
local function class(kind, className, otherGetters)
  local rows, lines = properties.byField[kind], { ("---@class %sProperties"):format(className) }
  local function add(name, typeText, row)
    local gate = row.gate and ", given " .. row.gate or ""
    lines[#lines + 1] = ("---@field %s %s `%s`%s"):format(name, typeText, row.name, gate)
  end
  local function addGetter(name, row)
    add(name, ("fun(self: %s): (%s)"):format(className, fieldType(row)), row)
  end
  for _, field in ipairs(sortedKeys(rows)) do
    local row = rows[field]
    add(field, fieldType(row), row)
    addGetter(properties.getterName(field), row)
  end
  for _, name in ipairs(sortedKeys(otherGetters)) do
    addGetter(name, rows[otherGetters[name]])
  end
  return HEADER .. table.concat(lines, "\n") .. "\n"
end

local definitions = {}

function definitions.platform()
  return class("platform", "clinfo.Platform", {})
end

function definitions.device()
  return class("device", "clinfo.Device", joclGetters)
end

function definitions.capabilities()
  local fields = {}
  for _, name in ipairs(extensions) do
    fields[name] = "boolean"
  end
  for flag, names in pairs(functions) do
    fields[flag] = "boolean"
    for name in names:gmatch "%S+" do
      fields[name] = "integer|false"
    end
  end
  local heading = "---Flags of versions and extensions, and addresses of functions.\n---@class clinfo.Capabilities\n"
  return HEADER .. heading .. joined(sortedKeys(fields), "", function(name)
    return ("---@field %s %s\n"):format(name, fields[name])
  end)
end

return definitions
