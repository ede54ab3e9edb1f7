-- The variables through which a user changes what a driver compiles.
local core = require "clinfo.core"
local sortedKeys = require "clinfo.base.sorted_keys"

local environment = {}

-- Whole families, since each release of a driver adds to its own.
local PREFIXES = {
  "POCL_", "OCLGRIND_", "CLOVER_", "RUSTICL_", "CL_CONFIG_", "VOLCANO_", "IGC_", "NEO", "AMD_", "GPU_", "HSA_", "CUDA_",
  "CLVK_",
}

-- These are often set, and do not change the code for a given device.
local HARMLESS = {
  POCL_CACHE_DIR = true, POCL_DEBUG = true, POCL_DEVICES = true, CUDA_CACHE_PATH = true, CUDA_VISIBLE_DEVICES = true,
}

---@param name string
---@return boolean
local function matters(name)
  for _, prefix in ipairs(PREFIXES) do
    if name:sub(1, #prefix) == prefix then
      return not HARMLESS[name]
    end
  end
  return false
end

---@return string settings all of them
---@return string options what they add to a build's, as POCL_EXTRA_BUILD_FLAGS does
function environment.read()
  local variables, settings, options = core.variables(), {}, {}
  for _, name in ipairs(sortedKeys(variables)) do
    if matters(name) then
      table.insert(settings, ("zz"):pack(name, variables[name]))
      if name:find "_BUILD_FLAGS" or name:find "_BUILD_OPTIONS" or name:find "_COMPILE_OPTIONS" then
        table.insert(options, variables[name])
      end
    end
  end
  return table.concat(settings), table.concat(options, " ")
end

return environment
