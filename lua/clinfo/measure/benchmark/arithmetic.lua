-- Measures FLOP/s with chains of multiply-adds whose result is a whole number that the host can work out.
local rig = require "clinfo.measure.benchmark.rig"
local scalar = require("clinfo.compute.argument").scalar
local timing = require "clinfo.measure.benchmark.timing"

local arithmetic = {}

-- Independent chains fill two pipelines of five stages, and with the constants still fit in sixteen registers.
local CHAINS = 12

-- Pairs of steps in one turn of the loop: so many that counting the turns costs about 1%.
local PAIRS = 10

-- A pair of steps, x * 2 + 2 and x / 2 + 2, adds 3 with no rounding, fused or not. The kernel gets these numbers
-- as arguments, so its compiler cannot know that.
local UP, DOWN, ADDEND, GAIN_OF_A_PAIR = 2, 0.5, 2, 3

-- Beyond this the sum of the chains would not be exact in a float.
local MOST_TURNS = 1 << 15

local MOST_UNITS, MOST_GROUPS_A_UNIT = 1024, 64

-- Every work-item, lane and chain starts from another number, or a compiler could do one and copy it.
local KERNEL = [[
kernel void spin_$scalar(global uint *results, int turns, float up_given, float down_given, float addend_given) {
  const $scalar up = up_given, down = down_given, addend = addend_given;
  union { $vector whole; $scalar lanes[$width]; } value;
  for (int lane = 0; lane < $width; lane++) value.lanes[lane] = (int)(get_global_id(0) & 255) + lane;
  $declarations
  for (int left = turns; left > 0; left--) {
    $steps
  }
  value.whole = 0 $sum;
  uint total = 0;
  for (int lane = 0; lane < $width; lane++) total += (uint)value.lanes[lane];
  results[get_global_id(0)] = total;
}
]]

local ENABLE_DOUBLE = [[
#if defined(cl_khr_fp64)
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#elif defined(cl_amd_fp64)
#pragma OPENCL EXTENSION cl_amd_fp64 : enable
#endif
]]

---@param device clinfo.Device
---@param typeName "float"|"double"
---@return integer
local function widthOf(device, typeName)
  return rig.vectorWidth(device[typeName == "float" and "preferredVectorWidthFloat" or "preferredVectorWidthDouble"], 1)
end

---@param code string in which # stands for the chain's number
---@return string
local function forEachChain(code)
  local copies = {}
  for chain = 1, CHAINS do
    copies[chain] = code:gsub("#", chain)
  end
  return table.concat(copies, " ")
end

---@param device clinfo.Device
---@param typeName "float"|"double"
---@return string
function arithmetic.source(device, typeName)
  local width = widthOf(device, typeName)
  local vector = typeName .. (width > 1 and width or "")
  return (typeName == "double" and ENABLE_DOUBLE or "") .. KERNEL:gsub("%$([A-Za-z]+)", {
    scalar = typeName,
    vector = vector,
    width = width,
    declarations = forEachChain(vector .. " x# = value.whole + #;"),
    steps = (forEachChain "x# = x# * up + addend;" .. forEachChain "x# = x# * down + addend;"):rep(PAIRS, "\n"),
    sum = forEachChain "+ x#",
  })
end

---@param bench clinfo.BenchmarkRig
---@param typeName "float"|"double"
---@return number flops
function arithmetic.measure(bench, typeName)
  local queue, width = bench.queue, widthOf(bench.device, typeName)
  local kernel, groupSize = bench:kernel("spin_" .. typeName)
  local row = math.min(math.max(bench.device.maxComputeUnits or 0, 1), MOST_UNITS) * groupSize
  local results <close> = bench.context:createBuffer("uint", row * MOST_GROUPS_A_UNIT)
  local items, turns

  -- More work first fills the device with groups, and then makes each of them longer.
  local _, spin = timing.grow(1, MOST_GROUPS_A_UNIT * MOST_TURNS, function(size)
    items, turns = row * math.min(size, MOST_GROUPS_A_UNIT), math.max(size // MOST_GROUPS_A_UNIT, 1)
    kernel:setArgs(results, scalar("int", turns), scalar("float", UP), scalar("float", DOWN), scalar("float", ADDEND))
    return function()
      queue:launch(kernel, items, groupSize):wait()
    end
  end)
  local seconds = timing.secondsOf(queue, spin)

  bench:check(typeName .. " arithmetic", queue:read(results, nil, 0, items), function(item)
    local starts = width * CHAINS * (2 * (item & 255) + (width - 1) + (CHAINS + 1)) // 2
    return starts + width * CHAINS * turns * PAIRS * GAIN_OF_A_PAIR
  end)
  local multiplyAdds = items * turns * width * CHAINS * PAIRS * 2
  return 2 * multiplyAdds / seconds
end

return arithmetic
