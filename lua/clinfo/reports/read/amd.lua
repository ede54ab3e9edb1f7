-- The lines of AMD's CLInfo, "label: value", from its first version on.
local amdLayout = require "clinfo.reports.format.amd_layout"
local dialect = require "clinfo.reports.read.dialect"
local properties = require "clinfo.model.properties"
local types = require "clinfo.model.properties.types"
local values = require "clinfo.reports.read.values"

local trim = types.string.digest

-- With its colon, so that no other line can have this label.
local FAILED_LISTING = "ERROR: clGetDeviceIDs"

-- Labels of earlier versions, and what they have become.
local OLDER_LABELS = {
  ["Plaform Profile"] = "Platform Profile",
  ["Plaform Version"] = "Platform Version",
  ["Plaform Name"] = "Platform Name",
  ["Plaform Vendor"] = "Platform Vendor",
  ["Plaform Extensions"] = "Platform Extensions",
  ["Device ID"] = "Vendor ID",
  ["Max memeory allocation"] = "Max memory allocation",
}

---The numbers are signed bytes, which print with their sign extended.
---@param bus string
---@param device string
---@param part string
---@return string
local function pciAddress(bus, device, part)
  return ("%x:%x.%d"):format(tonumber(bus, 10) & 0xFF, tonumber(device, 10) & 0xFF, tonumber(part, 10) & 0xFF)
end

-- By a line's `show`, the pattern and the replacement that turn AMD's spelling of a value into clinfo's.
local SPELLINGS = {
  type = { "[ |,]+", "," },
  hex = { "^(%x+)h$", "0x%1" }, -- decimal in the first version
  megahertz = { "^(%d+)M[hH]z$", "%1" },
  localMemoryType = { "^Scratchpad$", "Local" },
  digit = { "^%d$", { ["0"] = "No", ["1"] = "Yes" } },
  endianness = { "^[A-Za-z]+$", { Little = "Yes", Big = "No" } },
  topology = { "^PCI%[ B#(%-?%d+), D#(%-?%d+), F#(%-?%d+) %]$", pciAddress },
}

---@param line clinfo.AmdLine
---@return clinfo.Entry
local function property(line)
  local spelling = SPELLINGS[line.show]
  return dialect.property(line.name, spelling and function(spelt, type)
    return values.ofType(spelt:gsub(spelling[1], spelling[2]), type)
  end)
end

---@param line clinfo.AmdLine
---@return clinfo.Entry
local function listItem(line)
  return {
    role = "device",
    name = line.name,
    read = function(value, answers)
      local list, item = answers[line.name] or {}, values.integer(value)
      if item and #list == line.item - 1 then
        answers[line.name], list[line.item] = list, item
        return true
      end
      answers[line.name] = values.failure(value, properties.byName[line.name])
      return item ~= nil or answers[line.name] ~= nil
    end,
  }
end

---@param line string
---@return string label
---@return string value
local function split(line)
  local code = line:match "^ERROR: clGetDeviceIDs%((%-%d+)%)$"
  if code then
    return FAILED_LISTING, code
  end
  local label, value = line:match "^([^:]*):? *(.*)"
  return trim(label), value
end

---@type table<string, clinfo.Entry>
local entries = {
  ["Number of platforms"] = { role = "platformCount" },
  ["Number of devices"] = { role = "deviceCount" },
  [FAILED_LISTING] = { role = "failedListing" },
}
local shownBits = {}

---@param lines clinfo.AmdLine[]
local function addLines(lines)
  local checklist
  for _, line in ipairs(lines) do
    local label = split(line.label)
    if line.show == "heading" then
      checklist = dialect.checklist(line.name)
      entries[label] = checklist
    elseif line.bit then
      dialect.addBit(checklist, label, line.bit)
      shownBits[line.name] = checklist.mask
    elseif line.item then
      entries[label] = listItem(line)
    elseif line.show == "address" then
      entries[label] = { role = "heading" } -- a handle means nothing outside its process
    else
      entries[label] = property(line)
    end
  end
end

addLines(amdLayout.platform)
addLines(amdLayout.device)
for older, label in pairs(OLDER_LABELS) do
  entries[older] = entries[label]
end

---@type clinfo.Dialect
return {
  entries = entries,
  split = split,
  first = { CL_PLATFORM_PROFILE = true, CL_DEVICE_TYPE = true },
  beforeProbe = { CL_DEVICE_LOCAL_MEM_SIZE = true, CL_DEVICE_PREFERRED_LOCAL_ATOMIC_ALIGNMENT = true },
  shownBits = shownBits,
}
