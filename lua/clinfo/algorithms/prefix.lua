-- The host's side of kernels/prefix.cl, which scan and filter share.
local runners = require "clinfo.algorithms.runner"
local scalars = require "clinfo.algorithms.scalars"

local prefix = {}

local ULONG = scalars.byName.ulong

---@param tuning clinfo.Tuning
---@param count integer
---@return integer
function prefix.tiles(tuning, count)
  local runs = tuning.GROUP == 1 and tuning.STEPS or tuning.GROUP * tuning.ROUNDS
  return runners.pieces(count, runs * tuning.RUN)
end

---Whether the kernel has to run once beforehand.
---@param tuning clinfo.Tuning
---@param tiles integer
---@return boolean
function prefix.needsSurvey(tuning, tiles)
  return tiles > 1 and tuning.ONE_PASS == 0
end

---The memory through which tiles learn of each other, or nil for one tile.
---@param runner clinfo.Runner
---@param kernels clinfo.Kernels
---@param tiles integer
---@param state clinfo.Scalar
---@param members integer how many of those a state has
---@return clinfo.Buffer?
function prefix.links(runner, kernels, tiles, state, members)
  local tuning = kernels.tuning
  if prefix.needsSurvey(tuning, tiles) then
    return runner:allocate(state, (tiles + 1) * members)
  elseif tiles > 1 then
    return runner:allocateZeros(kernels, ULONG, tuning.LINKS_START + tiles * runners.pieces(state.size * members, 4))
  end
end

return prefix
