-- The one property table: every query of a platform, a device and the loader.

local neutral = require "clinfo.base.neutral"
local types = require "clinfo.model.properties.types"

---@class clinfo.Property
---@field name string the `CL_` name, as clinfo spells it
---@field code integer
---@field type clinfo.PropertyType
---@field kind "platform"|"device"|"loader"
---@field field string the name as a field: `maxComputeUnits`
---@field gate? string when the query is valid (see gates.lua); always, if absent
---@field alias? string the query's other `CL_` name, from before or after its extension joined core OpenCL
---@field successor? string the query that takes over where the gate is closed
---@field count? integer|string the length of a list that drivers do not tell, or the query that does
---@field relation? "platform"|"parent" the answer is the id of this related object, which is the value
---@field volatile? boolean the answer changes, so it is never cached
---@field probe? boolean the answer comes from building a kernel, so only a report has it

local properties = {
  ---@type clinfo.Property[]
  platform = {},
  ---@type clinfo.Property[]
  device = {},
  ---@type clinfo.Property[]
  loader = {},
  ---Rows by `CL_` name, aliases included.
  ---@type table<string, clinfo.Property>
  byName = {},
  ---Rows by kind of object and field, aliases included.
  ---@type table<string, table<string, clinfo.Property>>
  byField = { platform = {}, device = {}, loader = {} },
}

local PREFIXES = { CL_PLATFORM_ = "", CL_DEVICE_ = "", CL_ICDL_ = "" }

---`CL_DEVICE_WARP_SIZE_NV` is `warpSizeNv`, and `CL_DRIVER_VERSION` is `driverVersion`.
---@param name string
---@return string
function properties.fieldName(name)
  return (neutral.lower((name:gsub("^CL_[A-Z]+_", PREFIXES):gsub("^CL_", ""))):gsub("_(.)", neutral.upper))
end

---@param field string
---@return string
function properties.getterName(field)
  return "get" .. field:gsub("^.", neutral.upper)
end

---@param constants clinfo.Constant[]
---@return table<string, integer>
function properties.valuesByName(constants)
  local values = {}
  for _, constant in ipairs(constants) do
    values[constant.name] = constant.value
  end
  return values
end

---Names the positional columns of each row and files it.
---@param kind string
---@param rows table[]
local function add(kind, rows)
  for _, row in ipairs(rows) do
    row.name, row.code, row.type, row.gate = row[1], row[2], types[row[3]], row[4]
    row.kind, row.field = kind, properties.fieldName(row.name)
    properties.byName[row.name], properties.byField[kind][row.field] = row, row
    if row.alias then
      properties.byName[row.alias], properties.byField[kind][properties.fieldName(row.alias)] = row, row
    end
    table.insert(properties[kind], row)
  end
end

add("platform", require "clinfo.model.properties.platform")
add("device", require "clinfo.model.properties.device")
add("device", require "clinfo.model.properties.device_extensions")
add("loader", {
  { "CL_ICDL_NAME", 3, "string" },
  { "CL_ICDL_VENDOR", 4, "string" },
  { "CL_ICDL_VERSION", 2, "string" },
  { "CL_ICDL_OCL_VERSION", 1, "string" },
})

return properties
