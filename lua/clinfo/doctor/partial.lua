-- The doctor's findings about a saved report that is only partly there.
local doubts = require "clinfo.model.doubts"
local finding = require "clinfo.doctor.finding"
local gaps = require "clinfo.model.gaps"
local object = require "clinfo.model.object"

local partial = {}

---@param message string
---@return clinfo.Finding
local function noteOfLack(message)
  local advice = "What is not there was not examined. This makes a whole report, even if a driver fails"
  return finding.new("partial-report", false, message, advice, "lua-clinfo --raw")
end

---@param device clinfo.Device
---@return boolean # whether clinfo never came back from building its test kernel for it
function partial.isUnfinished(device)
  local _, failure = object.answer(device, gaps.PROBE)
  return failure ~= nil and (failure --[[@as clinfo.Failure]]).step == gaps.UNFINISHED_BUILD
end

---Whether the machine may have devices that its report does not list.
---@param machine clinfo.Machine
---@param platform? clinfo.Platform where; by default anywhere
---@return boolean
function partial.hidesDevices(machine, platform)
  return gaps.has(machine, "devices", platform and platform.index) or not platform and gaps.has(machine, "platforms")
end

---A build that stopped the report, and a bare name, are left to the examination of the device.
---@param machine clinfo.Machine
---@return clinfo.Finding[]
function partial.examine(machine)
  local findings = {}
  for _, gap in ipairs(machine.gaps) do
    if gap.kind == "crash" then
      local advice = "A driver most likely crashed or hung. On that machine, find out which"
      findings[#findings + 1] = finding.new("crash", true, gap.message, advice, "lua-clinfo --doctor")
    elseif gap.kind ~= "build" then
      findings[#findings + 1] = noteOfLack(gap.message)
    end
  end
  local brevity, hasOnlyNames = doubts.ofBrevity(machine)
  if brevity and not hasOnlyNames then
    findings[#findings + 1] = noteOfLack(brevity)
  end
  return findings
end

return partial
