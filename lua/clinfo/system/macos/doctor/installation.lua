-- The doctor's findings about Apple's framework.
local advice = require "clinfo.system.macos.doctor.advice"
local finding = require "clinfo.doctor.finding"

---@type clinfo.InstallationCheck
local function checkFramework(survey, add)
  local census = survey.census
  if not census.hasLoader then
    add(finding.new("no-loader", true, census.reason, table.unpack(advice.install)))
  elseif not (census.platforms[1] or survey.findings[1]) then
    add(finding.new("no-driver", true, "Apple's OpenCL framework gives no platform", table.unpack(advice.reach)))
  end
end

---@type clinfo.Installation
return {
  checks = { checkFramework },
  blameBuiltIn = function(outcome)
    local message = "Apple's OpenCL framework " .. outcome.failure
    return finding.new(outcome.hasHung and "hang" or "crash", true, message, table.unpack(advice.install))
  end,
}
