-- Seeded checks of each algorithm against plain Lua. They need no busted, so a process on another driver runs them too.
local cl = require "clinfo"
local paths = require "clinfo.algorithms.paths"
local runners = require "clinfo.algorithms.runner"
local scalars = require "clinfo.algorithms.scalars"

local algorithms = { checks = {} }
local checks, TYPES = algorithms.checks, scalars.byName

algorithms.TYPES = { "char", "uchar", "short", "ushort", "int", "uint", "long", "ulong", "half", "float", "double" }
algorithms.NAMES = { "map", "sum", "variance", "extremes", "reduce", "scan", "filter", "sort", "histogram", "random" }

-- A path with some macros changed, for all algorithms or for one.
function algorithms.variant(name, changes)
  local path = {}
  for _, tables in ipairs { paths[name], changes or {} } do
    for part, macros in pairs(tables) do
      path[part] = path[part] or {}
      for macro, value in pairs(macros) do
        path[part][macro] = value
      end
    end
  end
  return path
end

-- NVIDIA's path with the portable twins of its PTX, and with tiles so small that a few thousand elements fill many.
algorithms.ONE_PASS = algorithms.variant("nvidia", {
  all = { PTX = 0, GROUP = 64 },
  reduce = { GROUP = 64, STEPS = 2 },
  inOrder = { GROUP = 64, STEPS = 2 },
  scan = { ROUNDS = 2, WINDOW = 2 },
  filter = { GROUP = 64, ROUNDS = 5, WINDOW = 2 },
  histogram = { GROUP = 64, LOCAL_BINS = 64 },
  sort = { GROUP = 256, ROUNDS = 2, WINDOW = 2, BALLOTS = 0 },
  integersAlone = { GROUP = 288, ROUNDS = 2 },
})

local function same(a, b)
  return a == b or a ~= a and b ~= b
end

local function expect(expected, got, what)
  if not same(expected, got) then
    error(("%s: expected %s, got %s"):format(what, expected, got), 0)
  end
end

local function expectClose(expected, got, tolerance, what)
  if not (same(expected, got) or math.abs(expected - got) <= tolerance) then
    error(("%s: expected %.17g within %g, got %.17g"):format(what, expected, tolerance, got), 0)
  end
end

local function expectList(queue, expected, buffer, what)
  local got = queue:read(buffer):toTable()
  expect(#expected, #got, what .. ", the length")
  for position, value in ipairs(expected) do
    if not same(value, got[position]) then
      expect(value, got[position], ("%s, item %d"):format(what, position))
    end
  end
end

local function wrapped(scalar, value)
  local spare = 64 - 8 * scalar.size
  local bits = value << spare >> spare
  return bits > scalar.most and scalar.size < 8 and bits - (1 << 8 * scalar.size) or bits
end

local function less(scalar, a, b)
  if scalar.name == "ulong" then
    return math.ult(a, b)
  end
  return a < b
end

local function real(scalar, value)
  return scalar.name == "ulong" and value < 0 and value + 2 ^ 64 or value + 0.0
end

local SPECIALS = { 0.0, -0.0, math.huge, -math.huge, 0 / 0, -(0 / 0), 1, -1 }

local KINDS = {}

function KINDS.any(scalar)
  return scalar.isFloat and (math.random() - 0.5) * 200 or wrapped(scalar, math.random(0))
end

function KINDS.small(scalar)
  return math.random(scalar.isSigned and -3 or 0, 3)
end

function KINDS.special(scalar)
  if math.random(8) > 1 then
    return KINDS.any(scalar)
  end
  return scalar.isFloat and SPECIALS[math.random(#SPECIALS)] or ({ scalar.least, scalar.most })[math.random(2)]
end

function KINDS.rising(_, position, count)
  return position * 100 // count
end

function KINDS.falling(scalar, position, count)
  return 100 - KINDS.rising(scalar, position, count)
end

-- A buffer, and its values as the type holds them.
local function sample(queue, scalar, count, kind)
  local list = {}
  for position = 1, count do
    list[position] = KINDS[kind](scalar, position, count)
  end
  local array = cl.array(scalar.name, list)
  return queue.context:createBuffer(array), array:toTable()
end

local function epsilon(queue, scalar)
  local isDouble = scalar.name == "double" or not scalar.isFloat and queue.device:isDoubleFPAvailable()
  return isDouble and 2 ^ -52 or 2 ^ -23
end

-- Neumaier's summation, which is as good as exact here.
local function exactSum(list, term)
  local sum, lost = 0.0, 0.0
  for _, value in ipairs(list) do
    local added = term(value)
    local larger, smaller = sum, added
    if math.abs(added) > math.abs(sum) then
      larger, smaller = added, sum
    end
    sum = sum + added
    lost = lost + (larger - sum + smaller)
  end
  return sum + lost
end

function checks.map(queue, scalar, count)
  local x, xs = sample(queue, scalar, count, "special")
  local y, ys = sample(queue, scalar, count, "small")
  local expected = {}
  for position = 1, count do
    expected[position] = (position - 1) % 3 == 0 and xs[position] or ys[position] + 2
  end
  expect(x, queue:map("i % 3 == 0 ? x : y + a", { x = x, y = y, a = 2 }, x), "what is returned")
  expectList(queue, expected, x, "in place")
end

function checks.sum(queue, scalar, count)
  local buffer, list = sample(queue, scalar, count, "any")
  local function asReal(value)
    return real(scalar, value)
  end
  local total, size = exactSum(list, asReal), exactSum(list, function(value)
    return math.abs(asReal(value))
  end)
  local tolerance = 4 * epsilon(queue, scalar) * size
  if scalar.isFloat then
    expectClose(total, queue:sum(buffer), tolerance, "the sum")
  else
    local sum = 0
    for _, value in ipairs(list) do
      sum = sum + value
    end
    expect(sum, queue:sum(buffer), "the sum")
  end
  expectClose(count > 0 and total / count or nil, queue:mean(buffer), tolerance / math.max(count, 1), "the mean")
end

function checks.variance(queue, scalar, count)
  local buffer, list = sample(queue, scalar, count, "any")
  local mean = exactSum(list, function(value)
    return real(scalar, value)
  end) / count
  local variance = count > 0 and exactSum(list, function(value)
    return (real(scalar, value) - mean) ^ 2
  end) / count or nil
  -- Without doubles, the squares of 64-bit integers overflow.
  if (variance or 0) * count < 2 ^ 120 or epsilon(queue, scalar) < 2 ^ -50 then
    expectClose(variance, queue:variance(buffer), 32 * epsilon(queue, scalar) * (variance or 0), "the variance")
  end
end

function checks.extremes(queue, scalar, count)
  for _, kind in ipairs { "any", "special", "rising" } do
    local buffer, list = sample(queue, scalar, count, kind)
    for _, name in ipairs { "min", "max" } do
      local first = count > 0 and 1 or nil
      for position, value in ipairs(list) do
        local best = list[first]
        local beats = name == "min" and less(scalar, value, best) or name == "max" and less(scalar, best, value)
        first = best == best and (beats or value ~= value) and position or first
      end
      local value, position = queue[name](queue, buffer)
      expect(list[first], value, name .. " of " .. kind)
      expect(first, position, "the position of the " .. name .. " of " .. kind)
    end
  end
end

-- It does not commute: the last value that is not zero.
local LATEST = "b != 0 ? b : a"

function checks.reduce(queue, scalar, count)
  local buffer, list = sample(queue, scalar, count, "any")
  local kept = math.random(0, count)
  queue:putFillBuffer(buffer, 0, kept, count - kept)
  while kept > 0 and list[kept] == 0 do
    kept = kept - 1
  end
  expect(list[kept] or 0, queue:reduce(LATEST, 0, buffer), "the last value")
end

function checks.scan(queue, scalar, count)
  local buffer, list = sample(queue, scalar, count, scalar.isFloat and "small" or "any")
  local inclusive, exclusive, sum = {}, {}, 0
  for position, value in ipairs(list) do
    exclusive[position], sum = sum, scalar.isFloat and sum + value or wrapped(scalar, sum + value)
    inclusive[position] = sum
  end
  expectList(queue, cl.array(scalar.name, inclusive):toTable(), queue:scan(buffer), "inclusive")
  expect(buffer, queue:scan(buffer, { exclusive = true, out = buffer }), "what is returned")
  expectList(queue, cl.array(scalar.name, exclusive):toTable(), buffer, "exclusive, in place")
end

-- With an operator that does not commute, and no neutral value.
function checks.scanInOrder(queue, scalar, count)
  local sparse, expected = {}, {}
  for position = 1, count do
    sparse[position] = math.random(position % 4096 < 512 and 4 or 2000) == 1 and math.random(100) or 0
    expected[position] = sparse[position] ~= 0 and sparse[position] or expected[position - 1] or 0
  end
  local buffer = queue.context:createBuffer(scalar.name, sparse)
  expectList(queue, expected, queue:scan(buffer, { operator = LATEST }), "the latest values")
end

function checks.filter(queue, scalar, count)
  local buffer, list = sample(queue, scalar, count, "special")
  for _, every in ipairs { 1, 50, math.maxinteger >> 33 } do
    local expected = {}
    for position, value in ipairs(list) do
      expected[#expected + 1] = position % every == 0 and (less(scalar, 0, value) or value ~= value) and value or nil
    end
    local passed = queue:filter(buffer, "(i + 1) % every == 0 && !(x <= 0)", { every = every })
    expectList(queue, expected, passed, "every " .. every)
  end
end

local function sortedPositions(scalar, list, isDescending)
  local order = {}
  for position = 1, #list do
    order[position] = position
  end
  table.sort(order, function(left, right)
    local a, b = list[left], list[right]
    if same(a, b) then
      return left < right
    elseif a ~= a or b ~= b then
      return b ~= b
    end
    return less(scalar, a, b) ~= isDescending
  end)
  return order
end

local function checkSort(queue, scalar, count, kind, isDescending, valueType)
  local keys, list = sample(queue, scalar, count, kind)
  local order, sorted, positions = sortedPositions(scalar, list, isDescending), {}, {}
  for position = 1, count do
    sorted[position], positions[position] = list[order[position]], position
  end
  local values = valueType and queue.context:createBuffer(valueType, positions)
  expect(keys, queue:sort(keys, values, { descending = isDescending }), "what is returned")
  expectList(queue, sorted, keys, "the keys of " .. kind)
  if values then
    expectList(queue, order, values, "the values of " .. kind)
  end
end

function checks.sort(queue, scalar, count)
  checkSort(queue, scalar, count, "special", false, "int")
  checkSort(queue, scalar, count, ({ "special", "small", "rising", "falling" })[math.random(4)], true, "int")
end

function checks.sortKeys(queue, scalar, count)
  checkSort(queue, scalar, count, "special", false)
end

function checks.sortWideValues(queue, scalar, count)
  checkSort(queue, scalar, count, "special", false, "long")
end

local function checkHistogram(queue, scalar, buffer, list, bins, low, high)
  local edges, counts = {}, {}
  for bin = 1, bins do
    edges[bin], counts[bin] = (bin - 1) * ((high - low) / bins) + low, 0
  end
  edges[bins + 1] = high
  edges = scalar.isFloat and cl.array(scalar.value.name, edges):toTable() or edges
  for _, value in ipairs(list) do
    value = scalar.name == "ulong" and value < 0 and real(scalar, value) or value
    if value >= edges[1] and value <= edges[bins + 1] then
      local bin = math.max(math.min(math.floor((value - low) / (high - low) * bins) + 3, bins), 1)
      while value < edges[bin] do
        bin = bin - 1
      end
      counts[bin] = counts[bin] + 1
    end
  end
  expectList(queue, counts, queue:histogram(buffer, bins, low, high), ("%d bins from %s"):format(bins, low))
end

function checks.histogram(queue, scalar, count)
  local buffer, list = sample(queue, scalar, count, "special")
  local bound = scalar.isFloat and 90 or 2 ^ (8 * scalar.size - 1) * 1.25
  checkHistogram(queue, scalar, buffer, list, 37, -bound, bound)
  checkHistogram(queue, scalar, buffer, list, 5000, -bound / 3, bound * 2)
  buffer, list = sample(queue, scalar, count, "small")
  checkHistogram(queue, scalar, buffer, list, 40, -2.0, 2.0)
end

-- One block of Philox4x32-10.
function algorithms.philox(counter, key)
  local a, b, c, d = table.unpack(counter)
  for round = 0, 9 do
    local first, second = a * 0xD2511F53, c * 0xCD9E8D57
    a, b = second >> 32 ~ b ~ key[1] + round * 0x9E3779B9 & 0xFFFFFFFF, second & 0xFFFFFFFF
    c, d = first >> 32 ~ d ~ key[2] + round * 0xBB67AE85 & 0xFFFFFFFF, first & 0xFFFFFFFF
  end
  return { a, b, c, d }
end

local DIGITS = { half = 11, float = 24, double = 53 }

-- The uniform number at an offset.
function algorithms.uniform(scalar, seed, offset)
  local place = scalar.size == 8 and 2 * offset or offset
  local counter = { place // 4 & 0xFFFFFFFF, place // 4 >> 32, 0, 0 }
  local words = algorithms.philox(counter, { seed & 0xFFFFFFFF, seed >> 32 })
  local bits = scalar.size == 8 and words[place % 4 + 2] << 32 | words[place % 4 + 1] or words[place % 4 + 1]
  if scalar.isFloat then
    return (bits >> (scalar.size == 8 and 64 or 32) - DIGITS[scalar.name]) / 2 ^ DIGITS[scalar.name]
  end
  return wrapped(scalar, bits)
end

function checks.random(queue, scalar, count)
  local seed, expected = math.random(0), {}
  for position = 1, count do
    expected[position] = algorithms.uniform(scalar, seed, position - 1)
  end
  expectList(queue, expected, queue:random(scalar.name, count, { seed = seed }), "uniform")
end

function checks.normal(queue, scalar, count)
  local got = queue:read(queue:random(scalar.name, count, { seed = 7, distribution = "normal" }))
  local tolerance = ({ half = 4e-3, float = 2e-5, double = 1e-13 })[scalar.name]
  for offset = 0, count - 1 do
    local radius = (-2 * math.log(1 - algorithms.uniform(scalar.value, 7, offset & ~1))) ^ 0.5
    local angle = 2 * math.pi * algorithms.uniform(scalar.value, 7, offset | 1)
    expectClose(radius * (offset % 2 == 0 and math.cos or math.sin)(angle), got[offset + 1], tolerance, "normal")
  end
end

local TUNING_OF = {
  sum = "reduce", variance = "reduce", extremes = "reduce", scanInOrder = "scan", sortKeys = "sort",
  sortWideValues = "sort", normal = "random normal", reduce = "reduce inOrder",
}

-- How many elements one group has on the queue's path.
local function tileOf(queue, name, scalar)
  local algorithm = TUNING_OF[name] or name
  local holdsTile = algorithm == "scan" or algorithm == "filter" or algorithm == "sort"
  local case = name == "sortKeys" and not scalar.isFloat and " integersAlone" or ""
  local tuning = runners.begin(queue):tuning(algorithm .. case, holdsTile and scalar.size or nil)
  local perItem = (tuning.ROUNDS or algorithm == "histogram" and tuning.LOADS or 1) * (tuning.STEPS or 1)
  local isByRuns = algorithm ~= "sort" and not (algorithm == "histogram" and tuning.GROUP == 1)
  return tuning.GROUP * perItem * (isByRuns and tuning.RUN or 1)
end

local LENGTHS = {
  all = function(tile)
    return { 0, 1, 2, 3, 17, 257, 1021, tile - 1, tile, tile + 1, 2 * tile + 31 }
  end,
  few = function(tile)
    return { 1, 131, tile + 67 }
  end,
  many = function(tile)
    return { 5, tile, 7 * tile + 67 }
  end,
}

-- Runs one check at lengths around the tiles of the queue's path; raises if a result is wrong.
function algorithms.check(queue, name, typeName, lengths)
  local scalar = TYPES[typeName]
  if typeName == "double" and not queue.device:isDoubleFPAvailable() then
    return
  end
  for _, count in ipairs(LENGTHS[lengths](tileOf(queue, name, scalar))) do
    math.randomseed(count)
    local ok, problem = pcall(checks[name], queue, scalar, count)
    assert(ok, ("%s of %d %s: %s"):format(name, count, typeName, problem))
  end
end

return algorithms
