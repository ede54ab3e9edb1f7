-- The clock here is one that the work itself moves on, so nothing depends on the machine's speed.
describe("the benchmark's timing", function()
  local core = require "clinfo.core"
  local now, timing

  before_each(function()
    local realClock = core.clock
    now = 0
    core.clock = function()
      return now
    end
    timing = dofile "lua/clinfo/measure/benchmark/timing.lua"
    core.clock = realClock
  end)

  local function sizeFor(secondsEach, most)
    return (timing.grow(1, most, function(size)
      return function()
        now = now + size * secondsEach
      end
    end))
  end

  it("grows work to between 5 and 10 ms, by powers of two", function()
    assert.equal(8192, sizeFor(1e-6, 1 << 30))
    assert.equal(8, sizeFor(1e-3, 1 << 30))
  end)

  it("gives a slow device the least work, and a fast one no more than the limit", function()
    assert.equal(1, sizeFor(3, 1 << 30))
    assert.equal(512, sizeFor(1e-9, 1000))
    assert.equal(512, sizeFor(0, 1000))
  end)

  it("is not misled by a slow first run, nor by the wait for the device", function()
    local penalty = 2
    local queue = {
      finish = function()
        now = now + 20e-6
      end,
    }
    local seconds = timing.secondsOf(queue, function()
      now, penalty = now + 100e-6 + penalty, 0
    end)
    assert.near(100e-6, seconds, 1e-6)
  end)
end)
