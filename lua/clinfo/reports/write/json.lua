-- The JSON form: clinfo's, made strict, with what its spelling would lose kept under keys that start with "_".

local errors = require "clinfo.errors"
local failures = require "clinfo.reports.format.failures"
local layout = require "clinfo.reports.format.layout"
local neutral = require "clinfo.base.neutral"
local properties = require "clinfo.model.properties"
local requests = require "clinfo.reports.format.request"
local spelling = require "clinfo.base.json"
local text = require "clinfo.base.text"
local types = require "clinfo.model.properties.types"
local values = require "clinfo.reports.format.values"

local quote, map = text.jsonString, values.map
local array, member, object = spelling.array, spelling.member, spelling.object

local TOPOLOGY_PCIE = 1

-- The key of the names in a bit field, by type; "capabilities" for any other.
local BITS_KEYS = {
  affinityDomains = "domain",
  deviceType = "type",
  execution = "type",
  featuresIntel = "features_intel",
  fpAtomics = "config",
  fpConfig = "config",
  queue = "queue_prop",
  schedulingArm = "scheduling controls",
  terminate = "terminate",
  terminationArm = "terminate",
}

-- Types that clinfo writes as the text of the raw form, by name or kind.
local AS_TEXT = { bytes = true, enum = true, pciBusInfo = true, topologyAmd = true }

---@param number integer
---@return string
local function unsigned(number)
  return ("%u"):format(number)
end

---@param bits integer
---@param type clinfo.PropertyType
---@param key? string
---@param shown? integer the bits to name
---@return string
local function bitField(bits, type, key, shown)
  local names = array(map(values.bitNames(bits & (shown or -1), type, "raw"), quote))
  return object { member("raw", unsigned(bits)), member(key or BITS_KEYS[type.name] or "capabilities", names) }
end

---Records keyed by their names. Of a name that repeats the last stays, as in any parser of clinfo's own output.
---@param records { name: string }[]
---@param encode fun(record: table): string
---@return string
---@return boolean isLossy
local function byRecordName(records, encode)
  local members, positions, isLossy = {}, {}, false
  for _, record in ipairs(records) do
    local key = quote(record.name)
    isLossy = isLossy or positions[key] ~= nil or not utf8.len(record.name)
    positions[key] = positions[key] or #members + 1
    members[positions[key]] = member(record.name, encode(record))
  end
  return object(members), isLossy
end

---Encoders by a type's name or else its kind. The second result says that the answer cannot be read back from this.
---@type table<string, fun(answer: any, type: clinfo.PropertyType): string, boolean?>
local encoders = { integer = unsigned, boolean = tostring, bits = bitField }

---@param answer any
---@param type clinfo.PropertyType
---@return string
---@return boolean? isLossy
local function encode(answer, type)
  return (encoders[type.name] or encoders[type.kind])(answer, type)
end

function encoders.string(answer)
  return quote(answer), not utf8.len(answer) or answer:find "^<.*>$" ~= nil
end

function encoders.version(packed)
  return object { member("raw", unsigned(packed)), member("version", quote(values.version(packed))) }
end

function encoders.list(answer, type)
  local items, isLossy = {}, nil
  for position, item in ipairs(answer) do
    local encoded, loses
    if type.element.kind == "enum" then
      encoded = quote(values.enumName(item, type, "raw"))
    else
      encoded, loses = encode(item, type.element)
    end
    items[position], isLossy = encoded, isLossy or loses
  end
  return array(items), isLossy
end

function encoders.record(answer, type)
  local members = {}
  for _, part in ipairs(type.members) do
    if answer[part.name] ~= nil then
      members[#members + 1] = member(part.name, (encode(answer[part.name], part.type)))
    end
  end
  return object(members)
end

function encoders.nameVersions(answer)
  return byRecordName(answer, function(record)
    return encoders.version(record.version, types.version)
  end)
end

function encoders.queueFamiliesIntel(answer)
  return byRecordName(answer, function(family)
    return object {
      member("count", unsigned(family.count)),
      member("proprerties", bitField(family.properties, types.queue, "properties")), -- as clinfo spells it
      member("capabilities", bitField(family.capabilities, types.queueCapabilitiesIntel)),
    }
  end)
end

---@param row clinfo.Property
---@param answer any
---@return string
---@return boolean? isLossy
local function property(row, answer)
  local show, type = layout.lineOf[row.name].show, row.type
  if failures.is(answer) then
    return quote(values.spell(row, answer, "raw")), answer.log ~= nil
  elseif AS_TEXT[type.name] or AS_TEXT[type.kind] or show == "interops" then
    local isLossy = show == "interops" or type.name == "topologyAmd" and answer.type ~= TOPOLOGY_PCIE
    return quote(values.spell(row, answer, "raw")), isLossy
  elseif show == "handles" then
    return array(map(answer, function(address)
      return ('"%#x"'):format(address)
    end))
  elseif type.kind == "bits" then
    return bitField(answer, type, nil, values.shownBits(row))
  end
  return encode(answer, type)
end

---An answer as it is, with integers signed and strings percent-encoded.
---@param answer any
---@return string
local function exact(answer)
  if type(answer) == "string" then
    return quote((answer:gsub("[%%\0-\31\127-\255]", function(byte)
      return ("%%%02X"):format(byte:byte())
    end)))
  elseif type(answer) ~= "table" then
    return tostring(answer)
  elseif not errors.hasKeysOnly(answer) then
    return array(map(answer, exact))
  end
  local members = {}
  for key, value in pairs(answer) do
    members[#members + 1] = member(key, exact(value))
  end
  neutral.sort(members)
  return object(members)
end

---@param kind "platform"|"device"|"loader"
---@param answers table
---@param request clinfo.ReportRequest
---@return string[] members
local function propertiesOf(kind, answers, request)
  local members, exactly = {}, {}
  for _, name in ipairs(layout.names(kind)) do
    if answers[name] ~= nil and request:hasProperty(name) then
      local encoded, isLossy = property(properties.byName[name], answers[name])
      members[#members + 1] = member(name, encoded)
      exactly[#exactly + 1] = isLossy and member(name, exact(answers[name])) or nil
    end
  end
  members[#members + 1] = exactly[1] and member("_exact", object(exactly))
  return members
end

---A platform or a device: its name in a list, else its properties.
---@param kind "platform"|"device"
---@param answers table
---@param request clinfo.ReportRequest
---@return string
local function entry(kind, answers, request)
  if request.list then
    local name = ("CL_%s_NAME"):format(neutral.upper(kind))
    return quote(failures.placeholder(name, answers[name]) or answers[name] or "")
  end
  return object((kind == "device" or request.goesBeyondDevices) and propertiesOf(kind, answers, request) or {})
end

---@param number integer
---@param platform table
---@param request clinfo.ReportRequest
---@return string
local function devicesOf(number, platform, request)
  local function group(devices)
    local entries = {}
    for position, device in ipairs(devices or {}) do
      entries[#entries + 1] = request:has(number, position - 1) and entry("device", device, request) or nil
    end
    return array(entries)
  end
  local members = { member("online", group(platform.devices)) }
  members[#members + 1] = platform.deviceError and member("_error", exact(platform.deviceError))
  if request.offline and platform.offline then
    members[#members + 1] = member("offline", group(platform.offline))
    members[#members + 1] = platform.offlineError and member("_offline_error", exact(platform.offlineError))
  end
  return object(members)
end

local json = {}

---One line, with no line end.
---@param description clinfo.Description
---@param request? clinfo.ReportRequest by default, all that the description holds
---@return string
function json.write(description, request)
  request = request or requests.new { offline = true }
  local platforms, devices, loader = {}, {}, description.loader
  for number, platform in request:platformsOf(description) do
    platforms[#platforms + 1] = entry("platform", platform, request)
    devices[#devices + 1] = devicesOf(number, platform, request)
  end
  local members = { member("platforms", array(platforms)), devices[1] and member("devices", array(devices)) }
  if loader and request.goesBeyondDevices then
    local known = propertiesOf("loader", loader, request)
    known[#known + 1] = loader.detectedVersion and member("_detected_version", quote(loader.detectedVersion))
    members[#members + 1] = member("icd_loader", object(known))
  end
  members[#members + 1] = description.gaps and member("_gaps", exact(description.gaps))
  return object(members)
end

return json
