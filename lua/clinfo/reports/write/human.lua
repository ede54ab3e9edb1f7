-- The human form of properties: units, lines that combine several answers, and blocks of Yes and No.

local failures = require "clinfo.reports.format.failures"
local layout = require "clinfo.reports.format.layout"
local machine = require "clinfo.model.machine"
local neutral = require "clinfo.base.neutral"
local object = require "clinfo.model.object"
local properties = require "clinfo.model.properties"
local values = require "clinfo.reports.format.values"
local words = require "clinfo.reports.format.words"

---@alias clinfo.Row [string, string] a label and its value

---What a `show` may ask about.
---@class clinfo.LineContext
---@field row clinfo.Property the line's first property
---@field parts string[] each of the line's answers as text: a placeholder if it failed, "?" if it is not known
---@field answers any[] those that succeeded, by position
---@field device clinfo.Device

local UNITS = { "B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB" }
local BYTE_ORDERS = { [true] = "Little-Endian", [false] = "Big-Endian" }

-- The extensions that give a floating-point type, the preferred one first.
local FLOAT_EXTENSIONS = {
  HALF = { "cl_khr_fp16" },
  DOUBLE = { "cl_khr_fp64", "cl_amd_fp64", "cl_APPLE_fp64_basic_ops" },
}

---@param count integer unsigned
---@param unit? integer of `count`, in bytes
---@return string
local function withUnit(count, unit)
  local size, step = (count < 0 and count + 2.0 ^ 64 or count) * (unit or 1.0), 1
  while size > 1024 and step < #UNITS do
    size, step = size / 1024, step + 1
  end
  return neutral.format("%u (%.4g%s)", count, size, UNITS[step])
end

---Where a half or double property comes from: an extension, "n/a", or "?" if the extensions are not known.
---@param context clinfo.LineContext
---@return string? origin nil for the other types, which every device has
local function floatOrigin(context)
  local extensions = FLOAT_EXTENSIONS[context.row.name:match "HALF" or context.row.name:match "DOUBLE"]
  for _, extension in ipairs(extensions or {}) do
    if object.hasExtension(context.device, extension) then
      return extension
    end
  end
  return extensions and (object.answer(context.device, "CL_DEVICE_EXTENSIONS") and "n/a" or "?")
end

---Where a feature comes from, of core OpenCL and an extension.
---@param device clinfo.Device
---@param major integer
---@param minor integer
---@param extension string
---@return string
local function origins(device, major, minor, extension)
  local found = { object.isAtLeast(device, major, minor) and "core" or nil }
  found[#found + 1] = object.hasExtension(device, extension) and extension or nil
  return table.concat(found, ", ")
end

---Each returns the line's value, and may add rows below it.
---@type table<string, fun(answer: any, context: clinfo.LineContext): string, clinfo.Row[]?>
local shows = {}

function shows.bytes(count)
  return math.ult(1024, count) and withUnit(count) or tostring(count)
end

function shows.kibibytes(counts)
  local spelt = values.map(counts, function(count)
    return withUnit(count, 1024.0)
  end)
  return table.concat(spelt, " ")
end

function shows.bits(count)
  return ("%u bits (%u bytes)"):format(count, count // 8)
end

function shows.sizes(_, context)
  return (context.parts[1]:gsub(", ", "x"))
end

function shows.time(nanoseconds)
  local seconds = (nanoseconds >> 1) // 500000000 -- halved first, because it is unsigned
  local date = neutral.date("%a %b %d %H:%M:%S %Y", seconds) --[[@as string]]
  return ("%uns (%s)"):format(nanoseconds, (date:gsub(" 0(%d )", "  %1"))) -- Windows has no "%e"
end

function shows.ranges(bits)
  local ranges, first = {}, nil
  for position = 0, 64 do
    if bits >> position & 1 == 1 then
      first = first or position
    elseif first then
      ranges[#ranges + 1], first = first == position - 1 and first or first .. "-" .. position - 1, nil
    end
  end
  return table.concat(ranges, ", ")
end

---@param bits integer
---@param context clinfo.LineContext
---@return clinfo.Row[]
local function checklist(bits, context)
  local rows = {}
  for _, word in ipairs(words.of(context.row.type)) do
    if word.value & values.shownBits(context.row) ~= 0 then
      rows[#rows + 1] = { "  " .. word.human, bits & word.value ~= 0 and "Yes" or "No" }
    end
  end
  return rows
end

function shows.checklist(bits, context)
  return "", checklist(bits, context)
end

function shows.hostQueue(bits, context)
  local rows = checklist(bits, context)
  if object.hasExtension(context.device, "cl_intel_exec_by_local_thread") then
    table.insert(rows, { "  Local thread execution (Intel)", "Yes" })
  end
  return "", rows
end

function shows.svm(bits, context)
  return ("(%s)"):format(origins(context.device, 2, 0, "cl_amd_svm")), checklist(bits, context)
end

function shows.floatingPoint(bits, context)
  return ("(%s)"):format(floatOrigin(context) or "core"), checklist(bits, context)
end

function shows.majorMinor(_, context)
  return table.concat(context.parts, ".")
end

function shows.imageSize(_, context)
  local parts = context.parts
  return table.concat({ parts[2], parts[1], parts[3] }, "x") .. " pixels"
end

function shows.architecture(_, context)
  return context.parts[1] .. ", " .. (BYTE_ORDERS[context.answers[2]] or context.parts[2])
end

function shows.vectorWidths(_, context)
  local origin = floatOrigin(context)
  return ("%8s / %-8s%s"):format(context.parts[1], context.parts[2], origin and " (" .. origin .. ")" or "")
end

-- Older drivers do not tell the domain, which is then 0.
function shows.topologyNv(bus, context)
  local slot, domain = context.answers[2], context.answers[3]
  if not (bus and slot) then
    return context.parts[bus and 2 or 1]
  end
  return values.pci { pciDomain = domain, pciBus = bus & 0xFF, pciDevice = slot >> 3 & 0xFF, pciFunction = slot & 7 }
end

---@param line clinfo.Line
---@param answers table
---@param device clinfo.Device
---@return clinfo.LineContext
---@return string? placeholder of its first failure
local function contextOf(line, answers, device)
  local context = { row = properties.byName[line.names[1]], parts = {}, answers = {}, device = device }
  local placeholder
  for position, name in ipairs(line.names) do
    local answer = answers[name]
    context.parts[position] = answer == nil and "?" or values.spell(properties.byName[name], answer, "human")
    if failures.is(answer) then
      placeholder = placeholder or context.parts[position]
    else
      context.answers[position] = answer
    end
  end
  return context, placeholder
end

---@param line clinfo.Line
---@param answers table
---@param device? clinfo.Device
---@return string? value nil if nothing is known
---@return clinfo.Row[]? below
local function lineValue(line, answers, device)
  local context, placeholder = contextOf(line, answers, device --[[@as clinfo.Device]])
  if line.show == "floatingPoint" and answers.CL_DEVICE_SINGLE_FP_CONFIG and floatOrigin(context) == "n/a" then
    return "(n/a)"
  elseif next(context.answers) == nil then
    return placeholder
  end
  local value, below = context.parts[1], nil
  if shows[line.show] then
    value, below = shows[line.show](context.answers[1], context)
  end
  if value == "" and device and not below and not line.bare then
    return "(n/a)"
  end
  return value .. (line.suffix or ""), below
end

---@param position integer of a heading among a device's lines
---@param answers table
---@return boolean
local function headsSomething(position, answers)
  for below = position + 1, position + layout.device[position].over do
    for _, name in ipairs(layout.device[below].names) do
      if answers[name] ~= nil then
        return true
      end
    end
  end
  return false
end

---@param line clinfo.Line
---@param device clinfo.Device
---@return string
local function headingValue(line, device)
  if line.show == "partition" then
    local found = origins(device, 1, 2, "cl_ext_device_fission")
    return ("(%s)"):format(found == "" and "n/a" or found)
  end
  return line.suffix or ""
end

local human = {}

---@param kind "platform"|"device"|"loader"
---@param answers table
---@param request clinfo.ReportRequest
---@return clinfo.Row[]
function human.rows(kind, answers, request)
  local alone = machine.fromDescription { platforms = { { devices = { kind == "device" and answers or nil } } } }
  local rows, device = {}, alone:listCLDevices()[1]
  for position, line in ipairs(layout[kind]) do
    local value, below
    if line.over then
      value = (request.all or headsSomething(position, answers)) and headingValue(line, device) or nil
    elseif not line.isRawOnly then
      value, below = lineValue(line, answers, device)
    end
    rows[#rows + 1] = value and { line.label, value }
    table.move(below or {}, 1, below and #below or 0, #rows + 1, rows)
  end
  return rows
end

return human
