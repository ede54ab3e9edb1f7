-- The doctor's findings about the loader and its settings, and about access to the hardware. Each system has its own.
local system = require "clinfo.system"

---@alias clinfo.InstallationCheck fun(survey: clinfo.InstallationSurvey, add: fun(finding: clinfo.Finding?))

---@class clinfo.Installation
---@field checks clinfo.InstallationCheck[]
---@field explain? fun(driver: clinfo.SurveyedDriver, survey: clinfo.InstallationSurvey): clinfo.Finding?
---why a registered driver does not load, if more can be said than the linker does
---@field blameBuiltIn? fun(outcome: clinfo.Outcome): clinfo.Finding where the only driver is part of the system
---@field listsTwice? fun(): boolean whether the loader lists a driver as often as it is registered
---@field askCpus? fun(): integer, table<number, boolean> how many CPUs there are, and the sizes of their caches

local installation = {}

---@type clinfo.Installation
installation.here = system.part "doctor.installation"

---@param survey clinfo.InstallationSurvey
---@return clinfo.Finding[]
function installation.examine(survey)
  local findings = {}
  for _, check in ipairs(installation.here.checks) do
    check(survey, function(found)
      findings[#findings + 1] = found
    end)
  end
  return findings
end

return installation
