local cl = require "clinfo"
local fake = require "spec.support.fake"
local layout = require "clinfo.reports.format.layout"
local lfs = require "lfs"
local machine = require "clinfo.model.machine"
local machines = require "spec.support.fake_machines"
local properties = require "clinfo.model.properties"
local run = require "spec.support.run"
local shared = require "spec.support.shared"

local function report(description, options)
  options = options or {}
  options.machine = machine.fromDescription(description)
  return cl.report(options)
end

-- With the columns' padding shortened to "|".
local function deviceLines(answers, format)
  local text = report({ platforms = { { devices = { answers } } } }, { format = format, devices = { "0:0" } })
  return (text:gsub("^[^\n]*\n", ""):gsub("(%S)  +", "%1|"))
end

describe("a report", function()
  it("has a line for every property but the related objects", function()
    for _, row in pairs(properties.byName) do
      assert.equal(row.relation == nil, layout.lineOf[row.name] ~= nil, row.name)
    end
  end)

  it("of this machine is the same as that of its snapshot, but for the NULL platform", function()
    local live = (cl.report() .. "\n"):gsub("NULL platform behavior\n.-\n\n", "\n")
    assert.equal(live, cl.report { machine = cl.snapshot() } .. "\n")
    assert.matches(cl.listCLDevices()[1].name, cl.report { format = "list" }, 1, true)
  end)

  it("prints what is known of a partial description, and nothing else", function()
    local known = {
      CL_DEVICE_NAME = "Cut", CL_DEVICE_PREFERRED_VECTOR_WIDTH_FLOAT = 4, CL_DEVICE_IMAGE2D_MAX_WIDTH = 8,
    }
    assert.equal(
      "  Device Name|Cut\n  Preferred / native vector sizes|\n    float|4 / ?|\n    Max 2D image size|8x? pixels\n",
      deviceLines(known)
    )
    for _, format in ipairs { "human", "raw", "amd" } do
      assert.equal("", (deviceLines({}, format):gsub("\n", "")))
    end
  end)

  it("loses one value to a failure, not the line", function()
    local lines = deviceLines { CL_DEVICE_ADDRESS_BITS = 64, CL_DEVICE_ENDIAN_LITTLE = { error = -5 } }
    assert.equal("  Address bits|64, <get CL_DEVICE_ENDIAN_LITTLE : error -5>\n", lines)
    assert.equal("  Device Name|<get CL_DEVICE_NAME : error>\n", deviceLines { CL_DEVICE_NAME = { error = true } })
  end)

  it("is right where clinfo is wrong", function()
    local lines = deviceLines {
      CL_DEVICE_TOPOLOGY_AMD = { type = 1, pciBus = 0xC1, pciDevice = 0, pciFunction = 0 },
      CL_DEVICE_IMAGE2D_MAX_WIDTH = 1,
      CL_DEVICE_PLANAR_YUV_MAX_WIDTH_INTEL = 16,
      CL_DEVICE_PLANAR_YUV_MAX_HEIGHT_INTEL = 9,
      CL_DEVICE_GLOBAL_FREE_MEMORY_AMD = { 2048, 0 },
      CL_DEVICE_QUEUE_FAMILY_PROPERTIES_INTEL = { { name = "bcs", count = 2, properties = 2, capabilities = 1 << 8 } },
      CL_DEVICE_P2P_DEVICES_AMD = { 0x10, 0x20 },
      CL_DEVICE_LUID_KHR = "\1\2\3\4\5\6\7\8",
    }
    for _, expected in ipairs {
      "|PCI-E, 0000:c1:00.0\n", "|16x9 pixels\n", "|2048 (2MiB) 0 (0B)\n", " Capabilities|transfer buffer\n",
      "|[ 0x10, 0x20 ]\n", "|0102-030405060708\n",
    } do
      assert.matches(expected, lines, 1, true)
    end
  end)

  it("shows the properties that clinfo lacks", function()
    local text = report(machines.khronos(), { properties = { "kernel-clock", "4x8bit" } })
    assert.matches("CL_DEVICE_KERNEL_CLOCK_CAPABILITIES_KHR +CL_DEVICE_KERNEL_CLOCK_SCOPE_", text)
    assert.matches("CL_DEVICE_INTEGER_DOT_PRODUCT_ACCELERATION_PROPERTIES_4x8BIT_PACKED  ", text)
    assert.equal(2, select(2, text:gsub("\n", "")))
  end)

  it("lets no control character through, in any form", function()
    local odd = "a\27[2J\r\n\7\u{9B}\x9Bz"
    local device = { CL_DEVICE_NAME = odd, CL_DEVICE_ILS_WITH_VERSION = { { name = odd, version = 1 } } }
    local platform = fake.platform("3.0", {
      CL_PLATFORM_NAME = odd, CL_PLATFORM_ICD_SUFFIX_KHR = odd, devices = { fake.device("3.0", device) },
    })
    local output = fake.run([[
      for _, format in ipairs { "human", "raw", "list", "json", "amd" } do
        io.write((cl.report { format = format }:gsub("\t", format == "amd" and " " or "\t")))
      end]], { platforms = { platform } })
    assert.matches("a\\x1b[2J\\x0d\\x0a\\x07\\xc2\\x9b\\x9bz\n", output, 1, true)
    assert.is_nil(output:gsub("\u{FFFD}", ""):find "[\0-\9\11-\31\127-\255]")
  end)

  it("warns of a loader that is older than it says, or than a platform", function()
    local description = fake.machine({}, "2.1")
    description.loader = { CL_ICDL_NAME = "Old", CL_ICDL_OCL_VERSION = "OpenCL 1.2", detectedVersion = "2.0" }
    local text = report(description)
    assert.matches("declares to support OpenCL 1.2,\n\t\tbut it seems to support up to OpenCL 2.0 too.", text, 1, true)
    assert.matches("only supports OpenCL 2.0,\n\t\tbut some installed platforms support OpenCL 2.1.", text, 1, true)
  end)

  it("refuses wrong options", function()
    for message, options in pairs {
      ["unknown option 'fromat'; did you mean 'format'?"] = { fromat = "raw" },
      ["unknown format 'jsn'; did you mean 'json'?"] = { format = "jsn" },
      ["did you mean 'show'?"] = { all = "shw" },
      ["a device's address must be a string"] = { devices = { 1 } },
      ["'0' is not a device's address"] = { devices = { "0" } },
      ["'99999999999999999999:0' is not"] = { devices = { "99999999999999999999:0" } },
      ["there is no device 0:1"] = { devices = { "0:1" } },
      ["'a b' is no part of a property's name"] = { properties = { "a b" } },
    } do
      assert.error_matches(function()
        report(fake.machine(), options)
      end, message, 1, true)
    end
    assert.error_matches(function()
      cl.report { machine = {} }
    end, "option 'machine' must be a machine")
  end)

  it("can be made of every real dump, in every form", function()
    local folder, count = shared.path "dumps", 0
    for file in lfs.dir(folder) do
      local saved = file:find "%.txt$" and cl.load(folder .. "/" .. file)
      for _, format in ipairs(saved and { "human", "raw", "list", "json", "amd" } or {}) do
        local text = cl.report { machine = saved, format = format }
        for _, device in ipairs(saved:listCLDevices()) do
          assert.matches(device.name, text, 1, true)
          count = count + 1
        end
      end
    end
    assert.is_true(count > 100)
  end)

  it("of an NVIDIA card's JSON is clinfo's own text of that card", function()
    local saved = assert(cl.load(shared.path "dumps/nvidia-h100.json"))
    for format, file in pairs { human = "txt", raw = "raw" } do
      local theirs = run.read(shared.path("dumps/nvidia-h100." .. file)):gsub("NULL platform behavior\n.-\n\n", "\n")
      local ours = cl.report { machine = saved, format = format }
      assert.equal(theirs:gsub("%b<>", "<>"), (ours:gsub("%b<>", "<>")))
    end
  end)
end)
