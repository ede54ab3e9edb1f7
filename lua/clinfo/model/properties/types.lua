-- The types of properties: how the driver lays an answer out, and how an answer becomes a value.

local constants = require "clinfo.model.properties.constants"
local version = require "clinfo.model.version"

---@class clinfo.PropertyType
---@field name string its key in this module
---@field kind "string"|"integer"|"boolean"|"bits"|"enum"|"bytes"|"record"|"list" the shape of an answer
---@field layout string how `core.info` reads it
---@field digest fun(answer: any): any makes a fresh value from an answer
---@field decode? fun(bytes: string): any makes the answer from the "bytes" layout; nil if the size is wrong
---@field constants? clinfo.Constant[] of bits and enums
---@field element? clinfo.PropertyType of lists
---@field members? {name: string, type: clinfo.PropertyType}[] of records
---@field format? string of records: the members' `string.pack` format
---@field size? integer of records and bytes

local function same(answer)
  return answer
end

---Drivers pad with spaces at either end. The two steps keep the time linear.
---@param text string
---@return string
local function trim(text)
  local first = text:find "%S"
  return first and text:match(".*%S", first) or ""
end

---@param text string
---@return table<string, true>
local function wordSet(text)
  local set = {}
  for word in text:gmatch "%S+" do
    set[word] = true
  end
  return set
end

---@param answer integer
---@return string?
local function firstDeviceType(answer)
  for _, constant in ipairs(constants.deviceType) do
    if answer & constant.value ~= 0 and constant.name ~= "DEFAULT" then
      return constant.name
    end
  end
end

local function scalar(kind, layout, digest)
  return { kind = kind, layout = layout, digest = digest or same }
end

---A constant that has no name here stands under its value in hexadecimal.
---@param known clinfo.Constant[]
---@param value integer
---@return string
local function nameOf(known, value)
  for _, constant in ipairs(known) do
    if constant.value == value then
      return constant.name
    end
  end
  return ("0x%X"):format(value)
end

local function enum(layout, known)
  local function digest(answer)
    return nameOf(known, answer)
  end
  return { kind = "enum", layout = layout, constants = known, digest = digest }
end

local function bits(known)
  local function digest(answer)
    local set = {}
    while answer ~= 0 do
      local lowest = answer & -answer
      set[nameOf(known, lowest)] = true
      answer = answer ~ lowest
    end
    return set
  end
  return { kind = "bits", layout = "ulong", constants = known, digest = digest }
end

---An identifier of fixed size, whose value is hexadecimal in groups of so many bytes.
---@param ... integer
local function identifier(...)
  local groups, size = {}, 0
  for index, length in ipairs { ... } do
    groups[index], size = ("%02x"):rep(length), size + length
  end
  local format = table.concat(groups, "-")
  local function decode(bytes)
    return #bytes == size and bytes or nil
  end
  local function digest(answer)
    return format:format(answer:byte(1, size))
  end
  return { kind = "bytes", layout = "bytes", size = size, decode = decode, digest = digest }
end

---A C struct.
---@param format string
---@param ... [string, clinfo.PropertyType] each member's name and type
local function record(format, ...)
  local members, size = {}, format:packsize()
  for index, member in ipairs { ... } do
    members[index] = { name = member[1], type = member[2] }
  end
  local function decode(bytes)
    if #bytes ~= size then
      return nil
    end
    local answer, unpacked = {}, { format:unpack(bytes) }
    for index, member in ipairs(members) do
      local item = unpacked[index]
      if member.type.kind == "string" then
        item = item:match "^[^\0]*"
      elseif member.type.kind == "boolean" then
        item = item ~= 0
      end
      answer[member.name] = item
    end
    return answer
  end
  local function digest(answer)
    local value = {}
    for _, member in ipairs(members) do
      if answer[member.name] ~= nil then -- a saved report may give only some
        value[member.name] = member.type.digest(answer[member.name])
      end
    end
    return value
  end
  return {
    kind = "record",
    layout = "bytes",
    format = format,
    size = size,
    members = members,
    decode = decode,
    digest = digest,
  }
end

local function list(element)
  local function digest(answer)
    local value = {}
    for index, item in ipairs(answer) do
      value[index] = element.digest(item)
    end
    return value
  end
  return { kind = "list", layout = element.layout .. "[]", element = element, digest = digest }
end

local function recordList(element)
  local result = list(element)
  result.layout = "bytes"
  function result.decode(bytes)
    if #bytes % element.size ~= 0 then
      return nil
    end
    local answer = {}
    for first = 1, #bytes, element.size do
      answer[#answer + 1] = element.decode(bytes:sub(first, first + element.size - 1))
    end
    return answer
  end
  return result
end

---@type table<string, clinfo.PropertyType>
local types = {
  string = scalar("string", "string", trim),
  extensions = scalar("string", "string", wordSet),
  versionText = scalar("string", "string", function(answer)
    return version.parse(trim(answer))
  end),
  bool = scalar("boolean", "bool"),
  uint = scalar("integer", "uint"),
  ulong = scalar("integer", "ulong"),
  size = scalar("integer", "size"),
  pointer = scalar("integer", "pointer"),
  version = scalar("integer", "uint"),
  uuid = identifier(4, 2, 2, 2, 6),
  luid = identifier(2, 6),
  cacheType = enum("uint", constants.cacheType),
  localMemoryType = enum("uint", constants.localMemoryType),
  partitionTypes = list(enum("pointer", constants.partitionTypes)),
  partitionTypesExt = list(enum("ulong", constants.partitionTypesExt)),
  affinityDomainsExt = list(enum("ulong", constants.affinityDomainsExt)),
  memoryHandleTypes = list(enum("uint", constants.memoryHandleTypes)),
  semaphoreTypes = list(enum("uint", constants.semaphoreTypes)),
  semaphoreHandleTypes = list(enum("uint", constants.semaphoreHandleTypes)),
}

-- Every other list of constants names the bits of a bit field.
for name, known in pairs(constants) do
  types[name] = types[name] or bits(known)
end
types.deviceType.digest = firstDeviceType

types.strings = list(types.string)
types.uints = list(types.uint)
types.ulongs = list(types.ulong)
types.sizes = list(types.size)
types.pointers = list(types.pointer)
types.svmTypes = list(types.svmType)

local uint, bool = types.uint, types.bool
types.nameVersions = recordList(record("I4 c64", { "version", types.version }, { "name", types.string }))
types.pciBusInfo =
  record("I4 I4 I4 I4", { "pciDomain", uint }, { "pciBus", uint }, { "pciDevice", uint }, { "pciFunction", uint })
types.topologyAmd = record(
  "I4" .. ("x"):rep(17) .. "BBB",
  { "type", uint },
  { "pciBus", uint },
  { "pciDevice", uint },
  { "pciFunction", uint }
)
types.dotProductAcceleration = record(
  ("I4"):rep(6),
  { "signedAccelerated", bool },
  { "unsignedAccelerated", bool },
  { "mixedSignednessAccelerated", bool },
  { "accumulatingSaturatingSignedAccelerated", bool },
  { "accumulatingSaturatingUnsignedAccelerated", bool },
  { "accumulatingSaturatingMixedSignednessAccelerated", bool }
)
types.queueFamiliesIntel = recordList(record(
  "! I8 I8 I4 c64 XI8",
  { "properties", types.queue },
  { "capabilities", types.queueCapabilitiesIntel },
  { "count", uint },
  { "name", types.string }
))

for name, entry in pairs(types) do
  entry.name = name
end

return types
