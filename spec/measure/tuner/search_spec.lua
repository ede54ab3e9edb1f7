local replay = require "bench.search.replay"
local search = require "clinfo.measure.tuner.search"
local space = require "clinfo.measure.tuner.space"

local function everyPoint(self, seed)
  local order, found = search.new(self, seed), {}
  for point in order.next, order do
    if point then
      found[#found + 1] = table.concat(point, " ")
      order:tell(point, point[1] % 3 > 0 and point[1] * point[2] or nil)
    end
  end
  return found
end

describe("the tuner's search", function()
  local SMALL = space.new({ A = { 1, 2, 3, 4, 5, 6 }, B = { 1, 2, 3, 4, 5 }, C = { 1, 2, 3 } }, function(d)
    return d.B <= d.A
  end)

  it("gives every variant once", function()
    for seed = 1, 5 do
      local found, distinct = everyPoint(SMALL, seed), 0
      table.sort(found)
      for place, point in ipairs(found) do
        distinct = distinct + (point ~= found[place - 1] and 1 or 0)
      end
      assert.same({ 60, 60 }, { #found, distinct })
    end
  end)

  it("is the same in every run, and leaves the script's random numbers alone", function()
    math.randomseed(1)
    local expected = math.random(0)
    math.randomseed(1)
    assert.same(everyPoint(SMALL), everyPoint(SMALL))
    assert.equal(expected, math.random(0))
    assert.are_not.same(everyPoint(SMALL, 1), everyPoint(SMALL, 2))
  end)

  it("beats random sampling on the measured variants of examples/matmul.cl", function()
    local measured = replay.read "bench/search/matmul-h100.csv"
    local share = replay.share(measured, 40)
    assert.is_true(share >= 0.8 and share > replay.chanceAtRandom(measured), share)
  end)
end)
