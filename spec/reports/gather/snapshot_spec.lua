local command = require "spec.support.command"
local fake = require "spec.support.fake"
local machines = require "spec.support.fake_machines"
local properties = require "clinfo.model.properties"
local run = require "spec.support.run"
local tablex = require "pl.tablex"

local PROBE = "CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE"

local function twoDevices(settings)
  local description = { platforms = { fake.platform("3.0", { devices = { fake.device "3.0", fake.cpu "3.0" } }) } }
  return tablex.update(description, settings or {})
end

-- How often the driver met each call, and each device query by its code.
local function callsFor(arguments)
  local log, counts = run.tempdir() .. "/log", {}
  command.output(arguments, fake.env(twoDevices { log = log }))
  local names, codes = fake.calls(log)
  for index, name in ipairs(names) do
    local key = name == "clGetDeviceInfo" and codes[index] or name
    counts[key] = (counts[key] or 0) + 1
  end
  return counts
end

describe("a snapshot", function()
  it("asks only for what will be shown", function()
    local memory, warp = properties.byName.CL_DEVICE_GLOBAL_MEM_SIZE.code, properties.byName.CL_DEVICE_WARP_SIZE_NV.code
    for _, arguments in ipairs { "-l", "-l --offline", "--prop name" } do
      local calls = callsFor(arguments)
      assert.is_nil(calls.clCreateContext or calls.clCreateContextFromType or calls[memory], arguments)
    end
    assert.equal(1, callsFor("-d 0:1").clBuildProgram)
    local whole = callsFor "--raw"
    assert.equal(2, whole.clBuildProgram)
    assert.is_nil(whole[warp] or whole.clCreateContextFromType)
    assert.is_not_nil(callsFor("--raw -a")[warp])
  end)

  it("holds every property of the live objects, and the probe's result", function()
    local output = fake.run([[
      local copies = cl.snapshot():listCLDevices()
      for index, device in ipairs(cl.listCLDevices()) do
        local copy = copies[index]:getProperties()
        for name in pairs(device:getProperties()) do
          assert(copy[name] ~= nil, name)
        end
        print(copies[index].kernelPreferredWorkGroupSizeMultiple)
      end]], fake.machine { [PROBE] = 48 }, machines.khronos(), machines.intel())
    assert.matches("^48\n%d+\n%d+\n%d+\n$", output)
  end)

  it("says at which step a probe failed, and leaves nothing unreleased", function()
    for call, step in pairs {
      clCreateContext = "create context",
      clCreateProgramWithSource = "create program",
      clBuildProgram = "build program",
      clCreateKernel = "create kernel",
      clGetKernelWorkGroupInfo = "get kernel info",
    } do
      local description = fake.machine { faults = { { call = call, error = -5 } } }
      local output = fake.run('io.write(cl.report { properties = { "kernel_preferred" } })', description)
      assert.matches(("%s +<%s : error %%-5>\n$"):format(PROBE, step), output)
    end
  end)

  it("keeps the code of a platform that cannot list its devices, and goes on", function()
    local broken = { platforms = { fake.platform("3.0", { devices = {}, deviceError = -6 }) } }
    local result = command.run("", { env = fake.env(broken, machines.nvidia()) })
    assert.equal(0, result.status)
    assert.matches("Number of devices +0\n  Device query +<get device IDs : error %-6>\n.*RTX 3060", result.stdout)
    assert.matches("^lua%-clinfo: platform 0 .*CL_OUT_OF_HOST_MEMORY %(%-6%).* permissions", result.stderr)
  end)

  it("survives a failure to list offline devices, or a context's devices", function()
    local description = machines.amd()
    description.faults = { { call = "clGetContextInfo", error = -5 } }
    local output = fake.run("io.write(cl.report { offline = true })", description)
    assert.matches("offine devices %(AMD%) +0\n  Device query +<get device IDs : error %-5>\n", output)
    assert.matches("CL_DEVICE_TYPE_ALL%) +<create context : error %-5>\n", output)
  end)

  it("leaves each device with its own platform after a look at the NULL platform", function()
    local code = 'cl.report { nullPlatform = true, devices = { "1:0" } }; print(cl.listCLDevices()[1].address)'
    assert.equal("0:0\n", (fake.run(code, fake.machine())))
  end)

  it("sends a failed build's log to standard error, without control characters", function()
    local result = command.run("--raw", { env = fake.env(twoDevices { buildError = "one\n\27[2Jtwo\n" }) })
    assert.equal(0, result.status)
    assert.matches("lua-clinfo: device 0:1 cannot build a kernel:\none\n\\x1b[2Jtwo\n", result.stderr, 1, true)
  end)
end)
