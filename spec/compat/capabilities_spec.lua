local cl = require "clinfo"
local drivers = require "spec.support.drivers"
local fake = require "spec.support.fake"
local machine = require "clinfo.model.machine"
local run = require "spec.support.run"

describe("capabilities of a saved report", function()
  local platform = machine.fromDescription({
    platforms = {
      {
        CL_PLATFORM_VERSION = "OpenCL 2.1 x",
        CL_PLATFORM_EXTENSIONS = "cl_khr_icd",
        devices = {
          { CL_DEVICE_VERSION = "OpenCL 1.1", CL_DEVICE_EXTENSIONS = "cl_khr_gl_sharing cl_acme_new" },
          { CL_DEVICE_VERSION = "", CL_DEVICE_EXTENSIONS = "cl_arm_import_memory_host cl_khr_fp64x" },
        },
      },
    },
  }).platforms[1]
  local devices = platform:listCLDevices()

  it("join a platform's extensions and its devices'", function()
    assert.equal(
      "capabilities: OpenCL10 OpenCL10GL OpenCL11 OpenCL12 OpenCL12GL OpenCL20 OpenCL21"
        .. " cl_acme_new cl_arm_import_memory_host cl_khr_fp64x cl_khr_gl_sharing cl_khr_icd",
      tostring(cl.createPlatformCapabilities(platform))
    )
  end)

  it("go by a device's own version and extensions", function()
    assert.equal(
      "capabilities: OpenCL10 OpenCL10GL OpenCL11 cl_acme_new cl_khr_gl_sharing",
      tostring(cl.createDeviceCapabilities(devices[1]))
    )
  end)

  it("are false for what is missing, whatever the extension's name", function()
    local flags = cl.createDeviceCapabilities(devices[2])
    for _, name in ipairs { "OpenCL10", "OpenCL12GL", "cl_khr_fp64", "cl_never_heard_of", "clCreateBuffer" } do
      assert.is_false(flags[name], name)
    end
  end)

  it("raise on a misspelling or the wrong object", function()
    local flags = cl.createDeviceCapabilities(devices[1])
    for wrong, right in pairs { clCreateBufer = "clCreateBuffer", opencl12 = "OpenCL12", khr_fp64 = "cl_khr_fp64" } do
      assert.error_matches(function()
        return flags[wrong]
      end, "did you mean '" .. right .. "'")
    end
    assert.error_matches(function()
      cl.createDeviceCapabilities(platform)
    end, "expected a device, got platform")
  end)
end)

describe("capabilities of a driver", function()
  it("need every function of an extension", function()
    local description = fake.machine { CL_DEVICE_EXTENSIONS = "cl_pocl_content_size cl_altera_live_object_tracking" }
    description.functions = { "clSetContentSizeBufferPoCL", "clTrackLiveObjectsAltera" }
    local output = fake.run([[
      local flags = cl.createDeviceCapabilities(cl.listCLDevices()[1])
      print(flags.cl_pocl_content_size, flags.cl_altera_live_object_tracking)
      print(math.type(flags.clTrackLiveObjectsAltera), flags.clReportLiveObjectsAltera)]], description)
    assert.equal("true\tfalse\ninteger\tfalse\n", output)
  end)

  it("work on an OpenCL 1.1 platform with no device", function()
    local output = fake.run([[
      local flags = cl.createPlatformCapabilities(cl.listCLPlatforms()[1])
      print(flags.OpenCL11, flags.OpenCL12)]], { platforms = { fake.platform("1.1", { devices = {} }) } })
    assert.equal("true\tfalse\n", output)
  end)

  for driver, isRecent in pairs { pocl = true, rusticl = true, clover = false, oclgrind = true } do
    it("hold on " .. driver, function()
      local result = run.script([[
        local device = cl.listCLDevices()[1]
        local own, all = cl.createDeviceCapabilities(device), cl.createPlatformCapabilities(device.platform)
        assert(own.clCreateBuffer == all.clCreateBuffer and own.clCreateBuffer ~= own.clFinish)
        print(own.OpenCL11, own.OpenCL12, own.cl_khr_byte_addressable_store, all.cl_khr_icd, own.clCreateBufferNV)
      ]], { env = drivers.env(driver) })
      assert.same({ ("true\t%s\ttrue\ttrue\tfalse\n"):format(isRecent), "" }, { result.stdout, result.stderr })
    end)
  end

  for driver, isNewest in pairs { intel = true, pocl = false } do
    it("know whether " .. driver .. " has OpenCL 3.1", function()
      local code = "print(cl.createDeviceCapabilities(cl.listCLDevices()[1]).OpenCL31)"
      assert.equal(tostring(isNewest) .. "\n", run.script(code, { env = drivers.env(driver) }).stdout)
    end)
  end

  it("give the loader's addresses, and no flag, without a platform", function()
    local result = run.script([[
      local loader = cl.getICD()
      print(math.type(loader.clGetPlatformIDs), loader)]], { env = drivers.env "none" })
    assert.equal("integer\tcapabilities: none\n", result.stdout)
  end)
end)
