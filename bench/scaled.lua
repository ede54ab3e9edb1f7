-- Does one job at one size, `lua5.4 bench/scaled.lua JOB SIZE [FOLDER]`, and prints what that cost: seconds of
-- processor time, the most resident bytes, and the bytes in Lua's heap that its result holds.
local cl = require "clinfo"
local process = require "bench.process"
local savedChoice = require "clinfo.cli.actions.saved_choice"
local workload = require "bench.workload"

-- Each prepares what does not grow with the size, and gives the work that does.
local jobs = {}

function jobs.devices()
  return function(size)
    assert(#cl.listCLDevices() == size)
    return { cl.report(), cl.rank() }
  end
end

---The work of `lua-clinfo --from FOLDER --rank`, where the folder has one for each size in it.
function jobs.reports(folder)
  local function rankFleet(size)
    local result = savedChoice.rank { action = "rank", from = { ("%s/%d"):format(folder, size) }, rank = "" }
    assert(not result.status)
    return result
  end
  rankFleet(1)
  return rankFleet
end

function jobs.elements()
  local context = assert(cl.createContext())
  local queue = context:createCommandQueue()
  local kernel = context:createProgram(workload.SOURCE):build():createCLKernel "scale"
  local function double(size)
    local host = cl.array("float", size):fill(1)
    local buffer = context:createBuffer("float", host)
    queue:launch(kernel, size, workload.SIZE, 2, buffer, buffer, size)
    assert(queue:read(buffer, host)[size] == 2)
    return host
  end
  -- Large enough that the driver compiles the same variant of the kernel as for the real size.
  double(1 << 17)
  return double
end

local work = jobs[arg[1]](arg[3])
collectgarbage()
local resident, heap, start = process.resident "VmRSS", process.heap(), os.clock()
local result = work(math.tointeger(arg[2]))
local seconds = os.clock() - start
collectgarbage()
print(seconds, process.resident "VmHWM" - resident, process.heap() - heap)
return result
