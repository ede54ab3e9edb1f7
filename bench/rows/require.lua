-- `require "clinfo"` in a fresh process, in processor time.
local process = require "bench.process"
local results = require "bench.results"
local rounds = require "bench.rounds"

local CHILD = [[
  local start = os.clock()
  require "clinfo"
  print(os.clock() - start)
  assert(not io.open("/proc/self/maps"):read("a"):find "libOpenCL", "require opened the loader")]]

local samples = rounds.interleave(51, {
  ours = function()
    return assert(tonumber(process.ask(("lua5.4 -e '%s'"):format(CHILD))))
  end,
})
results.add('require "clinfo"', { unit = "s", ours = samples.ours, atMost = 1e-3 })
results.note "The rest of the module loads when it is first used: the row `first` counts that."
