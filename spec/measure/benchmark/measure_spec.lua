local cl = require "clinfo"
local command = require "spec.support.command"
local drivers = require "spec.support.drivers"
local fake = require "spec.support.fake"
local run = require "spec.support.run"

local RATES = [[
  local result = cl.listCLDevices()[1]:benchmark()
  for _, figure in ipairs { result.flops, result.bandwidth, result.latency, result.pageLocked.write,
    result.pageLocked.read, result.ordinary.write, result.ordinary.read } do
    io.write(figure > 0 and figure < math.huge and "ok " or "bad ")
  end
  print(type(result.doubleFlops))]]

describe("device:benchmark", function()
  it("prints each figure beside the estimate", function()
    local device = cl.select()
    local result = device:benchmark { progress = false }
    local lines = {}
    for line in tostring(result):gmatch "[^\n]+" do
      lines[#lines + 1] = line
    end
    local units = require "clinfo.base.units"
    assert.equal(7, #lines)
    assert.equal(tostring(device), lines[1])
    assert.equal(("  single precision  %s, %.0f%% of the estimated %s"):format(units.formatFlops(result.flops),
      100 * result.flops / device:getPeakFlops(), units.formatFlops((device:getPeakFlops()))), lines[2])
    assert.equal("  memory bandwidth  " .. units.formatRate(result.bandwidth), lines[4])
    assert.equal(("  device to host    %s page-locked, %s ordinary"):format(units.formatRate(result.pageLocked.read),
      units.formatRate(result.ordinary.read)), lines[6])
    assert.matches("^  launch latency    [%d.]+ us$", lines[7])
  end)

  for driver, double in pairs { pocl = "number", rusticl = "nil", clover = "number", oclgrind = "number" } do
    it("measures " .. driver, function()
      local result = run.script(RATES, { env = drivers.env(driver) })
      assert.equal(("ok "):rep(7) .. double .. "\n", result.stdout, result.stderr)
      assert.equal(0, result.status)
      if driver == "oclgrind" then
        assert.equal("", result.stderr, "the simulator found a stray access")
      end
    end)
  end

  it("raises on a device whose arithmetic is wrong", function()
    local output = fake.run([[print(pcall(cl.select().benchmark, cl.select()))]],
      fake.machine { results = { spin_float = string.pack("I4", 77) } })
    assert.matches("^false\t.*miscomputes: float arithmetic gave 77 for item 0, not %d+\n$", output)
  end)

  it("raises on a device that reads the wrong memory", function()
    local result = run.script([[
      local memory = require "clinfo.measure.benchmark.memory"
      local source = memory.source
      function memory.source(device) return (source(device):gsub("data %+= spread", "data", 1)) end
      cl.select():benchmark()]])
    assert.matches("script.lua:4: .* miscomputes: reading memory gave", result.stderr)
  end)

  it("refuses a saved device and a misspelt option", function()
    assert.error_matches(function()
      cl.snapshot():select():benchmark()
    end, "a device from a saved report cannot run anything")
    assert.error_matches(function()
      cl.select():benchmark { progres = false }
    end, "unknown option 'progres'; did you mean 'progress'?", nil, true)
  end)
end)

describe("lua-clinfo --bench", function()
  it("gives the reason for a device that cannot be measured, and measures the next", function()
    local env = fake.env(fake.machine { buildError = "no compiler today" }, "pocl")
    local result = command.run("--bench", { env = env })
    assert.matches("^device 0:0[^\n]*\n  not measured: clBuildProgram: CL_BUILD_PROGRAM_FAILURE %(%-11%)\n\ndevice 1:0",
      result.stdout)
    assert.matches("\n  single precision  [%d.]+ %a?FLOP/s, %d+%% of the estimated ", result.stdout)
    assert.same({ "", 0 }, { result.stderr, result.status })
  end)
end)
