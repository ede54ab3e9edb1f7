local drivers = require "spec.support.drivers"
local fake = require "spec.support.fake"
local machines = require "spec.support.fake_machines"
local run = require "spec.support.run"

local function onDriver(name, code)
  local result = run.script(code, { env = drivers.env(name) })
  assert.same({ 0, "" }, { result.status, result.stderr })
  return result.stdout
end

describe("a real driver", function()
  -- The driver's own size for each answer is the check on the table's types. Narrower is its own slip:
  -- PoCL gives 4 bytes for the bit field CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES.
  local CHECK_SIZES = [[
    local core, object = require "clinfo.core", require "clinfo.model.object"
    local FORMATS, count = { bool = "I4", uint = "I4", ulong = "I8", size = "T", pointer = "T" }, 0
    local device = cl.listCLDevices()[1]
    for kind, subject in pairs { platform = device.platform, device = device } do
      for _, row in ipairs(require("clinfo.model.properties")[kind]) do
        local bytes = not row.probe and object.supports(subject, row) and core.info(subject, row.code, "bytes")
        local format = FORMATS[row.type.layout]
        if bytes and (object.answer(subject, row.name) == nil or format and #bytes > format:packsize()) then
          print(row.name, #bytes)
        end
        count = count + (bytes and 1 or 0)
      end
    end
    assert(count > 60 and device.name ~= "" and device.version >= "1.1" and #device.maxWorkItemSizes == 3)
    assert(device:getInfo "CL_DEVICE_PLATFORM" == device.platform and device.parentDevice == nil)
    assert(object.answer(device, "CL_DEVICE_PLATFORM") == device.platform.ID)
    cl.unloadCompiler()]]

  for _, name in ipairs { "current", "rusticl", "clover", "oclgrind" } do
    it("answers in the types of the table: " .. name, function()
      assert.equal("", onDriver(name, CHECK_SIZES))
    end)
  end

  it("answers every one of JOCL's device getters", function()
    local output = onDriver("current", [=[
      local device = cl.listCLDevices()[1]
      local function check(prefix, names, suffix)
        for name in names:gmatch "%S+" do
          if device[prefix .. name .. suffix](device) == nil then
            print(prefix .. name .. suffix)
          end
        end
      end
      check("get", [[Name Profile Vendor VendorID Version CVersion DriverVersion Type AddressBits Extensions Platform
        MaxComputeUnits MaxWorkGroupSize MaxClockFrequency MaxWorkItemDimensions MaxWorkItemSizes MaxParameterSize
        MaxMemAllocSize MemBaseAddrAlign GlobalMemSize LocalMemSize LocalMemType MaxConstantBufferSize MaxConstantArgs
        GlobalMemCachelineSize GlobalMemCacheSize GlobalMemCacheType MaxReadImageArgs MaxWriteImageArgs MaxSamplers
        ProfilingTimerResolution ExecutionCapabilities QueueProperties ByteOrder Properties]], "")
      check("getPreferred", "Char Short Int Long Float Double", "VectorWidth")
      check("getNative", "Char Short Int Long Half Float Double", "VectorWidth")
      check("getMaxImage", "2dWidth 2dHeight 3dWidth 3dHeight 3dDepth", "")
      check("get", "Half Single Double", "FPConfig")
      check("is", "Compiler ImageSupport HalfFP DoubleFP ICD", "Available")
      check("is", "Available MemoryUnified LittleEndian ErrorCorrectionSupported GLMemorySharingSupported", "")]=])
    assert.equal("", output)
  end)

  it("has one object for each id", function()
    local output = onDriver("pocl2", [[
      local first, second = table.unpack(cl.listCLDevices())
      collectgarbage()
      print(first == cl.getDefault():listCLDevices()[1], first == second, first.ID == second.ID, second.address)]])
    assert.equal("true\tfalse\tfalse\t0:1\n", output)
  end)

  it("has sub-devices that know their parent, and print even after their release", function()
    local output = onDriver("pocl", [[
      local device = cl.listCLDevices()[1]
      local parts = device:createSubDevices { equally = 1 }
      local part = parts[1]
      print(part.parentDevice == device, part.maxComputeUnits, tostring(parts):match "^sub%-device of 0:0")
      part:release()
      print(part, select(2, pcall(part.getMaxComputeUnits, part)):match "released")]])
    assert.equal("true\t1\tsub-device of 0:0\nreleased sub-device of 0:0\treleased\n", output)
  end)

  it("that is missing leaves empty lists and a reason", function()
    local output = onDriver("none", [[
      cl.unloadCompiler()
      print(cl.isAvailable(), #cl.listCLPlatforms(), #cl.listCLDevices(), cl.getMaxFlopsDevice())
      print(cl.getDefault())
      print(select(2, pcall(cl.initialize)):match "finds no driver")]])
    assert.equal(
      "false\t0\t0\tnil\tthere is no OpenCL device\nnil\tthere is no OpenCL platform\nfinds no driver\n",
      output
    )
  end)
end)

describe("a vendor's driver", function()
  local PRINT_ALL = [[
    local function show(value)
      if not require("clinfo.base.printing").isPlain(value) then
        return tostring(value)
      end
      local lines = {}
      for key, item in pairs(value) do
        lines[#lines + 1] = key .. " = " .. show(item)
      end
      table.sort(lines)
      return "{" .. table.concat(lines, "\n") .. "}"
    end
    local all = {}
    for _, device in ipairs(cl:listCLDevices()) do
      local values = {}
      for field, value in pairs(device) do
        local row = require("clinfo.model.properties").byField.device[field]
        values[field] = not row.probe and require("clinfo.model.object").supports(device, row) and show(value) or nil
      end
      all[#all + 1] = values
    end
    return show(all)]]

  for _, name in ipairs { "nvidia", "amd", "intel", "arm", "qualcomm", "altera", "img", "khronos", "versions" } do
    it("gives the values that its description gives: " .. name, function()
      local recorded = require("clinfo.model.machine").fromDescription(machines[name]())
      local expected = load("local cl = ... " .. PRINT_ALL)(recorded)
      local code = ("io.write(load(%q)(require('clinfo.model.live').machine()))"):format("local cl = ... " .. PRINT_ALL)
      assert.matches("maxComputeUnits", expected)
      assert.equal(expected, fake.run(code, machines[name]()))
    end)
  end
end)

describe("an odd answer", function()
  local function read(name, answer, extensions)
    local description = fake.machine { [name] = answer, CL_DEVICE_EXTENSIONS = extensions, CL_DEVICE_VENDOR = "Acme" }
    return fake.run(([[
      local device = cl.listCLDevices()[1]
      local value = device:getInfo %q
      assert(device:getProperties().CL_DEVICE_VENDOR == "Acme" and tostring(device))
      io.write(type(value) == "table" and table.concat(value, " ") or tostring(value))]]):format(name), description)
  end

  local pack = string.pack
  local UNITS, MEMORY = "CL_DEVICE_MAX_COMPUTE_UNITS", "CL_DEVICE_GLOBAL_MEM_SIZE"
  local SIZES = "CL_DEVICE_MAX_WORK_ITEM_SIZES"
  local NAME, UUID, PEERS = "CL_DEVICE_NAME", "CL_DEVICE_UUID_KHR", "CL_DEVICE_P2P_DEVICES_AMD"
  local CASES = {
    { "a failure", UNITS, { error = -59 }, "nil" },
    { "a size probe of 0", UNITS, { answer = 8, probe = 0 }, "8" },
    { "a size_t for a uint", UNITS, { bytes = pack("I8", 12) }, "12" },
    { "a size_t too large for a uint", UNITS, { bytes = pack("I8", 1 << 40) }, "nil" },
    { "a uint for a ulong", MEMORY, { bytes = pack("I4", 0xFFFFFFFF) }, "4294967295" },
    { "an integer of 3 bytes", UNITS, { bytes = "\1\0\0" }, "nil" },
    { "an integer of 16 bytes", MEMORY, { bytes = pack("I8I8", 1, 1) }, "nil" },
    { "an integer of no bytes", UNITS, { bytes = "" }, "nil" },
    { "a ulong of 2^63 or more", MEMORY, -1, "-1" },
    { "a truth that is not 1", "CL_DEVICE_AVAILABLE", { bytes = pack("I4", 256) }, "true" },
    { "a padded string", NAME, "   CPU @ 2GHz" .. (" "):rep(16), "CPU @ 2GHz" },
    { "an unterminated string", NAME, { bytes = "abcd" }, "abcd" },
    { "garbage after the terminator", NAME, { bytes = "ab\0cd" }, "ab" },
    { "a string of no bytes", NAME, { bytes = "" }, "" },
    { "a string shorter than its probe", NAME, { answer = "ab", probe = 1000 }, "ab" },
    { "a string longer than its probe", NAME, { answer = "abcdef", probe = 2 }, "nil" },
    { "an absurd size", NAME, { answer = "ab", probe = 1 << 30 }, "nil" },
    { "a list with half an element", SIZES, { bytes = pack("TI2", 1, 1) }, "nil" },
    { "a list shorter than its probe", SIZES, { answer = { 4, 2 }, probe = 64 }, "4 2" },
    { "records cut short", "CL_DEVICE_OPENCL_C_FEATURES", { bytes = ("x"):rep(70) }, "nil" },
    { "a short UUID", UUID, { bytes = "abc" }, "nil", "cl_khr_device_uuid" },
    {
      "a UUID with a size probe of 0",
      UUID,
      { answer = ("\17"):rep(16), probe = 0 },
      "11111111-1111-1111-1111-111111111111",
      "cl_khr_device_uuid",
    },
  }
  for _, case in ipairs(CASES) do
    it("costs no other value: " .. case[1], function()
      assert.equal(case[4], read(case[2], case[3], case[5]))
    end)
  end

  it("to a list that needs its count first is read with that count, unless it is absurd", function()
    local function withPeers(count)
      return fake.device("3.0", {
        CL_DEVICE_EXTENSIONS = "cl_amd_copy_buffer_p2p",
        CL_DEVICE_NUM_P2P_DEVICES_AMD = count,
        [PEERS] = { answer = { 16, 32 }, probe = 0 },
      })
    end
    local output = fake.run([[
      local sane, absurd = table.unpack(cl.listCLDevices())
      print(table.concat(sane.p2pDevicesAmd, " "), absurd.p2pDevicesAmd)
    ]], { platforms = { fake.platform("3.0", { devices = { withPeers(2), withPeers(0xFFFFFFFF) } }) } })
    assert.equal("16 32\tnil\n", output)
  end)

  it("to the version query is judged alike by the core and by the version object", function()
    local devices = {}
    for text in ([[OpenCL 1.2|OpenCL 1.1 x|  OpenCL  2.0|OpenCL C 3.0|OpenCL 1.10|OpenCL 2.0beta||vendor-1.5.0-RC1|
      OpenCL 2.|OpenCL 2|OpenCL +2.0|OpenCL 2. 0|OpenCL2.0|OpenCL 9999.0|OpenCL 2.0000|]]):gmatch "([^|]*)|" do
      devices[#devices + 1] = fake.device("3.0", { CL_DEVICE_VERSION = text })
    end
    local output = fake.run([[
      for _, device in ipairs(cl.listCLDevices()) do
        local inCore = require("clinfo.model.object").isAtLeast(device, 1, 2)
        assert(inCore == device.version:isAtLeast(1, 2), device.version:getFullVersion())
        io.write(inCore and "y" or "n")
      end]], { platforms = { fake.platform("3.0", { devices = devices }) } })
    assert.equal("ynyyyynnnnnnnnn", output)
  end)
end)

describe("a live device", function()
  it("is not asked what its gates forbid", function()
    local description = fake.machine { CL_DEVICE_VENDOR = "AMD", CL_DEVICE_EXTENSIONS = "cl_APPLE_gl_sharing" }
    description.faults = { { query = "CL_DEVICE_TOPOLOGY_AMD", crash = true } }
    local code = "local device = cl.listCLDevices()[1] device:getProperties() print(device.topologyAmd)"
    assert.equal("nil\n", fake.run(code, description))
  end)

  it("is asked once for a lasting value, and every time for one that changes", function()
    local description = fake.machine {
      CL_DEVICE_EXTENSIONS = "cl_altera_device_temperature",
      CL_DEVICE_CORE_TEMPERATURE_ALTERA = 40,
      CL_DEVICE_MAX_COMPUTE_UNITS = 7,
    }
    description.faults = {}
    for index, name in ipairs { "MAX_COMPUTE_UNITS", "CORE_TEMPERATURE_ALTERA", "AVAILABLE" } do
      description.faults[index] = { query = "CL_DEVICE_" .. name, nth = 2, error = -5 }
    end
    local output = fake.run([[
      local device = cl.listCLDevices()[1]
      for _ = 1, 3 do
        print(device.maxComputeUnits, device.coreTemperatureAltera, device:isAvailable())
      end]], description)
    assert.equal("7\t40\ttrue\n7\tnil\tnil\n7\t40\ttrue\n", output)
  end)
end)

describe("listing devices", function()
  local LIST = [[
    for _, platform in ipairs(cl.listCLPlatforms()) do
      print(#platform:listCLDevices(), platform.deviceError)
    end]]

  it("carries on past a platform that has none or that fails, and keeps the code", function()
    local empty, failing = fake.platform("3.0", { devices = {} }), fake.platform("3.0", { deviceError = -6 })
    assert.equal("0\tnil\n0\t-6\n1\tnil\n", fake.run(LIST, { platforms = { empty, failing, fake.platform "3.0" } }))
  end)

  it("keeps the ids that a driver writes when its count is absurd, without room for that many", function()
    local code = LIST .. [[ print(collectgarbage "count" < 16 * 1024)]]
    local description = { platforms = { fake.platform("3.0", { deviceCount = 0x7FFFFFFF }) } }
    assert.equal("1\tnil\ntrue\n", fake.run('collectgarbage "stop"\n' .. code, description))
  end)

  it("asks for GPUs where a driver knows no other type, and keeps the code of a second call that fails", function()
    for fault, expected in pairs { [{ nth = 1, error = -31 }] = "1\tnil\n", [{ nth = 2, error = -5 }] = "0\t-5\n" } do
      local description = fake.machine {}
      fault.call, description.faults = "clGetDeviceIDs", { fault }
      assert.equal(expected, fake.run(LIST, description))
    end
  end)

  it("makes driver calls in proportion to the number of devices", function()
    local function callsFor(count)
      local devices, log = {}, run.tempdir() .. "/log"
      for index = 1, count do
        devices[index] = fake.device "3.0"
      end
      local code = "for _, device in ipairs(cl.listCLDevices()) do device:getProperties() end cl.getMaxFlopsDevice()"
      fake.run(code, { platforms = { fake.platform("3.0", { devices = devices }) }, log = log })
      return #fake.calls(log)
    end
    assert.is_true(callsFor(256) <= 16 * callsFor(16))
  end)
end)
