-- The ways in which the algorithms run, the sizes that suit each, and which one a device gets.
local quirksOf = require "clinfo.model.quirks"

---The macros that size a kernel; kernels/common.cl and each kernel say what they mean.
---@alias clinfo.Tuning table<string, integer>

---@class clinfo.Path
---@field all clinfo.Tuning
---@field [string] clinfo.Tuning an algorithm's own; ROUNDS of a tile is for elements of up to four bytes

local paths = {}

---One work-item to a group, with a long stretch of neighbouring elements in wide vectors.
---@type clinfo.Path
paths.cpu = {
  all = { GROUP = 1, RUN = 16, WHOLE_RUNS = 1, PTX = 0, ONE_PASS = 0 },
  map = { GROUP = 256 },
  random = { GROUP = 256, PAIRS = 8 },
  reduce = { ROUNDS = 16, STEPS = 16 },
  scan = { ROUNDS = 1, STEPS = 1024 },
  filter = { ROUNDS = 1, STEPS = 1024 },
  histogram = { STEPS = 65536 },
  sort = { ROUNDS = 1, STEPS = 65536 },
}

---Plain OpenCL 1.2 in 32 KiB of local memory. No group ever waits for another.
---@type clinfo.Path
paths.portable = {
  all = { GROUP = 256, RUN = 4, PTX = 0, ONE_PASS = 0, LOADS = 4, GROUPS_PER_UNIT = 24 },
  random = { PAIRS = 2 },
  reduce = { ROUNDS = 4, STEPS = 4 },
  scan = { ROUNDS = 4 },
  filter = { ROUNDS = 4 },
  histogram = { LOCAL_BINS = 4096 },
  sort = { ROUNDS = 8, STEPS = 8, BALLOTS = 0 },
}

---Warps exchange registers, and a group may wait for one that has started, since the GPU keeps that running.
---@type clinfo.Path
paths.nvidia = {
  all = { GROUP = 256, RUN = 4, PTX = 1, ONE_PASS = 1, LOADS = 4, GROUPS_PER_UNIT = 24, LINKS_START = 16 },
  random = { PAIRS = 2 },
  normal = { RUN = 8, PAIRS = 4 },
  reduce = { GROUP = 512, ROUNDS = 4, STEPS = 8 },
  inOrder = { GROUP = 256, STEPS = 4 },
  scan = { ROUNDS = 16, WINDOW = 32 },
  filter = { GROUP = 128, ROUNDS = 16, WINDOW = 32 },
  histogram = { GROUP = 1024, LOADS = 4, GROUPS_PER_UNIT = 2, LOCAL_BINS = 4096 },
  sort = { ROUNDS = 24, STEPS = 1, WINDOW = 4, BALLOTS = 1 },
  -- Floats or values need more registers, which would leave room for only one such group on a compute unit.
  integersAlone = { GROUP = 384, ROUNDS = 22 },
}

-- What the portable path needs.
local GROUP, LOCAL_MEMORY = 256, 32 << 10

-- Volta, since which each work-item of a warp makes progress by itself.
local OLDEST_NVIDIA = 7

---@param device clinfo.Device
---@return clinfo.Path
function paths.choose(device)
  if device.platform.name == "NVIDIA CUDA" and (device.computeCapabilityMajorNv or 0) >= OLDEST_NVIDIA then
    return paths.nvidia
  end
  local hasGroups = (device.maxWorkGroupSize or 0) >= GROUP and (device.localMemSize or 0) >= LOCAL_MEMORY
  local prefersLoops = device.type == "CPU" and not quirksOf(device).cutsLongLoops
  return hasGroups and not prefersLoops and paths.portable or paths.cpu
end

---@param path clinfo.Path
---@param algorithm string and after a space, a case of it that may have sizes of its own
---@param widest? integer the bytes of the largest element that a tile holds
---@return clinfo.Tuning
function paths.tuning(path, algorithm, widest)
  local tuning, name, case = {}, algorithm:match "([^ ]+) ?(.*)"
  for _, part in ipairs { path.all, path[name] or {}, path[case] } do
    for macro, value in pairs(part) do
      tuning[macro] = value
    end
  end
  if widest == 8 then
    tuning.ROUNDS = math.max(tuning.ROUNDS // 2, 1)
  end
  return tuning
end

return paths
