-- Transfers of 256 MiB in each direction, page-locked and not, beside plain C.
local cl = require "clinfo"
local results = require "bench.results"
local rounds = require "bench.rounds"
local side = require "bench.side"
local workload = require "bench.workload"

local BYTES = 256 << 20
local COUNT = BYTES // 4
local COMPARISONS = 4

local context <close> = assert(cl.createContext())
local plain <close> = side.start(side.PLAIN .. " transfers " .. workload.arguments(context.device, COUNT))
local queue, buffer = context:createCommandQueue(), context:createBuffer("float", COUNT)

---@param seconds fun(): number
---@return fun(): number
local function rate(seconds)
  return function()
    return BYTES / seconds()
  end
end

rounds.divideTime(COMPARISONS)
for _, isPageLocked in ipairs { true, false } do
  local host <close> = (isPageLocked and context:createArray("float", COUNT) or cl.array("float", COUNT)):fill(1)
  for _, direction in ipairs { "write", "read" } do
    local task = direction .. (isPageLocked and "PageLocked" or "")
    local samples = rounds.interleave(21, {
      ours = rate(rounds.timed(1, function()
        queue[direction](queue, buffer, host)
      end)),
      plain = rate(assert(plain:contender(task, 1), "plain C did not start")),
    })
    results.add(("%s 256 MiB, %s"):format(direction, isPageLocked and "page-locked" or "ordinary"), {
      unit = "B/s", ours = samples.ours, peer = "plain C", theirs = samples.plain, atLeast = 0.95,
    })
  end
end
results.note "Both sides ask for huge pages for ordinary memory, and plain C makes one blocking call from one thread."
results.note "On NVIDIA's driver only, Lua's side copies ordinary memory with four threads, through page-locked pieces."
