-- Reads the output of `clinfo -l`, human or raw: the names of platforms and devices, and nothing else.
local refusal = require "clinfo.reports.read.refusal"
local types = require "clinfo.model.properties.types"
local values = require "clinfo.reports.read.values"

local PATTERNS = {
  human = {
    platform = "^Platform #%d+:(.*)",
    devices = "^[+`]%-%- Device #%d+:(.*)",
    offline = "^[+`]%-%- Offline Device #%d+:(.*)",
  },
  raw = { platform = "^%d+:(.*)", devices = "^%d+%.%d+:(.*)", offline = "^%d+%*%d+:(.*)" },
}

---@param spelt string
---@return string
local function nameIn(spelt)
  return values.ofType(types.string.digest(spelt), types.string)
end

---@param report string with "\n" for line ends and no indentation
---@param start integer where the first platform is named
---@return clinfo.Description
local function read(report, start)
  local patterns = report:find("^%d", start) and PATTERNS.raw or PATTERNS.human
  local platforms, moreFollow = {}, false
  for line in report:gmatch("[^\n]+", start) do
    local name = line:match(patterns.platform)
    platforms[#platforms + 1] = name and { CL_PLATFORM_NAME = nameIn(name), devices = {} }
    for _, group in ipairs { "devices", "offline" } do
      name = line:match(patterns[group])
      if name then
        local platform = platforms[#platforms]
        platform[group] = platform[group] or {}
        table.insert(platform[group], { CL_DEVICE_NAME = nameIn(name) })
        moreFollow = line:find "^%+" ~= nil
      end
    end
  end
  if moreFollow then
    refusal.raise "the list is cut off: its last line says that more devices follow"
  end
  return { platforms = platforms }
end

return { read = read }
