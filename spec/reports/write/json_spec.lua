local assertStrict = require "spec.support.strict_json"
local cl = require "clinfo"
local command = require "spec.support.command"
local fake = require "spec.support.fake"
local json = require "dkjson"
local machine = require "clinfo.model.machine"
local machines = require "spec.support.fake_machines"

local function written(description, options)
  options = options or {}
  options.machine, options.format = machine.fromDescription(description), "json"
  return cl.report(options)
end

local function firstDevice(answers)
  return json.decode(written { platforms = { { devices = { answers } } } }).devices[1].online[1]
end

describe("the JSON form", function()
  it("is strict under every combination of options", function()
    local description = machines.amd()
    table.insert(description.platforms, fake.platform("3.0", { devices = { fake.device "3.0", fake.cpu "1.2" } }))
    table.insert(description.platforms, fake.platform("3.0", { devices = {}, deviceError = -6 }))
    local output = fake.run([[
      local choices = { list = true, offline = true, nullPlatform = true, all = "show", properties = { "name" } }
      for _, devices in ipairs { false, { "1:1" }, { "0:0", "1:0" } } do
        for bits = 0, 31 do
          local options, rest = { format = "json", devices = devices or nil }, bits
          for name, value in pairs(choices) do
            options[name], rest = rest & 1 == 1 and value or nil, rest >> 1
          end
          print(cl.report(options))
        end
      end]], description)
    assert.equal(96, select(2, output:gsub("\n", "")))
    assertStrict { output:sub(1, -2) }
  end)

  it("is strict for any bytes in a driver's strings", function()
    math.randomseed(3)
    local alphabet = { '"', "\\", "\n", "\27", "\xFF", "\xFE", "\xC2", "\x9B", "\u{D7FF}", "\xED\xA0\x80", "a", "%" }
    local function bytes()
      return alphabet[math.random(#alphabet)] .. alphabet[math.random(#alphabet)]
    end
    local documents = {}
    for _ = 1, 100 do
      local features = {}
      for index = 1, 8 do
        features[index] = { name = bytes(), version = index }
      end
      local device = { CL_DEVICE_NAME = bytes(), CL_DEVICE_OPENCL_C_FEATURES = features }
      local description = { platforms = { { CL_PLATFORM_NAME = bytes(), devices = { device } } } }
      table.insert(documents, written(description))
      table.insert(documents, written(description, { list = true }))
    end
    assertStrict(documents)
  end)

  it("lists names, and the chosen devices", function()
    local env = fake.env(machines.laptop())
    assert.same(
      { platforms = { "NVIDIA CUDA" }, devices = { { online = { "NVIDIA GeForce RTX 3060" } } } },
      (json.decode(command.output("-l --json -d 2:0", env)))
    )
  end)

  it("prints integers unsigned", function()
    local text = written { platforms = { { devices = { { CL_DEVICE_GLOBAL_MEM_SIZE = -1 } } } } }
    assert.matches('"CL_DEVICE_GLOBAL_MEM_SIZE" : 18446744073709551615 }', text, 1, true)
  end)

  it("keeps under _exact what clinfo's spelling would lose, and only that", function()
    local versions = { { name = "OpenCL C", version = 1 << 22 }, { name = "OpenCL C", version = 3 << 22 } }
    local device = firstDevice {
      CL_DEVICE_NAME = "100% \xFF",
      CL_DEVICE_VENDOR = "<get it : error -30>",
      CL_DEVICE_PROFILE = " plain ",
      CL_DEVICE_VERSION = { error = -5 },
      CL_DEVICE_OPENCL_C_ALL_VERSIONS = versions,
      CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE = { error = -11, step = "build program", log = "no\n" },
    }
    assert.same({
      CL_DEVICE_NAME = "100% \u{FFFD}",
      CL_DEVICE_VENDOR = "<get it : error -30>",
      CL_DEVICE_PROFILE = " plain ",
      CL_DEVICE_VERSION = "<get CL_DEVICE_VERSION : error -5>",
      CL_DEVICE_OPENCL_C_ALL_VERSIONS = { ["OpenCL C"] = { raw = 3 << 22, version = "3.0.0" } },
      CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE = "<build program : error -11>",
      _exact = {
        CL_DEVICE_NAME = "100%25 %FF",
        CL_DEVICE_VENDOR = "<get it : error -30>",
        CL_DEVICE_OPENCL_C_ALL_VERSIONS = versions,
        CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE = { error = -11, step = "build program", log = "no%0A" },
      },
    }, device)
  end)

  it("keeps the codes of failed device queries", function()
    local text = written({ platforms = { { deviceError = -6, offline = {}, offlineError = -1 } } }, { offline = true })
    assert.same({ { online = {}, _error = -6, offline = {}, _offline_error = -1 } }, json.decode(text).devices)
  end)
end)
