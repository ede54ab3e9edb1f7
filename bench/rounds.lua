-- Times contenders in turns, so that a busy spell of the machine falls on all of them alike.
local clock = require("clinfo.core").clock

local rounds = {}

local FEWEST_ROUNDS = 3

local limit = os.getenv "BENCH_SECONDS"
local rowEnd = clock() + (limit and assert(tonumber(limit), "BENCH_SECONDS must be a number") or math.huge)
local seriesLeft = 1

---Says how many series of rounds share what is left of the row's time.
---@param series integer
function rounds.divideTime(series)
  seriesLeft = series
end

---Counts the rounds of one series. It stops short of a round that would overrun its share of BENCH_SECONDS.
---@param count integer
---@return fun(): integer?
function rounds.upTo(count)
  local start, round = clock(), 0
  local allowed = (rowEnd - start) / seriesLeft
  seriesLeft = math.max(seriesLeft - 1, 1)
  return function()
    local isLate = round >= FEWEST_ROUNDS and (clock() - start) * (round + 1) / round > allowed
    round = round + 1
    return round <= count and not isLate and round or nil
  end
end

---A contender that gives the seconds for each of the `count` things that `work` does.
---@param count integer
---@param work fun(count: integer)
---@return fun(): number
function rounds.timed(count, work)
  return function()
    local start = clock()
    work(count)
    return (clock() - start) / count
  end
end

---Runs each contender once to warm up, and then in up to `count` rounds, with another one first in each turn.
---@param count integer
---@param contenders table<string, fun(): number>
---@param turns? integer a round's sample is the mean of so many, for a cost that falls on few turns
---@return table<string, number[]> samples
function rounds.interleave(count, contenders, turns)
  turns = turns or 1
  local names, samples = {}, {}
  for name, contender in pairs(contenders) do
    names[#names + 1], samples[name] = name, {}
    contender()
  end
  for round in rounds.upTo(count) do
    for turn = (round - 1) * turns, round * turns - 1 do
      for place = 1, #names do
        local name = names[(turn + place) % #names + 1]
        samples[name][round] = (samples[name][round] or 0) + contenders[name]() / turns
      end
    end
  end
  return samples
end

return rounds
