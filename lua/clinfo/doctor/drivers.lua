-- The doctor's findings about each registered driver.
local cures = require "clinfo.doctor.cures"
local finding = require "clinfo.doctor.finding"
local hints = require "clinfo.doctor.hints"
local installation = require("clinfo.doctor.installation").here
local registrations = require "clinfo.icd.registrations"

local drivers = {}

---@param driver clinfo.SurveyedDriver
---@param survey clinfo.InstallationSurvey
---@return clinfo.Finding
local function unloadable(driver, survey)
  local message = ("%s cannot be loaded: %s"):format(registrations.name(driver), driver.linkerReason)
  return finding.new("unloadable", true, message, cures.unregister(cures.REINSTALL, driver, survey))
end

---@param driver clinfo.SurveyedDriver
---@param survey clinfo.InstallationSurvey
---@return clinfo.Finding
local function offersNothing(driver, survey)
  local message = registrations.name(driver) .. " loads, but gives no platform"
  local advice, cure = hints.forDriver(driver.library, true)
  if not (advice and cure) then
    advice = "If its hardware is gone, or it is no OpenCL driver, take it from the loader"
    advice, cure = cures.unregister(advice, driver, survey)
  end
  return finding.new("no-platform", not survey.census.hasDevice, message, advice, cure)
end

---@param driver clinfo.SurveyedDriver
---@return clinfo.Finding
local function skipped(driver)
  local message = registrations.name(driver) .. " works alone, but the loader skips it beside the other drivers"
  return finding.new("skipped", driver.census.hasDevice, message, cures.advice.skipped(driver.library))
end

---The Khronos loader loads a library once, however often it is named.
---@param driver clinfo.SurveyedDriver
---@param twin clinfo.SurveyedDriver
---@param survey clinfo.InstallationSurvey
---@return clinfo.Finding?
local function repeats(driver, twin, survey)
  local message = "one driver is registered twice, as %s and as %s, so its devices are listed twice"
  message = message:format(registrations.name(twin), registrations.name(driver))
  if installation.listsTwice and installation.listsTwice() then
    return finding.new("duplicate", false, message, cures.unregister("Keep one", driver, survey))
  end
end

---@param driver clinfo.SurveyedDriver
---@param census clinfo.Census
---@return boolean
local function isShown(driver, census)
  for _, name in ipairs(census.platforms) do
    if name == driver.census.platforms[1] then
      return true
    end
  end
  return false
end

---@param driver clinfo.SurveyedDriver
---@param survey clinfo.InstallationSurvey
---@param twin? clinfo.SurveyedDriver an earlier one with the same library
---@return clinfo.Finding?
local function examineOne(driver, survey, twin)
  local census = survey.census
  if not driver.library or driver.linkerReason then
    return installation.explain(driver, survey) or unloadable(driver, survey)
  elseif twin then
    return repeats(driver, twin, survey)
  elseif not (driver.census and census.hasLoader) then
    return nil
  elseif #driver.census.platforms == 0 then
    return offersNothing(driver, survey)
  elseif not isShown(driver, census) then
    return skipped(driver)
  end
end

---@param survey clinfo.InstallationSurvey
---@return clinfo.Finding[]
function drivers.examine(survey)
  local findings, byPath = {}, {}
  for _, culprit in ipairs(survey.leftOut) do
    local message = ("the driver %s %s"):format(registrations.name(culprit), culprit.reason)
    if culprit.library then -- a file that names none is found below
      findings[#findings + 1] = finding.new(culprit.hasHung and "hang" or "crash", true, message,
        cures.unregister("It can do that to any OpenCL program. " .. cures.REINSTALL, culprit, survey))
    end
  end
  for _, culprit in ipairs(survey.noisy) do
    local message = ("the driver %s %s, amid a program's own"):format(registrations.name(culprit), culprit.reason)
    findings[#findings + 1] = finding.new("noisy", false, message,
      cures.unregister("If you do not need it, take it from the loader", culprit, survey))
  end
  for _, driver in ipairs(survey.drivers) do
    findings[#findings + 1] = examineOne(driver, survey, byPath[driver.path])
    if driver.path then
      byPath[driver.path] = driver
    end
  end
  return findings
end

return drivers
