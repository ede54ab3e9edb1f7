-- Winners that are remembered between runs, in the program cache.
--
-- The script's functions cannot be compared, so what they give stands for them: in the key, for the first variant of
-- the search, and in the entry, for the winner.
local build = require "clinfo.compute.build"
local cache = require "clinfo.compute.build.cache"
local core = require "clinfo.core"
local neutral = require "clinfo.base.neutral"
local options = require "clinfo.compute.options"
local search = require "clinfo.measure.tuner.search"
local sizes = require "clinfo.measure.profiling.sizes"

local memo = {}

-- Change this with the shape of an entry.
local FORMAT = "clinfo winner 1"

---@class clinfo.Memo
---@field defines clinfo.Defines
---@field localSize clinfo.Size
---@field time number
---@field untried number
---@field seconds number that the search had; infinite if it came to its end
---@field launch string

local HAS_LENGTH = { buffer = true, image = true, array = true }

---The sizes of a variant's launch and of its memory. Numbers among the arguments are left out: a seed or a time step
---may differ at every start.
---@param job clinfo.TuningJob
---@param defines clinfo.Defines
---@return string
local function spellLaunch(job, defines)
  local launch, lengths = job:launchOf(defines), {}
  for name, value in pairs(launch.arguments) do
    lengths[#lengths + 1] = HAS_LENGTH[core.typeOf(value)] and ("%s=%d"):format(name, #value) or nil
  end
  neutral.sort(lengths)
  return table.concat({ sizes.spell(launch.globalSize), sizes.spell(launch.localSize), table.unpack(lengths) }, ",")
end

---@param job clinfo.TuningJob
---@param program clinfo.Program not built
---@return string? key nil if the program cache would not take this program either
function memo.keyOf(job, program)
  local space = job.space
  local ofBuild = build.keyOf(program, { job.queue.device }, job:optionsFor(space.fixed))
  if not ofBuild then
    return nil
  end
  local first = search.new(space):next()
  local lines = { FORMAT, job.given.kernel, neutral.tostring(space.count) }
  for _, axis in ipairs(space.axes) do
    for _, value in ipairs(axis.values) do
      lines[#lines + 1] = options.define(axis.name, value)
    end
  end
  lines[#lines + 1] = first and table.concat(first, " ") .. "\n" .. spellLaunch(job, space:defines(first)) or nil
  return ("<s4"):pack(table.concat(lines, "\n")) .. ofBuild
end

---@param job clinfo.TuningJob
---@param key string
---@return clinfo.Memo? entry unless the script now rules it out, launches it otherwise or has more time for a search
function memo.load(job, key)
  local entry, where = cache.load(key), job.given.where
  if not entry or entry.seconds < job.seconds or where and not where(entry.defines) then
    return nil
  end
  return entry.launch == spellLaunch(job, entry.defines) and entry or nil
end

---@param job clinfo.TuningJob
---@param key string
---@param winner clinfo.SweepRow
---@param untried number
---@param isComplete boolean whether more time would have changed nothing
function memo.store(job, key, winner, untried, isComplete)
  cache.store(key, {
    defines = winner.defines, localSize = winner.localSize, time = winner.time, untried = untried,
    seconds = isComplete and math.huge or job.seconds, launch = spellLaunch(job, winner.defines),
  })
end

return memo
