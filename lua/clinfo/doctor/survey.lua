-- Runs the drivers, all together and each by itself, and records what happened.
local censuses = require "clinfo.doctor.census"
local devices = require "clinfo.doctor.devices"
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

---Drivers that run in this process cannot run in a child, which lacks their threads; they are examined in place.
---@param timeout number
---@param required string[] selectors
---@return clinfo.InstallationSurvey
function survey.take(timeout, required)
  ---@type table, clinfo.Culprit[], clinfo.Culprit[]
  local result, leftOut, noisy
  if startup.isTooLate() then
    result, leftOut, noisy = survey.examineTogether(required), startup.leftOut, {}
  else
    local options = { timeout = timeout, isQuiet = true, runsExitHandlers = true }
    local job = { module = MODULE, name = "examineTogether", arguments = { required } }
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
