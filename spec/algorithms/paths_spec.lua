local compute = require "spec.support.compute"
local drivers = require "spec.support.drivers"
local fake = require "spec.support.fake"
local run = require "spec.support.run"

local CHECK = [[
  package.path = "%s/?.lua;" .. package.path
  local algorithms = require "spec.support.algorithms"
  local path = %s
  if path then require("clinfo.algorithms.runner").force(queue, path) end
  for name, typeName in (%q):gmatch "([A-Za-z]+):([a-z]+)" do
    algorithms.check(queue, name, typeName, %q)
    io.write "+"
  end
]]

-- Runs the checks "name:type ..." in a process of their own; Oclgrind reports races and bad accesses on standard error.
local function check(driver, path, cases, lengths)
  local env = drivers.env(driver)
  env.OCLGRIND_DATA_RACES, env.OCLGRIND_UNIFORM_WRITES = "1", "1"
  local output, complaints = compute.script(CHECK:format(run.root, path, cases, lengths), env)
  assert.equal(("+"):rep(select(2, cases:gsub(":", ""))), output)
  if driver == "oclgrind" then
    assert.equal("", complaints)
  end
end

local EACH = "map:half sum:float variance:int extremes:float reduce:short scan:int scanInOrder:long filter:float "
  .. "histogram:float random:long normal:float"

describe("the algorithms' paths", function()
  it("are right and free of races in portable OpenCL", function()
    check("oclgrind", "nil", EACH .. " sort:char", "few")
  end)

  it("are right and free of races in one pass, with the twins of NVIDIA's instructions", function()
    local cases = "scan:float scan:long scanInOrder:char filter:int histogram:uchar sortKeys:half sortWideValues:uchar"
      .. " variance:int reduce:char"
    check("oclgrind", "algorithms.ONE_PASS", cases, "many")
  end)

  it("start afresh in one pass when the stamps run out, or the script has released their memory", function()
    local output = compute.script(([[
      package.path = "%s/?.lua;" .. package.path
      local runners = require "clinfo.algorithms.runner"
      runners.force(queue, require("spec.support.algorithms").ONE_PASS)
      local x = context:createBuffer("int", 2000)
      for value = 1, 5 do
        queue:putFillBuffer(x, value)
        io.write(queue:read(queue:scan(x))[#x], " ")
        local links = runners.begin(queue).links
        if value == 1 then links.stamp = (1 << 30) - 2 elseif value == 4 then links.buffer:release() end
      end
    ]]):format(run.root), drivers.env "oclgrind")
    assert.equal("2000 4000 6000 8000 10000 ", output)
  end)

  it("are right with the counters that 2^32 elements get", function()
    local widen = [[(function()
      local scalars = require "clinfo.algorithms.scalars"
      function scalars.counter() return scalars.byName.ulong end
      return algorithms.ONE_PASS
    end)()]]
    check("oclgrind", widen, "filter:uchar histogram:int sortKeys:short", "few")
  end)

  it("stay inside their buffers when shaped for a CPU", function()
    local small = "{ reduce = { STEPS = 2 }, scan = { STEPS = 4 }, filter = { STEPS = 4 }, sort = { STEPS = 64 }, "
      .. "histogram = { STEPS = 256 }, map = { GROUP = 4 }, random = { GROUP = 4 } }"
    check("oclgrind", ("algorithms.variant('cpu', %s)"):format(small), EACH .. " sort:short", "many")
  end)

  it("are right on rusticl, which cuts long loops", function()
    check("rusticl", "nil", EACH .. " sort:float scanInOrder:char", "few")
  end)

  it("have a reason to keep loops short on rusticl", function()
    local output = compute.script([[
      local source = "kernel void k(global uint *x) { uint n = 0; for (uint k = *x; k != 1; k -= x[1]) n++; *x = n; }"
      local x = context:createBuffer("uint", { 100001, 1 })
      queue:launch(context:createProgram(source):build():createCLKernel "k", 1, 1, x)
      io.write(require "clinfo.model.quirks"(queue.device).cutsLongLoops and "cut to " or "all ", queue:read(x)[1])
    ]], drivers.env "rusticl")
    assert.is_true(output == "cut to 65535" or output == "all 100000", output)
  end)

  it("do without groups where a kernel cannot have the portable path's", function()
    local env = drivers.env "oclgrind"
    env.OCLGRIND_MAX_WGSIZE = "128"
    local portable = "require('clinfo.algorithms.paths').portable"
    local script = CHECK:format(run.root, portable, "map:int sum:int filter:int histogram:int sort:char", "few")
    assert.equal("+++++", (compute.script(script, env)))
  end)

  it("are right on PoCL 7", function()
    check("pocl7", "nil", "map:half sum:float extremes:char scan:int filter:float sort:float histogram:int", "few")
  end)

  it("are right on Intel's runtime", function()
    check("intel", "nil", "map:half sum:float extremes:char scan:int filter:float sort:float histogram:int", "few")
  end)

  it("are right in one pass with groups that really run side by side", function()
    check("intel", "algorithms.ONE_PASS", "scanInOrder:long filter:float sortKeys:float sum:int histogram:int", "many")
  end)

  it("need OpenCL 1.2", function()
    local output = compute.script([[print(pcall(queue.random, queue, "int", 1))]], drivers.env "clover")
    assert.matches("an algorithm needs OpenCL 1.2, but this context has 1.1", output, 1, true)
  end)

  it("let groups wait for each other only on NVIDIA's GPUs since Volta", function()
    local function pathOf(platformName, answers)
      answers.CL_DEVICE_EXTENSIONS = "cl_nv_device_attribute_query"
      local device = fake.device("3.0", answers)
      local platform = fake.platform("3.0", { CL_PLATFORM_NAME = platformName, devices = { device } })
      return fake.run([[
        local paths = require "clinfo.algorithms.paths"
        local chosen = paths.choose(cl.listCLPlatforms()[1]:listCLDevices()[1])
        for name, path in pairs(paths) do io.write(path == chosen and name or "") end
      ]], { platforms = { platform } })
    end
    assert.equal("nvidia", pathOf("NVIDIA CUDA", { CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV = 7 }))
    assert.equal("portable", pathOf("NVIDIA CUDA", { CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV = 6 }))
    assert.equal("portable", pathOf("Other", { CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV = 9 }))
    assert.equal("cpu", pathOf("Other", { CL_DEVICE_MAX_WORK_GROUP_SIZE = 128 }))
  end)
end)
