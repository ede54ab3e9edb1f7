-- Why a choice among the devices of a saved report may be wrong.
local gaps = require "clinfo.model.gaps"
local object = require "clinfo.model.object"

local doubts = {}

local ONLY_NAMES = "the report gives only names, so any choice is a guess from names; ask for clinfo's whole output"
local EXCERPT = "the report gives only some properties, so any choice is a guess; ask for clinfo's whole output"

-- What the estimate and the commonest terms rest on.
local BASIS = { "TYPE", "VERSION", "MAX_COMPUTE_UNITS", "MAX_CLOCK_FREQUENCY", "GLOBAL_MEM_SIZE", "EXTENSIONS" }

---A query that failed is mentioned.
---@param device clinfo.Device
---@return boolean
local function mentionsBasis(device)
  for _, ending in ipairs(BASIS) do
    local answer, failure = object.answer(device, "CL_DEVICE_" .. ending)
    if answer == nil and not failure then
      return false
    end
  end
  return true
end

---A warning about a report that was made to say little, as by `-l` or `--prop`, and so has no gap.
---@param machine clinfo.Machine a saved one
---@return string? warning
---@return boolean? hasOnlyNames
function doubts.ofBrevity(machine)
  for _, device in ipairs(machine:listCLDevices()) do
    if not mentionsBasis(device) and not gaps.has(machine, "properties", device.address) then
      local hasOnlyNames = not (device.type or device.version)
      return hasOnlyNames and ONLY_NAMES or EXCERPT, hasOnlyNames
    end
  end
  return nil
end

---Gives each doubt as a Lua warning.
---@param machine clinfo.Machine a saved one
function doubts.warn(machine)
  for _, gap in ipairs(machine.gaps) do
    warn("clinfo: ", gap.message)
  end
  local brevity = doubts.ofBrevity(machine)
  if brevity then
    warn("clinfo: ", brevity)
  end
end

return doubts
