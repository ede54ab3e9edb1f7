-- Puts a ranking's reasons into words that are safe to show on a terminal.
local core = require "clinfo.core"
local identity = require "clinfo.choose.hardware.identity"
local printable = require("clinfo.base.text").printable
local rules = require "clinfo.choose.rank.rules"
local units = require "clinfo.base.units"

local wording = {}

local CL_DEVICE_NOT_FOUND = -1

local NO_PLATFORM = "no OpenCL driver is registered, so there is no platform"
local SEE_DOCTOR = "'lua-clinfo --doctor' looks for the cause"

---"gfx1012 (AMD Accelerated Parallel Processing)"
---@param device clinfo.Device
---@return string
function wording.title(device)
  local name = identity.name(device) or "unnamed device"
  return printable(("%s (%s)"):format(name, device.platform.name or "unnamed platform"))
end

---What there is to say about a card, a sentence for each thing.
---@param card clinfo.Assessment[]
---@return string[]
function wording.remarks(card)
  local remarks = { printable(rules.verdict(card[1])), table.unpack(card[1].steps) }
  for index = 2, #card do
    local view = card[index]
    remarks[#remarks + 1] = printable(("the same card is also %s: %s"):format(view.device.address, rules.verdict(view)))
  end
  return remarks
end

---@param entry clinfo.RankEntry
---@return string
function wording.entry(entry)
  local device = entry.device
  return ("%s %s, %s: %s"):format(device.address, wording.title(device), units.formatFlops(entry.flops), entry.reason)
end

---@param platform clinfo.Platform
---@return string
local function whyEmpty(platform)
  local code = platform.deviceError
  if code and code ~= CL_DEVICE_NOT_FOUND then
    local name = code ~= true and core.errorName(code --[[@as integer]]) or "an error"
    local failure = code == true and name or ("%s (%d)"):format(name, code)
    return ("could not list its devices: %s; check the permissions of the device nodes under /dev"):format(failure)
  end
  return platform.name == "rusticl" and "has no device until RUSTICL_ENABLE names a Mesa driver"
    or "has no device"
end

---A sentence for each platform without a device, or for a machine without a platform.
---@param machine clinfo.Machine
---@return string[]
function wording.absences(machine)
  if #machine.platforms == 0 then
    return { printable(machine.reason or NO_PLATFORM) }
  end
  local sentences = {}
  for _, platform in ipairs(machine.platforms) do
    if #platform:listCLDevices() == 0 then
      local sentence = ("platform %d (%s) %s"):format(platform.index, platform.name or "unnamed", whyEmpty(platform))
      sentences[#sentences + 1] = printable(sentence)
    end
  end
  return sentences
end

---Why a survey found no device: a heading, and a line for each device and each empty platform.
---@param survey clinfo.Survey
---@return string
function wording.failure(survey)
  local lines = {}
  for index, refusal in ipairs(survey.refusals) do
    lines[index] = ("%s %s %s"):format(refusal.device.address, wording.title(refusal.device), printable(refusal.reason))
  end
  local absences = wording.absences(survey.machine)
  if #survey.machine.platforms == 0 then
    return "no OpenCL device: " .. absences[1] .. (survey.machine.lacksDrivers and "" or "; " .. SEE_DOCTOR)
  end
  local heading = "no OpenCL device; " .. SEE_DOCTOR
  if #lines > 0 then
    heading = printable(("no OpenCL device matches '%s'"):format(survey.request.accepts))
  end
  table.move(absences, 1, #absences, #lines + 1, lines)
  return heading .. ":\n  " .. table.concat(lines, "\n  ")
end

return wording
