-- What the three report actions share: the options of the report, and hints about what went wrong in it.

local errors = require "clinfo.errors"
local text = require "clinfo.base.text"

local reporting = {}

local NO_DEVICES = "platform %d could not list its devices: %s; check the permissions on its device nodes, "
  .. "or run lua-clinfo --doctor"

---@param description clinfo.Description
---@return string[]
function reporting.warningsAbout(description)
  local warnings = {}
  for position, platform in ipairs(description.platforms) do
    if platform.deviceError then
      table.insert(warnings, NO_DEVICES:format(position - 1, errors.status(platform.deviceError)))
    end
    for index, device in ipairs(platform.devices or {}) do
      local probe = device.CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE
      if type(probe) == "table" and probe.log then
        local log = probe.log:gsub("\n$", ""):gsub("[^\n]+", text.printable)
        table.insert(warnings, ("device %d:%d cannot build a kernel:\n%s"):format(position - 1, index - 1, log))
      end
    end
  end
  return warnings
end

---@param settings clinfo.Settings
---@return clinfo.ReportOptions
function reporting.options(settings)
  return {
    format = settings.json and "json" or settings.format,
    list = settings.list,
    properties = settings.properties,
    devices = settings.devices,
    all = settings.all,
    offline = settings.offline,
    nullPlatform = settings.nullPlatform,
  }
end

return reporting
