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

  it("can be an excess, a figure by itself, or two figures without a ratio", function()
    assert.equal("row 20 B/s 2 B/s P ",
      line [[{ unit = "B/s", ours = { 20 }, peer = "P", theirs = { 2 }, judge = "none", atLeast = 1 }]])
    assert.equal("row 104 B 104 B E 0 B <= 0 B met ",
      line [[{ unit = "B", ours = { 104 }, peer = "E", theirs = { 104 }, judge = "excess", atMost = 0 }]])
    assert.equal("row 2 ms 2 ms <= 1 ms MISSED ", line [[{ unit = "s", ours = { 2e-3 }, atMost = 1e-3 }]])
  end)

  it("can be a speed, which is their time over ours", function()
    assert.equal("row 4 ms 3 ms P 0.75x >= 0.80x MISSED ",
      line [[{ unit = "s", ours = { 4e-3 }, peer = "P", theirs = { 3e-3 }, judge = "speed", atLeast = 0.8 }]])
  end)

  it("gives no verdict beside a peer that is absent", function()
    assert.equal("row 3 GB/s P is absent ", line [[{ unit = "B/s", ours = { 3e9 }, peer = "P", atLeast = 1 }]])
  end)

  it("is refused by a name that is unknown, before anything runs", function()
    local result = run.command { run.lua, "bench/main.lua", "field", "lanch" }
    assert.same({ "", 2 }, { result.stdout, result.status })
    assert.matches("unknown row 'lanch'; did you mean 'launch'?", result.stderr, 1, true)
  end)
end)

describe("a benchmark's rounds", function()
  local function count(seconds)
    local script = [[local last; for round in require("bench.rounds").upTo(7) do last = round end; io.write(last)]]
    return run.command { "env", "BENCH_SECONDS=" .. seconds, run.lua, "-e", script }.stdout
  end

  it("end early when the row's time is used up, but not before the third", function()
    assert.same({ "7", "3" }, { count(1000), count(0) })
  end)
end)

describe("a benchmark's side", function()
  local function ask(command)
    local printed = run.script(([[
      local other <close> = require("bench.side").start %q
      local contender = other:contender("task", 21)
      print(contender and contender() + contender())]]):format(command))
    return printed.stdout .. printed.stderr
  end

  it("answers each request from a process of its own", function()
    assert.equal("42\n", ask [[sh -c 'echo ready; while read -r task count; do echo "$count"; done']])
  end)

  it("is absent if it ends before it is ready", function()
    assert.equal("nil\n", ask "true")
  end)
end)
