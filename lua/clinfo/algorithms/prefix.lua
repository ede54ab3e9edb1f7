-- The host's side of kernels/prefix.cl, which scan and filter share.
local array = require "clinfo.compute.array"
local core = require "clinfo.core"
local runners = require "clinfo.algorithms.runner"
local scalars = require "clinfo.algorithms.scalars"

local prefix = {}

local ULONG = scalars.byName.ulong

-- A stamp and a flag share 32 bits.
local LAST_STAMP = (1 << 30) - 1

---@param tuning clinfo.Tuning
---@param count integer
---@return integer
function prefix.tiles(tuning, count)
  local runs = tuning.GROUP == 1 and tuning.STEPS or tuning.GROUP * tuning.ROUNDS
  return runners.pieces(count, runs * tuning.RUN)
end

---Memory for a survey to leave the tiles' states in, or nil if there is no survey.
---@param runner clinfo.Runner
---@param tuning clinfo.Tuning
---@param tiles integer
---@param state clinfo.Scalar
---@param members integer how many of those a state has
---@return clinfo.Buffer?
function prefix.surveyLinks(runner, tuning, tiles, state, members)
  return tiles > 1 and tuning.ONE_PASS == 0 and runner:allocate(state, (tiles + 1) * members) or nil
end

---The memory through which tiles learn of each other in one pass, or nil for one tile. The queue keeps it, which
---spares each call a launch that clears it.
---@param runner clinfo.Runner
---@param tuning clinfo.Tuning
---@param tiles integer
---@param stateBytes integer
---@return clinfo.Buffer?
---@return integer stamp
function prefix.liveLinks(runner, tuning, tiles, stateBytes)
  if tiles <= 1 then
    return nil, 0
  end
  local kept, count = runner.links, tuning.LINKS_START + tiles * runners.pieces(stateBytes, 4)
  if not kept or core.isReleased(kept.buffer) or #kept.buffer < count or kept.stamp == LAST_STAMP then
    kept = { buffer = runner.context:createBuffer(array.zeros(ULONG.element, 2 * count)), stamp = 0 }
    runner.links = kept
  end
  kept.stamp = kept.stamp + 1
  return kept.buffer, kept.stamp
end

return prefix
