-- How scripts/bench judges and prints a row. Its figures are no business of a spec.
local run = require "spec.support.run"

local function line(result)
  local printed = run.script(([[require("bench.results").add("row", %s)]]):format(result))
  return (printed.stdout:gsub("%s+", " ")) .. printed.stderr
end

describe("a benchmark's row", function()
  it("is judged by the median of the ratios within each round", function()
    local samples = [[unit = "s", ours = { 2e-6, 33e-6, 12e-6, 1e-6, 5e-6 }, peer = "C",
      theirs = { 1e-6, 30e-6, 10e-6, 1e-6, 4e-6 }]]
    assert.equal("row 5 us 4 us C 1.20x 1.10x..1.25x <= 1.25x met ", line(("{ %s, atMost = 1.25 }"):format(samples)))
    assert.equal("row 5 us 4 us C 1.20x 1.10x..1.25x <= 1.10x MISSED ", line(("{ %s, atMost = 1.1 }"):format(samples)))
  end)

  it("can be a speed-up, an excess, or a figure by itself", function()
    assert.equal("row 2 s 2.5 s P 1.25x >= 1.50x MISSED ",
      line [[{ unit = "s", ours = { 2 }, peer = "P", theirs = { 2.5 }, judge = "speedup", atLeast = 1.5 }]])
    assert.equal("row 104 B 104 B E 0 B <= 0 B met ",
      line [[{ unit = "B", ours = { 104 }, peer = "E", theirs = { 104 }, judge = "excess", atMost = 0 }]])
    assert.equal("row 2 ms 2 ms <= 1 ms MISSED ", line [[{ unit = "s", ours = { 2e-3 }, atMost = 1e-3 }]])
  end)

  it("gives no verdict beside a peer that is absent", function()
    assert.equal("row 3 GB/s P is absent ", line [[{ unit = "B/s", ours = { 3e9 }, peer = "P", atLeast = 1 }]])
  end)

  it("is refused by a name that is unknown, before anything runs", function()
    local result = run.command { "lua5.4", "bench/main.lua", "field", "lanch" }
    assert.same({ "", 2 }, { result.stdout, result.status })
    assert.matches("unknown row 'lanch'; did you mean 'launch'?", result.stderr, 1, true)
  end)
end)
