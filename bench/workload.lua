-- The small kernel that the launch rows run, and Lua's loops around it.
local cl = require "clinfo"

local workload = {}

workload.SIZE = 64
workload.SOURCE = [[
  kernel void scale(float factor, global const float *x, global float *y, int limit) {
    int i = get_global_id(0);
    if (i < limit) y[i] = factor * x[i];
  }]]

---What tells plain C or Python to do the same work, for the shell.
---@param device clinfo.Device
---@param floats? integer
---@return string
function workload.arguments(device, floats)
  return ("%s %d '%s'"):format(device.address, floats or workload.SIZE, workload.SOURCE)
end

---On the device that `cl.select` picks. Each loop takes its count of launches, and ends when the device has.
---@return table<string, fun(count: integer)> loops
---@return clinfo.Context
function workload.loops()
  local size, context = workload.SIZE, assert(cl.createContext())
  local queue = context:createCommandQueue()
  local kernel = context:createProgram(workload.SOURCE):build():createCLKernel "scale"
  local ones = cl.array("float", size):fill(1)
  local x, y = context:createBuffer("float", ones), context:createBuffer("float", ones)
  local loops = {}

  -- The module does not set an argument again that has not changed, so all four change, as they do in C.
  function loops.launch(count)
    for _ = 1, count // 2 do
      queue:launch(kernel, size, nil, 2.0, x, y, size)
      queue:launch(kernel, size, nil, 0.5, y, x, size - 1)
    end
    queue:finish()
  end

  function loops.wait(count)
    for _ = 1, count // 2 do
      queue:launch(kernel, size, nil, 2.0, x, y, size):wait()
      queue:launch(kernel, size, nil, 0.5, y, x, size - 1):wait()
    end
    queue:finish()
  end

  function loops.unchanged(count)
    for _ = 1, count do
      queue:launch(kernel, size, nil, 2.0, x, y, size)
    end
    queue:finish()
  end

  function loops.put(count)
    kernel:setArgs(2.0, x, y, size)
    for _ = 1, count do
      queue:put1DRangeKernel(kernel, 0, size, 0)
    end
    queue:finish()
  end

  return loops, context
end

return workload
