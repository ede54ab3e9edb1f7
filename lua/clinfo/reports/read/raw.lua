-- The lines of clinfo's raw form: an optional "[SUFFIX/device]", a `CL_` name and its value.
local dialect = require "clinfo.reports.read.dialect"
local layout = require "clinfo.reports.format.layout"
local properties = require "clinfo.model.properties"
local written = require "clinfo.reports.format.values"

local entries = {
  ["#PLATFORMS"] = { role = "platformCount" },
  ["#DEVICES"] = { role = "deviceCount" },
  ["#OFFDEVICES"] = { role = "offlineCount" },
  ["#DEVICE_QUERY"] = { role = "deviceQuery" },
  ["NULL platform behavior"] = { role = "trailer" }, -- older versions print it in this form too
}
local shownBits = {}

for name, row in pairs(properties.byName) do
  if layout.lineOf[row.name] then
    entries[name] = dialect.property(name)
    shownBits[name] = row.type.kind == "bits" and written.shownBits(row) or nil
  end
end
entries.CL_DEVICE_TERMINATE_CAPABILITY_KHR_2x = entries.CL_DEVICE_TERMINATE_CAPABILITY_KHR

---Platforms may share a suffix, so the prefix cannot be trusted to say whose line it is; the order does.
---@param line string
---@return string label
---@return string value
local function split(line)
  if entries[line] then
    return line, ""
  end
  return line:match("^ *(%S*) *(.*)", line:match "^%[.-%] +()[C#]")
end

---@type clinfo.Dialect
return {
  entries = entries,
  split = split,
  first = dialect.FIRST,
  beforeProbe = dialect.BEFORE_PROBE,
  shownBits = shownBits,
}
