-- Runs the drivers, all together and each by itself, and records what happened.
local censuses = require "clinfo.doctor.census"
local child = require "clinfo.icd.isolate.child"
local devices = require "clinfo.doctor.devices"
local installation = require("clinfo.doctor.installation").here
local isolate = require "clinfo.icd.isolate"
local registrations = require "clinfo.icd.registrations"
local requirements = require "clinfo.doctor.requirements"
local startup = require "clinfo.icd.isolate.startup"

local survey = {}

local MODULE = "clinfo.doctor.survey"

---@class clinfo.InstallationSurvey
---@field census clinfo.Census
---@field findings clinfo.Finding[] about platforms and devices
---@field unmet clinfo.Finding[] about the requirements
---@field leftOut clinfo.Culprit[]
---@field noisy clinfo.Culprit[]
---@field drivers clinfo.SurveyedDriver[] every registered one
---@field oversights clinfo.Oversight[]
---@field timeout number

---The job that examines all the drivers at once.
---@param required string[] selectors
---@return { census: clinfo.Census, findings: clinfo.Finding[], unmet: clinfo.Finding[] }
function survey.examineTogether(required)
  local machine = startup.askEverything()
  local findings, flaws = devices.examine(machine)
  local unmet = requirements.examine(required, machine, flaws)
  return { census = censuses.take(machine), findings = findings, unmet = unmet }
end

---A driver that is part of the system cannot be left out, so its failure is all that can be found.
---@param job clinfo.Job
---@param options clinfo.ChildOptions
---@return table result as `examineTogether` gives
local function examineBuiltIn(job, options)
  local outcome = child.run(job, options)
  if outcome.failure then
    local census = { platforms = {}, hasDevice = false, hasGpu = false, hasLoader = true }
    return { census = census, findings = { installation.blameBuiltIn(outcome) }, unmet = {} }
  end
  return outcome.returned and outcome.value or error(outcome.value, 0)
end

---Drivers that run in this process cannot run in a child, which lacks their threads; they are examined in place.
---@param timeout number
---@param required string[] selectors
---@return clinfo.InstallationSurvey
function survey.take(timeout, required)
  ---@type table, clinfo.Culprit[], clinfo.Culprit[]
  local result, leftOut, noisy
  local options = { timeout = timeout, isQuiet = true, runsExitHandlers = true }
  local job = { module = MODULE, name = "examineTogether", arguments = { required } }
  if startup.isTooLate() then
    result, leftOut, noisy = survey.examineTogether(required), startup.leftOut, {}
  elseif installation.blameBuiltIn then
    result, leftOut, noisy = examineBuiltIn(job, options), {}, {}
  else
    result, leftOut, noisy = isolate.run(job, options)
  end
  local isLeftOut = {}
  for _, culprit in ipairs(leftOut) do
    isLeftOut[culprit.library or culprit.file] = true
  end
  result.leftOut, result.noisy, result.timeout = leftOut, noisy, timeout
  result.drivers, result.oversights = registrations.list()
  for _, driver in ipairs(result.drivers) do
    if driver.library and not isLeftOut[driver.library] then
      censuses.tryAlone(driver --[[@as clinfo.SurveyedDriver]], timeout)
    end
  end
  return result
end

return survey
