local space = require "clinfo.measure.tuner.space"

local function digits(names)
  local defines = {}
  for name in names:gmatch "." do
    defines[name] = { 0, 1, 2, 3, 4, 5, 6, 7, 8, 9 }
  end
  return defines
end

local function walked(self, start)
  local found = {}
  for point in self:walk(start) do
    found[#found + 1] = point and self:spell(self:defines(point)) or nil
  end
  table.sort(found)
  return found
end

describe("a space of defines", function()
  it("walks to each accepted combination once, from any start and in whatever order `where` looks", function()
    math.randomseed(15)
    for _ = 1, 30 do
      local a, b, c = math.random(0, 9), math.random(2, 5), math.random(0, 18)
      local function where(d)
        return d.B > a and d.C % b == 0 or d.B <= a and (d.A == 3 or d.C + d.A > c)
      end
      local expected = {}
      for n = 0, 999 do
        local d = { A = n // 100, B = n // 10 % 10, C = n % 10 }
        expected[#expected + 1] = where(d) and ("A=%d B=%d C=%d"):format(d.A, d.B, d.C) or nil
      end
      local self = space.new(digits "ABC", where)
      assert.same(expected, walked(self, { math.random(10), math.random(10), math.random(10) }))
      assert.same({ #expected, true }, { self.count, self.isCounted })
    end
  end)

  it("finds ten combinations among a billion with a few hundred questions", function()
    local asked = 0
    local self = space.new(digits "ABCDEFGHI", function(d)
      asked = asked + 1
      return d.A == d.B and d.B == d.C and d.C == d.D and d.D == d.E and d.E == d.F and d.F == d.G and d.G == d.H
        and d.H == d.I
    end)
    assert.same({ 10, true }, { self.count, self.isCounted })
    assert.is_true(asked < 1000)
  end)

  it("gives up counting a huge space, whose size may be past any integer", function()
    local self = space.new(digits "ABCDEFGHIJKLMNOPQRSTUVWXY", function(d) return d.A > 0 end)
    assert.is_false(self.isCounted)
    assert.near(1e25, self.count, 1e10)
  end)

  it("shows `where` the fixed defines too, also through pairs and tostring", function()
    local seen = {}
    space.new({ A = { 1, false }, N = 7, T = { "float" } }, function(d)
      local copy = {}
      for name, value in pairs(d) do
        copy[name] = value
      end
      seen[#seen + 1] = { copy, d.A, d.N, tostring(d) }
    end)
    assert.same({
      { { A = 1, N = 7, T = "float" }, 1, 7, '{A = 1, N = 7, T = "float"}' },
      { { A = false, N = 7, T = "float" }, false, 7, '{A = false, N = 7, T = "float"}' },
    }, seen)
  end)

  it("drops a repeated value, but tells 1 from 1.0", function()
    assert.same({ "A=1", "A=1.0", "A=2" }, walked(space.new { A = { 1, 2, 1, 1.0 } }))
  end)
end)
