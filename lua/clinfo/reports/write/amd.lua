-- The layout of AMD's CLInfo: a label, tabs, a space and the value.

local amdLayout = require "clinfo.reports.format.amd_layout"
local failures = require "clinfo.reports.format.failures"
local list = require "clinfo.reports.write.list"
local properties = require "clinfo.model.properties"
local values = require "clinfo.reports.format.values"

local TAB_WIDTH, VALUE_COLUMN = 8, 48
local CL_LOCAL, TOPOLOGY_PCIE = 1, 1

---Values that differ from clinfo's human form; nil leaves the line out.
---@type table<string, fun(answer: any, row: clinfo.Property): string?>
local shows = {
  type = function(answer, row)
    return values.spell(row, answer, "raw")
  end,
  hex = function(answer)
    return ("%xh"):format(answer)
  end,
  address = function(answer)
    return ("%#x"):format(answer)
  end,
  megahertz = function(answer)
    return ("%uMhz"):format(answer)
  end,
  digit = function(answer)
    return answer and "1" or "0"
  end,
  endianness = function(answer)
    return answer and "Little" or "Big"
  end,
  cacheType = function(answer, row)
    return (values.spell(row, answer, "human"):gsub("Read%-Only", "Read only"))
  end,
  localMemoryType = function(answer, row)
    return answer == CL_LOCAL and "Scratchpad" or values.spell(row, answer, "human")
  end,
  topology = function(answer)
    local isPcie = answer.type == TOPOLOGY_PCIE
    return isPcie and ("PCI[ B#%d, D#%d, F#%d ]"):format(answer.pciBus, answer.pciDevice, answer.pciFunction) or nil
  end,
  heading = function()
    return ""
  end,
}

---@param label string
---@param value string|integer
---@param tabs? integer
---@return string
local function format(label, value, tabs)
  return ("%s%s %s\n"):format(label, ("\t"):rep(tabs or math.ceil((VALUE_COLUMN - #label) / TAB_WIDTH)), value)
end

---@param line clinfo.AmdLine
---@param answer any
---@return string?
local function valueOf(line, answer)
  local row = properties.byName[line.name]
  if failures.is(answer) then
    return not line.bit and (line.item or 1) == 1 and failures.placeholder(line.name, answer) or nil
  elseif line.bit then
    return answer & line.bit ~= 0 and "Yes" or "No"
  elseif line.item then
    return answer[line.item] and ("%u"):format(answer[line.item])
  elseif line.show then
    return shows[line.show](answer, row)
  end
  return values.spell(row, answer, "human")
end

---@param lines clinfo.AmdLine[]
---@param answers table
---@return string
local function block(lines, answers)
  local written = {}
  for _, line in ipairs(lines) do
    local isReplaced = line.name == "CL_DEVICE_QUEUE_PROPERTIES" and answers.CL_DEVICE_QUEUE_ON_HOST_PROPERTIES
    local value = answers[line.name] ~= nil and not isReplaced and valueOf(line, answers[line.name])
    if value == "" and not line.label:find ":$" then
      written[#written + 1] = "  " .. line.label .. "\n"
    elseif value then
      written[#written + 1] = format("  " .. line.label, value, line.tabs)
    end
  end
  return table.concat(written)
end

local amd = {}

---@param description clinfo.Description
---@param request clinfo.ReportRequest
---@return string
function amd.write(description, request)
  local head, body = { format("Number of platforms:", #description.platforms) }, {}
  for number, platform in request:platformsOf(description) do
    local devices = platform.devices or {}
    head[#head + 1] = block(amdLayout.platform, platform)
    body[#body + 1] = format("  Platform Name:", list.name(platform, "CL_PLATFORM_NAME"))
    body[#body + 1] = request.isWhole and format("Number of devices:", #devices) or nil
    for position, device in ipairs(devices) do
      body[#body + 1] = request:has(number, position - 1) and block(amdLayout.device, device) .. "\n\n" or nil
    end
    body[#body + 1] = #devices == 0 and "\n" or nil
  end
  return (request.isWhole and table.concat(head) .. "\n\n" or "") .. table.concat(body)
end

return amd
