-- Runs one algorithm at one size, `lua5.4 bench/algorithms/scaled.lua NAME COUNT`, and prints the seconds of its
-- fastest call and the most resident bytes that it added to its data.
local cl = require "clinfo"
local process = require "bench.process"
local tasks = require "bench.algorithms.tasks"

local CALLS = 4

local name, count = arg[1], assert(math.tointeger(arg[2]))
local context <close> = assert(cl.createContext())
local queue = context:createCommandQueue()

-- The compiler's memory is not the algorithm's. This is large enough for the same kernels as the real size.
tasks.time(queue, tasks.on(queue, 1 << 20)[name])

local task = tasks.on(queue, count)[name]
task.prepare()
queue:finish()

local before, fastest = process.forgetPeak(), math.huge
for _ = 1, CALLS do
  local start = os.clock()
  local seconds = tasks.time(queue, task)
  -- A CPU's work shows in processor time, which other programs disturb less than the clock.
  fastest = math.min(fastest, context.device.type == "CPU" and os.clock() - start or seconds)
end
print(fastest, process.resident "VmHWM" - before)
