-- The analysis as a script, from the start of its process to the exit, beside the same script in NumPy.
local process = require "bench.process"
local results = require "bench.results"
local rounds = require "bench.rounds"
local side = require "bench.side"

local COUNT = 1 << 24

local folder <close> = process.scratchFolder()
local input = folder.path .. "/input.npy"
process.ask(("lua5.4 bench/jobs/input.lua %s %d"):format(input, COUNT))

---@param program string
---@param name string
---@return fun(): number
local function wholeRun(program, name)
  return rounds.timed(1, function()
    process.ask(("%s %s %s/%s.npy"):format(program, input, folder.path, name))
  end)
end

local samples = rounds.interleave(7, {
  ours = wholeRun("lua5.4 examples/analysis.lua", "ours"),
  numpy = side.pythonHas "numpy" and wholeRun(side.PYTHON_ITSELF .. " bench/jobs/analysis_numpy.py", "numpy") or nil,
})
results.add("analysis, process start to exit", {
  unit = "s", ours = samples.ours, peer = "NumPy", theirs = samples.numpy, judge = "speed", atLeast = 1,
})
results.note "The result is our speed over NumPy's. A run before the first round warms the caches of files and kernels."
