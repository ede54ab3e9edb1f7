-- Reads back one answer as format/values.lua spelt it, in raw or in human form. Text that spells none gives nil.
local layout = require "clinfo.reports.format.layout"
local neutral = require "clinfo.base.neutral"
local text = require "clinfo.base.text"
local types = require "clinfo.model.properties.types"
local words = require "clinfo.reports.format.words"
local written = require "clinfo.reports.format.values"

---@alias clinfo.ValueReader fun(spelt: string, type: clinfo.PropertyType): any

local values = {}

local BOOLEANS = { CL_TRUE = true, CL_FALSE = false, Yes = true, No = false }
local CL_BUILD_PROGRAM_FAILURE = -11
local TOPOLOGY_NONE, TOPOLOGY_PCIE = 0, 1

local trim = types.string.digest

---An unsigned number of up to 64 bits, decimal or hexadecimal. From 2^63 on it wraps.
---@param digits string?
---@return integer?
function values.integer(digits)
  if not digits or #digits > 20 then
    return nil
  elseif digits:find "^0x%x+$" then
    return #digits <= 18 and tonumber(digits:sub(3), 16) or nil
  elseif digits:find "^%d+$" and (#digits < 20 or digits <= "18446744073709551615") then
    return tonumber(digits, 10)
  end
end

---@param spelt string
---@return boolean?
function values.boolean(spelt)
  return BOOLEANS[spelt]
end

---The failure that a placeholder stands for, ours or clinfo's.
---@param spelt string
---@param row clinfo.Property
---@return clinfo.Failure?
function values.failure(spelt, row)
  local asked, code = spelt:match "^<(.*) : error ?(%-?%d*)>$"
  if asked then
    local step = row.probe and (": " .. asked):match "^.*: ([a-z ]+)$" or nil
    return { error = math.tointeger(neutral.tonumber(code)) or true, step = step }
  end
  return spelt:find "^<.* : size mismatch %([0-9A-Za-z ,]*%)>$" and { error = true } or nil
end

---Reads every item of a list; nil if one cannot be read.
---@param items any[]
---@param read fun(item: any, type: clinfo.PropertyType): any
---@param type? clinfo.PropertyType
---@return any[]?
function values.all(items, read, type)
  local list = {}
  for position, item in ipairs(items) do
    list[position] = read(item, type --[[@as clinfo.PropertyType]])
    if list[position] == nil then
      return nil
    end
  end
  return list
end

---Reads every match of `item`, as `all` does.
---@param spelt string
---@param item string a pattern
---@param read clinfo.ValueReader
---@param type? clinfo.PropertyType
---@return any[]?
function values.each(spelt, item, read, type)
  local pieces = {}
  for piece in spelt:gmatch(item) do
    pieces[#pieces + 1] = trim(piece)
  end
  return values.all(pieces, read, type)
end

---The bytes for which the pairs of hexadecimal digits that `pattern` captures stand.
---@param spelt string
---@param pattern string
---@return string
function values.unhex(spelt, pattern)
  return (spelt:gsub(pattern, function(code)
    return string.char(tonumber(code, 16))
  end))
end

---@type table<table, table<string, integer>>
local vocabularies = {}

---@type table<string, integer>
local interops = {}
for _, word in ipairs(words.interops) do
  interops[word.raw], interops[word.human:gsub(" ", "")] = word.value, word.value
end

---The constants of a type by every spelling, in lower case. Newer versions of clinfo name more of them than we print.
---@param type clinfo.PropertyType
---@return table<string, integer>
local function vocabulary(type)
  if not vocabularies[type] then
    local known = {}
    for _, constant in ipairs((type.element or type).constants) do
      known[neutral.lower(constant.symbol)] = constant.value
      known[neutral.lower(constant.name):gsub("_", " ")] = constant.value
    end
    for _, word in ipairs(words.of(type)) do
      known[neutral.lower(word.raw)], known[neutral.lower(word.human)] = word.value, word.value
    end
    vocabularies[type] = known
  end
  return vocabularies[type]
end

---The value of an enum or of a bit, by name or as a number.
---@type clinfo.ValueReader
local function constant(spelt, type)
  return vocabulary(type)[neutral.lower(spelt)] or values.integer(spelt:match "<unknown> %(([0-9A-Za-z]+)%)$" or spelt)
end

---Undoes `text.printable`.
---@param spelt string
---@return string
local function unescape(spelt)
  local bytes = values.unhex(spelt, "\\x(%x%x)")
  return bytes ~= spelt and text.printable(bytes) == spelt and bytes or spelt
end

---Readers by a line's `show`, by a type's name and by its kind; the first that exists is used.
---@type table<string, clinfo.ValueReader>, table<string, clinfo.ValueReader>, table<string, clinfo.ValueReader>
local byShow, byName, byKind =
  {}, {}, { integer = values.integer, boolean = values.boolean, string = unescape, enum = constant }

---@type clinfo.ValueReader
function values.ofType(spelt, type)
  return (byName[type.name] or byKind[type.kind])(spelt, type)
end

function byKind.bytes(spelt, type)
  local digits = spelt:gsub("%-", "")
  return #digits == 2 * type.size and not digits:find "%X" and values.unhex(digits, "..") or nil
end

function byKind.bits(spelt, type)
  local set, bits = values.each(spelt, "[^|,]+", constant, type), 0
  for _, bit in ipairs(set or {}) do
    bits = bits | bit
  end
  return set and bits
end

function byKind.list(spelt, type)
  if type.element.kind == "enum" then
    local isEmpty = neutral.lower(spelt) == "none specified" -- in older versions
    return isEmpty and {} or values.each(spelt, "[^|,]+", constant, type)
  end
  return values.each(spelt, "[^%s,]+", values.ofType, type.element)
end

---The human form gives a version both as a number and in dotted form, so a lost digit shows.
function byName.version(spelt)
  local packed, dotted = spelt:match "^([0-9A-Za-z]+) %(([%d.]+)%)$"
  local version = values.integer(packed or spelt)
  return version and (not dotted or dotted == written.version(version)) and version or nil
end

---In human form each line is a list of one.
function byName.nameVersions(spelt)
  if spelt:sub(-1) == ")" then
    local name, packed, dotted = (" " .. spelt):match "^(.*) ([0-9A-Za-z]+) (%([%d.]+%))$"
    local version = name and byName.version(packed .. " " .. dotted, types.version)
    return version and { { name = unescape(trim(name)), version = version } }
  end
  local list, position, padded = {}, 1, spelt .. " "
  while position < #padded do
    local name, packed, after = padded:match("^(.-):(0[0-9A-Za-z]*) ()", position)
    if not values.integer(packed) then
      return nil
    end
    list[#list + 1], position = { name = unescape(name), version = values.integer(packed) }, after
  end
  return list
end

---Older versions leave the domain out, and the oldest the bus's name too.
function byName.pciBusInfo(spelt)
  local whole = spelt:gsub("^PCI%-E, ", ""):gsub("^%x+:%x+%.", "0:%0")
  local domain, bus, device, part = whole:match "^(%x+):(%x+):(%x+)%.(%d+)$"
  return domain
    and {
      pciDomain = tonumber(domain, 16),
      pciBus = tonumber(bus, 16),
      pciDevice = tonumber(device, 16),
      pciFunction = tonumber(part, 10),
    }
end

---The members are signed bytes, which print with their sign extended.
function byName.topologyAmd(spelt)
  local address = byName.pciBusInfo(spelt, types.pciBusInfo)
  if address then
    local bus, device, part = address.pciBus & 0xFF, address.pciDevice & 0xFF, address.pciFunction & 0xFF
    return { type = TOPOLOGY_PCIE, pciBus = bus, pciDevice = device, pciFunction = part }
  end
  local kind = (spelt == "" or spelt == "CL_NONE") and TOPOLOGY_NONE
    or values.integer(spelt:match "^<unknown %((%d+)%)")
  return kind and { type = kind, pciBus = 0, pciDevice = 0, pciFunction = 0 }
end

function byName.dotProductAcceleration(spelt, type)
  local answer = {}
  for _, member in ipairs(type.members) do
    answer[member.name] = false
  end
  for name in spelt:gmatch "[^%s|,]+" do
    if answer[name] == nil then
      return nil
    end
    answer[name] = true
  end
  return answer
end

function byName.svmTypes(spelt, type)
  return spelt:gsub("%([^()]*%) ?", "") == "" and values.each(spelt, "%(([^()]*)%)", byKind.bits, type.element) or nil
end

---In human form a family's line is a list of one, and the two lines below it give the rest.
function byName.queueFamiliesIntel(spelt)
  local title, size = spelt:match "^(.*)%((%d+)%)$"
  if title then
    return { { name = unescape(trim(title)), count = tonumber(size, 10), properties = 0, capabilities = 0 } }
  end
  local list, position, packed = {}, 1, spelt:gsub(" | ", "|") .. " "
  while position < #packed do
    local name, count, properties, capabilities, after =
      packed:match("^(.-):(%d+):([0-9A-Za-z_|]*):([0-9A-Za-z_|]*) ()", position)
    properties = name and byKind.bits(properties, types.queue)
    capabilities = name and byKind.bits(capabilities, types.queueCapabilitiesIntel)
    if not (properties and capabilities) then
      return nil
    end
    list[#list + 1], position =
      { name = unescape(name), count = tonumber(count, 10), properties = properties, capabilities = capabilities },
      after
  end
  return list
end

function byShow.handles(spelt)
  return values.each(spelt:gsub("%(nil%)", "0"), "[^][%s|,]+", values.integer)
end

function byShow.interops(spelt)
  -- A zero ends each group.
  return values.each(spelt:gsub(" %(", "("):gsub("[^|,]+", "%0 0 "), "[^%s|,]+", function(word)
    return interops[word] or values.integer(word)
  end)
end

---The answer or the failure that a line of the report spells.
---@param row clinfo.Property
---@param spelt string
---@param read? clinfo.ValueReader in place of the one for its type
---@return any
function values.read(row, spelt, read)
  read = read or byShow[layout.lineOf[row.name].show] or values.ofType
  -- Until 2016 the log of a failed build stood in the place of the kernel probe's answer.
  local isLog = row.probe and (spelt:find "[A-Za-z][A-Za-z][A-Za-z]" or not spelt:find "%d")
  return values.failure(spelt, row) or isLog and { error = CL_BUILD_PROGRAM_FAILURE } or read(spelt, row.type)
end

return values
