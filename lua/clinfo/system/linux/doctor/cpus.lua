-- What Linux says about the machine's CPUs.
local core = require "clinfo.core"
local neutral = require "clinfo.base.neutral"
local units = require "clinfo.base.units"

local CPUS = "/sys/devices/system/cpu"

---@param path string
---@return string?
local function readLine(path)
  local file <close> = neutral.open(path)
  return file and file:read "l"
end

---@return integer count of this machine's CPUs; 0 where the system does not tell
---@return table<number, boolean> cacheSizes of every cache that any of them has
local function askCpus()
  local count, cacheSizes = 0, {}
  for _, name in ipairs(core.listFolder(CPUS) or {}) do
    if name:find "^cpu%d+$" then
      count = count + 1
      local caches = ("%s/%s/cache/"):format(CPUS, name)
      for _, cache in ipairs(core.listFolder(caches) or {}) do
        local size = units.parseSize(neutral.lower(readLine(caches .. cache .. "/size") or ""))
        if size then
          cacheSizes[size] = true
        end
      end
    end
  end
  return count, cacheSizes
end

return askCpus
