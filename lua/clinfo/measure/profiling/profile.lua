-- queue:profile: a kernel's times on the device, after a warm-up.
local core = require "clinfo.core"
local errors = require "clinfo.errors"
local statistics = require "clinfo.measure.profiling.statistics"
local trial = require "clinfo.measure.profiling.trial"

local profile = {}

-- The first run pays for compiling and for moving buffers, the next ones for cold caches and a sleeping device.
local WARM_UP = { least = 2, most = 10, seconds = 0.05 }
local RUNS = { least = 5, most = 100, seconds = 0.25 }

---@param queue clinfo.Queue
---@param kernel clinfo.Kernel
---@param globalSize clinfo.Size
---@param localSize clinfo.Size?
---@param ... any the kernel's arguments
---@return clinfo.ProfilingInfo? times in milliseconds
---@return string? reason
function profile.profile(queue, kernel, globalSize, localSize, ...)
  core.check(queue, "queue")
  local only = trial.new(queue, kernel, globalSize, localSize, table.pack(...))
    or errors.raise "an argument's function gave no value for this local size"
  -- An out-of-order queue would run the kernel beside, or before, the commands that prepare its data.
  queue:finish()
  for _, plan in ipairs { WARM_UP, RUNS } do
    only.times = statistics.new(kernel.name)
    local trusted, reason = trial.measure({ only }, plan)
    if not trusted then
      return nil, reason
    end
  end
  return only.times
end

return profile
