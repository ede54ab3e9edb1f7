-- The order in which variants are tried. Each comes once, so with enough time all do; the promising ones come early.
-- After a few random variants, the next is the one that model.lua likes best among small changes to the fast ones.
local model = require "clinfo.measure.tuner.model"

---@class clinfo.Search
---@field package space clinfo.Space
---@field package model clinfo.Model
---@field package ranking { point: clinfo.Point, time: number }[] fastest first
---@field package isTried table<string, true>
---@field package step fun(): clinfo.Point|false|nil of the walk that finds what chance has missed
---@field package state integer of the random numbers
local Search = {}
Search.__index = Search

local search = {}

-- bench/search/ shows what a change to these does.
local RANDOM_AT_FIRST, RANDOM_ONE_IN, CANDIDATES, LESSONS = 8, 10, 40, 30

-- How often `where` is asked to mend a changed point, and to find one from a random start.
local SHORT_WALK, LONG_WALK = 4, 256
local RANDOM_STARTS = 8

---SplitMix64 (Steele, Lea and Flood, 2014). `math.random` would take numbers from the script's own sequence.
---@param self clinfo.Search
---@return number fraction in [0, 1)
local function fraction(self)
  self.state = self.state + 0x9E3779B97F4A7C15
  local bits = (self.state ~ self.state >> 30) * 0xBF58476D1CE4E5B9
  bits = (bits ~ bits >> 27) * 0x94D049BB133111EB
  return (bits >> 11) * 0x1p-53
end

---@param self clinfo.Search
---@param count integer
---@return integer from 1 to count
local function roll(self, count)
  return math.floor(fraction(self) * count) + 1
end

---@param self clinfo.Search
---@param point clinfo.Point|false|nil
---@return clinfo.Point?
local function ifUntried(self, point)
  return point and not self.isTried[table.concat(point, " ")] and point or nil
end

---A measured point with a few defines changed. The first place is as likely as the next two, or the four after those.
---@param self clinfo.Search
---@return clinfo.Point
local function mutant(self)
  local parent = self.ranking[math.floor((#self.ranking + 1) ^ fraction(self))].point
  local point = table.move(parent, 1, #parent, 1, {})
  repeat
    local axis = roll(self, #point)
    local count = #self.space.axes[axis].values
    local neighbour = math.max(math.min(point[axis] + 2 * roll(self, 2) - 3, count), 1)
    point[axis] = roll(self, 2) == 1 and neighbour or roll(self, count)
  until roll(self, 2) == 1
  return point
end

---@param self clinfo.Search
---@return clinfo.Point?
local function promising(self)
  local best, bestMerit = nil, -math.huge
  for _ = 1, CANDIDATES do
    local point = ifUntried(self, self.space:near(mutant(self), SHORT_WALK))
    local merit = point and self.model:guess(point) or -math.huge
    if merit > bestMerit then
      best, bestMerit = point, merit
    end
  end
  return best
end

---@param self clinfo.Search
---@return clinfo.Point|false|nil point false if none turned up this time, nil if there is none
local function anyOther(self)
  for _ = 1, RANDOM_STARTS do
    local start = {}
    for axis, each in ipairs(self.space.axes) do
      start[axis] = roll(self, #each.values)
    end
    local point = ifUntried(self, self.space:near(start, LONG_WALK))
    if point then
      return point
    end
  end
  for _ = 1, LONG_WALK do
    local point = self.step()
    if point == nil or ifUntried(self, point) then
      return point
    end
  end
  return false
end

---The next point to measure. It asks `where` a bounded number of times.
---@return clinfo.Point|false|nil point false if none turned up this time, nil once all have been given
function Search:next()
  local isGuided = #self.ranking >= RANDOM_AT_FIRST and roll(self, RANDOM_ONE_IN) > 1
  local point = isGuided and promising(self) or anyOther(self)
  -- Where `where` accepts next to nothing, the neighbours of what it did accept are the best bet.
  point = point == false and self.ranking[1] and promising(self) or point
  if point then
    self.isTried[table.concat(point, " ")] = true
  end
  return point
end

---@param point clinfo.Point
---@param time number? nil if the variant does not work
function Search:tell(point, time)
  local ranking, place = self.ranking, #self.ranking + 1
  time = time or math.huge
  while place > 1 and ranking[place - 1].time > time do
    place = place - 1
  end
  table.insert(ranking, place, { point = point, time = time })
  for lesson = LESSONS, 0, -1 do
    local which = lesson > 0 and roll(self, #ranking) or place
    self.model:learn(ranking[which].point, ranking[which].time < math.huge and which or #ranking + 1, #ranking)
  end
end

---@param space clinfo.Space
---@param seed? integer
---@return clinfo.Search
function search.new(space, seed)
  local self = { space = space, model = model.new(space), ranking = {}, isTried = {}, step = space:walk() }
  self.state = seed or 0
  return setmetatable(self, Search)
end

return search
