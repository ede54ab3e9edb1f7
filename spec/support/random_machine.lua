-- Invents descriptions with a random answer to every query, from `math.random`'s current seed.
local layout = require "clinfo.reports.format.layout"
local properties = require "clinfo.model.properties"

local random = math.random

local PIECES =
  { "GPU", " ", "  ", "(R)", '"', "\\", "`id`", "$", "%41", "é", "図", "<", ">", "[NV/0]", "0x", "-", "/" }
local HOSTILE_PIECES = { "\n", "\t", "\27[31m", "\xFF", "\xC2\x9B", "\r", '", "', "}", "Number of platforms  1" }

local function pick(list)
  return list[random(#list)]
end

local function randomText()
  local pieces = { "x" }
  for position = 2, random(6) do
    pieces[position] = pick(random(4) == 1 and HOSTILE_PIECES or PIECES)
  end
  return table.concat(pieces) .. (random(4) == 1 and " " or "")
end

local function listOf(make, ...)
  local list = {}
  for position = 1, random(0, 3) do
    list[position] = make(...)
  end
  return list
end

local answerOf
local makers = { string = randomText }

function makers.boolean()
  return random(2) == 1
end

function makers.integer(type)
  local bits = pick { 0, 4, 16, 32, 63, 64 }
  return random(0) >> 64 - (type.layout == "uint" and math.min(bits, 32) or bits)
end

function makers.bits(type)
  local bits = random(8) == 1 and 1 << 40 or 0
  for _, constant in ipairs(type.constants) do
    bits = bits | constant.value * random(0, 1)
  end
  return bits
end

function makers.enum(type)
  return random(8) == 1 and 0x7777 or pick(type.constants).value
end

function makers.bytes(type)
  return string.pack("jj", random(0), random(0)):sub(1, type.size)
end

function makers.list(type)
  return listOf(answerOf, type.element)
end

function makers.record(type)
  local record = {}
  for _, member in ipairs(type.members) do
    record[member.name] = member.name == "name" and pick { "OpenCL C", "cl_x", "a\xFFb" } or answerOf(member.type)
  end
  return record
end

function makers.strings()
  return listOf(pick, { "SPV_KHR_one", "OpenCL.std" })
end

function makers.extensions()
  return table.concat(listOf(pick, { "cl_khr_fp64", "cl_khr_fp16", "cl_nv_device_attribute_query", "cl_x_y" }), " ")
end

function makers.versionText()
  return pick { "OpenCL 1.2 ", "OpenCL 3.0 x", "", randomText() }
end

function makers.topologyAmd()
  return { type = 1, pciBus = random(0, 255), pciDevice = random(0, 31), pciFunction = random(0, 7) }
end

function answerOf(type)
  return (makers[type.name] or makers[type.kind])(type)
end

local function answersOf(kind)
  local answers = {}
  for _, name in ipairs(layout.names(kind)) do
    if random(12) == 1 then
      answers[name] = { error = pick { -30, -5, true } }
    elseif layout.lineOf[name].show == "interops" then
      answers[name] = { 0x2008, 0x4014, 0, 0x2025, 0 }
    else
      answers[name] = answerOf(properties.byName[name].type)
    end
  end
  return answers
end

return function()
  local description = { platforms = listOf(answersOf, "platform"), loader = answersOf "loader" }
  for _, platform in ipairs(description.platforms) do
    platform.devices = listOf(answersOf, "device")
    platform.deviceError = not platform.devices[1] and random(2) == 1 and -6 or nil
  end
  return description
end
