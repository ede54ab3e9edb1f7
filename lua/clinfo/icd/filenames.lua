-- The drivers that OCL_ICD_FILENAMES names, which Khronos's loader loads before all others.
local system = require "clinfo.system"

local filenames = {}

filenames.VARIABLE = "OCL_ICD_FILENAMES"
filenames.UNREAD = "does not read OCL_ICD_FILENAMES"

---@param reason? string why the loader in use does not load them, if it does not
---@return clinfo.Registration[]
---@return clinfo.Oversight?
function filenames.list(reason)
  local drivers = {}
  for position, library in ipairs(system.pathsIn(filenames.VARIABLE)) do
    drivers[position] = { variable = filenames.VARIABLE, library = library }
  end
  return reason and {} or drivers, reason and { drivers = drivers, reason = reason }
end

return filenames
