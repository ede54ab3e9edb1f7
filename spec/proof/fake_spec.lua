-- The proofs rest on the fake driver, so it is checked too: by Debian's clinfo and by a program in plain C.
local fake = require "spec.support.fake"
local machines = require "spec.support.fake_machines"
local programs = require "spec.proof.programs"
local properties = require "clinfo.model.properties"
local run = require "spec.support.run"

local function clinfo(arguments, ...)
  return run.command({ "clinfo", table.unpack(arguments) }, { env = fake.env(...) })
end

describe("the fake driver", function()
  for mistake, complaint in pairs {
    wrong = "clSetKernelArg: wrong handle",
    twice = "clReleaseMemObject: dead handle",
    dangling = "clEnqueueTask: dead handle: argument 0 of fill",
    hang = "clFinish: a real driver would hang",
    new = "clEnqueueBarrierWithWaitList: this platform is older than OpenCL 1.2",
    leak = "unbalanced at exit: event retained 2 times, released 1 times",
  } do
    it("stops a program with: " .. complaint, function()
      local result = programs.run("misuse", { mistake }, { env = fake.env(fake.machine({}, "1.1")) })
      assert.matches("fake driver: " .. complaint, result.stderr, 1, true)
      assert.equal(mistake == "leak" and 97 or 134, result.status)
    end)
  end

  for mistake, complaint in pairs {
    mapped = "clEnqueueTask: a device uses coarse-grained memory that is mapped",
    freed = "clSVMFree: a command that is not over uses this shared memory",
  } do
    it("stops a program with: " .. complaint, function()
      local result = programs.run("misuse", { mistake }, { env = fake.env(fake.machine()) })
      assert.matches("fake driver: " .. complaint, result.stderr, 1, true)
    end)
  end

  it("lets a correct program pass, and logs its calls", function()
    local machine = fake.machine()
    machine.log = run.tempdir() .. "/log"
    assert.same({ status = 0, stdout = "", stderr = "" }, programs.run("misuse", {}, { env = fake.env(machine) }))
    assert.matches("^load .* clEnqueueTask clSetUserEventStatus clFinish .* unload$",
      table.concat(fake.calls(machine.log), " "))
  end)

  it("stands beside others and a real one, in the order given", function()
    local listing = clinfo({ "-l" }, machines.img(), "pocl", machines.arm(), machines.nvidia()).stdout
    assert.matches("#0: PowerVR.*#1: Portable Computing Language.*#2: ARM Platform.*#3: NVIDIA CUDA", listing)
  end)

  it("gives odd answers", function()
    local result = clinfo({ "--raw" }, fake.machine {
      CL_DEVICE_VENDOR = { bytes = "cut\0off" },
      CL_DEVICE_MAX_COMPUTE_UNITS = { error = -5 },
      CL_DEVICE_MAX_CLOCK_FREQUENCY = { bytes = "too long" },
      CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE = { error = -11, log = "no libclc" },
    })
    assert.matches("CL_DEVICE_VENDOR +cut\n", result.stdout)
    assert.matches("CL_DEVICE_MAX_COMPUTE_UNITS : error %-5>", result.stdout)
    assert.matches("CL_DEVICE_MAX_CLOCK_FREQUENCY : error %-30>", result.stdout)
    assert.matches("no libclc", result.stderr)
  end)

  it("strikes only where a fault says", function()
    local machine = machines.laptop()
    machine.platforms[2].devices[1].faults = { { query = "CL_DEVICE_NAME", print = "noise", error = -6 } }
    assert.matches("i7%-1165G7.*noise.*error %-6.*RTX 3060", clinfo({ "-l" }, machine).stdout)
    for status, fault in pairs { [139] = { crash = true }, [134] = { abort = true }, [3] = { exit = 3 } } do
      machine.faults, fault.call = { fault }, "load"
      assert.equal(status, clinfo({ "-l" }, machine).status)
    end
  end)

  it("has ready-made machines that answer every query between them", function()
    local unanswered = {}
    for _, kind in ipairs { "platform", "device" } do
      for _, row in ipairs(properties[kind]) do
        unanswered[row.name] = not row.relation or nil
      end
    end
    for _, make in pairs(machines) do
      for _, platform in ipairs(make().platforms) do
        for _, subject in ipairs { platform, table.unpack(platform.devices) } do
          for name in pairs(subject) do
            unanswered[name] = nil
          end
        end
      end
    end
    assert.same({}, unanswered)
  end)
end)
