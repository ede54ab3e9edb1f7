local cl = require "clinfo"
local drivers = require "spec.support.drivers"
local fake = require "spec.support.fake"
local machines = require "spec.support.fake_machines"
local run = require "spec.support.run"

local folder = run.tempdir()
local FILL = run.write(folder .. "/fill.cl", "kernel void fill(global int *a) { a[get_global_id(0)] = VALUE; }")
local TWICE = run.write(folder .. "/twice.cl", "kernel void twice(global int *a) { a[get_global_id(0)] *= 2; }")

describe("cl.CLEnv", function()
  it("runs the kernels of several files on the selected device", function()
    local env <close> = cl.CLEnv({ FILL, TWICE }, "-D VALUE=21")
    local queue, buffer = env:getQueue(), env:getContext():createBuffer("int", 2)
    queue:launch(env:getKernel "fill", 2, nil, buffer)
    env:getKernel("twice"):setArg(1, buffer)
    assert.same({ 42, 42 }, queue:put1DRangeKernel(env:getKernel "twice", 0, 2, 0):read(buffer):toTable())
    assert.equal(cl.select(), queue.device)
    assert.equal(cl.select(), env.devices[1][1])
    assert.equal(#cl.select().platform:listCLDevices(), #env.devices[1])
    assert.matches("^CLEnv {platforms: %d+, contexts: 1, queues: 1, programs: 1}$", tostring(env))
  end)

  it("counts queues by context and programs over all", function()
    local env <close> = cl.CLEnv()
    assert.same({ cl.listCLPlatforms(), {} }, { env.platforms, env.devices })
    local platform = cl.select().platform.index + 1
    local contexts = { env:addContext(platform), env:addContext(platform, false) }
    local queues = { env:addQueue(2, 1), env:addQueue(1, 1, 0), env:addQueue(2, 1, { profiling = false }) }
    local kernels = { env:addProgram(2, TWICE), env:addProgram(1, { TWICE, FILL }, "fill", { VALUE = 1 }) }
    assert.equal(contexts[2], env:getContext(2))
    assert.equal(queues[2], env:getQueue())
    assert.equal(queues[3], env:getQueue(2, 2))
    assert.is_true(queues[1]:isProfilingEnabled() and env:addQueue(1, 1, 2):isProfilingEnabled())
    assert.is_false(queues[2]:isProfilingEnabled() or queues[3]:isProfilingEnabled())
    assert.equal(kernels[1], env:getKernel "twice")
    assert.equal(kernels[2], env:getKernel("fill", 2))
    assert.equal(contexts[1], env:getProgram(2).context)
    env:release()
    assert.is_true(contexts[1]:isReleased() and kernels[1]:isReleased())
  end)

  it("raises on a bad index, name or build, and stays as it was", function()
    local env <close> = cl.CLEnv(TWICE)
    local before = tostring(env)
    for message, mistake in pairs {
      ["context's index must be an integer of 1 or more, got 0"] = function() env:getContext(0) end,
      ["there is no queue 2: the last is 1"] = function() env:getQueue(1, 2) end,
      ["there is no device 99"] = function() env:addQueue(1, 99) end,
      ["there is no platform 99"] = function() env:addContext(99) end,
      ["there is no program 1: there is none yet"] = function() cl.CLEnv():getProgram() end,
      ["may have the bits 1"] = function() env:addQueue(1, 1, 4) end,
      ["unknown kernel 'twise'; did you mean 'twice'"] = function() env:addProgram(1, TWICE, "twise") end,
      ["unknown kernel 'thrice'"] = function() env:getKernel "thrice" end,
      ["CL_BUILD_PROGRAM_FAILURE"] = function() env:addProgram(1, FILL, nil, "-D VALUE=undeclared") end,
      ["unknown CLEnv field 'getQeue'; did you mean 'getQueue'"] = function() env:getQeue() end,
      ["did you mean 'initGLMemObjects'"] = function() env.initGlMemObjects = print end,
      ["getQueue must be called on a CLEnv with a colon"] = function() env.getQueue() end,
    } do
      local _, raised = pcall(mistake)
      assert.matches("^spec/compat/clutils/environment_spec.lua:%d+: .*" .. message, raised)
    end
    assert.equal(before, tostring(env))
  end)

  it("gives nil and the reason for a missing file, and with no device", function()
    assert.same({ nil, folder .. "/absent.cl: No such file or directory" }, { cl.CLEnv(folder .. "/absent.cl") })
    local result = run.script('print(#cl.CLEnv().platforms, cl.CLEnv "a.cl")', { env = drivers.env "none" })
    assert.matches("^0\tnil\tno OpenCL device", result.stdout)
  end)

  it("starts from the best device, not from platform 0, and leaves out a sibling that is unavailable", function()
    local machine = machines.laptop()
    table.insert(machine.platforms[3].devices, 1, fake.device("3.0", { CL_DEVICE_AVAILABLE = false }))
    local code = ("local env = cl.CLEnv(%q); print(env:getQueue().device.name, #env.devices[1])"):format(TWICE)
    assert.equal("NVIDIA GeForce RTX 3060\t1\n", (fake.run(code, machine)))
  end)
end)

describe("cl.CLEnvInfo", function()
  it("points at the first of everything by default", function()
    assert.equal("CLEnvInfo {pIdx = 1, dIdx = 1, ctxIdx = 1, qIdx = {1}, pgIdx = 1}", tostring(cl.CLEnvInfo()))
  end)

  it("copies itself with one queue", function()
    local info = cl.CLEnvInfo(2, 3, 4, { 5, 6 }, 7)
    assert.same({ pIdx = 2, dIdx = 3, ctxIdx = 4, qIdx = { 6 }, pgIdx = 7 }, info:getCLEnvInfo(2))
    assert.same({ 5, 6 }, info.qIdx)
    assert.error_matches(function() info:getCLEnvInfo(3) end, "no position 3: the last is 2")
    assert.error_matches(function() return info.ctxIndex end, "did you mean 'ctxIdx'")
    assert.error_matches(function() cl.CLEnvInfo(0) end, "pIdx must be an integer of 1 or more")
  end)
end)
