-- The list form: only the names of platforms and devices.

local failures = require "clinfo.reports.format.failures"
local text = require "clinfo.base.text"

local list = {}

---@param answers table
---@param name string
---@return string
function list.name(answers, name)
  return failures.placeholder(name, answers[name]) or text.printable(answers[name] or "")
end

---The lines of one platform's devices.
---@param number integer
---@param platform table
---@param request clinfo.ReportRequest
---@return string
function list.devices(number, platform, request)
  local lines, groups = {}, { platform.devices or {}, request.offline and platform.offline or nil }
  for group, devices in ipairs(groups) do
    for position, device in ipairs(devices) do
      local name = list.name(device, "CL_DEVICE_NAME")
      local line
      if request.format == "raw" then
        line = ("%d%s%d: %s\n"):format(number, group == 1 and "." or "*", position - 1, name)
      else
        local branch = group == #groups and position == #devices and "`" or "+"
        local kind = group == 1 and "Device" or "Offline Device"
        line = (" %s-- %s #%d: %s\n"):format(branch, kind, position - 1, name == "" and "(n/a)" or name)
      end
      lines[#lines + 1] = request:has(number, position - 1) and line or nil
    end
  end
  return table.concat(lines)
end

---@param description clinfo.Description
---@param request clinfo.ReportRequest
---@return string
function list.write(description, request)
  local parts, heading = {}, request.format == "raw" and "%d: %s\n" or "Platform #%d: %s\n"
  for number, platform in request:platformsOf(description) do
    parts[#parts + 1] = heading:format(number, list.name(platform, "CL_PLATFORM_NAME"))
    parts[#parts + 1] = list.devices(number, platform, request)
  end
  return table.concat(parts)
end

return list
