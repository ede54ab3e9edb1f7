local cl = require "clinfo"
local command = require "spec.support.command"
local fake = require "spec.support.fake"
local machines = require "spec.support.fake_machines"
local run = require "spec.support.run"
local shared = require "spec.support.shared"

local function assertLines(text, lines)
  local position = 1
  for _, line in ipairs(lines) do
    position = assert(text:find(line .. "\n", position, true), line)
  end
end

describe("AMD's layout", function()
  it("describes a live machine", function()
    local text = command.output("--amd", fake.env(machines.amd()))
    assertLines(text, {
      "Number of platforms:\t\t\t\t 1",
      "\n\n  Platform Name:\t\t\t\t AMD Accelerated Parallel Processing\nNumber of devices:\t\t\t\t 1",
      "  Device Type:\t\t\t\t\t CL_DEVICE_TYPE_GPU",
      "  Vendor ID:\t\t\t\t\t 1002h",
      "  Max clock frequency:\t\t\t\t 2105Mhz",
      "  Single precision floating point capability",
      "  Local memory type:\t\t\t\t Scratchpad",
      "  Queue on Host properties:\t\t\t\t ",
      "  Name:\t\t\t\t\t\t gfx1030",
    })
    assert.matches("\n  Device Topology:\t+ PCI%[ B#%d+, D#%d+, F#%d+ %]\n", text)
    assert.matches("\n  Platform ID:\t+ 0x%x+\n", text)
    assert.matches("\n  Kernel Preferred work group size multiple:\t %d+\n", text)
  end)

  it("leaves out what an OpenCL 1.0 device lacks, and says once what failed", function()
    local failure = { error = -5 }
    local device = { CL_DEVICE_MAX_WORK_ITEM_SIZES = failure, CL_DEVICE_SINGLE_FP_CONFIG = failure }
    local text = command.output("--amd", fake.env(fake.machine(device, "1.0")))
    assert.matches("\n  Queue properties:\t", text)
    assert.equal(2, select(2, text:gsub("error %-5", "")))
    for _, absent in ipairs { "Native", "SVM", "Denorms", "Board name" } do
      assert.is_nil(text:find(absent), absent)
    end
  end)

  it("gives back real reports, but for the platform's address and spaces at line ends", function()
    for _, name in ipairs { "amd-kaveri-apu", "amd-c60-apu", "nvidia-rtx4070-empty-rocm" } do
      local path = shared.path(("dumps/%s-amdlayout.txt"):format(name))
      local theirs = run.read(path):gsub("  Platform ID:[^\n]*\n", "")
      local ours = cl.report { machine = assert(cl.load(path)), format = "amd" }
      assert.equal(theirs:gsub(" \n", "\n"), (ours:gsub(" \n", "\n")))
    end
  end)
end)
