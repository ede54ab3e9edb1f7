-- The changes between two machines, and how they print.
local errors = require "clinfo.errors"
local neutral = require "clinfo.base.neutral"
local object = require "clinfo.model.object"
local printable = require("clinfo.base.text").printable
local printing = require "clinfo.base.printing"
local properties = require "clinfo.model.properties"
local values = require "clinfo.reports.format.values"

---One difference between two machines, from `cl.diff`.
---@class clinfo.Change
---@field kind "added"|"removed"|"changed"
---@field subject? clinfo.Platform|clinfo.Device of the new machine, unless it was removed; nil for the ICD loader
---@field property? string a `CL_` name; nil if the subject itself was added or removed
---@field item? string the extension, flag or list item that was added or removed
---@field old? any the value before it changed; nil if the query failed
---@field new? any the value after it changed; nil if the query fails

---What differs between two machines, a change for each property, device or platform.
---@alias clinfo.Changes clinfo.Change[]

local changes = {}

local SIGNS = { added = "+", removed = "-", changed = "~" }

---Whether values of the type are sets of names.
---@param type clinfo.PropertyType
---@return boolean
function changes.isSet(type)
  return type.name == "extensions" or type.kind == "bits" and type.name ~= "deviceType"
end

---A value as text. Values that are spelt alike count as equal, so runs of spaces, which pasting may lose, become one.
---@param value any
---@param type clinfo.PropertyType
---@return string
function changes.spell(value, type)
  local parts = {}
  if value == nil then
    return "(no answer)"
  elseif type.name == "version" then
    return values.version(value)
  elseif type.kind == "integer" then
    return ("%u"):format(value)
  elseif type.name == "pciBusInfo" then
    return values.pci(value)
  elseif type.name == "topologyAmd" then
    return values.spell(properties.byName.CL_DEVICE_TOPOLOGY_AMD, value, "raw")
  elseif changes.isSet(type) then
    for name in pairs(value) do
      parts[#parts + 1] = name
    end
    neutral.sort(parts)
  elseif type.kind == "list" then
    for position, item in ipairs(value) do
      parts[position] = changes.spell(item, type.element)
    end
  elseif type.kind == "record" and value.version then
    return value.name .. " " .. values.version(value.version)
  elseif type.kind == "record" then
    for position, member in ipairs(type.members or {}) do
      parts[position] = member.name .. " = " .. changes.spell(value[member.name], member.type)
    end
  else
    return (tostring(value):gsub("%s+", " "))
  end
  return "{" .. table.concat(parts, ", ") .. "}"
end

---@param subject clinfo.Object
---@return string
local function addressOf(subject)
  return object.kind(subject) == "device" and subject.address or tostring(subject.index)
end

---@param subject clinfo.Object?
---@return string
local function title(subject)
  if not subject then
    return "ICD loader"
  end
  return printable(("%s %s: %s"):format(object.kind(subject), addressOf(subject), subject.name or "?"))
end

---@param change clinfo.Change one of a property
---@return string
local function detail(change)
  local row = properties.byName[change.property]
  local what = change.item or changes.spell(change.old, row.type) .. " -> " .. changes.spell(change.new, row.type)
  return printable(("%s %s: %s"):format(SIGNS[change.kind], row.field, what))
end

---@param value any
---@param valueType clinfo.PropertyType
---@return any plain a number, a boolean, a string or a list of those
local function plainValue(value, valueType)
  if type(value) ~= "table" and valueType.name ~= "version" or value == nil then
    return value
  elseif valueType.kind ~= "list" or changes.isSet(valueType) then
    return changes.spell(value, valueType)
  end
  return values.map(value, function(item)
    return plainValue(item, valueType.element)
  end)
end

---A change as plain data, for other programs.
---@param change clinfo.Change
---@return table
function changes.toPlain(change)
  local subject, row = change.subject, properties.byName[change.property]
  local plain = { kind = change.kind, subject = "loader", property = change.property, item = change.item }
  if subject then
    plain.subject, plain.address, plain.name = object.kind(subject), addressOf(subject), subject.name
  end
  if row then
    plain.old, plain.new = plainValue(change.old, row.type), plainValue(change.new, row.type)
  end
  return plain
end

local Change = { __name = "clinfo.Change", __index = errors.onlyFields("change", "kind subject property item old new") }

---@param change clinfo.Change
function Change.__tostring(change)
  if change.property then
    return ("%s: %s"):format(title(change.subject), detail(change))
  end
  return SIGNS[change.kind] .. " " .. title(change.subject)
end

local List = { __name = "clinfo.Changes" }

-- Kept beside the lists, which hold only changes.
---@type table<clinfo.Changes, string[]>
local cautions = setmetatable({}, { __mode = "k" })

---Adds what could not be compared to the way a list prints.
---@param list clinfo.Changes
---@param message string
function changes.caution(list, message)
  cautions[list] = cautions[list] or {}
  table.insert(cautions[list], "? " .. message)
end

---The changes of one platform or device stand below its name.
---@param list clinfo.Changes
function List.__tostring(list)
  local lines, heading = {}, nil
  for _, change in ipairs(list) do
    if change.property and title(change.subject) ~= heading then
      heading = title(change.subject)
      lines[#lines + 1] = heading
    end
    lines[#lines + 1] = change.property and "  " .. detail(change) or tostring(change)
  end
  if cautions[list] then
    lines[1] = lines[1] or "no differences in what both reports hold"
    table.move(cautions[list], 1, #cautions[list], #lines + 1, lines)
  end
  return lines[1] and table.concat(lines, "\n") or "no differences"
end

---@param fields clinfo.Change
---@return clinfo.Change
function changes.change(fields)
  fields.old, fields.new = printing.mark(fields.old), printing.mark(fields.new)
  return setmetatable(fields, Change)
end

---@return clinfo.Changes
function changes.list()
  return setmetatable({}, List)
end

return changes
