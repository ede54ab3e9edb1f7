-- What a saved report lacks when it is only partly there.
local errors = require "clinfo.errors"
local neutral = require "clinfo.base.neutral"
local printable = require("clinfo.base.text").printable

---@alias clinfo.GapKind "build"|"crash"|"properties"|"devices"|"platforms"|"other-report"

---@class clinfo.Gap
---@field kind clinfo.GapKind
---@field address? string of the device ("0:1") or the platform ("0") that it concerns
---@field message string

---@class clinfo.Description
---@field gaps? clinfo.Gap[] absent if the report is whole

local gaps = {
  PROBE = "CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE",
  ---The step at which the kernel probe is recorded to have failed, if clinfo never came back from it.
  UNFINISHED_BUILD = "unfinished build",
}

local Gap = { __name = "clinfo.Gap", __index = errors.onlyFields("gap", "kind address message") }

---@param gap clinfo.Gap
function Gap.__tostring(gap)
  return gap.message
end

---@param description clinfo.Description
---@param kind clinfo.GapKind
---@param address string?
---@param message string
function gaps.add(description, kind, address, message)
  description.gaps = description.gaps or {}
  table.insert(description.gaps, setmetatable({ kind = kind, address = address, message = printable(message) }, Gap))
end

---Such as "device 0:1 (gfx1102)".
---@param answers table of a platform or a device
---@param address string
---@return string
function gaps.title(answers, address)
  local name = answers.CL_PLATFORM_NAME or answers.CL_DEVICE_NAME or answers.CL_DEVICE_BOARD_NAME_AMD
  name = type(name) == "string" and name or "no name"
  return ("%s %s (%s)"):format(address:find ":" and "device" or "platform", address, name)
end

---Adds that a platform has, or may have, more devices than the report lists.
---@param description clinfo.Description
---@param address string
---@param announced? integer
function gaps.addUnlisted(description, address, announced)
  local platform = description.platforms[tonumber(address, 10) + 1]
  local title, found = gaps.title(platform, address), #platform.devices
  local message = ("the report %s devices of %s"):format(found == 0 and "lacks the" or "may lack", title)
  if announced then
    message = ("the report lists %d of the %u device(s) of %s"):format(found, announced, title)
  end
  gaps.add(description, "devices", address, message)
end

---Adds that the report stops where clinfo builds its test kernel, and marks the device as one that failed to.
---@param description clinfo.Description
---@param device table its answers
---@param lastWords? string what was printed there
function gaps.addBuild(description, device, lastWords)
  local code = math.tointeger(neutral.tonumber((lastWords or ""):match "^ERROR: cl[A-Za-z]+%((%-%d+)%)$" or ""))
  device[gaps.PROBE] = { error = code or true, step = code and "build program" or gaps.UNFINISHED_BUILD }
  for number, platform in ipairs(description.platforms) do
    if platform.devices[#platform.devices] == device then
      local address = ("%d:%d"):format(number - 1, #platform.devices - 1)
      local message = "the report stops where the driver %s building a kernel for %s"
      local fate = code and "failed" or "died or hung"
      gaps.add(description, "build", address, message:format(fate, gaps.title(device, address)))
    end
  end
end

---Whether a machine's report has a gap of that kind, and at that address if one is given.
---@param owner clinfo.Machine|clinfo.Description
---@param kind clinfo.GapKind
---@param address? string|integer
---@return boolean
function gaps.has(owner, kind, address)
  for _, gap in ipairs(owner.gaps or {}) do
    if gap.kind == kind and (not address or gap.address == tostring(address)) then
      return true
    end
  end
  return false
end

return gaps
