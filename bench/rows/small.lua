-- Each algorithm on 1,000 elements, with other numbers in each call, beside one launch and wait.
local results = require "bench.results"
local rounds = require "bench.rounds"
local tasks = require "bench.algorithms.tasks"
local workload = require "bench.workload"

local CALLS, ROUNDS = 100, 11

local loops, context = workload.loops()
local queue = context:createCommandQueue()
local ours = tasks.on(queue, 1000)

local contenders = { launch = rounds.timed(CALLS, loops.wait) }
for _, name in ipairs(tasks.NAMES) do
  contenders[name] = function()
    local seconds = 0
    for _ = 1, CALLS do
      seconds = seconds + tasks.time(queue, ours[name])
    end
    return seconds / CALLS
  end
end

local samples = rounds.interleave(ROUNDS, contenders)
for _, name in ipairs(tasks.NAMES) do
  results.add(name .. " of 1,000 elements", {
    unit = "s", ours = samples[name], peer = "a launch", theirs = samples.launch, atMost = name ~= "sort" and 3 or nil,
  })
end
results.note "Each side waits for every call. The numbers change, and a compile would take hundreds of launches."
