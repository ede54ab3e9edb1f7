-- A million numbers from a table to an array and back, beside a Lua loop that copies the table, and NumPy.
local cl = require "clinfo"
local results = require "bench.results"
local rounds = require "bench.rounds"
local side = require "bench.side"

local LENGTH = 1000000

local numbers = {}
for i = 1, LENGTH do
  numbers[i] = i - 0.5
end
local array = cl.array("float", numbers)
local numpy <close> = side.start(side.PYTHON .. " numpy " .. LENGTH)

---No contender pays for another's garbage.
local function afterCollecting(work)
  local timed = rounds.timed(1, work)
  return function()
    collectgarbage()
    return timed()
  end
end

local samples = rounds.interleave(21, {
  toArray = afterCollecting(function()
    cl.array("float", numbers)
  end),
  toTable = afterCollecting(function()
    array:toTable()
  end),
  loop = afterCollecting(function()
    local source, copy = numbers, {}
    for i = 1, #source do
      copy[i] = source[i]
    end
    return copy
  end),
  fromList = numpy:contender("fromList", 1),
  toList = numpy:contender("toList", 1),
})

local function add(title, ours, theirs)
  results.add(title, { unit = "s", ours = ours, peer = "a Lua loop", theirs = samples.loop, atMost = 0.8 })
  results.add(title, { unit = "s", ours = ours, peer = "NumPy", theirs = theirs, atMost = 1 })
end

add("a million numbers, table to array", samples.toArray, samples.fromList)
add("a million numbers, array to table", samples.toTable, samples.toList)
results.note "The loop grows a table and converts nothing. Python's list holds an object for each number."
