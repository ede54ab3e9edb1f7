-- The doctor's findings about each registered driver.
local core = require "clinfo.core"
local cures = require "clinfo.doctor.cures"
local finding = require "clinfo.doctor.finding"
local hints = require "clinfo.doctor.hints"
local loader = require "clinfo.icd.loader"
local registrations = require "clinfo.icd.registrations"

local drivers = {}

local REINSTALL = "Reinstall that driver, or take it from the loader"

---The cure that takes a driver from the loader.
---@param driver clinfo.Registration|clinfo.Culprit
---@param survey clinfo.InstallationSurvey
---@return string
local function unregister(driver, survey)
  local isFaulty = {}
  for _, culprit in ipairs(survey.leftOut) do
    isFaulty[culprit.library or culprit.file] = true
  end
  for _, other in ipairs(survey.drivers) do
    if other.linkerReason or other.census and #other.census.platforms == 0 and not survey.census.hasDevice then
      isFaulty[other.library] = true
    end
  end
  return cures.unregister(driver, isFaulty)
end

---@param driver clinfo.SurveyedDriver
---@param survey clinfo.InstallationSurvey
---@return clinfo.Finding
local function namesNothing(driver, survey)
  local name, file = registrations.name(driver), core.examineFile(driver.file)
  if not driver.unreadable then
    local isFault = not survey.census.hasDevice
    return finding.new("bad-icd", isFault, name .. " names no library", REINSTALL, unregister(driver, survey))
  end
  local message = ("%s cannot be read: %s"):format(name, driver.unreadable)
  if file and file.isRegular then
    return finding.new("bad-icd", true, message, "Let everybody read it", cures.asRoot("chmod a+r -- %s", driver.file))
  elseif not driver.isListed then
    return finding.new("bad-icd", true, message, "Use the system's drivers", "unset OCL_ICD_VENDORS")
  end
  return finding.new("bad-icd", true, message, REINSTALL, unregister(driver, survey))
end

---@param driver clinfo.SurveyedDriver
---@param survey clinfo.InstallationSurvey
---@return clinfo.Finding
local function unloadable(driver, survey)
  local firstLine = driver.library:gsub("^\u{FEFF}", ""):match "%S[^\n]*"
  local bare = firstLine and firstLine:match "^.*%S"
  if driver.file and bare and bare ~= driver.library then
    local stray = driver.library:find "\n" and "a second line" or "a space, a Windows line end or a byte order mark"
    local message = ("%s has %s, which the loader keeps in the name"):format(registrations.name(driver), stray)
    return finding.new("bad-icd", true, message, "Write the bare name", cures.register(driver.file, bare))
  end
  local message = ("%s cannot be loaded: %s"):format(registrations.name(driver), driver.linkerReason)
  return finding.new("unloadable", true, message, REINSTALL, unregister(driver, survey))
end

---@param driver clinfo.SurveyedDriver
---@param survey clinfo.InstallationSurvey
---@return clinfo.Finding
local function offersNothing(driver, survey)
  local message = registrations.name(driver) .. " loads, but gives no platform"
  local advice, cure = hints.forDriver(driver.library, true)
  return finding.new("no-platform", not survey.census.hasDevice, message,
    advice or "If its hardware is gone, or it is no OpenCL driver, take it from the loader",
    cure or unregister(driver, survey))
end

---@param driver clinfo.SurveyedDriver
---@return clinfo.Finding
local function skipped(driver)
  local message = registrations.name(driver) .. " works alone, but the loader skips it beside the other drivers"
  return finding.new("skipped", driver.census.hasDevice, message, "Use it by itself", cures.useOnly(driver.library))
end

---The Khronos loader loads a library once, however often it is named.
---@param driver clinfo.SurveyedDriver
---@param twin clinfo.SurveyedDriver
---@param survey clinfo.InstallationSurvey
---@return clinfo.Finding?
local function repeats(driver, twin, survey)
  local message = "one driver is registered twice, as %s and as %s, so its devices are listed twice"
  message = message:format(registrations.name(twin), registrations.name(driver))
  if loader.inUse().isOclIcd then
    return finding.new("duplicate", false, message, "Keep one", unregister(driver, survey))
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
  if not driver.library then
    return namesNothing(driver, survey)
  elseif driver.linkerReason then
    return unloadable(driver, survey)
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
        "It can do that to any OpenCL program. " .. REINSTALL, unregister(culprit, survey))
    end
  end
  for _, culprit in ipairs(survey.noisy) do
    local message = ("the driver %s %s, amid a program's own"):format(registrations.name(culprit), culprit.reason)
    findings[#findings + 1] = finding.new("noisy", false, message,
      "If you do not need it, take it from the loader", unregister(culprit, survey))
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
