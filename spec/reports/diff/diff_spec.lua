local cl = require "clinfo"
local fake = require "spec.support.fake"
local machine = require "clinfo.model.machine"
local machines = require "spec.support.fake_machines"
local saved = require "spec.support.saved"

local function diff(old, new)
  return cl.diff(machine.fromDescription(old), machine.fromDescription(new))
end

local function platformOf(...)
  local devices = {}
  for position, answers in ipairs { ... } do
    devices[position] = fake.device("3.0", answers)
  end
  return { platforms = { fake.platform("3.0", { CL_PLATFORM_NAME = "P", devices = devices }) } }
end

-- What changes when a device's answers do.
local function printed(old, new)
  return (tostring(diff(platformOf(old), platformOf(new))):gsub("^device 0:0: [^\n]*\n", ""))
end

describe("cl.diff", function()
  it("finds nothing between two forms of one machine", function()
    for _, name in ipairs { "laptop", "amd", "arm", "khronos", "versions" } do
      local original = machine.fromDescription(machines[name]())
      for _, form in ipairs { "human", "raw", "json", "amd", "list" } do
        local collapsed = saved.render(machines[name](), form):gsub(" +", " ")
        local changes = cl.diff(assert(cl.parse(collapsed)), original)
        assert.same({ 0, "no differences" }, { #changes, tostring(changes) })
      end
    end
  end)

  it("gives each change as data, and prints it", function()
    local changes = diff(
      platformOf { CL_DEVICE_NAME = "D", CL_DRIVER_VERSION = "1.0", CL_DEVICE_SINGLE_FP_CONFIG = 3 },
      platformOf { CL_DEVICE_NAME = "D", CL_DRIVER_VERSION = "2.0 ", CL_DEVICE_SINGLE_FP_CONFIG = 34 }
    )
    local first = changes[1]
    assert.same({ "changed", "CL_DRIVER_VERSION", "1.0", "2.0" }, { first.kind, first.property, first.old, first.new })
    assert.same({ "D", "removed", "DENORM" }, { first.subject.name, changes[2].kind, changes[2].item })
    assert.equal("device 0:0: D: + singleFpConfig: FMA", tostring(changes[3]))
    assert.equal(
      "device 0:0: D\n  ~ driverVersion: 1.0 -> 2.0\n  - singleFpConfig: DENORM\n  + singleFpConfig: FMA",
      tostring(changes)
    )
  end)

  it("names each extension once, in whatever order they are listed", function()
    local function with(extensions, version)
      local versioned = {}
      for name in extensions:gmatch "%S+" do
        versioned[#versioned + 1] = { name = name, version = name == "cl_c" and version or 0x400000 }
      end
      return { CL_DEVICE_EXTENSIONS = extensions, CL_DEVICE_EXTENSIONS_WITH_VERSION = versioned }
    end
    assert.equal("no differences", printed(with "cl_a cl_b", with "cl_b  cl_a "))
    assert.equal("  - extensions: cl_a\n  + extensions: cl_d", printed(with "cl_a cl_b", with "cl_d cl_b"))
    assert.equal(
      "  - extensionsWithVersion: cl_c 1.0.0\n  + extensionsWithVersion: cl_c 1.2.0",
      printed(with "cl_c", with("cl_c", 0x402000))
    )
  end)

  it("spells every kind of value, safely for a terminal", function()
    for name, case in pairs {
      CL_DEVICE_GLOBAL_MEM_SIZE = { 0, -1, "globalMemSize: 0 -> 18446744073709551615" },
      CL_DEVICE_COMPILER_AVAILABLE = { true, false, "compilerAvailable: true -> false" },
      CL_DEVICE_MAX_WORK_ITEM_SIZES = { { 1, 2 }, { 1 }, "maxWorkItemSizes: {1, 2} -> {1}" },
      CL_DEVICE_NUMERIC_VERSION = { 0x402000, 0xC00001, "numericVersion: 1.2.0 -> 3.0.1" },
      CL_DEVICE_LOCAL_MEM_TYPE = { 1, 2, "localMemType: LOCAL -> GLOBAL" },
      CL_DEVICE_TYPE = { 2, 4, "type: CPU -> GPU" },
      CL_DRIVER_VERSION = { "a", "\27[2J", "driverVersion: a -> \\x1b[2J" },
      CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE = {
        8,
        { error = -11 },
        "kernelPreferredWorkGroupSizeMultiple: 8 -> (no answer)",
      },
    } do
      assert.equal("  ~ " .. case[3], printed({ [name] = case[1] }, { [name] = case[2] }))
    end
  end)

  it("ignores what changes by itself, and handles", function()
    local function at(moment)
      return {
        CL_DEVICE_EXTENSIONS = "cl_amd_device_attribute_query cl_altera_device_temperature cl_khr_device_uuid",
        CL_DEVICE_GLOBAL_FREE_MEMORY_AMD = { moment, moment },
        CL_DEVICE_CORE_TEMPERATURE_ALTERA = moment,
        CL_DEVICE_PROFILING_TIMER_OFFSET_AMD = moment,
        CL_DEVICE_LUID_KHR = string.pack("j", moment),
        CL_DEVICE_PLATFORM = moment,
      }
    end
    assert.equal("no differences", printed(at(1), at(2)))
  end)

  it("follows platforms and devices to their new places", function()
    local reversed = machines.laptop()
    reversed.platforms = { reversed.platforms[3], reversed.platforms[2], reversed.platforms[1] }
    assert.equal(0, #diff(machines.laptop(), reversed))

    local function card(uuid, clock)
      local extensions = "cl_khr_device_uuid"
      return {
        CL_DEVICE_EXTENSIONS = extensions,
        CL_DEVICE_UUID_KHR = uuid:rep(16),
        CL_DEVICE_MAX_CLOCK_FREQUENCY = clock,
      }
    end
    local changes = diff(platformOf(card("a", 1), card("b", 2)), platformOf(card("b", 3), card("a", 1)))
    assert.same({ 1, "0:0", 2, 3 }, { #changes, changes[1].subject.address, changes[1].old, changes[1].new })
  end)

  it("tells which of two equal cards is gone by its slot", function()
    local function card(bus)
      local address = { pciDomain = 0, pciBus = bus, pciDevice = 0, pciFunction = 0 }
      return { CL_DEVICE_NAME = "D", CL_DEVICE_PCI_BUS_INFO_KHR = address }
    end
    assert.equal("- device 0:0: D", tostring(diff(platformOf(card(1), card(2)), platformOf(card(2)))))
  end)

  it("knows a device that an upgrade renamed from one that was replaced", function()
    local old = { CL_DEVICE_NAME = "RX (LLVM 15)", CL_DEVICE_MAX_COMPUTE_UNITS = 22 }
    assert.equal(
      "  ~ name: RX (LLVM 15) -> RX (LLVM 17)\n  ~ maxComputeUnits: 22 -> 11",
      printed(old, { CL_DEVICE_NAME = "RX (LLVM 17)", CL_DEVICE_MAX_COMPUTE_UNITS = 11 })
    )
    assert.equal(
      "- device 0:0: RX (LLVM 15)\n+ device 0:0: Other",
      printed(old, { CL_DEVICE_NAME = "Other", CL_DEVICE_MAX_COMPUTE_UNITS = 11 })
    )
  end)

  it("lists a platform that came or went with its devices, and the loader's changes", function()
    local empty, full = { platforms = {}, loader = { CL_ICDL_VERSION = "1" } }, platformOf { CL_DEVICE_NAME = "D" }
    assert.equal("- platform 0: P\n- device 0:0: D", tostring(diff(full, empty)))
    full.loader = { CL_ICDL_VERSION = "2" }
    assert.equal("+ platform 0: P\n+ device 0:0: D\nICD loader\n  ~ version: 1 -> 2", tostring(diff(empty, full)))
  end)

  it("raises unless it is given machines", function()
    assert.error_matches(function()
      cl.diff("old.json", "new.json")
    end, "diff compares two machines from cl.load")
  end)
end)
