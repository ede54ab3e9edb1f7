-- The doctor's findings about devices that a machine must have.
local cures = require "clinfo.doctor.cures"
local errors = require "clinfo.errors"
local filter = require "clinfo.choose.selector.filter"
local finding = require "clinfo.doctor.finding"
local identity = require "clinfo.choose.hardware.identity"
local selector = require "clinfo.choose.selector"

local requirements = {}

---Raises on a wrong selector. They stay texts, so that they can be sent to a child process.
---@param given? string|string[]
---@return string[]
function requirements.check(given)
  local selectors = type(given) == "table" and given or { given }
  for _, text in pairs(selectors) do
    selector.compile(errors.checkType(text, "string", "a required selector"))
  end
  return selectors
end

---@param text string
---@param machine clinfo.Machine
---@param flaws table<clinfo.Device, string>
---@return clinfo.Finding?
local function examineOne(text, machine, flaws)
  local accepts, reasons = selector.compile(text), {}
  for position, device in ipairs(machine:listCLDevices()) do
    local objection = flaws[device] or filter.objection(accepts, device)
    if not objection then
      return nil
    end
    reasons[position] = ("%s (%s) %s"):format(device.address, identity.name(device) or "no name", objection)
  end
  local why = reasons[1] and table.concat(reasons, "; ") or "there is no device"
  return finding.new("required", true, ("no working device passes '%s': %s"):format(text, why),
    "Cure the other findings first. A card that no driver shows may be missing from the bus", cures.advice.listCards)
end

---@param selectors string[]
---@param machine clinfo.Machine
---@param flaws table<clinfo.Device, string> why each device that is not known to work does not count
---@return clinfo.Finding[]
function requirements.examine(selectors, machine, flaws)
  local findings = {}
  for _, text in ipairs(selectors) do
    findings[#findings + 1] = examineOne(text, machine, flaws)
  end
  return findings
end

return requirements
