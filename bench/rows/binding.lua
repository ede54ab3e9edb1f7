-- The module's own share of a launch, on a driver that does next to nothing: time, instructions and garbage.
local launches = require "bench.launches"
local process = require "bench.process"
local results = require "bench.results"
local workload = require "bench.workload"

-- Enough launches for several collections of their events.
local COUNT = 1 << 15

if not process.useFakeDriver(1) then
  return results.absent("own share of a launch", "the fake driver is absent")
end
local loops, context = workload.loops()

local timed = {}
for _, task in ipairs { "launch", "wait" } do
  for _, name in ipairs { "ours", "baseline", "plain" } do
    timed[name .. " " .. task] = { name, task, COUNT }
  end
end
local samples = launches.measure(context.device, timed, 11, 2)

---@param title string
---@param task string
---@param goal? number
local function addTime(title, task, goal)
  local ours, plain = samples["ours " .. task], samples["plain " .. task]
  results.add(title, { unit = "s", ours = ours, peer = "plain C", theirs = plain, judge = "excess", atMost = goal })
  results.addBaseline(title, ours, samples["baseline " .. task])
end

addTime("own share of a launch", "launch", 300e-9)
addTime("own share of a launch and wait", "wait")

---Whole bytes for each turn of a loop, which leaves out what the loop allocates once.
local function garbage(loop, count)
  collectgarbage()
  collectgarbage "stop"
  local before = process.heap()
  loop(count)
  local bytes = (process.heap() - before) // count
  collectgarbage "restart"
  return { bytes }
end

-- So few that the module does not run the collector itself to free the events.
local FEW = 200
local anEvent = garbage(function(count)
  for _ = 1, count do
    context:createUserEvent():setComplete()
  end
end, FEW)
results.add("garbage of a launch", {
  unit = "B", ours = garbage(loops.launch, FEW), peer = "an event", theirs = anEvent, judge = "excess", atMost = 0,
})
results.add("garbage of put1DRangeKernel", { unit = "B", ours = garbage(loops.put, COUNT), atMost = 0 })

---What a side executes for each launch, without its start.
---@param command string
---@return integer[]
local function instructions(command)
  local function total(count)
    local line = "echo launch %d | valgrind --tool=callgrind --callgrind-out-file=/dev/null %s 2>&1"
    return (process.ask(line:format(count, command)):match "refs:%s*([%d,]+)":gsub(",", ""))
  end
  return { (total(COUNT) - total(0)) // COUNT }
end

if not process.has "valgrind" then
  return results.absent("instructions of a launch", "valgrind is absent")
end
local commands = launches.commands(context.device)
results.add("instructions of a launch", {
  unit = "", ours = instructions(commands.ours), peer = "plain C", theirs = instructions(commands.plain),
  judge = "excess",
})
