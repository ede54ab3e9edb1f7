-- From the start of a process to its first result: choose the device, build, launch and read.
local cl = require "clinfo"
local clock = require("clinfo.core").clock
local results = require "bench.results"
local rounds = require "bench.rounds"
local side = require "bench.side"
local workload = require "bench.workload"

---The clock stops at the result, so the process's exit is not counted.
---@param command string
---@return fun(): number
local function untilResult(command)
  return function()
    local start = clock()
    local output <close> = assert(io.popen("exec " .. command))
    local result = output:read "l"
    local seconds = clock() - start
    assert(tonumber(result) == 2, "no right result from: " .. command)
    return seconds
  end
end

local script = (" bench/first.lua %d '%s'"):format(workload.SIZE, workload.SOURCE)
local arguments = " first " .. workload.arguments(assert(cl.select()))

local samples = rounds.interleave(21, {
  ours = untilResult("lua5.4" .. script),
  baseline = side.BASELINE_LUA and untilResult(side.BASELINE_LUA .. script),
  plain = untilResult(side.PLAIN .. arguments),
  python = side.pythonHas "pyopencl" and untilResult(side.PYTHON .. arguments) or nil,
})

local TITLE = "process start to first result"
results.add(TITLE, { unit = "s", ours = samples.ours, peer = "plain C", theirs = samples.plain })
results.add(TITLE, { unit = "s", ours = samples.ours, peer = "PyOpenCL", theirs = samples.python })
results.addBaseline(TITLE, samples.ours, samples.baseline)
results.note "Lua ranks the devices and reads the kernel's signature; C and Python are told the device's position."
results.note "Warm: the system's file cache, the driver's cache of compiled kernels, and Python's and PyOpenCL's."
