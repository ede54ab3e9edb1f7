-- device:benchmark() beside the best of clpeak's vector widths, and the time that it takes. The two are meters with
-- kernels of their own, so this shows whether they agree about the device, and not which is faster.
local core = require "clinfo.core"
local process = require "bench.process"
local results = require "bench.results"

local ROUNDS = 5

-- Each round is a fresh process, so its time includes starting the driver and building the kernels.
local CHILD = [[
  local result = require "clinfo".select():benchmark { progress = false }
  print(result.flops, result.doubleFlops or 0, result.bandwidth)]]

-- A child names the device too: a driver that this process kept open could start faster in the rounds.
local platform, device, deviceType = process.ask([[lua5.4 -e '
  local device = require "clinfo".select()
  print(device.platform.index, device.index, device.type)']]):match "(%d+)\t(%d+)\t(.*)"
local hasClpeak = process.has "clpeak"

---@param test string
---@return number? best nil without clpeak, or if it has no figure
local function clpeak(test)
  if not hasClpeak then
    return nil
  end
  local output <close> = assert(io.popen(("clpeak -p %s -d %s --%s"):format(platform, device, test)))
  local best
  for giga in output:read("a"):gmatch "\n%s*%l+%d*%s*: ([%d.]+)" do
    best = math.max(best or 0, giga * 1e9)
  end
  return best
end

-- The bandwidth that other users leave changes by the minute, so the meters take turns at it.
local flops, doubleFlops, bandwidth, theirBandwidth, seconds = {}, {}, {}, {}, {}
for round = 1, ROUNDS do
  local start = core.clock()
  local single, double, bytes = process.ask(("lua5.4 -e '%s'"):format(CHILD)):match "(%S+)\t(%S+)\t(%S+)"
  seconds[round] = core.clock() - start
  flops[round], doubleFlops[round], bandwidth[round] = tonumber(single), tonumber(double), tonumber(bytes)
  theirBandwidth[round] = clpeak "global-bandwidth"
end

---clpeak's arithmetic is slow, so its one figure stands beside each of our rounds.
---@param test string
---@return number[]
local function forEachRound(test)
  local best, repeated = clpeak(test), {}
  for round = 1, ROUNDS do
    repeated[round] = best
  end
  return repeated
end

local isGPU = deviceType == "GPU"

---@param title string
---@param unit string
---@param ours number[]
---@param theirs number[]
local function add(title, unit, ours, theirs)
  -- On a CPU, arithmetic depends on how well the compiler vectorizes each meter's kernel, so a ratio means nothing.
  local isComparable = isGPU or unit == "B/s"
  results.add("benchmark's reading, " .. title, {
    unit = unit, ours = ours, peer = "clpeak", theirs = theirs[1] and theirs,
    judge = isComparable and "ratio" or "none", atLeast = isGPU and 0.95 or 1,
  })
end

add("bandwidth", "B/s", bandwidth, theirBandwidth)
-- clpeak's arithmetic grows with the largest work-group, and takes minutes with PoCL's 4096.
core.setVariable("POCL_MAX_WORK_GROUP_SIZE", "32")
add("single precision", "FLOP/s", flops, forEachRound "compute-sp")
if doubleFlops[1] > 0 then
  add("double precision", "FLOP/s", doubleFlops, forEachRound "compute-dp")
end
results.note "Two meters read one device, each with kernels of its own: a higher reading is no speed-up."
results.add("benchmark, time", { unit = "s", ours = seconds, atMost = 3 })
