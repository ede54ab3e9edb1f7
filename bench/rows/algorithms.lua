-- Each algorithm and the whole analysis, beside NumPy and PyOpenCL on a CPU, and CUB, CuPy and PyOpenCL on a GPU.
-- They share a row because starting the peers takes longer than timing them.
local cl = require "clinfo"
local goals = require "bench.algorithms.goals"
local process = require "bench.process"
local results = require "bench.results"
local rounds = require "bench.rounds"
local side = require "bench.side"
local tasks = require "bench.algorithms.tasks"

local context <close> = assert(cl.createContext())
local queue, device = context:createCommandQueue(), context.device
local isGPU = device.type == "GPU"
local plan = isGPU and goals.GPU or goals.CPU
local count = math.tointeger(os.getenv "BENCH_ELEMENTS") or plan.count

local folder <close> = process.scratchFolder()
local input = folder.path .. "/input.npy"

---@param library string
---@return string command
local function python(library)
  local words = { side.PYTHON_ITSELF, "bench/algorithms/peers.py", library, device.address, count, input }
  words[#words + 1] = ("%s/%s.npy"):format(folder.path, library)
  -- The peers compile these while the others start. The input is not there yet.
  for _, line in ipairs(plan) do
    words[#words + 1] = line[library] ~= nil and line.task ~= "analysis" and line.task or nil
  end
  return table.concat(words, " ")
end

local hasCuda = isGPU and process.hasCuda(device)
local cub <close> = hasCuda and side.start(("%s %d"):format(side.CUB, count)) or nil
local cupy <close> = hasCuda and side.start(python "CuPy") or nil
local numpy <close> = not isGPU and side.start(python "NumPy") or nil
local pyopencl <close> = side.start(python "PyOpenCL")
local sides = { CUB = cub, CuPy = cupy, NumPy = numpy, PyOpenCL = pyopencl }

local ours = tasks.on(queue, count)
ours.analysis = tasks.analysis(queue, input, folder.path .. "/ours.npy")
do
  local numbers <close> = queue:random("float", count, { seed = 1 })
  local host <close> = queue:read(numbers)
  assert(host:save(input))
end
for _, line in ipairs(plan) do
  tasks.time(queue, ours[line.task])
end
for _, other in pairs(sides) do
  other:waitUntilReady()
end

---@param task bench.Task
---@param calls integer
---@return fun(): number
local function fastestOf(task, calls)
  return function()
    local fastest = math.huge
    for _ = 1, calls do
      fastest = math.min(fastest, tasks.time(queue, task))
    end
    return fastest
  end
end

---@param line bench.Goals
---@return table<string, number[]> samples
local function measure(line)
  local calls = line.calls or plan.calls
  local contenders = { ours = fastestOf(ours[line.task], calls), copy = line.copy and fastestOf(ours.copy, calls) }
  for name, other in pairs(sides) do
    contenders[name] = line[name] ~= nil and other:contender(line.task, calls) or nil
  end
  contenders.whole = cub and line.CUB and cub:contender(line.task .. "Whole", calls)
  return rounds.interleave(line.rounds or plan.rounds, contenders)
end

---@param bytes integer
---@param samples number[]
---@return number[]
local function rates(bytes, samples)
  local list = {}
  for round, seconds in ipairs(samples) do
    list[round] = bytes / seconds
  end
  return list
end

rounds.divideTime(#plan)
for _, line in ipairs(plan) do
  local samples, title = measure(line), line.title or line.task
  if line.copy then
    results.add(title, {
      unit = "B/s", ours = rates(3 * 4 * count, samples.ours), peer = "a copy", atLeast = line.copy,
      theirs = rates(2 * 4 * count, samples.copy),
    })
  end
  local function add(peer, theirs, goal)
    results.add(title, {
      unit = "s", ours = samples.ours, peer = peer, theirs = theirs, judge = "speed", atLeast = goal,
    })
  end
  for _, peer in ipairs(goals.PEERS) do
    if line[peer] ~= nil then
      add(peer, samples[peer], line[peer] or nil)
    end
  end
  if samples.whole then
    add("CUB, whole", samples.whole)
  end
end
results.note(("%d elements. A result is our speed over theirs, so above 1 is faster."):format(count))
results.note "Whole calls by the host's clock. Only 'CUB' is timed by the device's, with its storage made beforehand."
results.note "Python's map takes two passes. PyOpenCL has no histogram, so it runs a one-line kernel with atomics."
results.note "Our min and max also find the position, and our save also waits for the disk."
