-- Runs tuneProgram's search on a space in which every variant has been measured, with no device.
--
-- A space is a CSV file: a heading with the defines' names and "time", and a row of numbers for each variant. A variant
-- that does not work has no time, and a combination that has no row counts as refused by `where`.
local search = require "clinfo.measure.tuner.search"
local space = require "clinfo.measure.tuner.space"
local sortedKeys = require "clinfo.base.sorted_keys"
local split = require("clinfo.base.source").split

local replay = {}

-- A search succeeds if it finds a variant within MARGIN of the best time while it tries at most SHARE of them.
local MARGIN, SHARE = 1.1, 0.1

---@class bench.MeasuredSpace
---@field space clinfo.Space
---@field timeOf fun(defines: clinfo.Defines): number|false|nil false if it does not work, nil if it has no row
---@field count integer of the variants
---@field budget integer how many a search may try
---@field goal number the time to reach
---@field good integer how many reach it

---@param path string
---@return bench.MeasuredSpace
function replay.read(path)
  local nextLine = io.lines(path)
  local names, tree, valuesOf, times, count = split(nextLine(), ","), {}, {}, {}, 0
  table.remove(names)
  for line in nextLine do
    local cells, node = split(line, ","), tree
    for column, name in ipairs(names) do
      local value = assert(tonumber(cells[column]), "a define's value must be a number")
      valuesOf[name], node[value] = valuesOf[name] or {}, node[value] or {}
      valuesOf[name][value], node = true, node[value]
    end
    node.time = tonumber(cells[#names + 1]) or false
    times[#times + 1], count = node.time or nil, count + 1
  end
  local function timeOf(defines)
    local node = tree
    for _, name in ipairs(names) do
      node = node and node[defines[name]]
    end
    return node and node.time
  end
  for _, name in ipairs(names) do
    valuesOf[name] = sortedKeys(valuesOf[name])
  end
  table.sort(times)
  local good = 1
  while (times[good + 1] or math.huge) <= MARGIN * times[1] do
    good = good + 1
  end
  local measured = { timeOf = timeOf, count = count, budget = math.floor(SHARE * count), good = good }
  measured.goal, measured.space = MARGIN * times[1], space.new(valuesOf, function(defines)
    return timeOf(defines) ~= nil
  end)
  return measured
end

---@param measured bench.MeasuredSpace
---@param seed integer
---@return boolean
local function succeeds(measured, seed)
  local order, tried = search.new(measured.space, seed), 0
  while tried < measured.budget do
    local point = order:next()
    if point then
      local time = measured.timeOf(measured.space:defines(point)) or nil
      if time and time <= measured.goal then
        return true
      end
      order:tell(point, time)
      tried = tried + 1
    end
  end
  return false
end

---@param measured bench.MeasuredSpace
---@param seeds integer
---@return number share of the searches that succeed
function replay.share(measured, seeds)
  local successes = 0
  for seed = 1, seeds do
    successes = successes + (succeeds(measured, seed) and 1 or 0)
  end
  return successes / seeds
end

---@param measured bench.MeasuredSpace
---@return number chance that as many variants drawn at random include a good one
function replay.chanceAtRandom(measured)
  local miss = 1
  for drawn = 0, measured.budget - 1 do
    miss = miss * math.max(1 - measured.good / (measured.count - drawn), 0)
  end
  return 1 - miss
end

return replay
