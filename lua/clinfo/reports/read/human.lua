-- The lines of clinfo's human form, in every version's spelling.
local dialect = require "clinfo.reports.read.dialect"
local humanValues = require "clinfo.reports.read.human_values"
local layout = require "clinfo.reports.format.layout"
local properties = require "clinfo.model.properties"
local types = require "clinfo.model.properties.types"
local values = require "clinfo.reports.read.values"
local words = require "clinfo.reports.format.words"
local written = require "clinfo.reports.format.values"

local CHECKLISTS = { checklist = true, floatingPoint = true, svm = true, hostQueue = true }
-- The types of lists with a line for each item, which ends in a parenthesis.
local ITEM_PER_LINE = { nameVersions = true, queueFamiliesIntel = true, svmTypes = true }
local LONGEST_LABEL = 60

-- Labels of earlier versions, with a property of the line that they have become.
local OLDER_LABELS = {
  ["Available core IDs"] = "CL_DEVICE_COMPUTE_UNITS_BITFIELD_ARM",
  ["Core temperature (Altera)"] = "CL_DEVICE_CORE_TEMPERATURE_ALTERA",
  ["Externa memory padding (QCOM)"] = "CL_DEVICE_EXT_MEM_PADDING_IN_BYTES_QCOM",
  ["Externa memory padding (QUALCOMM)"] = "CL_DEVICE_EXT_MEM_PADDING_IN_BYTES_QCOM",
  ["Global Memory cache line"] = "CL_DEVICE_GLOBAL_MEM_CACHELINE_SIZE",
  ["Latest comfornace test passed"] = "CL_DEVICE_LATEST_CONFORMANCE_VERSION_PASSED",
  ["Local memory syze per CU (AMD)"] = "CL_DEVICE_LOCAL_MEM_SIZE_PER_COMPUTE_UNIT_AMD",
  ["Max 1D image size"] = "CL_DEVICE_IMAGE_MAX_BUFFER_SIZE",
  ["NVIDIA Compute Capability"] = "CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV",
  ["NVIDIA concurrent copy and kernel execution"] = "CL_DEVICE_GPU_OVERLAP_NV",
  ["NVIDIA integrated memory"] = "CL_DEVICE_INTEGRATED_MEMORY_NV",
  ["NVIDIA kernel execution timeout"] = "CL_DEVICE_KERNEL_EXEC_TIMEOUT_NV",
  ["NVIDIA registers per CU"] = "CL_DEVICE_REGISTERS_PER_BLOCK_NV",
  ["Number of copy engines"] = "CL_DEVICE_ATTRIBUTE_ASYNC_ENGINE_COUNT_NV",
  ["Number of simulataneous interops (Intel)"] = "CL_DEVICE_NUM_SIMULTANEOUS_INTEROPS_INTEL",
  ["Page size (QUALCOMM)"] = "CL_DEVICE_PAGE_SIZE_QCOM",
  ["Prefer user sync for interops"] = "CL_DEVICE_PREFERRED_INTEROP_USER_SYNC",
  ["Preferred work group size multiple"] = "CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE",
  ["SIMD per compute units (AMD)"] = "CL_DEVICE_SIMD_PER_COMPUTE_UNIT_AMD",
  ["Simulataneous interops"] = "CL_DEVICE_SIMULTANEOUS_INTEROPS_INTEL",
  ["Terminate capability"] = "CL_DEVICE_TERMINATE_CAPABILITY_KHR",
  ["Terminate capability (2.x define)"] = "CL_DEVICE_TERMINATE_CAPABILITY_KHR",
  ["Warp size (NVIDIA)"] = "CL_DEVICE_WARP_SIZE_NV",
}

-- Until late 2017 the pitch alignment of images, which is in pixels, was labelled as bytes.
local OLDER_SUFFIXES = { [" pixels"] = " bytes" }

---@type table<string, clinfo.Entry>
local entries = {
  ["Number of platforms"] = { role = "platformCount" },
  ["Number of devices"] = { role = "deviceCount" },
  ["Number of offine devices (AMD)"] = { role = "offlineCount" },
  ["Number of offline devices (AMD)"] = { role = "offlineCount" },
  ["Device query"] = { role = "deviceQuery" },
  ["NULL platform behavior"] = { role = "trailer" },
}
local shownBits = {}

---@param line clinfo.Line
---@return clinfo.Entry
local function checklist(line)
  local row = properties.byName[line.names[1]]
  local entry = dialect.checklist(row.name)
  for _, word in ipairs(words.of(row.type)) do
    if word.value & written.shownBits(row) ~= 0 then
      dialect.addBit(entry, word.human, word.value)
    end
  end
  entry.optional, shownBits[row.name] = line.optional, entry.mask
  return entry
end

---@param line clinfo.Line
---@return clinfo.Entry
local function combinedLine(line)
  return {
    role = "device",
    name = line.names[1],
    read = function(value, answers)
      return humanValues.readCombined(line, value, answers)
    end,
  }
end

---@param suffix string
---@return fun(value: string): integer?
local function numberBefore(suffix)
  return function(value)
    local digits, unit = value:match "^(%d+)(.*)$"
    return (unit == "" or unit == suffix or unit == OLDER_SUFFIXES[suffix]) and values.integer(digits) or nil
  end
end

---@param name string
---@param member string
---@param type clinfo.PropertyType
---@return clinfo.Entry
local function familyMember(name, member, type)
  return {
    role = "part",
    read = function(value, answers)
      local family = answers[name][#answers[name]] or {}
      family[member] = values.ofType(value, type)
      return family[member] ~= nil
    end,
  }
end

---@param line clinfo.Line
---@return clinfo.Entry
local function singleLine(line)
  local row = properties.byName[line.names[1]]
  local show = row.field == "subGroupSizesIntel" and "sizes" or line.show -- as older versions write them
  local entry = dialect.property(row.name, line.suffix and numberBefore(line.suffix) or humanValues.single[show])
  if ITEM_PER_LINE[row.type.name] then
    function entry.continue(text, answers)
      local items = text:sub(-1) == ")" and values.ofType(text, row.type) or {}
      table.insert(answers[row.name], items[1])
      return items[1] ~= nil
    end
  end
  if row.type == types.queueFamiliesIntel then
    entry.under = {
      ["Queue properties"] = familyMember(row.name, "properties", types.queue),
      Capabilities = familyMember(row.name, "capabilities", types.queueCapabilitiesIntel),
    }
  end
  return entry
end

---@param lines clinfo.Line[]
local function addLines(lines)
  local heading
  for _, line in ipairs(lines) do
    local label = types.string.digest(line.label)
    if line.over then
      heading = { role = "heading", under = {} }
      entries[label] = heading
    else
      local entryOf = CHECKLISTS[line.show] and checklist or line.names[2] and combinedLine or singleLine
      -- A line of a build log may well begin with "int" or "Global".
      local scope = label:find " " and entries or heading.under
      scope[label] = entryOf(line)
    end
  end
end

addLines(layout.platform)
addLines(layout.device)
addLines(layout.loader)
for label, name in pairs(OLDER_LABELS) do
  entries[label] = entries[types.string.digest(layout.lineOf[name].label)]
end

---@param line string
---@return string label
---@return string value
local function split(line)
  local gap = line:find("  ", 1, true)
  if not gap then
    return line, ""
  end
  local tag, after = line:match("^ +( %([A-Za-z]+%))  +()", gap) -- older versions have a tab before a vendor's tag
  return line:sub(1, gap - 1) .. (tag or ""), line:match("^ *(.*)", after or gap)
end

---Where no gap is left between the columns, the label is the longest that the line begins with.
---@param line string
---@param under table<string, clinfo.Entry>?
---@return string label
---@return string value
local function splitCollapsed(line, under)
  local label = line
  for stop in (line .. " "):sub(1, LONGEST_LABEL):gmatch "() " do
    local start = line:sub(1, stop - 1)
    label = (entries[start] or under and under[start]) and start or label
  end
  return label, line:match("^ *(.*)", #label + 1)
end

---@type clinfo.Dialect
return {
  entries = entries,
  split = split,
  splitCollapsed = splitCollapsed,
  empty = "(n/a)",
  first = dialect.FIRST,
  beforeProbe = dialect.BEFORE_PROBE,
  shownBits = shownBits,
}
