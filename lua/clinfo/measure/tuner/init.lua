-- queue:tuneProgram: the defines and the local size with which a kernel runs fastest.
local errors = require "clinfo.errors"
local field = require "clinfo.measure.tuner.field"
local jobs = require "clinfo.measure.tuner.job"
local memo = require "clinfo.measure.tuner.memo"
local printing = require "clinfo.base.printing"
local race = require "clinfo.measure.profiling.race"
local sweep = require "clinfo.measure.tuner.sweep"
local variant = require "clinfo.measure.tuner.variant"

---The fastest variant.
---@class clinfo.TunedKernel
---@field defines clinfo.Defines
---@field globalSize clinfo.Size
---@field localSize clinfo.Size
---@field kernel clinfo.Kernel with its arguments set
---@field time number the least, in milliseconds

local tuner = {}

---@param each clinfo.Variant
---@return clinfo.SweepRow
local function rowOf(each)
  if not each.times then
    return { defines = each.defines, reason = each.reason }
  end
  return { defines = each.defines, localSize = each.localSize, time = each.times:min(), times = each.times }
end

---@param winner clinfo.Variant
---@param row clinfo.SweepRow
---@param mayCache boolean
---@return clinfo.TunedKernel? best nil if it does not work now
local function ready(winner, row, mayCache)
  local last = winner:open(mayCache) and winner:trial(row.localSize)
  if not last or race.refusalOf(last.setArguments, last) then
    winner:close()
    return nil
  end
  return printing.mark {
    defines = row.defines, globalSize = last.globalSize, localSize = row.localSize, kernel = last.kernel,
    time = row.time,
  }
end

---@param job clinfo.TuningJob
---@param key string
---@return clinfo.TunedKernel?
---@return clinfo.ProgramSweep?
local function recall(job, key)
  local entry = memo.load(job, key)
  if not entry then
    return nil
  end
  local row = printing.mark { defines = entry.defines, localSize = entry.localSize, time = entry.time }
  return ready(variant.new(job, row.defines), row, true), sweep.new(job.space, { row }, entry.untried, true)
end

---Remembers the winner, unless a file was saved during the search. It is built once more, into the program cache,
---which the other variants stay out of. Setting its arguments adds the layouts of their structs to that entry.
---@param job clinfo.TuningJob
---@param key string
---@param rows clinfo.ProgramSweep
---@param isComplete boolean
local function remember(job, key, rows, isComplete)
  local program <close> = job:createProgram()
  if program and memo.keyOf(job, program) == key then
    memo.store(job, key, rows[1], rows.untried, isComplete)
    local again = variant.new(job, rows[1].defines)
    ready(again, rows[1], true)
    again:close()
  end
end

---@param job clinfo.TuningJob
---@param key string?
---@return clinfo.TunedKernel?
---@return clinfo.ProgramSweep|string
local function search(job, key)
  local tried <close> = field.new(job)
  local distrust = tried:screen() or tried:decide()
  if distrust then
    return nil, distrust
  elseif not tried.variants[1] then
    errors.raise(tried.isExhausted and "'where' accepts no combination of the defines"
      or "'where' accepted none of the combinations that there was time to sample: give the defines fewer values")
  elseif not tried.winner then
    sweep.raiseReasons(job.space, tried.variants)
  end
  local rows = {}
  for place, each in ipairs(tried.variants) do
    rows[place] = rowOf(each)
  end
  rows = sweep.new(job.space, rows, tried.isExhausted and 0 or job.space.count - #rows, false)
  if key then
    remember(job, key, rows, rows.untried == 0 and not tried:unfinished())
  end
  local best = ready(tried.winner, rows[1], false)
  return best or errors.raise "the fastest variant no longer takes its arguments", rows
end

---@param queue clinfo.Queue
---@param options clinfo.TuneProgramOptions
---@return clinfo.TunedKernel?
---@return clinfo.ProgramSweep|string sweepOrReason
function tuner.tune(queue, options)
  local job = jobs.new(queue, options)
  local program <close>, reason = job:createProgram()
  if not program then
    return nil, reason --[[@as string]]
  end
  local key = job.given.cache and memo.keyOf(job, program) or nil
  if key then
    local best, rows = recall(job, key)
    if best then
      return best, rows --[[@as clinfo.ProgramSweep]]
    end
  end
  return search(job, key)
end

return tuner
