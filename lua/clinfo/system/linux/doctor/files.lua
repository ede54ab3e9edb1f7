-- The doctor's findings about an .icd file that leads to no library.
local core = require "clinfo.core"
local common = require "clinfo.doctor.cures"
local cures = require "clinfo.system.linux.doctor.cures"
local finding = require "clinfo.doctor.finding"
local registrations = require "clinfo.icd.registrations"

local files = {}

---@param driver clinfo.SurveyedDriver
---@param survey clinfo.InstallationSurvey
---@return clinfo.Finding
local function namesNothing(driver, survey)
  local name, file = registrations.name(driver), core.examineFile(driver.file)
  if not driver.unreadable then
    local isFault = not survey.census.hasDevice
    return finding.new("bad-icd", isFault, name .. " names no library",
      common.unregister(common.REINSTALL, driver, survey))
  end
  local message = ("%s cannot be read: %s"):format(name, driver.unreadable)
  if file and file.isRegular then
    return finding.new("bad-icd", true, message, "Let everybody read it", cures.asRoot("chmod a+r -- %s", driver.file))
  elseif not driver.isListed then
    return finding.new("bad-icd", true, message, "Use the system's drivers", "unset OCL_ICD_VENDORS")
  end
  return finding.new("bad-icd", true, message, common.unregister(common.REINSTALL, driver, survey))
end

---@param driver clinfo.SurveyedDriver
---@return clinfo.Finding?
local function hasStrayCharacters(driver)
  local firstLine = driver.library:gsub("^\u{FEFF}", ""):match "%S[^\n]*"
  local bare = firstLine and firstLine:match "^.*%S"
  if driver.file and bare and bare ~= driver.library then
    local stray = driver.library:find "\n" and "a second line" or "a space, a Windows line end or a byte order mark"
    local message = ("%s has %s, which the loader keeps in the name"):format(registrations.name(driver), stray)
    return finding.new("bad-icd", true, message, "Write the bare name", cures.register(driver.file, bare))
  end
end

---@param driver clinfo.SurveyedDriver
---@param survey clinfo.InstallationSurvey
---@return clinfo.Finding?
function files.explain(driver, survey)
  if driver.library then
    return hasStrayCharacters(driver)
  end
  return namesNothing(driver, survey)
end

return files
