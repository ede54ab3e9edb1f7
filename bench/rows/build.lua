-- Building a program and making its kernel, in a process that has not done so before: with the cache and without.
local core = require "clinfo.core"
local process = require "bench.process"
local results = require "bench.results"
local rounds = require "bench.rounds"
local workload = require "bench.workload"

local SCRIPT = [[
  local clock, context = require("clinfo.core").clock, assert(require("clinfo").createContext())
  local start = clock()
  context:createProgram(os.getenv "SOURCE"):build():createCLKernel "scale"
  print(clock() - start)
]]

local folder, edits = assert(core.makeFolder "/tmp/clinfo-bench-"), 0

---@param cache string for CLINFO_CACHE
---@param isNew? boolean each source is one that no driver has seen
---@return fun(): number
local function building(cache, isNew)
  return function()
    edits = edits + 1
    local edit = isNew and ("\nconstant long edit = %d%d;"):format(os.time(), edits) or ""
    core.setVariable("CLINFO_CACHE", cache)
    core.setVariable("SOURCE", workload.SOURCE .. edit)
    return assert(tonumber(process.ask(("lua5.4 -e '%s'"):format(SCRIPT))))
  end
end

local samples = rounds.interleave(11, {
  warm = building(folder),
  warmWithout = building "off",
  cold = building(folder, true),
  coldWithout = building("off", true),
})
core.removeFolder(folder)

local WARM, COLD = "build, from the cache", "build, of a new source"
results.add(WARM, { unit = "s", ours = samples.warm, atMost = 0.02 })
results.add(WARM, { unit = "s", ours = samples.warm, peer = "no cache", theirs = samples.warmWithout })
results.add(COLD, { unit = "s", ours = samples.cold, peer = "no cache", theirs = samples.coldWithout })
results.note "The driver's own cache is on for both sides. A new source is also stored, which may compile more."
