local machine = require "clinfo.model.machine"
local object = require "clinfo.model.object"
local properties = require "clinfo.model.properties"

local function deviceWith(answers, platformVersion)
  local description = { platforms = { { CL_PLATFORM_VERSION = platformVersion, devices = { answers } } } }
  return machine.fromDescription(description):listCLDevices()[1]
end

describe("a property", function()
  it("reads the same as a field, through its getter and by its name", function()
    local device = deviceWith { CL_DEVICE_MAX_COMPUTE_UNITS = 8, CL_DRIVER_VERSION = "5", CL_DEVICE_WARP_SIZE_NV = 32 }
    assert.same({ 8, "5", 32 }, { device.maxComputeUnits, device.driverVersion, device.warpSizeNv })
    assert.same({ 8, "5", 32 }, { device:getMaxComputeUnits(), device:getDriverVersion(), device:getWarpSizeNv() })
    assert.equal(32, device:getInfo "CL_DEVICE_WARP_SIZE_NV")
  end)

  it("reads under both of its names", function()
    local device = deviceWith { CL_DEVICE_NODE_MASK_KHR = 1, CL_DEVICE_IL_VERSION_KHR = "SPIR-V_1.0" }
    assert.same({ 1, 1, 1 }, { device.nodeMask, device.nodeMaskKhr, device:getInfo "CL_DEVICE_NODE_MASK" })
    assert.equal("SPIR-V_1.0", device.ilVersion)
  end)

  it("is nil when its query failed or is not there, and false when the answer is", function()
    local device = deviceWith { CL_DEVICE_NAME = { error = -5 }, CL_DEVICE_AVAILABLE = false }
    assert.is_nil(device.name)
    assert.is_nil(device.vendor)
    assert.is_false(device.available)
    assert.same({ nil, { error = -5 } }, { object.answer(device, "CL_DEVICE_NAME") })
  end)

  local VALUES = {
    { "CL_DEVICE_NAME", "   a  b\t   ", "a  b" },
    { "CL_DEVICE_NAME", "    ", "" },
    { "CL_DEVICE_EXTENSIONS", " cl_a  cl_b\ncl_a ", { cl_a = true, cl_b = true } },
    { "CL_DEVICE_TYPE", 0xF, "CPU" },
    { "CL_DEVICE_TYPE", 5, "GPU" },
    { "CL_DEVICE_TYPE", 16, "CUSTOM" },
    { "CL_DEVICE_TYPE", 1, nil },
    { "CL_DEVICE_GLOBAL_MEM_CACHE_TYPE", 2, "READ_WRITE" },
    { "CL_DEVICE_LOCAL_MEM_TYPE", 77, "0x4D" },
    { "CL_DEVICE_SINGLE_FP_CONFIG", 0x21 | 1 << 63, { DENORM = true, FMA = true, ["0x8000000000000000"] = true } },
    { "CL_DEVICE_PARTITION_PROPERTIES", { 0x1086, 0x1087 }, { "EQUALLY", "BY_COUNTS" } },
    { "CL_DEVICE_UUID_KHR", "0123456789:;<=>\0", "30313233-3435-3637-3839-3a3b3c3d3e00" },
    { "CL_DEVICE_OPENCL_C_FEATURES", { { name = "x ", version = 3 << 22 } }, { { name = "x", version = 3 << 22 } } },
    { "CL_DEVICE_PCI_BUS_INFO_KHR", { pciBus = 4 }, { pciBus = 4 } },
  }
  for index, case in ipairs(VALUES) do
    it(("digests answer %d, to %s"):format(index, case[1]), function()
      assert.same(case[3], deviceWith({ [case[1]] = case[2] }):getInfo(case[1]))
    end)
  end

  it("gives queue properties under the old name on a new device", function()
    local device = deviceWith { CL_DEVICE_VERSION = "OpenCL 3.0", CL_DEVICE_QUEUE_ON_HOST_PROPERTIES = 3 }
    assert.same({ OUT_OF_ORDER_MODE = true, PROFILING_MODE = true }, device:getQueueProperties())
  end)
end)

describe("a gate", function()
  local function isOpen(name, answers, platformVersion)
    return object.supports(deviceWith(answers, platformVersion), properties.byName[name])
  end

  it("opens by version or by extension", function()
    assert.is_true(isOpen("CL_DEVICE_IL_VERSION", { CL_DEVICE_VERSION = "OpenCL 2.1" }))
    assert.is_true(isOpen("CL_DEVICE_IL_VERSION", { CL_DEVICE_EXTENSIONS = "cl_khr_il_program" }))
    assert.is_false(isOpen("CL_DEVICE_IL_VERSION", { CL_DEVICE_VERSION = "OpenCL 2.0" }))
    assert.is_false(isOpen("CL_DEVICE_IL_VERSION", { CL_DEVICE_EXTENSIONS = "cl_khr_il_program_2" }))
  end)

  it("closes again at the version that retired the query", function()
    assert.is_true(isOpen("CL_DEVICE_QUEUE_PROPERTIES", { CL_DEVICE_VERSION = "OpenCL 1.2" }))
    assert.is_false(isOpen("CL_DEVICE_QUEUE_PROPERTIES", { CL_DEVICE_VERSION = "OpenCL 2.0" }))
  end)

  it("needs all of its terms", function()
    local name, extension = "CL_DEVICE_MAX_WORK_GROUP_SIZE_AMD", "cl_amd_device_attribute_query"
    assert.is_true(isOpen(name, { CL_DEVICE_TYPE = 4, CL_DEVICE_EXTENSIONS = extension }, "OpenCL 2.0"))
    assert.is_false(isOpen(name, { CL_DEVICE_TYPE = 2, CL_DEVICE_EXTENSIONS = extension }, "OpenCL 2.0"))
    assert.is_false(isOpen(name, { CL_DEVICE_TYPE = 4, CL_DEVICE_EXTENSIONS = extension }, "OpenCL 1.2"))
    assert.is_false(isOpen(name, { CL_DEVICE_TYPE = 4 }, "OpenCL 2.0"))
  end)

  it("can depend on another answer", function()
    assert.is_true(isOpen("CL_DEVICE_MAX_SAMPLERS", { CL_DEVICE_IMAGE_SUPPORT = true }))
    assert.is_false(isOpen("CL_DEVICE_MAX_SAMPLERS", { CL_DEVICE_IMAGE_SUPPORT = false }))
    assert.is_false(isOpen("CL_DEVICE_GLOBAL_MEM_CACHE_SIZE", { CL_DEVICE_GLOBAL_MEM_CACHE_TYPE = 0 }))
  end)
end)

describe("a device", function()
  local device
  before_each(function()
    device = deviceWith {
      CL_DEVICE_NAME = "card",
      CL_DEVICE_EXTENSIONS = "cl_khr_fp64",
      CL_DEVICE_MAX_WORK_ITEM_SIZES = { 8, 4, 2 },
    }
  end)

  it("lists its supported properties, by field with pairs and by name with getProperties", function()
    local fields = {}
    for field in pairs(device) do
      fields[#fields + 1] = field
    end
    assert.same({ "name", "platform", "extensions", "maxWorkItemSizes" }, fields)
    assert.same({
      CL_DEVICE_NAME = "card",
      CL_DEVICE_PLATFORM = device.platform,
      CL_DEVICE_EXTENSIONS = { cl_khr_fp64 = true },
      CL_DEVICE_MAX_WORK_ITEM_SIZES = { 8, 4, 2 },
    }, device:getProperties())
  end)

  it("is untouched by changes to a value that it gave", function()
    device.extensions.cl_khr_fp64 = nil
    table.sort(device.maxWorkItemSizes)
    device:getProperties().CL_DEVICE_MAX_WORK_ITEM_SIZES[1] = 0
    assert.is_true(device.extensions.cl_khr_fp64 and device:isExtensionAvailable "cl_khr_fp64")
    assert.same({ 8, 4, 2 }, device.maxWorkItemSizes)
  end)

  it("refuses a new field, and a value for one that was not read or is not kept", function()
    assert.truthy(device.extensions)
    for _, key in ipairs { "mine", "warpSizeNv", "extensions" } do
      assert.error_matches(function()
        device[key] = 1
      end, "cannot set '" .. key .. "': a device is read%-only")
    end
  end)

  it("keeps a field that was read where a plain table read finds it", function()
    assert.equal("card", device.name)
    assert.equal("card", rawget(device, "name"))
  end)

  local MISTAKES = {
    ["did you mean 'maxComputeUnits'"] = "return device.maxComputUnits",
    ["did you mean 'getMaxImage2dWidth'"] = "return device:getMaxImage2DWidth()",
    ["did you mean 'vendor'"] = "return device.platform.vender",
    ["did you mean 'CL_DEVICE_NAME'"] = "return device:getInfo 'CL_DEVICE_NAM'",
    ["CL_PLATFORM_NAME is a property of a platform"] = "return device:getInfo 'CL_PLATFORM_NAME'",
    ["got nil (a method is called with ':')"] = "return device.getName()",
    ["got string (a method is called with ':')"] = "return device.getInfo 'CL_DEVICE_NAME'",
    ["the extension must be a string, got nil"] = "return device:isExtensionAvailable()",
  }
  for message, code in pairs(MISTAKES) do
    it("explains, at the script's line: " .. code, function()
      local _, raised = pcall(load(code:gsub("^return", "local _ ="), "=demo", "t", { device = device }))
      assert.matches("^demo:1: ", raised)
      assert.matches(message, raised, 1, true)
    end)
  end
end)
