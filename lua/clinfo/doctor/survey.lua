-- Runs the drivers, all together and each by itself, and records what happened.
local child = require "clinfo.icd.isolate.child"
local core = require "clinfo.core"
local devices = require "clinfo.doctor.devices"
local isolate = require "clinfo.icd.isolate"
local live = require "clinfo.model.live"
local registrations = require "clinfo.icd.registrations"
local requirements = require "clinfo.doctor.requirements"
local startup = require "clinfo.icd.isolate.startup"

local survey = {}

local MODULE = "clinfo.doctor.survey"

---What the loader shows.
---@class clinfo.Census
---@field platforms string[] their names
---@field hasDevice boolean
---@field hasGpu boolean
---@field hasLoader boolean
---@field reason? string why there is no platform

---A registered driver, with what became of it in a child process of its own.
---@class clinfo.SurveyedDriver: clinfo.Registration
---@field path? string the library's real file, if it loads
---@field linkerReason? string if it does not
---@field census? clinfo.Census with this driver alone; nil if OpenCL has already started in this process

---@class clinfo.InstallationSurvey
---@field census clinfo.Census
---@field findings clinfo.Finding[] about platforms and devices
---@field unmet clinfo.Finding[] about the requirements
---@field leftOut clinfo.Culprit[]
---@field noisy clinfo.Culprit[]
---@field drivers clinfo.SurveyedDriver[] every registered one
---@field oversights clinfo.Oversight[]
---@field timeout number

---@param machine clinfo.Machine
---@return clinfo.Census
local function takeCensus(machine)
  local census = { platforms = {}, hasDevice = false, hasGpu = false, reason = machine.reason }
  census.hasLoader = core.isLibraryLoaded(core.loaderName)
  for position, platform in ipairs(machine.platforms) do
    census.platforms[position] = platform.name or ""
  end
  for _, device in ipairs(machine:listCLDevices()) do
    census.hasDevice, census.hasGpu = true, census.hasGpu or device.type == "GPU"
  end
  return census
end

---The job that examines the only driver that the loader is shown.
---@param library string
---@param canStart boolean false if the parent has started OpenCL, which a forked child cannot use
---@return { path: string?, linkerReason: string?, census: clinfo.Census? }
function survey.examineAlone(library, canStart)
  local path, reason = core.loadLibrary(library)
  local file = path and core.examineFile(path)
  local census = path and canStart and takeCensus(live.machine()) or nil
  return { path = file and file.realPath or path, linkerReason = reason, census = census }
end

---Adds to a driver what becomes of it in a process of its own; nothing if it crashes or hangs there.
---@param driver clinfo.SurveyedDriver
---@param timeout number
---@return clinfo.SurveyedDriver
function survey.tryAlone(driver, timeout)
  local job = { module = MODULE, name = "examineAlone", arguments = { driver.library, not startup.isTooLate() } }
  local outcome = child.run(job, { drivers = { driver }, timeout = timeout, isQuiet = true })
  for key, value in pairs(outcome.returned and outcome.value or {}) do
    driver[key] = value
  end
  return driver
end

---The job that examines all the drivers at once.
---@param required string[] selectors
---@return { census: clinfo.Census, findings: clinfo.Finding[], unmet: clinfo.Finding[] }
function survey.examineTogether(required)
  local machine = startup.askEverything()
  local findings, flaws = devices.examine(machine)
  return { census = takeCensus(machine), findings = findings, unmet = requirements.examine(required, machine, flaws) }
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
      survey.tryAlone(driver --[[@as clinfo.SurveyedDriver]], timeout)
    end
  end
  return result
end

return survey
