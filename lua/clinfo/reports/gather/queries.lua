-- Which properties a report needs of a live platform, a device or the loader, and their answers.

local amdLayout = require "clinfo.reports.format.amd_layout"
local core = require "clinfo.core"
local layout = require "clinfo.reports.format.layout"
local object = require "clinfo.model.object"
local probes = require "clinfo.reports.gather.probes"
local properties = require "clinfo.model.properties"

-- Forms that show these even where their gate is closed, if the driver answers.
local UNGATED = {
  human = "^CL_DEVICE_NATIVE_VECTOR_WIDTH_",
  amd = "^CL_DEVICE_GLOBAL_MEM_CACHE",
}

-- AMD's driver answers zero to an offline device's other queries, or crashes.
local OFFLINE_NAMES = {
  "CL_DEVICE_NAME",
  "CL_DEVICE_EXTENSIONS",
  "CL_DEVICE_TYPE",
  "CL_DEVICE_GFXIP_MAJOR_AMD",
  "CL_DEVICE_GFXIP_MINOR_AMD",
  "CL_DEVICE_MAX_WORK_GROUP_SIZE",
}

-- A loader's version is that of the newest function it exports.
local LOADER_VERSIONS = {
  { "1.1", "clCreateSubBuffer" },
  { "1.2", "clCreateImage" },
  { "2.0", "clSVMAlloc" },
  { "2.1", "clGetHostTimer" },
  { "2.2", "clSetProgramSpecializationConstant" },
  { "3.0", "clSetContextDestructorCallback" },
}

---@param subject clinfo.Object
---@param name string
---@param request clinfo.ReportRequest
---@return any answer or failure; nil if the report is to say nothing
local function ask(subject, name, request)
  local isValid, ungated = object.supports(subject, properties.byName[name]), UNGATED[request.format]
  if not (isValid or request.all or ungated and name:find(ungated)) then
    return nil
  end
  local answer, failure = object.answer(subject, name)
  local line = layout.lineOf[name]
  if failure and (request.all == "show" or isValid and not (line and line.optional)) then
    return failure
  end
  return answer
end

---@param subject clinfo.Object
---@param names string[]
---@param request clinfo.ReportRequest
---@return table
local function askAll(subject, names, request)
  local answers = {}
  for _, name in ipairs(names) do
    if request:hasProperty(name) then
      answers[name] = ask(subject, name, request)
    end
  end
  return answers
end

---@param kind "platform"|"device"
---@param request clinfo.ReportRequest
---@return string[]
local function shownNames(kind, request)
  if request.format ~= "amd" then
    return layout.names(kind)
  end
  local names = {}
  for position, line in ipairs(amdLayout[kind]) do
    names[position] = line.name
  end
  return names
end

local queries = {}

---@param platform clinfo.Platform
---@param request clinfo.ReportRequest
---@return table
function queries.platform(platform, request)
  local answers = request.goesBeyondDevices and askAll(platform, shownNames("platform", request), request) or {}
  -- Headings and the prefixes of raw lines need these.
  for _, name in ipairs { "CL_PLATFORM_NAME", not request.list and "CL_PLATFORM_ICD_SUFFIX_KHR" or nil } do
    answers[name] = answers[name] or ask(platform, name, request)
  end
  return answers
end

---All but the kernel probe.
---@param device clinfo.Device
---@param request clinfo.ReportRequest
---@return table
function queries.device(device, request)
  if request.list then
    return { CL_DEVICE_NAME = ask(device, "CL_DEVICE_NAME", request) }
  end
  return askAll(device, shownNames("device", request), request)
end

---@param device clinfo.Device
---@param request clinfo.ReportRequest
---@return table
function queries.offlineDevice(device, request)
  if not (request.all or request.list) then
    return askAll(device, OFFLINE_NAMES, request)
  end
  local answers = queries.device(device, request)
  probes.runNow(device, request, answers)
  return answers
end

---@return table? loader nil if there is none
function queries.loader()
  if not core.exportedFunction "clGetPlatformIDs" then
    return nil
  end
  local answers = { detectedVersion = "1.0" }
  for _, row in ipairs(properties.loader) do
    answers[row.name] = core.loaderInfo(row.code)
  end
  for _, step in ipairs(LOADER_VERSIONS) do
    if not core.exportedFunction(step[2]) then
      break
    end
    answers.detectedVersion = step[1]
  end
  return answers
end

return queries
