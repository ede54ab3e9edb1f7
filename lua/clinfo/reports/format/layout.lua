-- The lines of clinfo's report: their order, their human labels and the properties on them. Writers and readers
-- share them.

---@class clinfo.Line
---@field label string leading spaces are indentation beyond the first level
---@field names string[] the properties on it, in the order of the raw form, where each has a line of its own
---@field show? string how the value is written, where its type does not settle that (see human.lua and values.lua)
---@field suffix? string follows the value in human form
---@field over? integer makes it a heading above so many lines
---@field optional? boolean clinfo lacks this line and drivers often lack the query, so a failure is not news
---@field isRawOnly? boolean it tells a person nothing, so the human form leaves it out
---@field bare? boolean an empty value stays empty in human form

local layout = {
  ---@type table<string, clinfo.Line>
  lineOf = {},
}

---Names the positional columns of each line: its label, then its properties.
---@param lines table[]
---@return clinfo.Line[]
local function prepared(lines)
  for _, line in ipairs(lines) do
    line.label, line.names = line[1], table.move(line, 2, #line, 1, {})
    for _, name in ipairs(line.names) do
      layout.lineOf[name] = line
    end
  end
  return lines
end

layout.platform = prepared {
  { "Platform Name", "CL_PLATFORM_NAME" },
  { "Platform Vendor", "CL_PLATFORM_VENDOR" },
  { "Platform Version", "CL_PLATFORM_VERSION" },
  { "Platform Profile", "CL_PLATFORM_PROFILE" },
  { "Platform Extensions", "CL_PLATFORM_EXTENSIONS" },
  { "Platform Extensions with Version", "CL_PLATFORM_EXTENSIONS_WITH_VERSION" },
  { "Platform Numeric Version", "CL_PLATFORM_NUMERIC_VERSION" },
  { "Platform Extensions function suffix", "CL_PLATFORM_ICD_SUFFIX_KHR" },
  { "Platform Max metadata object keys (AMD)", "CL_PLATFORM_MAX_KEYS_AMD" },
  { "Platform Host timer resolution", "CL_PLATFORM_HOST_TIMER_RESOLUTION", suffix = "ns" },
  { "Platform External memory handle types", "CL_PLATFORM_EXTERNAL_MEMORY_IMPORT_HANDLE_TYPES_KHR" },
  { "Platform Semaphore types", "CL_PLATFORM_SEMAPHORE_TYPES_KHR" },
  { "Platform External semaphore import types", "CL_PLATFORM_SEMAPHORE_IMPORT_HANDLE_TYPES_KHR" },
  { "Platform External semaphore export types", "CL_PLATFORM_SEMAPHORE_EXPORT_HANDLE_TYPES_KHR" },
  { "Platform Command buffer capabilities", "CL_PLATFORM_COMMAND_BUFFER_CAPABILITIES_KHR", optional = true },
  { "Platform SVM type capabilities", "CL_PLATFORM_SVM_TYPE_CAPABILITIES_KHR", optional = true },
  { "Platform Unloadable", "CL_PLATFORM_UNLOADABLE_KHR", optional = true },
}

layout.device = prepared(require "clinfo.reports.format.device_lines")

layout.loader = prepared {
  { "ICD loader Name", "CL_ICDL_NAME" },
  { "ICD loader Vendor", "CL_ICDL_VENDOR" },
  { "ICD loader Version", "CL_ICDL_VERSION" },
  { "ICD loader Profile", "CL_ICDL_OCL_VERSION" },
}

---Every property that reports show, in the order of the raw form.
---@param kind "platform"|"device"|"loader"
---@return string[]
function layout.names(kind)
  local names = {}
  for _, line in ipairs(layout[kind]) do
    table.move(line.names, 1, #line.names, #names + 1, names)
  end
  return names
end

return layout
