-- The module's side of the launch benchmarks. Reads "task count" lines, and answers with seconds / count.
local rounds = require "bench.rounds"

local loops = require("bench.workload").loops()

io.stdout:setvbuf "line"
print "ready"
for line in io.lines() do
  local task, count = line:match "(%S+) (%d+)"
  print(rounds.timed(tonumber(count) --[[@as integer]], loops[task])())
end
