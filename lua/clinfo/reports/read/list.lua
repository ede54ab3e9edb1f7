-- Reads the output of `clinfo -l`, human or raw: the names of platforms and devices, and nothing else.
local refusal = require "clinfo.reports.read.refusal"
local types = require "clinfo.model.properties.types"
local pasted = require "clinfo.reports.read.pasted"
local values = require "clinfo.reports.read.values"

local HUMAN = {
  platform = "^Platform #%d+:(.*)",
  devices = "^[+`]?%-%- Device #%d+:(.*)",
  offline = "^[+`]?%-%- Offline Device #%d+:(.*)",
}
local RAW = { platform = "^%d+:(.*)", devices = "^%d+%.%d+:(.*)", offline = "^%d+%*%d+:(.*)" }

---@param text string
---@return clinfo.Description? # nil if the text holds no list
local function read(text)
  local human = text:find "Platform #%d+: "
  local start, patterns = human or text:match "\n *()0: [^\n]*\n *[01]%.?%d?: ", human and HUMAN or RAW
  local platforms, moreFollow = {}, false
  for line in (start and pasted.unframed(text, start) or ""):gmatch("[^\n]+", start) do
    for group, pattern in pairs(patterns) do
      local spelt, platform = pasted.bare(line):match(pattern), platforms[#platforms]
      local name = spelt and values.ofType(types.string.digest(spelt), types.string)
      if name and group == "platform" then
        table.insert(platforms, { CL_PLATFORM_NAME = name, devices = {} })
      elseif name then
        platform[group], moreFollow = platform[group] or {}, line:find "^%s*%+" ~= nil
        table.insert(platform[group], { CL_DEVICE_NAME = name })
      end
    end
  end
  if moreFollow then
    refusal.raise "the list is cut off: its last line says that more devices follow"
  end
  return start and { platforms = platforms }
end

return { read = read }
