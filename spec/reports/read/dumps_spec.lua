local cl = require "clinfo"
local lfs = require "lfs"
local object = require "clinfo.model.object"
local run = require "spec.support.run"
local saved = require "spec.support.saved"
local shared = require "spec.support.shared"

local H100 = { "0:0 GPU 132 1980 85017493504" }

-- By file: each device's address, type, compute units, MHz and bytes of memory.
local DEVICES = {
  ["amd-2x-rx5500xt-rocm-and-clover-human.txt"] = {
    "0:0 GPU 11 1900 8573157376",
    "1:0 CPU 12 2200 16755732480",
    "2:0 GPU 22 1900 8589934592",
    "2:1 GPU 22 1900 8589934592",
  },
  ["amd-c60-apu-amdlayout.txt"] = { "0:0 GPU 2 275 134217728", "0:1 CPU 2 1000 1815760896" },
  ["amd-kaveri-apu-amdlayout.txt"] = { "0:0 GPU 8 720 3063939072", "0:1 CPU 4 1700 6129487872" },
  ["amd-raven-amdapp-and-clover-human.txt"] = { "0:0 GPU 8 1100 912680548", "1:0 GPU 8 1100 3221225472" },
  ["amd-rx5500xt-clover-rusticl-human.txt"] = { "0:0 GPU 22 1900 4294967296" },
  ["amd-rx6700xt-rusticl-human.txt"] = { "0:0 GPU 40 2855 12884901888" },
  ["amd-stream-atom-z520.txt"] = { "0:0 CPU 2 1330 1073741824" },
  ["apple-m4pro-human.txt"] = { "0:0 GPU 20 1000 17179885568" },
  ["apple-mbp-uhd630-radeon560x-human.txt"] = {
    "0:0 CPU 12 2200 17179869184",
    "0:1 GPU 24 1100 1610612736",
    "0:2 GPU 16 300 4294967296",
  },
  ["arm-mali-g610-pocl-human.txt"] = { "0:0 GPU 4 1000 8055664640", "1:0 CPU 8 1800 5915258880" },
  ["broadcom-videocore4-human.txt"] = { "0:0 GPU 1 300 268435456" },
  ["intel-fpga-board-and-emulator-human.txt"] = {
    "0:0 ACCELERATOR 1 1000 8589933568",
    "1:0 ACCELERATOR 32 2400 135073419264",
  },
  ["intel-iris6100-beignet-human.txt"] = { "0:0 GPU 48 1000 4158652416" },
  ["none-zero-platforms-human.txt"] = {},
  ["nvidia-h100.json"] = H100,
  ["nvidia-h100.raw"] = H100,
  ["nvidia-h100.txt"] = H100,
  ["nvidia-rtx3050-intel-cpu-fpgaemu-human.txt"] = {
    "0:0 ACCELERATOR 12 0 33494437888",
    "1:0 CPU 12 0 33494437888",
    "2:0 GPU 20 1822 8352169984",
  },
  ["nvidia-rtx4070-empty-rocm-amdlayout.txt"] = { "0:0 GPU 46 2505 12592218112" },
  ["qualcomm-adreno-vendor-human.txt"] = { "0:0 GPU 3 1 3992293376" },
  ["qualcomm-adreno643-rusticl-human.txt"] = { "0:0 GPU 9999 812 7957016576" },
}

local GARBLED = "amd-stream-atom-z520-garbled.txt"

local function load(name)
  return assert(cl.load(shared.path("dumps/" .. name)))
end

describe("a real report", function()
  it("is listed here, whichever it is", function()
    for name in lfs.dir(shared.path "dumps") do
      assert.truthy(DEVICES[name] or name == GARBLED or not name:find "%-", name)
    end
  end)

  for name, wanted in pairs(DEVICES) do
    it(name .. " gives its devices, and the same after a save", function()
      local machine, found, path = load(name), {}, run.tempdir() .. "/saved.json"
      for position, d in ipairs(machine:listCLDevices()) do
        found[position] =
          table.concat({ d.address, d.type, d.maxComputeUnits, d.maxClockFrequency, d.globalMemSize }, " ")
      end
      assert.same(wanted, found)
      assert.is_true(machine:save(path))
      assert.same(machine.description.platforms, assert(cl.load(path)).description.platforms)
    end)
  end

  it("that has lost characters is refused as damaged", function()
    assert.matches("garbled.txt: the report is damaged: line 20", select(2, cl.load(shared.path("dumps/" .. GARBLED))))
  end)

  it("of one machine says the same in its three forms", function()
    local json = saved.trimmed(load("nvidia-h100.json").description.platforms)
    assert.same(json, load("nvidia-h100.raw").description.platforms)
    assert.same(json, load("nvidia-h100.txt").description.platforms)
    local device = json[1].devices[1]
    assert.same({ 0x400000, 0x401000, 0x402000, 0xC00000 }, {
      device.CL_DEVICE_OPENCL_C_ALL_VERSIONS[1].version,
      device.CL_DEVICE_OPENCL_C_ALL_VERSIONS[2].version,
      device.CL_DEVICE_OPENCL_C_ALL_VERSIONS[3].version,
      device.CL_DEVICE_OPENCL_C_ALL_VERSIONS[4].version,
    })
    assert.equal(0xC00000, device.CL_DEVICE_NUMERIC_VERSION)
    assert.same({ error = -30 }, device.CL_DEVICE_SEMAPHORE_TYPES_KHR)
  end)

  it("in human form comes out again with every line of its devices", function()
    for _, name in ipairs {
      "amd-rx6700xt-rusticl-human.txt",
      "apple-m4pro-human.txt",
      "qualcomm-adreno-vendor-human.txt",
    } do
      local again = cl.report({ machine = load(name) }):gsub("%s+", " ")
      for line in run.read(shared.path("dumps/" .. name)):match("(.-)NULL platform"):gmatch "%S[^\r\n]*" do
        assert.truthy(again:find(line:gsub("%s+", " "), 1, true) or line:find "<.*>", line)
      end
    end
  end)

  it("keeps the failed build that stands behind a build log", function()
    local clover = load("amd-2x-rx5500xt-rocm-and-clover-human.txt"):listCLDevices()[3]
    local _, failure = object.answer(clover, "CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE")
    local log = "fatal error: cannot open file '/usr/share/clc/gfx1012-amdgcn-mesa-mesa3d.bc': "
      .. "No such file or directory"
    assert.same({ error = -46, step = "create kernel", log = log }, failure)
  end)

  it("in AMD's layout gives flags, lists and addresses", function()
    local gpu = load("amd-kaveri-apu-amdlayout.txt"):listCLDevices()[1]
    assert.same(
      { "Spectre", 0x1002, "LOCAL", true },
      { gpu.name, gpu.vendorId, gpu.localMemType, gpu.hostUnifiedMemory }
    )
    assert.same({ 256, 256, 256 }, gpu.maxWorkItemSizes)
    assert.same({ type = 1, pciBus = 0, pciDevice = 1, pciFunction = 0 }, gpu.topologyAmd)
    assert.same({ PROFILING_MODE = true }, gpu.queueOnHostProperties)
    assert.same({ PROFILING_MODE = true, OUT_OF_ORDER_MODE = true }, gpu.queueOnDeviceProperties)
  end)

  for _, name in ipairs { "nvidia-h100.txt", "nvidia-h100.raw", "amd-kaveri-apu-amdlayout.txt" } do
    it(name .. " is refused when cut at any line of its devices, but at the test kernel", function()
      local text, whole = run.read(shared.path("dumps/" .. name)), load(name).description.platforms
      for position in text:gmatch "()\n" do
        local read, message = cl.parse(text:sub(1, position))
        if read and read.gaps[1] then
          assert.equal("build", read.gaps[#read.gaps].kind)
        else
          assert.same(whole, read and read.description.platforms or message:find "cut off" and whole, message)
        end
      end
    end)
  end
end)
