-- The manual's page of properties.

local properties = require "clinfo.model.properties"

local INTRODUCTION = [[
# Properties

<!-- Written by scripts/generate. Do not edit. -->

Every query of a platform and a device. Each reads as a field (`device.maxComputeUnits`), through a getter
(`device:getMaxComputeUnits()`) or by name (`device:getInfo "CL_DEVICE_MAX_COMPUTE_UNITS"`); see
[devices](devices.md). The value is `nil` where the condition under "Needs" does not hold or the driver fails the
query. A version there means that one or later, and "and" binds tighter than "or".

A packed version is `major << 22 | minor << 12 | patch`. Sets map names to `true`; their names are
[listed below](#names-in-sets-and-enums), and one that is not listed stands under its value, such as `"0x100"`.
]]

local BY_NAME = {
  versionText = "version",
  version = "packed version",
  extensions = "set of extensions",
  deviceType = "`CPU`, `GPU`, `ACCELERATOR` or `CUSTOM`",
}
local BY_KIND = { string = "string", bytes = "hexadecimal string", integer = "integer", boolean = "boolean" }
local BY_RELATION = { platform = "platform", parent = "device; `nil` unless this is a sub-device" }

---The groups of constants that the page has mentioned, in order and by name.
---@alias Groups {[integer]: {name: string, constants: clinfo.Constant[]}, [string]: true}

---@param valueType clinfo.PropertyType
---@param groups Groups
---@param listName? string the name of the list that an enum is the element of
---@return string
local function describe(valueType, groups, listName)
  local simple = BY_NAME[valueType.name] or BY_KIND[valueType.kind]
  if simple then
    return simple
  elseif valueType.element then
    return "list of " .. describe(valueType.element, groups, valueType.name)
  elseif valueType.members then
    local members = {}
    for index, member in ipairs(valueType.members) do
      local detail = member.type.constants and ": " .. describe(member.type, groups) or ""
      members[index] = ("`%s`%s"):format(member.name, detail)
    end
    return ("{%s}"):format(table.concat(members, ", "))
  end
  local name = valueType.name or listName
  if not groups[name] then
    groups[name], groups[#groups + 1] = true, { name = name, constants = valueType.constants }
  end
  return ("%s *%s*"):format(valueType.kind == "bits" and "set" or "enum", name)
end

---@param row clinfo.Property
---@param groups Groups
---@return string
local function line(row, groups)
  local fields, names = "`" .. row.field .. "`", "`" .. row.name .. "`"
  if row.alias then
    fields = ("%s, `%s`"):format(fields, properties.fieldName(row.alias))
    names = ("%s, `%s`"):format(names, row.alias)
  end
  local value = (BY_RELATION[row.relation] or describe(row.type, groups))
    .. (row.volatile and "; never cached" or "")
    .. (row.probe and "; only in a snapshot or a saved report" or "")
  local needs = (not row.successor and row.gate or ""):gsub("[|&]", { ["|"] = "or", ["&"] = "and" })
  return ("| %s | %s | %s | %s |"):format(fields, names, value, (needs:gsub("cl_[%w_]+", "`%0`")))
end

local reference = {}

---@return string
function reference.page()
  local lines, groups = { INTRODUCTION }, {}
  for _, title in ipairs { "Platform", "Device" } do
    lines[#lines + 1] = ("## %s\n\n| Field | Query | Value | Needs |\n|---|---|---|---|"):format(title)
    for _, row in ipairs(properties[title:lower()]) do
      lines[#lines + 1] = line(row, groups)
    end
    lines[#lines + 1] = ""
  end
  lines[#lines + 1] = "## Names in sets and enums\n\n| Group | Names |\n|---|---|"
  for _, group in ipairs(groups) do
    local names = {}
    for index, constant in ipairs(group.constants) do
      names[index] = "`" .. constant.name .. "`"
    end
    lines[#lines + 1] = ("| *%s* | %s |"):format(group.name, table.concat(names, ", "))
  end
  return table.concat(lines, "\n") .. "\n"
end

return reference
