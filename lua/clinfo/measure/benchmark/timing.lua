-- Times work by the host's clock, which unlike some drivers' own is always real, and sizes work to a device's speed.
local clock = require("clinfo.core").clock

local timing = {}

-- Long enough to hide the cost of starting and of waiting for the device.
local ENOUGH_SECONDS = 0.005
local TRIALS = 5
local MOST_GROWTH = 16
local MOST_REPEATS = 1 << 12

---@param limit number at least 1
---@return integer
function timing.powerOfTwoUpTo(limit)
  return 1 << math.floor(math.log(limit, 2))
end

---Other programs and a first run only ever add time, so the best of several is the truest.
---@param trials integer
---@param work fun()
---@return number seconds
local function bestOf(trials, work)
  local best = math.huge
  for _ = 1, trials do
    local start = clock()
    work()
    best = math.min(best, clock() - start)
  end
  return best
end

---Doubles a size, several times at once if it is far off, until its work takes long enough to time.
---@param size integer the least
---@param most integer
---@param prepare fun(size: integer): fun() gives the work of that size
---@return integer size the last that was prepared
---@return fun() work
function timing.grow(size, most, prepare)
  while true do
    local work = prepare(size)
    local growth = math.min(2 * ENOUGH_SECONDS / bestOf(3, work), most // size, MOST_GROWTH)
    if growth < 2 then
      return size, work
    end
    size = size * timing.powerOfTwoUpTo(growth)
  end
end

---The best time of a step, repeated until it can be timed.
---@param queue clinfo.Queue
---@param step fun() may leave its commands running
---@return number seconds
function timing.secondsOf(queue, step)
  local repeats, work = timing.grow(1, MOST_REPEATS, function(count)
    return function()
      for _ = 1, count do
        step()
      end
      queue:finish()
    end
  end)
  return bestOf(TRIALS, work) / repeats
end

return timing
