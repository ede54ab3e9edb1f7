-- Spells one answer in raw or human form, as far as its type and its line settle that.

local failures = require "clinfo.reports.format.failures"
local layout = require "clinfo.reports.format.layout"
local text = require "clinfo.base.text"
local types = require "clinfo.model.properties.types"
local words = require "clinfo.reports.format.words"

---@alias clinfo.Form "raw"|"human"
---@alias clinfo.Speller fun(answer: any, type: clinfo.PropertyType, form: clinfo.Form): string

local values = {}

local BOOLEANS = { raw = { [true] = "CL_TRUE", [false] = "CL_FALSE" }, human = { [true] = "Yes", [false] = "No" } }
local BETWEEN_WORDS = { raw = " | ", human = ", " }
local BETWEEN_ITEMS = { raw = " ", human = ", " }
local BETWEEN_RECORDS = { raw = " ", human = "\n" .. (" "):rep(50) }

local UNNAMED_ENUMS = {
  partitionTypes = "by <unknown> (%#x)",
  partitionTypesExt = "by <unknown> (%#x)",
  affinityDomainsExt = "<unknown> (%#x)",
}

local CORRECTLY_ROUNDED_DIVIDE_SQRT = 1 << 7
local TOPOLOGY_NONE, TOPOLOGY_PCIE = 0, 1

---@generic T
---@param list T[]
---@param spell fun(item: T): string
---@return string[]
function values.map(list, spell)
  local spelt = {}
  for index, item in ipairs(list) do
    spelt[index] = spell(item)
  end
  return spelt
end

---@param packed integer
---@return string
function values.version(packed)
  return ("%d.%d.%d"):format(packed >> 22, packed >> 12 & 0x3FF, packed & 0xFFF)
end

---@param address {pciDomain: integer?, pciBus: integer, pciDevice: integer, pciFunction: integer}
---@return string
function values.pci(address)
  return ("PCI-E, %04x:%02x:%02x.%u"):format(
    address.pciDomain or 0,
    address.pciBus,
    address.pciDevice,
    address.pciFunction
  )
end

---The names of the bits that are set, then any others as one number.
---@param bits integer
---@param type clinfo.PropertyType
---@param form clinfo.Form
---@return string[]
function values.bitNames(bits, type, form)
  local names = {}
  for _, word in ipairs(words.of(type)) do
    if bits & word.value ~= 0 then
      names[#names + 1], bits = word[form], bits ~ word.value
    end
  end
  names[#names + 1] = bits ~= 0 and ("%#x"):format(bits) or nil
  return names
end

---The bits of a property that are named. Of a floating-point configuration, clinfo drops those that OpenCL does not
---define for that precision.
---@param row clinfo.Property
---@return integer mask
function values.shownBits(row)
  if row.type.name ~= "fpConfig" then
    return -1
  end
  return CORRECTLY_ROUNDED_DIVIDE_SQRT - 1 | (row.field == "singleFpConfig" and CORRECTLY_ROUNDED_DIVIDE_SQRT or 0)
end

---@param value integer
---@param known clinfo.Word[]
---@param form clinfo.Form
---@return string?
local function wordFor(value, known, form)
  for _, word in ipairs(known) do
    if word.value == value then
      return word[form]
    end
  end
end

---@param value integer
---@param type clinfo.PropertyType an enum or a list of them
---@param form clinfo.Form
---@return string
function values.enumName(value, type, form)
  return wordFor(value, words.of(type), form) or (UNNAMED_ENUMS[type.name] or "%#x"):format(value)
end

---Spellers by a line's `show`, by a type's name and by its kind; the first that exists is used.
---@type table<string, clinfo.Speller>, table<string, clinfo.Speller>, table<string, clinfo.Speller>
local byShow, byName, byKind = {}, {}, { enum = values.enumName, string = text.printable }

---@type clinfo.Speller
local function spell(answer, type, form)
  return (byName[type.name] or byKind[type.kind])(answer, type, form)
end

function byKind.integer(answer)
  return ("%u"):format(answer)
end

function byKind.boolean(answer, _, form)
  return BOOLEANS[form][answer]
end

function byKind.bytes(answer, type)
  return type.digest(answer)
end

function byKind.bits(answer, type, form)
  return table.concat(values.bitNames(answer, type, form), BETWEEN_WORDS[form])
end

function byKind.list(answer, type, form)
  local isEnum = type.element.kind == "enum"
  local items = values.map(answer, function(item)
    return isEnum and values.enumName(item, type, form) or spell(item, type.element, form)
  end)
  return table.concat(items, (isEnum and BETWEEN_WORDS or BETWEEN_ITEMS)[form])
end

function byName.version(answer, _, form)
  return (form == "human" and "%#x (%s)" or "%#x"):format(answer, values.version(answer))
end

function byName.nameVersions(answer, _, form)
  local format = form == "human" and "%-65s%#8x (%s)" or "%s:%#x"
  local items = values.map(answer, function(item)
    return format:format(text.printable(item.name), item.version, values.version(item.version))
  end)
  return table.concat(items, BETWEEN_RECORDS[form])
end

byName.pciBusInfo = values.pci

function byName.topologyAmd(answer)
  if answer.type == TOPOLOGY_PCIE then
    return values.pci(answer)
  end
  return answer.type == TOPOLOGY_NONE and "" or ("<unknown (%u)>"):format(answer.type)
end

function byName.dotProductAcceleration(answer, type, form)
  local accelerated = {}
  for _, member in ipairs(type.members) do
    accelerated[#accelerated + 1] = answer[member.name] and member.name or nil
  end
  return table.concat(accelerated, BETWEEN_WORDS[form])
end

function byName.svmTypes(answer, type, form)
  local items = values.map(answer, function(item)
    return "(" .. spell(item, type.element, form) .. ")"
  end)
  return table.concat(items, BETWEEN_RECORDS[form])
end

local QUEUE_FAMILY = {
  raw = "%s:%u:%s:%s",
  human = "%-65s(%u)\n" .. (" "):rep(97) .. "Queue properties  %s\n" .. (" "):rep(101) .. "Capabilities  %s",
}

function byName.queueFamiliesIntel(answer, _, form)
  local items = values.map(answer, function(family)
    local properties = spell(family.properties, types.queue, form)
    local capabilities = spell(family.capabilities, types.queueCapabilitiesIntel, form)
    return QUEUE_FAMILY[form]:format(text.printable(family.name), family.count, properties, capabilities)
  end)
  return table.concat(items, BETWEEN_RECORDS[form])
end

function byShow.hex(answer)
  return ("%#x"):format(answer)
end

function byShow.handles(answer, _, form)
  return "[ " .. table.concat(values.map(answer, byShow.hex), BETWEEN_WORDS[form]) .. " ]"
end

-- The list is groups of kinds that work together, each group ended by a zero.
function byShow.interops(answer, _, form)
  local groups, group = {}, {}
  for position, kind in ipairs(answer) do
    if kind ~= 0 then
      group[#group + 1] = wordFor(kind, words.interops, form) or ("%#x"):format(kind)
    end
    if kind == 0 or position == #answer then
      groups[#groups + 1], group = table.concat(group, " "), {}
    end
  end
  return table.concat(groups, BETWEEN_WORDS[form])
end

---An answer, or the placeholder of a failure, as text that is safe for a terminal.
---@param row clinfo.Property
---@param answer any
---@param form clinfo.Form
---@return string
function values.spell(row, answer, form)
  local failure = failures.placeholder(row.name, answer)
  if failure then
    return failure
  elseif row.type.kind == "bits" then
    answer = answer & values.shownBits(row)
  end
  return (byShow[layout.lineOf[row.name].show] or spell)(answer, row.type, form)
end

return values
