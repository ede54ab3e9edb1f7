-- The spellings of other versions of clinfo and of AMD's CLInfo.
local cl = require "clinfo"
local saved = require "spec.support.saved"

local function deviceWith(lines)
  local report = ([[
Number of platforms  1
  Platform Name  P
  Platform Version  OpenCL 1.2

  Platform Name  P
Number of devices  1
  Device Name  D
  Device Vendor  V
  Device Version  OpenCL 1.2
  Device Type  GPU
  Max compute units  2
  Max clock frequency  3MHz
  Global memory size  4
%s
  Device Extensions  cl_khr_icd
]]):format(lines)
  return assert(cl.parse(report)):listCLDevices()[1]
end

describe("another version's human form", function()
  local CASES = {
    { "Global Memory cache line  64 bytes", globalMemCachelineSize = 64 },
    { "Global Memory cache size  16384", globalMemCacheSize = 16384 },
    { "Latest comfornace test passed  v2022", latestConformanceVersionPassed = "v2022" },
    { "Local memory syze per CU (AMD)  65536 (64KiB)", localMemSizePerComputeUnitAmd = 65536 },
    { "Preferred work group size multiple  64", kernelPreferredWorkGroupSizeMultiple = 64 },
    { "NVIDIA Compute Capability  3.5", computeCapabilityMajorNv = 3, computeCapabilityMinorNv = 5 },
    { "Available core IDs  0, 2, 16-18", computeUnitsBitfieldArm = 0x70005 },
    { "Sub-group sizes (Intel)  8x16x32", subGroupSizesIntel = { 8, 16, 32 } },
    { "Supported partition types  none specified", partitionProperties = {} },
    { "Global free memory (AMD)  2048 (2MiB)", globalFreeMemoryAmd = { 2048 } },
    { "Global free memory (AMD)  3145728 (8EiB) 0 (0B)", globalFreeMemoryAmd = { 3145728 } },
    { "Device Topology (NV)  PCI-E, 01:02.3", pciBusIdNv = 1, pciSlotIdNv = 19 },
    {
      "Device Topology (AMD)  PCI-E, ffffffc3:00.1",
      topologyAmd = { type = 1, pciBus = 0xC3, pciDevice = 0, pciFunction = 1 },
    },
    {
      "Scheduling controls (ARM)  Compute unit limit",
      schedulingControlsCapabilitiesArm = { COMPUTE_UNIT_LIMIT = true },
    },
    { "Pitch alignment for 2D image buffers  64 bytes", imagePitchAlignment = 64 },
    { "Local memory size  49152 (    48KB)", localMemSize = 49152 },
    { "Device Topology (NV)  04:00.0", pciBusIdNv = 4 },
    { "Motion Estimation accelerator version\t(Intel)   2", meVersionIntel = 2 },
    { "Max work group size (NEW)  7\nMax work group size  8", maxWorkGroupSize = 8 },
  }

  for _, case in ipairs(CASES) do
    it("reads " .. case[1]:match "[^\n]*", function()
      local device = deviceWith(case[1])
      for field, wanted in pairs(case) do
        assert.truthy(field == 1 or assert.same(wanted, device[field]))
      end
    end)
  end

  it("shows a failed build by its log", function()
    local device = deviceWith "Preferred work group size multiple  fatal error: no libclc\n1 error generated."
    assert.equal(-11, require("clinfo.choose.hardware.drivers").failedProbe(device))
  end)

  it("loses only the list that has a word of its own", function()
    local device = deviceWith "Supported affinity domains  NUMA, next partitionalbe\nP2P devices (AMD)  0x0x12"
    assert.same({ "D" }, { device.name, device.partitionAffinityDomain, device.p2pDevicesAmd })
  end)

  it("leaves out the floating-point atomics of which clinfo tells only half", function()
    local half = "Global Load/Store  Yes\nGlobal Add  No\nGlobal Min/Max  No\n"
    local device = deviceWith("Single-precision Floating-point atomic capabilities\n" .. half .. half)
    assert.is_nil(device.singleFpAtomicCapabilitiesExt)
  end)
end)

describe("an older version's raw form", function()
  it("has the section on the NULL platform, which names a platform and a device once more", function()
    local report = saved.sample "raw"
    local section = "NULL platform behavior\n  CL_PLATFORM_NAME  P\n  CL_DEVICE_NAME  D\n"
    assert.same(saved.describe(report), saved.describe(saved.replace(report, "[OCLICD", section .. "[OCLICD")))
  end)
end)

describe("a failed call in AMD's layout", function()
  local report = saved.sample "amd"

  local function failingAt(pattern, call)
    return ("%sERROR: %s\n"):format(report:match(pattern), call)
  end

  it("leaves a whole report if it was to list the last platform's devices", function()
    for code, wanted in pairs { [-1] = false, [-6] = -6 } do
      local read = saved.describe(failingAt("^(.*)Number of devices", ("clGetDeviceIDs(%d)"):format(code))).platforms
      assert.same(saved.describe(report).platforms[1], read[1])
      assert.same({ 3, {}, wanted }, { #read, read[3].devices, read[3].deviceError or false })
    end
  end)

  it("leaves the later platforms without their devices if it was to list an earlier one's", function()
    local read = assert(cl.parse(failingAt("^(.-)Number of devices", "clGetDeviceIDs(-1)")))
    assert.same({ "devices", "1", "2" }, { read.gaps[1].kind, read.gaps[1].address, read.gaps[2].address })
  end)

  it("gives the device its error if it was to build the kernel", function()
    local read = assert(cl.parse(failingAt("^(.*)  Kernel Preferred", "clBuildProgram(-11)")))
    assert.equal(-11, require("clinfo.choose.hardware.drivers").failedProbe(read:listCLDevices()[3]))
    assert.matches("failed building a kernel for device 2:0", read.gaps[#read.gaps].message)
  end)

  it("means nothing after the report, as other errors mean nothing inside it", function()
    local noisy = saved.replace(report, "Quiet NaNs", "ERROR: no display\nQuiet NaNs")
    assert.same(saved.describe(report), saved.describe(noisy .. "ERROR: clGetDeviceIDs(-1)\n"))
  end)
end)

describe("clinfo's JSON", function()
  local function device(members)
    local report = '{ "platforms" : [ { } ], "devices" : [ { "online" : [ { ' .. members .. " } ] } ] }"
    return assert(cl.parse(report)):listCLDevices()[1]
  end

  it("may repeat a name in a list, and pad the key of a version", function()
    local read = device [["CL_DEVICE_NUMERIC_VERSION" : { " raw " : 7 },
      "CL_DEVICE_OPENCL_C_ALL_VERSIONS" : {"OpenCL C" : { "raw" : 2 }, "OpenCL C" : { "raw" : 1 } }]]
    assert.equal(7, read.numericVersion)
    assert.same({ { name = "OpenCL C", version = 2 }, { name = "OpenCL C", version = 1 } }, read.openclCAllVersions)
  end)

  it("may hold bare pointers, a bare failure, and keys that are not known", function()
    local read =
      device [["CL_DEVICE_P2P_DEVICES_AMD" : [ 0x55aa, 0x10 ], "CL_DEVICE_NEW" : [ {} ], "CL_DEVICE_NAME" : null,
      "CL_DEVICE_EXTENSIONS_WITH_VERSION" : <printDeviceInfo:5: get CL_DEVICE_EXTENSIONS_WITH_VERSION : error -30>]]
    assert.same({ 0x55AA, 0x10 }, read.p2pDevicesAmd)
    assert.same(
      { nil, { error = -30 } },
      { require("clinfo.model.object").answer(read, "CL_DEVICE_EXTENSIONS_WITH_VERSION") }
    )
  end)

  it("may list only names", function()
    local read = assert(cl.parse '{ "platforms" : [ "P" ], "devices" : [ { "online" : [ "D" ] } ] }'):listCLDevices()[1]
    assert.same({ "P", "D" }, { read.platform.name, read.name })
  end)
end)
