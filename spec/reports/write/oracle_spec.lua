local drivers = require "spec.support.drivers"
local fake = require "spec.support.fake"
local machines = require "spec.support.fake_machines"
local oracle = require "spec.support.oracle"

local function compare(env, texts, jsons)
  for _, arguments in ipairs(texts) do
    oracle.compareText(arguments, env)
  end
  for _, arguments in ipairs(jsons) do
    oracle.compareJson(arguments, env)
  end
end

local EVERY_OPTION = {
  "", "--raw", "-l", "--raw -l", "-a", "-A", "--raw -a", "--raw -A", "--raw --human", "-A -a", "--null-platform",
  "--raw --null-platform", "-l --null-platform", "-d 0:0", "--raw -d0:0", "-l --device 0:0", "--prop name",
  "--prop mem-size -d 0:0", "-l --prop name", "-l --prop vendor", "--prop nothing", "-A --prop _nv",
}

describe("beside clinfo", function()
  it("agrees on the driver that the specs run on", function()
    compare(drivers.env "current", { "", "--raw", "-l", "--raw -l", "-d 0:0", "--prop version" }, { "" })
  end)

  it("agrees on two PoCL devices", function()
    local texts = { "", "--raw", "-l", "-A", "--raw -a", "-d 0:1", "--raw --null-platform" }
    compare(drivers.env "pocl2", texts, { "", "-A", "--prop max" })
  end)

  for _, name in ipairs { "rusticl", "clover", "oclgrind" } do
    it("agrees on " .. name, function()
      compare(drivers.env(name), { "", "--raw", "-l", "-a" }, { "" })
    end)
  end

  it("agrees on all those drivers together, whose probes run side by side", function()
    compare(fake.env("pocl", "rusticl", "clover", "oclgrind"), { "" }, {})
  end)

  it("agrees with no driver", function()
    compare(drivers.env "none", { "", "--raw", "-l", "--prop name", "--null-platform" }, { "" })
  end)

  for name, make in pairs(machines) do
    it("agrees on the fake machine " .. name, function()
      compare(fake.env(make()), { "", "--raw", "-l", "-A", "--raw -a" }, { "", "-a" })
    end)
  end

  it("agrees under every option", function()
    local two = fake.platform("3.0", { devices = { fake.device "3.0", fake.cpu "1.2" } })
    compare(fake.env({ platforms = { two } }, machines.arm()), EVERY_OPTION, { "-d 0:0", "--null-platform" })
    compare(fake.env(machines.laptop()), { "-d 2:0", "--raw -d 1:0", "--null-platform -d 3:0" }, {})
  end)

  it("agrees on offline devices", function()
    local texts = { "--offline", "--offline --raw", "--offline -l", "--offline -l --raw", "--offline -a" }
    compare(fake.env(machines.amd()), texts, { "--offline" })
  end)

  it("agrees on platforms without a device", function()
    local empty, full = fake.platform("3.0", { devices = {} }), fake.platform "1.2"
    for _, platforms in ipairs { { empty }, { empty, full }, { full, empty }, { empty, empty, full } } do
      compare(fake.env { platforms = platforms }, { "", "--raw", "-l" }, { "" })
    end
  end)

  it("agrees on failing queries, and on a kernel that does not build", function()
    local failure = { error = -5 }
    local env = fake.env(fake.machine {
      CL_DEVICE_VENDOR = failure, CL_DEVICE_ENDIAN_LITTLE = failure, CL_DEVICE_IMAGE3D_MAX_WIDTH = failure,
      CL_DEVICE_NATIVE_VECTOR_WIDTH_INT = failure, CL_DEVICE_SINGLE_FP_CONFIG = failure, CL_DEVICE_TYPE = failure,
      CL_DEVICE_SVM_CAPABILITIES = failure, CL_DEVICE_MAX_CLOCK_FREQUENCY = failure, buildError = "no compiler",
    })
    compare(env, { "", "--raw" }, { "" })
  end)

  it("agrees on odd values", function()
    local env = fake.env(fake.machine {
      CL_DEVICE_NAME = '  Radeon™ "100%s" \\  ', CL_DEVICE_VENDOR = "", CL_DEVICE_TYPE = 0xFFFFFFFF,
      CL_DEVICE_GLOBAL_MEM_SIZE = -1, CL_DEVICE_MAX_MEM_ALLOC_SIZE = 1025, CL_DEVICE_LOCAL_MEM_SIZE = 1024,
      CL_DEVICE_PARTITION_PROPERTIES = { 0x1086, 0x4052, 0x9999, 0 }, CL_DEVICE_ATOMIC_FENCE_CAPABILITIES = 0x301,
      CL_DEVICE_DOUBLE_FP_CONFIG = 0x1FF, CL_DEVICE_ENDIAN_LITTLE = false, CL_DEVICE_OPENCL_C_FEATURES = {},
      CL_DEVICE_EXTENSIONS = "cl_amd_fp64 cl_amd_svm cl_arm_core_id cl_ext_device_fission "
        .. "cl_intel_simultaneous_sharing",
      CL_DEVICE_COMPUTE_UNITS_BITFIELD_ARM = 1 << 63 | 0x50F, CL_DEVICE_PARTITION_TYPES_EXT = { 0x4052, 7 },
      CL_DEVICE_SIMULTANEOUS_INTEROPS_INTEL = { 0x2008, 0x2009, 0, 0x4097, 0x1234, 0 },
    })
    compare(env, { "", "--raw" }, { "" })
  end)
end)
