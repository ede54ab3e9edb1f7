local cl = require "clinfo"
local run = require "spec.support.run"
local shared = require "spec.support.shared"

describe("on real machines' reports, select", function()
  it("gives the device that their index wants", function()
    local wanted, chosen = {}, {}
    for names, address in run.read(shared.path "dumps/SOURCES.tsv"):gmatch "\n([^\t]+)[^\n]*\t(%d+:%d+)" do
      local stem, endings = names:match "^(.*){(.*)}$"
      for ending in (endings or names):gmatch "[^,]+" do
        local name = (stem or "") .. ending
        wanted[name], chosen[name] = address, assert(assert(cl.load(shared.path("dumps/" .. name))):select()).address
      end
    end
    assert.is_not_nil(next(wanted))
    assert.same(wanted, chosen)
  end)

  it("turns to the CPU when the GPU lacks what is asked for", function()
    local apu = assert(cl.load(shared.path "dumps/amd-c60-apu-amdlayout.txt"))
    assert.equal("CPU", apu:select("fp64").type)
    assert.equal("CPU", apu:select("mem>128MiB").type)
  end)

  it("estimates an H100 within 10% of its measured 64.5 TFLOP/s", function()
    assert.near(64.5e12, assert(cl.load(shared.path "dumps/nvidia-h100.json")):select():getPeakFlops(), 6.45e12)
  end)
end)
