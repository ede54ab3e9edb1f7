-- The variants of one call, and how the time is shared between new ones and more local sizes for the old ones.
local core = require "clinfo.core"
local neutral = require "clinfo.base.neutral"
local progress = require "clinfo.measure.profiling.progress"
local race = require "clinfo.measure.profiling.race"
local search = require "clinfo.measure.tuner.search"
local snapshot = require "clinfo.measure.tuner.snapshot"
local variant = require "clinfo.measure.tuner.variant"

---Hold it in a `<close>` variable, which releases the programs of all but the winner.
---@class clinfo.Field
---@field variants clinfo.Variant[] fastest first, and then those that do not work, in the order of trying
---@field isExhausted boolean whether no combination of defines is left
---@field winner? clinfo.Variant
---@field package job clinfo.TuningJob
---@field package started number
---@field package tries integer
local Field = {}
Field.__index = Field

local field = {}

-- After this share of the time, the local sizes that the best variants have left come before new variants.
local SEARCH_SHARE = 0.75

-- While nothing has worked, the time limit waits for so many tries.
local LEAST_TRIES = 20

-- So many variants that refuse the kernel's name or arguments in the same words show a mistake in the call.
local MOST_MISUSED = 8

local MOST_SHOWN = 999999

---@param each clinfo.Variant?
---@return number?
local function timeOf(each)
  return each and each.times and each.times:min()
end

---@param self clinfo.Field
---@return number seconds
local function elapsed(self)
  return core.clock() - self.started
end

---Whether all the variants that have built, and enough of them, were refused for the same mistake.
---@param self clinfo.Field
---@return boolean
local function isMistaken(self)
  local count, shared = 0, nil
  for _, each in ipairs(self.variants) do
    if each.isBuilt then
      count, shared = count + 1, shared or each.misuse
      if each.times or not each.misuse or each.misuse ~= shared then
        return false
      end
    end
  end
  return count >= MOST_MISUSED
end

---@param self clinfo.Field
---@return boolean
local function isOver(self)
  return elapsed(self) > self.job.seconds and (timeOf(self.variants[1]) ~= nil or self.tries >= LEAST_TRIES)
    or isMistaken(self)
end

---@return integer? place of the first variant that has local sizes left
function Field:unfinished()
  for place, each in ipairs(self.variants) do
    if each.untried[1] then
      return place
    end
  end
end

---Moves a variant up to where its time belongs, and closes the one that is then no finalist.
---@param self clinfo.Field
---@param from integer its place
local function promote(self, from)
  local variants, place = self.variants, from
  local time = timeOf(variants[from]) or math.huge
  while place > 1 and time < (timeOf(variants[place - 1]) or math.huge) do
    place = place - 1
  end
  local moved = variants[from]
  table.move(variants, place, from - 1, place + 1)[place] = moved
  local behind = variants[math.max(place, race.FINALISTS + 1)]
  if behind then
    behind:close()
  end
end

---The total is the number of variants that the time will be enough for.
---@param self clinfo.Field
---@param line clinfo.Progress
local function show(self, line)
  local job, done, best = self.job, #self.variants, timeOf(self.variants[1])
  local atThisPace = done > 0 and elapsed(self) > 0 and done * job.seconds / elapsed(self) or math.huge
  local total = math.max(math.ceil(math.min(job.space.count, atThisPace, MOST_SHOWN)), done)
  local state = best and neutral.format(": %.4g ms so far", best) or done > 1 and ": none works yet" or ""
  line:show("tuning " .. job.given.kernel .. state, done, total)
end

---Tries the local sizes of one variant. A new one gets as long for that as its build took, and one size at least.
---@param self clinfo.Field
---@param place integer
---@param line clinfo.Progress
---@return string? distrust
local function explore(self, place, line)
  local each, leader, before = self.variants[place], self.variants[1], core.clock()
  local isNew = not each.untried
  self.tries = self.tries + 1
  if each:open() then
    local turnEnds = isNew and 2 * core.clock() - before or math.huge
    if leader.localSize then
      each:prefer(leader.localSize)
    end
    repeat
      local distrust = each:tryNext(timeOf(leader))
      if distrust then
        return distrust
      end
      show(self, line)
    until not each.untried[1] or core.clock() > turnEnds or elapsed(self) > self.job.seconds
  end
  promote(self, place)
end

---Tries variants until all are done or the time is up.
---@return string? distrust why the driver's times cannot be trusted
function Field:screen()
  local line <close> = progress.new()
  local order = search.new(self.job.space)
  while not isOver(self) do
    show(self, line)
    local place = self:unfinished()
    local isLate = elapsed(self) > SEARCH_SHARE * self.job.seconds and timeOf(self.variants[1])
    local point, distrust = not (place and isLate) and order:next(), nil
    self.isExhausted = self.isExhausted or point == nil
    if point then
      local each = variant.new(self.job, self.job.space:defines(point))
      table.insert(self.variants, each)
      distrust = explore(self, #self.variants, line)
      order:tell(point, timeOf(each))
    elseif place then
      distrust = explore(self, place, line)
    elseif self.isExhausted then
      break
    else
      self.tries = self.tries + 1
    end
    if distrust then
      return distrust
    end
  end
end

---Has the fastest few take turns, and names the winner if any variant works.
---@return string? distrust
function Field:decide()
  local trials = {}
  for place = 1, math.min(#self.variants, race.FINALISTS) do
    local each = self.variants[place]
    local again = each.times and each:open() and each:trial(each.localSize)
    if again then
      trials[#trials + 1], again.times = again, each.times
    end
  end
  local saved <close> = snapshot.take(self.job.queue, trials)
  local _, distrust = race.final(trials, function()
    saved:restore()
  end)
  for place = 1, #self.variants do
    promote(self, place)
  end
  self.winner = not distrust and timeOf(self.variants[1]) and self.variants[1] or nil
  return distrust
end

function Field:__close()
  for _, each in ipairs(self.variants) do
    if each ~= self.winner then
      each:close()
    end
  end
end

---@param job clinfo.TuningJob
---@return clinfo.Field
function field.new(job)
  return setmetatable({ job = job, variants = {}, isExhausted = false, started = core.clock(), tries = 0 }, Field)
end

return field
