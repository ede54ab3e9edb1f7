-- The doctor: what is wrong with an OpenCL installation or a saved report, and the cures. It changes nothing.
local cures = require "clinfo.doctor.cures"
local devices = require "clinfo.doctor.devices"
local drivers = require "clinfo.doctor.drivers"
local errors = require "clinfo.errors"
local finding = require "clinfo.doctor.finding"
local installation = require "clinfo.doctor.installation"
local isolate = require "clinfo.icd.isolate"
local machines = require "clinfo.model.machine"
local partial = require "clinfo.doctor.partial"
local requirements = require "clinfo.doctor.requirements"
local survey = require "clinfo.doctor.survey"

local doctor = {}

---@param found clinfo.Finding
---@param cure? string stands for its own
---@return string
local function renderOne(found, cure)
  return ("%s: %s\n  %s:\n    %s"):format(found.severity, found.message, found.advice, cure or found.cure)
end

---@param findings clinfo.Finding[]
---@return integer
local function countFaults(findings)
  local faults = 0
  for _, found in ipairs(findings) do
    faults = faults + (found.severity == "fault" and 1 or 0)
  end
  return faults
end

---@param findings clinfo.Finding[]
---@return boolean
function doctor.hasFault(findings)
  return countFaults(findings) > 0
end

---@param count integer
---@param noun string
---@return string
local function counted(count, noun)
  return count == 0 and "no " .. noun or ("%d %s%s"):format(count, noun, count > 1 and "s" or "")
end

---A setting that cures several findings is given once.
---@param findings clinfo.Finding[]
---@return string
function doctor.render(findings)
  local paragraphs, faults, isGiven = {}, countFaults(findings), {}
  for position, found in ipairs(findings) do
    paragraphs[position] = renderOne(found, isGiven[found.cure] and "# the setting above does that too" or nil)
    isGiven[found.cure] = cures.advice.shell.isExport(found.cure)
  end
  local notes = #findings > faults and ", and " .. counted(#findings - faults, "note") or ""
  paragraphs[#paragraphs + 1] = ("Found %s%s.\n"):format(counted(faults, "fault"), notes)
  return table.concat(paragraphs, "\n\n")
end

local Finding = {
  __name = "clinfo.Finding",
  __index = errors.onlyFields("finding", "kind severity message advice cure"),
  __tostring = renderOne,
}
local Findings = { __name = "clinfo.Findings", __tostring = doctor.render }

---One list, faults first, and otherwise in the given order: causes stand before their effects.
---@param ... clinfo.Finding[]
---@return clinfo.Finding[]
local function gather(...)
  local all = setmetatable({}, Findings)
  for _, severity in ipairs { "fault", "note" } do
    for _, findings in ipairs { ... } do
      for _, found in ipairs(findings) do
        all[#all + 1] = found.severity == severity and setmetatable(found, Finding) or nil
      end
    end
  end
  return all
end

---What an examination of either kind of machine gives.
---@class clinfo.Diagnosis
---@field findings clinfo.Finding[]
---@field unmet clinfo.Finding[] about the requirements
---@field hasDevice boolean

---@param timeout number
---@param required string[]
---@return clinfo.Diagnosis
local function examineHere(timeout, required)
  local surveyed = survey.take(timeout, required)
  local findings = gather(installation.examine(surveyed), drivers.examine(surveyed), surveyed.findings)
  return { findings = findings, unmet = surveyed.unmet, hasDevice = surveyed.census.hasDevice }
end

---@param machine clinfo.Machine
---@param required string[]
---@return clinfo.Diagnosis
local function examineSaved(machine, required)
  local findings, flaws = devices.examine(machine)
  local unmet = requirements.examine(required, machine, flaws)
  local hasDevice = #machine:listCLDevices() > 0 or partial.hidesDevices(machine)
  return { findings = gather(findings, partial.examine(machine)), unmet = unmet, hasDevice = hasDevice }
end

---@param options? { machine?: clinfo.Machine, timeout?: number, required?: string|string[] }
---@return clinfo.Finding[]
function doctor.examine(options)
  options = errors.checkOptions(options, { machine = "table", timeout = "number", required = "string|table" })
  local machine, timeout = options.machine, isolate.checkTimeout(options.timeout)
  local required = requirements.check(options.required)
  if machine and not machines.is(machine) then
    errors.raise "option 'machine' must be a machine, as cl.load gives"
  end
  local diagnosis = machine and not machine.live and examineSaved(machine, required) or examineHere(timeout, required)
  local unexplained = {}
  if not (diagnosis.hasDevice or doctor.hasFault(diagnosis.findings)) then
    local message = "there is no OpenCL platform: no driver is registered, or none of them loads"
    unexplained[1] = finding.new("no-driver", true, message, table.unpack(cures.advice.install))
  end
  return gather(diagnosis.findings, unexplained, diagnosis.unmet)
end

return doctor
