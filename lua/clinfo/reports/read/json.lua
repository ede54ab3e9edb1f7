-- Reads clinfo's JSON, and the keys that `machine:save` adds to it.
local dialect = require "clinfo.reports.read.dialect"
local gaps = require "clinfo.model.gaps"
local layout = require "clinfo.reports.format.layout"
local properties = require "clinfo.model.properties"
local refusal = require "clinfo.reports.read.refusal"
local syntax = require "clinfo.reports.read.json_syntax"
local types = require "clinfo.model.properties.types"
local values = require "clinfo.reports.read.values"

---@alias clinfo.JsonReader fun(value: any, type: clinfo.PropertyType): any nil if the value is not of that type

---@param value any
---@return integer?
local function integer(value)
  return type(value) == "number" and math.tointeger(value) or nil
end

---@param object any
---@param key string
---@return (integer|true)?
local function errorIn(object, key)
  local code = syntax.member(object, key)
  return code == true or integer(code)
end

---@param object any
---@param type clinfo.PropertyType
---@param read clinfo.JsonReader
---@return table?
local function recordOf(object, type, read)
  local record = {}
  for _, member in ipairs(type.members) do
    record[member.name] = read(syntax.member(object, member.name), member.type)
    if record[member.name] == nil then
      return nil
    end
  end
  return record
end

---What has the same shape in clinfo's JSON and under "_exact".
---@param value any
---@param type clinfo.PropertyType
---@param read clinfo.JsonReader for what is inside it
---@return any
local function plain(value, type, read)
  if type.kind == "list" then
    return syntax.isArray(value) and values.all(value, read, type.element) or nil
  elseif type.kind == "record" then
    return recordOf(value, type, read)
  elseif type.kind == "boolean" then
    return ({ [true] = true, [false] = false })[value]
  elseif type.kind ~= "string" and type.kind ~= "bytes" then
    return integer(value)
  end
end

---An answer under "_exact": itself, with its strings percent-encoded.
---@type clinfo.JsonReader
local function exact(value, expected)
  if type(value) == "string" then
    local bytes = values.unhex(value, "%%(%x%x)")
    return (expected.kind == "string" or expected.kind == "bytes" and #bytes == expected.size) and bytes or nil
  end
  return plain(value, expected, exact)
end

---@param object any
---@param key string
---@return string?
local function exactText(object, key)
  return exact(syntax.member(object, key), types.string)
end

---@param row clinfo.Property
---@param value any
---@return any
local function exactAnswerOf(row, value)
  local code = errorIn(value, "error")
  if code then
    return { error = code, step = exactText(value, "step"), log = exactText(value, "log") }
  end
  return exact(value, row.type)
end

---The number in a bit field or a version; clinfo spells the key in two ways.
---@param value any
---@return integer?
local function rawNumber(value)
  return integer(syntax.member(value, "raw") or syntax.member(value, " raw "))
end

---Lists that are written as an object keyed by name: how to read a member.
---@type table<string, fun(member: {key: string, value: any}): table?>
local KEYED = {}

function KEYED.nameVersions(member)
  local version = rawNumber(member.value)
  return version and { name = member.key, version = version }
end

function KEYED.queueFamiliesIntel(member)
  local family = {
    name = member.key,
    count = integer(syntax.member(member.value, "count")),
    properties = rawNumber(syntax.member(member.value, "proprerties")),
    capabilities = rawNumber(syntax.member(member.value, "capabilities")),
  }
  return family.count and family.properties and family.capabilities and family
end

---An answer in clinfo's spelling. What JSON has no type for is a string in raw form.
---@type clinfo.JsonReader
local function spelt(value, expected)
  if type(value) == "string" then
    return expected.kind == "string" and value or values.ofType(value, expected)
  elseif KEYED[expected.name] then
    return syntax.isObject(value) and values.all(syntax.members(value), KEYED[expected.name]) or nil
  elseif expected.kind == "list" and expected.element.kind == "enum" then
    return plain(value, expected, function(item)
      return type(item) == "string" and (values.ofType(item, expected) or {})[1] or integer(item)
    end)
  end
  return plain(rawNumber(value) or value, expected, spelt)
end

---@param row clinfo.Property
---@param value any
---@return any
local function answerOf(row, value)
  if type(value) ~= "string" then
    return spelt(value, row.type)
  elseif row.type.kind == "string" then
    return values.failure(value, row) or value
  end
  return values.read(row, value)
end

---Keys that are not known are passed over: a later version may add some.
---@param object any
---@param kind string
---@param read fun(row: clinfo.Property, value: any): any
---@param answers clinfo.Answers
local function addAnswers(object, kind, read, answers)
  for _, member in ipairs(syntax.members(object)) do
    local row, value = properties.byName[member.key], member.value
    if row and row.kind == kind and layout.lineOf[row.name] and value ~= syntax.null and answers[row.name] == nil then
      answers[row.name] = read(row, value)
      if answers[row.name] == nil then
        refusal.raise("the report is damaged: a %s's %s has a value that cannot be read", kind, member.key)
      end
    end
  end
end

---@param object any
---@param kind "platform"|"device"|"loader"
---@return clinfo.Answers
local function answersOf(object, kind)
  if type(object) == "string" and kind ~= "loader" then -- as -l writes them
    return { [properties.byField[kind].name.name] = object }
  elseif not syntax.isObject(object) then
    refusal.raise("the report is damaged: a %s is not a JSON object", kind)
  end
  local answers = {}
  addAnswers(syntax.member(object, "_exact"), kind, exactAnswerOf, answers)
  addAnswers(object, kind, answerOf, answers)
  return answers
end

---@param object any
---@param key string
---@return any[]
local function arrayIn(object, key)
  local array = syntax.member(object, key)
  local message = 'the report is damaged or lacks its start: it has no list "%s"'
  return syntax.isArray(array) and array or refusal.raise(message, key)
end

---@param group any
---@param key string
---@return clinfo.Answers[]
local function devicesIn(group, key)
  return values.all(arrayIn(group, key), function(device)
    return answersOf(device, "device")
  end) --[[@as table]]
end

---@param root table
---@param isStopped any whether the last platforms may lack their devices
---@return clinfo.Answers[]
local function platformsIn(root, isStopped)
  local platforms, listed = {}, arrayIn(root, "platforms")
  local groups = (listed[1] or syntax.member(root, "devices")) and arrayIn(root, "devices") or {}
  if #groups > #listed or #groups < #listed and not isStopped then
    refusal.raise("the report is damaged: it has %d platform(s) but devices for %d", #listed, #groups)
  end
  for position, object in ipairs(listed) do
    local platform, group = answersOf(object, "platform"), groups[position]
    platform.devices, platform.deviceError = group and devicesIn(group, "online") or {}, errorIn(group, "_error")
    platform.offline = syntax.member(group, "offline") and devicesIn(group, "offline")
    platform.offlineError = errorIn(group, "_offline_error")
    platforms[position] = platform
  end
  return platforms
end

---@param description clinfo.Description
---@param listed any what stands under "_gaps"
local function addGaps(description, listed)
  for _, gap in ipairs(syntax.isArray(listed) and listed or {}) do
    local message = exactText(gap, "message") or "the report is not whole"
    gaps.add(description, exactText(gap, "kind") or "properties", exactText(gap, "address"), message)
  end
end

---@param report string
---@param start integer where the first known key of its JSON object is
---@return clinfo.Description
---@return integer after
local function read(report, start)
  -- If clinfo never came back from building its test kernel, the last device is left open.
  local last, stop = report:match '^.*"(CL_[0-9A-Za-z_]+)" : %d+()'
  local isStopped = dialect.BEFORE_PROBE[last] and stop > start and not report:find("^%s*[]},]", stop)
  local root, after = syntax.decode(isStopped and report:sub(1, stop - 1) .. "}]}]}" or report, start)
  isStopped = isStopped and after > stop
  local description, loader = { platforms = platformsIn(root, isStopped) }, syntax.member(root, "icd_loader")
  addGaps(description, syntax.member(root, "_gaps"))
  if isStopped then
    local reached = #arrayIn(root, "devices")
    local devices = reached > 0 and description.platforms[reached].devices or {}
    for index = reached - 1, #description.platforms - 1 do
      gaps.addUnlisted(description, tostring(index))
    end
    gaps.addBuild(description, devices[#devices] or {})
  end
  if loader then
    local version = syntax.member(loader, "_detected_version")
    description.loader = answersOf(loader, "loader")
    description.loader.detectedVersion = type(version) == "string" and version or nil
  end
  return description, after
end

return { read = read }
