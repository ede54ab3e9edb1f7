local cl = require "clinfo"
local doctor = require "spec.support.doctor"
local drivers = require "spec.support.drivers"
local fake = require "spec.support.fake"
local machine = require "clinfo.model.machine"
local run = require "spec.support.run"
local shared = require "spec.support.shared"

local ABOUT_THE_HOST = { hidden = true, unregistered = true, permission = true }

local function examineLive(env)
  local findings = {}
  for _, finding in ipairs(doctor.examine { env = env }) do
    findings[#findings + 1] = not ABOUT_THE_HOST[finding.kind] and finding or nil
  end
  return findings
end

local function examineSaved(...)
  return cl.doctor { machine = machine.fromDescription { platforms = { ... } } }
end

local function withDevice(answers)
  return fake.machine(answers).platforms[1]
end

describe("the doctor, on live devices", function()
  for _, name in ipairs { "current", "rusticl", "clover", "oclgrind" } do
    it("finds no fault in a real driver: " .. name, function()
      assert.not_matches("fault", doctor.summary(examineLive(drivers.env(name))))
    end)
  end

  for _, case in ipairs { { "rusticl", "RUSTICL_ENABLE" }, { "clover", "LP_CL" } } do
    it("tells what gives a device to " .. case[1], function()
      local env = drivers.env(case[1])
      env[case[2]] = false
      local findings = examineLive(env)
      assert.equal("fault empty-platform", doctor.summary(findings))
      local cured = findings[1].cure .. "; " .. run.lua .. [[ -e 'print(#require("clinfo").listCLDevices() > 0)']]
      assert.equal("true\n", run.command({ "sh", "-c", cured }, { env = env }).stdout)
    end)
  end

  it("names the variable that hides a driver's devices", function()
    local env = drivers.env "pocl"
    env.POCL_DEVICES = "cuda"
    local findings = examineLive(env)
    assert.same({ "fault", "unset POCL_DEVICES" }, { findings[1].severity, findings[1].cure })
  end)

  it("finds a device that cannot build, with the log", function()
    local findings = examineLive(fake.env { buildError = "no gfx1012.bc\n\27[2J", platforms = { withDevice {} } })
    assert.equal("fault cannot-build", doctor.summary(findings))
    assert.matches("^device 0:0 %(Fake GPU%) failed while building a kernel: clBuildProgram: CL_BUILD_PROGRAM_FAILURE"
      .. ".*no gfx1012.bc \\x1b", findings[1].message)
    assert.equal("export CLINFO_DEVICE='!0:0'", findings[1].cure)
  end)

  it("finds the cause in a long log, and knows libclc", function()
    local cause = "fatal error: cannot open file '/usr/lib/clc/gfx1012.bc': No such file or directory"
    local log = ("warning: unused option\n"):rep(30) .. cause
    local found = examineLive(fake.env { buildError = log, platforms = { withDevice {} } })[1]
    assert.matches(cause, found.message, 1, true)
    assert.matches("lacks libclc's /usr/lib/clc/gfx1012.bc", found.advice, 1, true)
  end)

  it("gives one setting for all the broken devices, which keeps the user's own", function()
    local three = { fake.device "3.0", fake.device "3.0", fake.device "3.0" }
    local env = fake.env({ platforms = { fake.platform("3.0", { devices = three }) } }, doctor.working "good")
    env.CLINFO_DEVICE = "gpu|cpu,!0:1"
    local printed = run.script("print(cl.doctor())", { env = env }).stdout
    local cure, others = printed:match "(export CLINFO_DEVICE[^\n]*)(.*)"
    assert.equal("export CLINFO_DEVICE='gpu|cpu,!0:1,!0:0,!0:2'", cure)
    assert.not_matches("export CLINFO_DEVICE", others)
    local cured = cure .. "; " .. run.lua .. [[ -e 'print(require("clinfo").select().address)']]
    assert.equal("1:0\n", run.command({ "sh", "-c", cured }, { env = env }).stdout)
  end)

  it("finds a device that gives no context, or runs no kernel", function()
    for _, call in ipairs { "clCreateContext", "clEnqueueNDRangeKernel" } do
      local findings = examineLive(fake.env { faults = { { call = call, error = -5 } }, platforms = { withDevice {} } })
      assert.equal("fault cannot-run", doctor.summary(findings))
      assert.matches(call .. ": CL_OUT_OF_RESOURCES", findings[1].message)
    end
  end)

  it("finds a device that gets only the last element wrong", function()
    local results = { doctor = doctor.RESULTS.doctor:sub(1, -5) .. string.pack("i4", 7) }
    local findings = examineLive(fake.env { results = results, platforms = { withDevice {} } })
    assert.equal("fault miscomputes", doctor.summary(findings))
    assert.matches("element 256 is 7, not %-2121$", findings[1].message)
  end)

  it("hints at device nodes when a platform answers with an out-of-memory code", function()
    local mali = fake.platform("3.0", { CL_PLATFORM_NAME = "ARM Platform", deviceError = -6 })
    local findings = examineLive(fake.env { results = doctor.RESULTS, platforms = { mali, withDevice {} } })
    assert.equal("fault device-error", doctor.summary(findings))
    assert.matches("CL_OUT_OF_HOST_MEMORY (-6)", findings[1].message, 1, true)
    assert.matches("permission on a device node", findings[1].advice)
  end)
end)

describe("the doctor, on a saved report", function()
  it("finds nothing in a healthy one, and says so", function()
    assert.equal("Found no fault.\n", tostring(examineSaved(withDevice {})))
  end)

  it("finds no platform", function()
    assert.equal("fault no-driver", doctor.summary(examineSaved()))
  end)

  it("takes an empty platform for a fault only if no other has a device", function()
    local empty = fake.platform("3.0", { CL_PLATFORM_NAME = "rusticl", devices = {} })
    assert.equal("fault empty-platform", doctor.summary(examineSaved(empty)))
    assert.equal("note empty-platform", doctor.summary(examineSaved(empty, withDevice {})))
  end)

  it("finds a platform that stands twice", function()
    assert.equal("note duplicate", doctor.summary(examineSaved(withDevice {}, withDevice {})))
    assert.equal("", doctor.summary(examineSaved(withDevice {}, withDevice { CL_DRIVER_VERSION = "2" })))
  end)

  for _, case in ipairs {
    { "fault unavailable", "is not available", CL_DEVICE_AVAILABLE = false },
    { "note no-compiler", "has no compiler", CL_DEVICE_COMPILER_AVAILABLE = false },
    { "fault cannot-build", "PROGRAM_FAILURE (-11)", CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE = { error = -11 } },
    { "note false-value", "claims a clock of 0 MHz", CL_DEVICE_MAX_CLOCK_FREQUENCY = 0 },
    { "note false-value", "claims 9999 compute units", CL_DEVICE_MAX_COMPUTE_UNITS = 9999 },
    { "note false-value", "claims 0 B of memory", CL_DEVICE_GLOBAL_MEM_SIZE = 0 },
    { "note false-value", "claims buffers of 1 TiB in", CL_DEVICE_MAX_MEM_ALLOC_SIZE = 1 << 40 },
    { "note false-value", 'claims the version "vendor-1.5"', CL_DEVICE_VERSION = "vendor-1.5" },
  } do
    it("finds a device that " .. case[2], function()
      local summary, message = table.remove(case, 1), table.remove(case, 1)
      local findings = examineSaved(withDevice(case))
      assert.equal(summary, doctor.summary(findings))
      assert.matches(message, findings[1].message, 1, true)
    end)
  end

  it("prints faults first, each with its cure, and counts them", function()
    local findings = examineSaved(withDevice { CL_DEVICE_MAX_CLOCK_FREQUENCY = 0, CL_DEVICE_NAME = "A\27" },
      withDevice { CL_DEVICE_AVAILABLE = false })
    assert.equal([[
fault: device 1:0 (Fake GPU) is not available
  Update its driver. Until then, keep cl.select off it:
    export CLINFO_DEVICE='!1:0'

note: device 0:0 (A\x1b) claims a clock of 0 MHz
  Kernels run all the same. Go by measurement, not by that value:
    lua-clinfo --bench

Found 1 fault, and 1 note.
]], tostring(findings))
  end)

  it("gives the cause from the build log that clinfo printed", function()
    local cause = "fatal error: cannot open file '/usr/share/clc/gfx9.bc': No such file or directory"
    for form, ending in pairs { ["--human"] = "\n", ["--raw"] = "" } do
      local log = "warning: old\n" .. cause .. ending
      local env = fake.env { buildError = log, mayLeak = true, platforms = { withDevice {} } }
      local report = run.command({ "sh", "-c", "clinfo 2>&1 " .. form }, { env = env }).stdout
      local found = cl.doctor { machine = assert(cl.parse(report)) }[1]
      assert.equal(cause, found.message:match "%(%-%d+%): (.*)")
      assert.matches("lacks libclc's /usr/share/clc/gfx9.bc", found.advice, 1, true)
    end
  end)

  it("refuses what is not a machine", function()
    assert.error_matches(function() cl.doctor { machine = {} } end, "must be a machine")
    assert.error_matches(function() cl.doctor { timout = 1 } end, "did you mean 'timeout'")
  end)

  for file, summary in pairs {
    ["nvidia-h100.txt"] = "",
    ["none-zero-platforms-human.txt"] = "fault no-driver",
    ["amd-rx5500xt-clover-rusticl-human.txt"] = "fault cannot-build, note empty-platform",
    ["qualcomm-adreno643-rusticl-human.txt"] = "note false-value, note empty-platform",
    ["nvidia-rtx3050-intel-cpu-fpgaemu-human.txt"] = "note false-value, note false-value",
  } do
    it("reads " .. file, function()
      assert.equal(summary, doctor.summary(cl.doctor { machine = assert(cl.load(shared.path("dumps/" .. file))) }))
    end)
  end
end)
