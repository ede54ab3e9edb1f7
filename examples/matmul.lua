-- Tunes the defines of a tiled matrix product, and compares it with the naive kernel and, on a GPU, with CLBlast.
-- Usage: matmul.lua [N] [SECONDS], where N is a multiple of 4. The winner is remembered, so a second run is quick.
local cl = require "clinfo"

local context <close> = assert(cl.createContext())
local queue = context:createCommandQueue()
local isGpu = context.device.type == "GPU"

local N = assert(math.tointeger(tonumber(arg[1] or isGpu and 4096 or 256)), "N must be a whole number")
assert(N > 0 and N % 4 == 0, "N must be a multiple of 4")
local seconds = assert(tonumber(arg[2] or isGpu and 30 or 5), "SECONDS must be a number")
local file = arg[0]:gsub("[^/\\]*$", "matmul.cl", 1)

-- Small whole numbers keep every sum exact in a float, so all correct products are equal.
local function randomMatrix(seed)
  return queue:map("floor(16 * x) - 8", { x = queue:random("float", N * N, { seed = seed }) })
end
local a, b = randomMatrix(1), randomMatrix(2)
local c, expected = context:createBuffer("float", N * N), context:createBuffer("float", N * N)

local naive = assert(context:createProgramFromFiles(file)):build({ N = N }):createCLKernel "naive"
queue:launch(naive, { N, N }, nil, a, b, expected)

local function isRight(product)
  return queue:sum("product != expected", { product = product, expected = expected }) == 0
end

local best, sweep = queue:tuneProgram {
  files = { file },
  kernel = "tiled",
  defines = {
    N = N,
    GROUP_X = { 8, 16, 32 }, GROUP_Y = { 4, 8, 16 }, -- the work-items in a group
    ROWS = { 4, 8, 16 }, VECTORS = { 1, 2, 4 },      -- the sums of one work-item
    DEPTH = { 8, 16, 32 },                           -- how many terms of each sum are loaded at once
    UNROLL = { 0, 1 },
  },
  where = function(d)
    return d.ROWS * d.VECTORS <= 32 -- more sums would not fit a work-item's registers
  end,
  globalSize = function(d)
    return cl.roundUp({ math.ceil(N / 4 / d.VECTORS), math.ceil(N / d.ROWS) }, { d.GROUP_X, d.GROUP_Y })
  end,
  localSize = function(d)
    return { d.GROUP_X, d.GROUP_Y }
  end,
  arguments = { a = a, b = b, c = c },
  check = function()
    return isRight(c)
  end,
  seconds = seconds,
  cache = true,
}
print(best and sweep or "not tuned: " .. sweep)

-- CLBlast runs several kernels for one product, so all three are timed by the host's clock.
local function report(name, multiply)
  local timer, times = cl.CPUTimer(), cl.ProfilingInfo(name)
  for run = 1, 10 do
    timer:start()
    multiply()
    queue:finish()
    times[run] = timer:stop()
  end
  print(("%-8s %9.3f ms %9.1f GFLOP/s"):format(name, times:median(), 2 * N ^ 3 / times:median() / 1e6))
end

print(("\n%d x %d matrices on %s"):format(N, N, context.device.name))
report("naive", function()
  queue:launch(naive, { N, N }, nil)
end)
if best then
  report("tuned", function()
    queue:launch(best.kernel, best.globalSize, best.localSize) -- its arguments are set
  end)
  assert(isRight(c), "the tuned product is wrong")
end
if isGpu then -- on a CPU, CLBlast takes longer to compile than all the rest takes to run
  local hasRun, problem = pcall(report, "CLBlast", function()
    queue:matmul(a, b, N, N, N):release()
  end)
  if not hasRun then
    print(problem)
  end
end

-- One element on the host too, since all else was compared with the naive kernel.
local hostA, hostB, corner = queue:read(a), queue:read(b), 0
for k = 1, N do
  corner = corner + hostA[(N - 1) * N + k] * hostB[k * N]
end
assert(queue:read(expected)[N * N] == corner, "the naive product is wrong")
print "matmul: the product is right"
