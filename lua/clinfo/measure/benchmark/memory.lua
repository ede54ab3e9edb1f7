-- Measures how fast kernels read global memory, how fast the host moves data to and from it, and a launch's latency.
local array = require "clinfo.compute.array"
local rig = require "clinfo.measure.benchmark.rig"
local scalar = require("clinfo.compute.argument").scalar
local timing = require "clinfo.measure.benchmark.timing"

local memory = {}

-- Vectors that a work-item reads for the one number that it writes.
local READS = 32

-- Far beyond any cache. A slower device stops growing earlier, but only once its cache no longer makes it fast.
local MOST_BYTES = 2 << 30
local MOST_TRANSFERRED_BYTES = 64 << 20

-- `spread` neighbouring work-items take turns to read a stretch of memory; it is a power of two.
local KERNELS = [[
kernel void number(global $vector *data) {
  data[get_global_id(0)] = ($vector)((uint)get_global_id(0));
}
kernel void gather(global uint *results, global const $vector *data, uint spread) {
  uint item = get_global_id(0), place = item & (spread - 1);
  data += (item - place) * $reads + place;
  union { $vector whole; uint lanes[$width]; } sum;
  sum.whole = *data;
  $additions
  uint total = 0;
  for (int lane = 0; lane < $width; lane++) total += sum.lanes[lane];
  results[item] = total;
}
]]

---Graphics processors prefer scalars for arithmetic, but load sixteen bytes at once.
---@param device clinfo.Device
---@return integer
local function widthOf(device)
  return rig.vectorWidth(device.preferredVectorWidthInt, 4)
end

---@param device clinfo.Device
---@return string
function memory.source(device)
  local width = widthOf(device)
  local additions = ("sum.whole += *(data += spread);"):rep(READS - 1, " ")
  local blanks = { vector = "uint" .. width, width = width, reads = READS, additions = additions }
  return (KERNELS:gsub("%$([a-z]+)", blanks))
end

---Leaves most of the memory to others.
---@param device clinfo.Device
---@return integer bytes
local function mostBytes(device)
  local most = MOST_BYTES
  for _, limit in ipairs { device.maxMemAllocSize or 0, (device.globalMemSize or 0) // 8 } do
    most = limit > 0 and math.min(most, limit) or most
  end
  return most
end

---@param bench clinfo.BenchmarkRig
---@return number bytesASecond
function memory.bandwidth(bench)
  local context, queue, width = bench.context, bench.queue, widthOf(bench.device)
  local number, numberGroup = bench:kernel "number"
  local gather, groupSize = bench:kernel "gather"
  local bytesAnItem = READS * width * 4
  local data, results

  local function enqueueGather()
    queue:launch(gather, #results, groupSize)
  end

  local items = timing.grow(math.max(groupSize, numberGroup), mostBytes(bench.device) // bytesAnItem, function(size)
    if data then
      data:release()
    end
    data, results = context:createBuffer("uint" .. width, size * READS), context:createBuffer("uint", size)
    queue:launch(number, #data, numberGroup, data)
    gather:setArgs(results, data, scalar("uint", 1))
    return function()
      enqueueGather()
      queue:finish()
    end
  end)

  -- Processors read best with a stretch for each work-item, graphics cards with one for a group or one for all.
  local best = math.huge
  for _, spread in ipairs { 1, groupSize, items } do
    gather:setArg(3, scalar("uint", spread))
    best = math.min(best, timing.secondsOf(queue, enqueueGather))
    bench:check("reading memory", queue:read(results), function(item)
      local first = (item - item % spread) * READS + item % spread
      return width * (READS * first + spread * READS * (READS - 1) // 2)
    end)
  end
  data:release()
  return items * bytesAnItem / best
end

---@class clinfo.TransferRates
---@field write number bytes a second from the host to the device
---@field read number

---@param bench clinfo.BenchmarkRig
---@param isPageLocked boolean
---@return clinfo.TransferRates
function memory.transfers(bench, isPageLocked)
  local context, queue = bench.context, bench.queue
  local count = math.min(MOST_TRANSFERRED_BYTES, mostBytes(bench.device)) // 4
  local buffer <close> = context:createBuffer("uint", count)
  local host <close> = isPageLocked and context:createArray("uint", count) or array.new("uint", count)

  host:fill(count)
  local writing = timing.secondsOf(queue, function()
    queue:write(buffer, host)
  end)
  host:fill(0)
  local reading = timing.secondsOf(queue, function()
    queue:read(buffer, host)
  end)
  bench:check("a transfer", host, function()
    return count
  end)
  return { write = count * 4 / writing, read = count * 4 / reading }
end

---@param bench clinfo.BenchmarkRig
---@return number seconds from launching one small group until the host knows that it has ended
function memory.latency(bench)
  local queue, kernel, groupSize = bench.queue, bench:kernel "number"
  local data <close> = bench.context:createBuffer("uint" .. widthOf(bench.device), groupSize)
  return timing.secondsOf(queue, function()
    queue:launch(kernel, groupSize, groupSize, data):wait()
  end)
end

return memory
