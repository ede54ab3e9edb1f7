local cards = require "spec.support.cards"
local drivers = require "spec.support.drivers"
local filters = require("clinfo").filters
local run = require "spec.support.run"
local workstation = require "spec.support.workstation"

local function matching(...)
  return cards.addresses(workstation:listCLDevices(...))
end

describe("cl.filters", function()
  local gpu, big = filters.type "GPU", filters.memory(8 << 30)

  for _, case in ipairs {
    { gpu, "gpu", "0:0 1:0 2:0" },
    { filters.type("CPU", "ACCELERATOR"), "cpu|accelerator", "1:1 4:0" },
    { filters.type "ALL", "all", "0:0 1:0 1:1 2:0 4:0" },
    { filters.extension("cl_khr_fp64", "cl_khr_gl_sharing"), "cl_khr_fp64, cl_khr_gl_sharing", "0:0" },
    { filters.extension "khr_fp64", "extensions=khr_fp64", "" },
    { filters.version "2.1", "version>=2.1", "0:0 1:0" },
    { filters.version(2, 1), "version>=2.1", "0:0 1:0" },
    { filters.version(2.1), "version>=2.1", "0:0 1:0" },
    { filters.version(workstation:listCLDevices("1:0")[1].version), "version>=2.1", "0:0 1:0" },
    { filters.vendor "AMD", "vendor=AMD", "2:0" },
    { filters.name "rtx 3060", "name=rtx 3060", "0:0" },
    { filters.name '"fpga", rev', 'name="""fpga"", rev"', "4:0" },
    { filters.queueMode "PROFILING_MODE", "queueProperties=PROFILING_MODE", "0:0 1:0" },
    {
      filters.queueMode("PROFILING_MODE", "OUT_OF_ORDER_MODE"),
      "queueProperties=PROFILING_MODE, queueProperties=OUT_OF_ORDER_MODE",
      "0:0",
    },
    { filters.byteOrder "LITTLE_ENDIAN", "endianLittle=true", "0:0" },
    { filters.byteOrder "big", "endianLittle=false", "1:1" },
    { filters.glSharing(), "glSharing", "0:0 1:0" },
    { filters.glSharing "Intel Open Source Technology Center", "glSharing, vendor=Intel", "1:0" },
    { big, "mem>=8GiB", "0:0 1:1 4:0" },
    { filters.memory(4 * 2 ^ 30 + 1), "mem>=4294967297", "0:0 1:1 4:0" },
    { filters.memory "13G", "mem>=13G", "1:1 4:0" },
    { filters.where("maxComputeUnits", ">", 2 ^ 4), "maxComputeUnits>16", "0:0 1:0" },
    { filters.where("hostUnifiedMemory", "~=", false), "hostUnifiedMemory!=false", "1:0 1:1" },
    { gpu & big, "gpu, mem>=8GiB", "0:0" },
    { ~gpu | ~big, "!gpu|!mem>=8GiB", "1:0 1:1 2:0 4:0" },
    { ~(gpu & big) & "fp64", "!(gpu, mem>=8GiB), fp64", "1:1 2:0" },
    { "cpu" | gpu & big, "cpu|(gpu, mem>=8GiB)", "0:0 1:1" },
    { ~~gpu, "gpu", "0:0 1:0 2:0" },
  } do
    local filter, printed, wanted = table.unpack(case)
    it(("prints and passes as %s"):format(printed), function()
      assert.equal(printed, tostring(filter))
      assert.equal(wanted, matching(filter))
      assert.equal(wanted, matching(printed))
    end)
  end

  it("combines with functions, and can be called", function()
    local narrow = gpu & function(device)
      return device.maxComputeUnits < 20 or nil
    end
    assert.equal("2:0", matching(narrow))
    assert.is_true(narrow(workstation:listCLDevices("2:0")[1]))
    assert.is_false(narrow(workstation:listCLDevices("0:0")[1]))
    assert.is_false(gpu(workstation.platforms[4]))
  end)

  it("takes two type filters as both, unlike two bare names", function()
    assert.equal("", matching(gpu, filters.type "CPU"))
  end)

  it("raises at the caller's line, with the nearest spelling", function()
    for wanted, mistake in pairs {
      ["unknown filter 'extention'; did you mean 'extension'"] = function() return filters.extention end,
      ["unknown device type 'GUP'; did you mean 'gpu'"] = function() filters.type "GUP" end,
      ["did you mean 'PROFILING_MODE'"] = function() filters.queueMode "PROFILING" end,
      ["did you mean 'little'"] = function() filters.byteOrder "litle" end,
      ["did you mean 'maxComputeUnits'"] = function() filters.where("computeUnits", ">", 1) end,
      ["filters.where: the operators are"] = function() filters.where("mem", "=>", 1) end,
      ["filters.memory: expected a number"] = function() filters.memory "lots" end,
      ["filters.version: expected a version"] = function() filters.version "new" end,
      ["filters.type must be a string, got nil"] = function() filters.type() end,
      ["cannot be combined with nil"] = function() return gpu & nil end,
      ["expected a platform or device"] = function() gpu "0:0" end,
    } do
      assert.matches("filters_spec.lua:%d+: .*" .. wanted, select(2, pcall(mistake)))
    end
  end)

  it("tests live devices", function()
    local result = run.script(
      [[
      local cl = require "clinfo"
      for text in ("cpu gpu cl_khr_fp64 cl_khr_fp version>=1.2 version>=9.0 fp64 images 0:1"):gmatch "%S+" do
        io.write(#cl.listCLDevices(text), " ")
      end]],
      { env = drivers.env "pocl2" }
    )
    assert.equal("2 0 2 0 2 0 2 2 1 ", result.stdout .. result.stderr)
  end)
end)
