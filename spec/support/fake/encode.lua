-- Turns a description into the table of records that the fake driver reads (struct record in fake.h).

local byName = require("clinfo.model.properties").byName

local PLATFORM, DEVICE, OFFLINE, ANSWER, SETTING, FAULT = 0, 1, 2, 3, 4, 5
local PROBE = "CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE"
local BUILD_FAILURE, INVALID_VALUE = -11, -30
local FORMATS = { bool = "I4", uint = "I4", ulong = "j", size = "T", pointer = "T" }
local ACTIONS = { "crash", "abort", "exit", "hang", "sleep", "compute", "shell", "spawn", "print", "write" }

local function record(kind, fields, payload)
  payload = payload or ""
  local head = ("i4 I4 i4 i4 I4 c108"):pack(
    kind, fields.query or 0, fields.error or 0, fields.number or 0, #payload, fields.name or "")
  return head .. payload .. ("\0"):rep(-#payload % 8)
end

local function number(answer)
  return answer == true and 1 or answer or 0
end

local function bytesOf(propertyType, answer)
  local parts = {}
  if propertyType.kind == "string" then
    return answer .. "\0"
  elseif propertyType.kind == "bytes" then
    return answer
  elseif propertyType.kind == "list" then
    for index, item in ipairs(answer) do
      parts[index] = bytesOf(propertyType.element, item)
    end
    return table.concat(parts)
  elseif propertyType.kind == "record" then
    for index, member in ipairs(propertyType.members) do
      parts[index] = number(answer[member.name])
    end
    return propertyType.format:pack(table.unpack(parts))
  end
  return FORMATS[propertyType.layout]:pack(number(answer))
end

-- The queries that a description may answer, and that are no property.
local OTHER_ROWS = { CL_KERNEL_WORK_GROUP_SIZE = { code = 0x11B0, type = byName.CL_DEVICE_MAX_WORK_GROUP_SIZE.type } }

local function rowOf(name)
  return byName[name] or OTHER_ROWS[name] or error("the fake driver knows no query " .. name)
end

local function answerRecord(name, answer)
  local row = rowOf(name)
  local odd = type(answer) == "table" and answer or {}
  if odd.error then
    return record(ANSWER, { query = row.code, error = odd.error == true and INVALID_VALUE or odd.error })
  end
  local fields = { query = row.code, number = odd.probe or -1, name = not odd.bytes and row.type.layout or nil }
  return record(ANSWER, fields, odd.bytes or bytesOf(row.type, odd.answer or answer))
end

local function faultRecord(fault)
  local action
  for _, name in ipairs(ACTIONS) do
    action = fault[name] and name or action
  end
  assert(action or fault.error, "a fault needs an action or an error")
  local query = fault.query and rowOf(fault.query).code
  local fields = { name = fault.call, query = query, error = fault.error, number = fault.nth }
  return record(FAULT, fields, ("zzz"):pack(action or "", tostring(fault[action]), fault.beside or ""))
end

local function settingsOf(subject)
  local settings = {}
  for _, name in ipairs {
    "log", "mayLeak", "stamps", "argumentInfo", "buildError", "emptySignatureError", "deviceCount",
    "keepsSharedArguments",
  } do
    settings[name] = subject[name] or nil
  end
  local probe = subject[PROBE]
  if type(probe) == "table" and probe.error == BUILD_FAILURE then
    settings.buildError = probe.log or "fatal error: this device builds nothing\n"
  end
  for _, name in ipairs(subject.functions or {}) do
    settings["function " .. name] = true
  end
  for kernel, bytes in pairs(subject.results or {}) do
    settings["result " .. kernel] = bytes
  end
  return settings
end

local function addSection(records, subject)
  for name, answer in pairs(subject) do
    if name:find "^CL_" then
      table.insert(records, answerRecord(name, answer))
    end
  end
  for name, value in pairs(settingsOf(subject)) do
    table.insert(records, record(SETTING, { name = name }, tostring(value) .. "\0"))
  end
  for _, fault in ipairs(subject.faults or {}) do
    table.insert(records, faultRecord(fault))
  end
end

local function addDevices(records, kind, devices)
  for _, device in ipairs(devices or {}) do
    table.insert(records, record(kind, {}))
    addSection(records, device)
  end
end

return function(description)
  local records = {}
  addSection(records, description)
  for _, platform in ipairs(description.platforms) do
    table.insert(records, record(PLATFORM, { error = platform.deviceError }))
    addSection(records, platform)
    -- The loader drops a platform that lacks these two. The first answer to a query is the one that counts.
    addSection(records, { CL_PLATFORM_EXTENSIONS = "cl_khr_icd", CL_PLATFORM_ICD_SUFFIX_KHR = "FAKE" })
    addDevices(records, DEVICE, platform.devices)
    addDevices(records, OFFLINE, platform.offline)
  end
  local bytes = table.concat(records)
  return bytes .. ("I4"):pack(#bytes)
end
