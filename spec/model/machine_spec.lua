local machine = require "clinfo.model.machine"

local function device(name, units, clock)
  return {
    CL_DEVICE_NAME = name,
    CL_DEVICE_TYPE = name:find "gpu" and 4 or 2,
    CL_DEVICE_MAX_COMPUTE_UNITS = units,
    CL_DEVICE_MAX_CLOCK_FREQUENCY = clock,
  }
end

local function platform(name, version, ...)
  return { CL_PLATFORM_NAME = name, CL_PLATFORM_VERSION = version, devices = { ... } }
end

local function machineOf(...)
  return machine.fromDescription { platforms = { ... } }
end

local function column(list, field)
  local values = {}
  for index, item in ipairs(list) do
    values[index] = item[field]
  end
  return values
end

describe("a machine", function()
  local mixed = machineOf(
    platform("empty", "OpenCL 3.0"),
    platform("old", "OpenCL 1.2", device("cpu a", 4, 3000), device("gpu b", 20, 600)),
    platform("new", "OpenCL 2.0 first", device("gpu c", 2, 0)),
    platform("newer", "OpenCL 2.0 second", device "cpu d")
  )

  it("lists platforms and devices in order, each always as the same object", function()
    assert.same({ "empty", "old", "new", "newer" }, column(mixed:listCLPlatforms(), "name"))
    assert.same({ "1:0", "1:1", "2:0", "3:0" }, column(mixed:listCLDevices(), "address"))
    assert.equal(mixed:listCLDevices()[2], mixed.platforms[2]:listCLDevices()[2])
    assert.equal(mixed.platforms[2], mixed:listCLDevices()[2]:getPlatform())
  end)

  it("gives lists that belong to the caller", function()
    table.remove(mixed:listCLPlatforms())
    table.remove(mixed.platforms[2]:listCLDevices())
    assert.same({ 4, 4 }, { #mixed:listCLPlatforms(), #mixed:listCLDevices() })
  end)

  it("filters them", function()
    assert.same({ "gpu b", "gpu c" }, column(mixed:listCLDevices "GPU", "name"))
    assert.same({ "old", "newer" }, column(mixed:listCLPlatforms "cpu", "name"))
    assert.same({ "cpu a" }, column(mixed.platforms[2]:listCLDevices "cpu", "name"))
  end)

  it("defaults to the first platform of the highest version that has a device", function()
    assert.equal("new", mixed:getDefault().name)
    assert.equal("newer", mixed:getDefault("cpu").name)
    assert.equal("b", machineOf(platform("a", "OpenCL 1.1"), platform("b", "OpenCL 1.2")):getDefault().name)
    local odd = machineOf(platform("a", nil), platform("b", "vendor-1.5.0-RC1"), platform("c", "OpenCL 1.0"))
    assert.equal("c", odd:getDefault().name)
  end)

  it("finds the first device of the largest units × MHz", function()
    assert.equal("cpu a", mixed:getMaxFlopsDevice().name)
    assert.equal("gpu b", mixed:getMaxFlopsDevice("GPU").name)
    assert.equal("gpu c", mixed.platforms[3]:getMaxFlopsDevice().name)
    local absurd = machineOf(platform("", "", device("small", 1, 1), device("huge", 0xFFFFFFFF, 0xFFFFFFFF)))
    assert.equal("huge", absurd:getMaxFlopsDevice().name)
  end)

  it("says why it found nothing", function()
    assert.same({ nil, "there is no OpenCL platform" }, { machineOf():getDefault() })
    assert.same({ nil, "there is no OpenCL device" }, { mixed.platforms[1]:getMaxFlopsDevice() })
    assert.same({ nil, "no device passes the filters (4 tried)" }, { mixed:getMaxFlopsDevice "accelerator" })
  end)

  it("corrects a misspelt member, and a method called with a dot", function()
    assert.error_matches(function()
      return mixed:listDevices()
    end, "did you mean 'listCLDevices'")
    assert.error_matches(function()
      return mixed.select "gpu"
    end, "a method is called with ':'")
  end)

  it("prints, as its lists do, one object a line without control characters", function()
    local card = device("gpu\27[2J  ", 20, 600)
    card.CL_DEVICE_GLOBAL_MEM_SIZE = 3 << 29
    local small = machineOf(platform("Acme\n", "OpenCL 1.2", card, {}))
    local first = "device 0:0: gpu\\x1b[2J (GPU, 20 compute units, 1.5 GiB, Acme)"
    local second = "device 0:1: ? (Acme)"
    assert.equal(first .. "\n" .. second, tostring(small:listCLDevices()))
    assert.equal(("platform 0: Acme (OpenCL 1.2)\n  %s\n  %s"):format(first, second), tostring(small))
    assert.equal("(none)", tostring(machineOf():listCLDevices()))
  end)
end)

describe("JOCL's members", function()
  local amd = machineOf({
    CL_PLATFORM_VENDOR = "Advanced Micro Devices, Inc. ",
    CL_PLATFORM_VERSION = "OpenCL 2.1 AMD-APP",
    CL_PLATFORM_EXTENSIONS = "cl_khr_icd cl_amd_event_callback ",
    CL_PLATFORM_ICD_SUFFIX_KHR = "AMD",
    deviceError = -6,
    devices = {
      {
        CL_DEVICE_EXTENSIONS = "cl_khr_fp64 cl_APPLE_gl_sharing",
        CL_DEVICE_DOUBLE_FP_CONFIG = 6,
        CL_DEVICE_ENDIAN_LITTLE = false,
        CL_DEVICE_IMAGE3D_MAX_DEPTH = 2048,
        CL_DEVICE_NATIVE_VECTOR_WIDTH_HALF = 2,
        CL_DEVICE_OPENCL_C_VERSION = "OpenCL C 2.0 ",
      },
    },
  }).platforms[1]

  it("of a platform", function()
    assert.same({ true, false }, { amd:isVendorAMD(), amd:isVendorIntel() })
    assert.same({ true, false, true }, { amd:isAtLeast(2, 1), amd:isAtLeast "2.2", amd:isAtLeast(amd.version) })
    assert.same({ "OpenCL 2.1", "AMD", -6 }, { amd:getSpecVersion(), amd:getICDSuffix(), amd.deviceError })
    assert.equal("cl_khr_icd cl_amd_event_callback", amd:getInfoString "CL_PLATFORM_EXTENSIONS")
    assert.same({ true, false }, { amd:isExtensionAvailable "cl_khr_icd", amd:isExtensionAvailable "cl_khr_fp64" })
    assert.error_matches(function()
      amd:getInfoString "CL_PLATFORM_HOST_TIMER_RESOLUTION"
    end, "not a string")
  end)

  it("of a device", function()
    local card = amd:listCLDevices()[1]
    assert.same({ true, false }, { card:isDoubleFPAvailable(), card:isHalfFPAvailable() })
    assert.same({ true, false }, { card:isGLMemorySharingSupported(), card:isICDAvailable() })
    assert.same({ INF_NAN = true, ROUND_TO_NEAREST = true }, card:getDoubleFPConfig())
    assert.same({}, card:getHalfFPConfig())
    assert.same({ "BIG_ENDIAN", false }, { card:getByteOrder(), card:isLittleEndian() })
    assert.same({ 2048, 2 }, { card:getMaxImage3dDepth(), card:getNativeHalfVectorWidth() })
    assert.equal("OpenCL C 2.0", tostring(card:getCVersion()))
  end)
end)
