-- How many times a peer's speed each algorithm should have. `false` shows a peer without setting a goal.
local goals = {}

goals.PEERS = { "CUB", "CuPy", "NumPy", "PyOpenCL" }

---@class bench.Goals
---@field task string
---@field title? string
---@field calls? integer in a round, of which the fastest counts
---@field rounds? integer
---@field copy? number the share of a device copy's bandwidth
---@field [string] any the goal beside each peer

local MAP, STEPS, ANALYSIS = "map of a * x + y", "analysis, data on the device", "analysis, file to file"

-- After another process has had the GPU, it takes ten calls or so until the host's share of one has settled.
goals.GPU = {
  count = 1 << 27, calls = 15, rounds = 7,
  { task = "map", title = MAP, copy = 0.95, CuPy = 1, PyOpenCL = 1 },
  { task = "sum", CUB = 0.9, CuPy = false, PyOpenCL = 1 },
  { task = "histogram", CUB = 0.9, CuPy = 1, PyOpenCL = 1, rounds = 5 },
  { task = "scan", CUB = 0.85, CuPy = 1, PyOpenCL = 1 },
  { task = "filter", CUB = 0.85, CuPy = 1, PyOpenCL = 1 },
  { task = "sort", CUB = 0.8, CuPy = false, PyOpenCL = 1, calls = 3, rounds = 5 },
  { task = "random", CuPy = 1, PyOpenCL = 1 },
  { task = "steps", title = STEPS, CuPy = 1, PyOpenCL = 5, calls = 2, rounds = 5 },
  { task = "analysis", title = ANALYSIS, CuPy = 1, PyOpenCL = 5, calls = 1, rounds = 3 },
}

goals.CPU = {
  count = 1 << 24, calls = 3, rounds = 5,
  { task = "map", title = MAP, NumPy = 1, PyOpenCL = 2 },
  { task = "sum", NumPy = 1, PyOpenCL = 2 },
  { task = "mean", NumPy = 1, PyOpenCL = 2 },
  { task = "variance", NumPy = 1, PyOpenCL = 2 },
  { task = "min", NumPy = 1, PyOpenCL = 2 },
  { task = "max", NumPy = 1, PyOpenCL = 2 },
  { task = "reduce", title = "reduce by a ^ b", NumPy = 1, PyOpenCL = 2 },
  { task = "histogram", NumPy = 1, PyOpenCL = 2 },
  { task = "scan", NumPy = 1, PyOpenCL = 2 },
  { task = "filter", NumPy = 1, PyOpenCL = 2 },
  { task = "sort", NumPy = 3, PyOpenCL = 2, calls = 1, rounds = 3 },
  { task = "random", NumPy = 1, PyOpenCL = 2 },
  { task = "matmul", title = "matmul of 1024 x 1024", NumPy = 1, calls = 1, rounds = 3 },
  { task = "steps", title = STEPS, NumPy = false, PyOpenCL = false, calls = 1, rounds = 3 },
  { task = "analysis", title = ANALYSIS, NumPy = false, PyOpenCL = false, calls = 1, rounds = 3 },
}

return goals
