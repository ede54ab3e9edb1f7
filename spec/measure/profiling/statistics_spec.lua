local cl = require "clinfo"
local run = require "spec.support.run"

local function filled(label, samples, unit)
  return table.move(samples, 1, #samples, 1, cl.ProfilingInfo(label, unit))
end

describe("cl.ProfilingInfo", function()
  it("has the statistics of its samples", function()
    local info = filled("a", { 9, 2, 4, 4, 5, 4, 5, 7 })
    assert.same({ 40, 50, 5, 2, 9 }, { info:total(), info:total(10), info:mean(), info:min(), info:max() })
    assert.equal(4.5, info:median())
    assert.near(math.sqrt(32 / 7), info:deviation(), 1e-12)
    assert.same({ 8, 9, nil }, { #info, info[1], info[9] })
    assert.equal("a: median 4.5 ms, mean 5, deviation 2.1, min 2, max 9, n = 8", tostring(info))
    assert.equal(3, filled("odd", { 100, 1, 3 }):median())
    assert.equal(0, filled("one", { 3 }):deviation())
    assert.near(1, filled("large", { 1e9 + 1, 1e9 + 2, 1e9 + 3 }):deviation(), 1e-9)
  end)

  it("can start with zeros, to be set in any order", function()
    local info = cl.ProfilingInfo("", "s", 3)
    info[3] = 6
    assert.same({ 0, 0, 6 }, { table.unpack(info) })
  end)

  it("compares means in one unit", function()
    assert.equal(4, filled("new", { 1, 2 }):speedup(filled("old", { 6 })))
    assert.equal(4, filled("new", { 500 }, "us"):speedup(filled("old", { 2 })))
    assert.equal(2, filled("new", { 1 }, "cycles"):speedup(filled("old", { 2 }, "cycles")))
    assert.error_matches(function() filled("new", { 1 }):speedup(filled("old", { 2 }, "cycles")) end, "'cycles'")
  end)

  it("reports as CLUtils does", function()
    local block = "\n größe\n -----\n   Mean   : 1.500 us\n   Min    : 1.000 us\n   Max    : 2.000 us\n"
      .. "   Total  : 3.000 us\n"
    local info = filled("größe", { 1, 2 }, "us")
    assert.equal(block .. "\n", info:report())
    assert.equal("\nTitle\n" .. block, info:report("Title", false))
    assert.matches("   Mean   :   0.000 ms\n", cl.ProfilingInfo("", nil, 1000):report(), 1, true)
    assert.matches("   Mean   :  0.000 ms\n", cl.ProfilingInfo("", nil, 999):report(), 1, true)
  end)

  it("prints a comparison", function()
    local result = run.script [[
      local old, new = cl.ProfilingInfo "old", cl.ProfilingInfo "new"
      old[1], new[1] = 10, 3
      new:print(old, "Title")]]
    assert.same({
      "", "Title",
      "", " old", " ---", "   Mean   : 10.000 ms", "   Min    : 10.000 ms", "   Max    : 10.000 ms",
      "   Total  : 10.000 ms",
      "", " new", " ---", "   Mean   : 3.000 ms", "   Min    : 3.000 ms", "   Max    : 3.000 ms",
      "   Total  : 3.000 ms",
      "", " Benchmark", " ---------", "   Speedup: 3.33", "",
    }, cl.split(result.stdout, "\n"))
  end)

  it("keeps control characters from the terminal", function()
    assert.not_matches("\27", filled("\27[2J", { 1 }, "\27"):report "\27")
  end)

  it("refuses what would spoil its statistics", function()
    local info = cl.ProfilingInfo "empty"
    for message, mistake in pairs {
      ["position must be an integer of 1 or more, got 0"] = function() info[0] = 1 end,
      ["cannot set sample 2: there are 0"] = function() info[2] = 1 end,
      ["must be a number, got nil"] = function() info[1] = nil end,
      ["must be a number, got %-?nan"] = function() info[1] = 0 / 0 end,
      ["'empty' has no samples"] = function() info:print() end,
      ["did you mean 'median'"] = function() info:medain() end,
      ["did you mean 'label'"] = function() info.lable = "x" end,
      ["the reference must be a ProfilingInfo"] = function() info:speedup {} end,
      ["starts with at most"] = function() cl.ProfilingInfo("", "ms", math.maxinteger) end,
    } do
      assert.error_matches(mistake, message)
    end
    assert.equal("empty: no samples", tostring(info))
  end)
end)
