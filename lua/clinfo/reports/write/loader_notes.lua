-- clinfo's warnings about a loader that is older than it says, or than the platforms.

local version = require "clinfo.model.version"

local UNDERSTATED = [[
	NOTE:	your OpenCL library declares to support %s,
		but it seems to support up to %s too.
]]

local OUTDATED = [[
	NOTE:	your OpenCL library only supports %s,
		but some installed platforms support %s.
		Programs using %d.%d features may crash
		or behave unexpectedly
]]

---@param answer any
---@return clinfo.Version without numbers unless the answer has them
local function versionIn(answer)
  return version.parse(type(answer) == "string" and answer or "")
end

local notes = {}

---@param description clinfo.Description
---@return string
function notes.write(description)
  local loader = description.loader or {}
  local detected = versionIn("OpenCL " .. (loader.detectedVersion or ""))
  local declared = versionIn(loader.CL_ICDL_OCL_VERSION)
  if not detected.major then
    return ""
  end
  local newest, written = detected, ""
  for _, platform in ipairs(description.platforms) do
    local own = versionIn(platform.CL_PLATFORM_VERSION)
    newest = own > newest and own or newest
  end
  if declared.major and declared < detected then
    written = UNDERSTATED:format(declared:getSpecVersion(), detected:getSpecVersion())
  end
  if newest > detected and newest > declared then
    written = written .. OUTDATED:format(detected:getSpecVersion(), newest:getSpecVersion(), newest.major, newest.minor)
  end
  return written
end

return notes
