local cards = require "spec.support.cards"

local GiB = 1 << 30

local function order(...)
  return cards.addresses(cards.machine(...):rank())
end

-- Each entry's address, with its alternatives' after a plus.
local function grouping(machine, ...)
  local entries = {}
  for place, entry in ipairs(machine:rank(...)) do
    entries[place] = (entry.device.address .. "+" .. cards.addresses(entry.alternatives)):gsub("%+$", "")
  end
  return table.concat(entries, ", ")
end

local function mesaRadeon(fields)
  return cards.device({ name = "AMD Radeon RX 5500 XT (navi14)", vendor = "AMD", units = 22, clock = 1900 }, fields)
end

describe("a device loses to any working one when it", function()
  local slow = cards.cpu { units = 1, clock = 800 }
  for words, fields in pairs {
    ["is not available"] = { available = false },
    ["has no compiler"] = { compiler = false },
    ["failed to build a kernel"] = { probe = { error = -11 } },
    ["is an emulator"] = { name = "Intel(R) FPGA Emulation Device", CL_DEVICE_TYPE = 8 },
    ["is a simulator"] = { name = "Oclgrind Simulator", CL_DEVICE_TYPE = 15 },
    ["is a software renderer"] = { name = "llvmpipe (LLVM 15.0.6, 256 bits)" },
  } do
    it(words .. ", but can be chosen alone", function()
      local machine = cards.machine(cards.cuda(cards.geforce(fields)), cards.pocl(slow))
      assert.equal("1:0 0:0", cards.addresses(machine:rank()))
      assert.matches(words, machine:rank()[2].reason)
      assert.equal("0:0", machine:select("0:0").address)
    end)
  end
end)

describe("ranking", function()
  it("puts an emulator before a board that cannot compile, and that before an unavailable one", function()
    local board = cards.device { name = "board", CL_DEVICE_TYPE = 8, units = 1, clock = 1000, compiler = false }
    local emulator = cards.cpu { name = "FPGA Emulation Device", CL_DEVICE_TYPE = 8 }
    assert.equal("0:2 0:1 0:0", order(cards.other(cards.geforce { available = false }, board, emulator)))
  end)

  it("does not hold it against a device that the report's query alone was refused", function()
    assert.equal("0:0 1:0", order(cards.cuda(cards.geforce { probe = { error = -30 } }), cards.pocl(cards.cpu())))
  end)

  it("puts a phone's 1 MHz GPU and a board's 9999 units in their right places", function()
    local phone = cards.cpu { name = "cortex-a77", vendor = "ARM", units = 8, clock = 2841, width = 4 }
    local adreno = cards.device { name = "QUALCOMM Adreno(TM)", vendor = "QUALCOMM", units = 2, clock = 1 }
    assert.equal("1:0 0:0", order(cards.pocl(phone), cards.snapdragon(adreno)))
    local freedreno = cards.device { name = "FD643", vendor = "Qualcomm", units = 9999, clock = 812 }
    assert.equal("2:0 1:0 0:0", order(cards.pocl(phone), cards.rusticl(freedreno), cards.rocm(cards.radeon())))
  end)

  it("puts a small workstation card before two large Xeons", function()
    local xeons = cards.cpu { name = "Intel(R) Xeon(R) CPU E5-2680 v4 @ 2.40GHz", units = 56, clock = 2400 }
    local firepro = cards.radeon { name = "Oland", units = 5, clock = 680 }
    assert.equal("0:1 0:0", order(cards.rocm(xeons, firepro)))
  end)

  it("lets a far stronger processor beat a display adapter", function()
    local display = cards.geforce { name = "GeForce GT 710", capability = { 3, 5 }, units = 1, clock = 954 }
    local apu = cards.radeon { name = "gfx1103", units = 6, clock = 2700 }
    local epyc = cards.cpu { name = "AMD EPYC 9654 96-Core Processor", vendor = "AuthenticAMD", units = 192 }
    assert.equal("1:0 2:0 0:0", order(cards.cuda(display), cards.rocm(apu), cards.pocl(epyc)))
  end)

  it("does not take lanes that need paired instructions at face value", function()
    local rx7600, rx6800 = cards.radeon { name = "gfx1102", units = 16, clock = 2655 }, { name = "gfx1030", units = 30 }
    assert.equal("0:1 0:0", order(cards.rocm(rx7600, cards.radeon(rx6800))))
    local gtx1650 = cards.geforce { name = "GeForce GTX 1650", capability = { 7, 5 }, units = 14, clock = 1515 }
    local apu = cards.radeon { name = "gfx1103", units = 6, clock = 2800 }
    local machine = cards.machine(cards.rocm(apu), cards.cuda(gtx1650))
    assert.equal("1:0 0:0", cards.addresses(machine:rank()))
    assert.matches("paired instructions", machine:rank()[2].reason)
    assert.not_matches("paired", machine:rank({ precision = "double" }, "0:0")[1].reason)
  end)

  it("does not hold an idle clock against a card, and shows the figure that it ranks by", function()
    local busy = cards.radeon { name = "AMD Radeon Pro 560X Compute Engine", units = 16, clock = 1004 }
    local idle = cards.radeon { name = "AMD Radeon RX Vega 56 Compute Engine", units = 56, clock = 167 }
    local best = cards.machine(cards.apple(busy, idle)):rank()[1]
    assert.equal("0:1", best.device.address)
    assert.same({ 56 * 64 * 2 * 1471e6, best.flops }, { best.flops, (best.device:getPeakFlops()) })
    assert.matches("x 1471 MHz .*167 MHz, an idle clock", best.reason)
  end)

  it("does not believe more units than a processor's graphics were ever made with", function()
    local renoir = cards.radeon { name = "gfx902", units = 26, clock = 1500 }
    local mx250 = cards.geforce { name = "GeForce MX250", capability = { 6, 1 }, units = 3, clock = 1582 }
    assert.equal("1:0 0:0 2:0", order(cards.rocm(renoir), cards.cuda(mx250), cards.pocl(cards.cpu())))
  end)

  it("weighs an accelerator with memory of its own as a card", function()
    local quadro = cards.geforce { name = "Quadro K2000", capability = { 3, 0 }, units = 2, clock = 954 }
    local name = "Intel(R) Many Integrated Core Acceleration Card"
    local phi = cards.uhd { name = name, CL_DEVICE_TYPE = 8, units = 236, clock = 1052, unified = false }
    assert.equal("1:0 0:0", order(cards.cuda(quadro), cards.intel(phi)))
  end)

  it("knows an integrated GPU whose driver claims memory of its own", function()
    local raven = cards.radeon { name = "AMD RAVEN (DRM 3.35.0)", units = 8, clock = 1100 }
    local jetson = cards.geforce { name = "Orin", CL_DEVICE_INTEGRATED_MEMORY_NV = true }
    local machine = cards.machine(cards.clover(raven), cards.cuda(jetson))
    assert.equal("0:0 1:0", cards.addresses(machine:listCLDevices "integrated"))
  end)

  it("knows the older processors' graphics too, which Clover and Beignet call cards", function()
    for name, wanted in pairs {
      ["AMD PALM (DRM 2.50.0)"] = "integrated",
      ["AMD SUMO2 (DRM 2.50.0)"] = "integrated",
      ["Intel(R) HD Graphics Haswell GT2 Desktop"] = "integrated",
      ["AMD CEDAR (DRM 2.50.0)"] = "discrete",
      ["Intel(R) Iris(R) Xe Graphics"] = "discrete",
    } do
      assert.truthy(cards.machine(cards.clover(cards.device { name = name })):select(wanted), name)
    end
  end)

  it("tells a card from an integrated GPU when the driver does not say", function()
    local unsaid = { error = -30 }
    local arc = cards.uhd { name = "Intel(R) Arc(TM) A380 Graphics", unified = unsaid }
    local machine = cards.machine(cards.other(cards.uhd { unified = unsaid }, arc, cards.radeon { unified = unsaid }))
    assert.equal("0:1 0:2", cards.addresses(machine:listCLDevices "discrete"))
  end)

  it("puts a translation layer after the card's own driver and before the CPU", function()
    local layered = cards.device { name = "NVIDIA GeForce RTX 3060", vendor = "Microsoft", units = 1, clock = 12 }
    assert.equal("2:0 1:0 0:0", order(cards.pocl(cards.cpu()), cards.on12(layered), cards.cuda(cards.geforce())))
  end)

  it("prefers the vendor's runtime for a CPU, even when only another driver knows the clock", function()
    assert.equal("1:0 0:0", order(cards.pocl(cards.cpu { clock = 4100 }), cards.intel(cards.cpu { clock = 0 })))
  end)

  it("gives a CPU one clock, though one driver gives the base clock and another the boost", function()
    local function estimates(name, units)
      local boosted = cards.cpu { name = name, clock = 4100, units = units }
      local machine, found = cards.machine(cards.pocl(boosted), cards.intel(cards.cpu { name = name })), {}
      for place, entry in ipairs(machine:rank()) do
        found[place] = entry.device.address .. entry.reason:match " x %d+ MHz" .. (entry.reason:match ", so .*" or "")
      end
      return found
    end
    local named = { "1:0 x 2200 MHz", "0:0 x 2200 MHz, so the one in its name is assumed" }
    assert.same(named, estimates "Intel(R) Core(TM) i7-8750H CPU @ 2.20GHz")
    assert.same({ "1:0 x 4100 MHz, so another driver's is assumed", "0:0 x 4100 MHz" }, estimates "Core i5-12400F")
    assert.same({ "0:0 x 4100 MHz", "1:0 x 2200 MHz" }, estimates("Core i5-12400F", 10))
  end)

  it("does not take a CPU's clock from a software renderer", function()
    local llvmpipe = cards.cpu { name = "llvmpipe (LLVM 15.0.6, 256 bits)", clock = 300 }
    local cpu = cards.cpu { name = "Core i5-12400F", clock = 0 }
    assert.equal(6 * 16 * 2 * 2000e6, cards.machine(cards.rusticl(llvmpipe), cards.intel(cpu)):rank()[1].flops)
  end)

  it("orders working devices by the estimate that it shows, times the weight that it states", function()
    local machine = cards.machine(
      cards.rocm(cards.radeon { name = "gfx1010", units = 20, clock = 100 }, cards.radeon { name = "gfx1102" }),
      cards.cuda(cards.geforce { clock = 210 }, cards.geforce { units = 9999, name = "GeForce RTX 3050" }),
      cards.intel(cards.uhd(), cards.cpu { clock = 0 }),
      cards.pocl(cards.cpu { clock = 4100 })
    )
    local previous = math.huge
    for _, entry in ipairs(machine:rank()) do
      local units, lanes, clock = entry.reason:match "(%d+) %a+ x (%d+) lanes x 2 x (%d+) MHz"
      assert.same({ entry.flops, entry.flops }, { units * lanes * 2e6 * clock, (entry.device:getPeakFlops()) })
      local weighted = entry.flops * tonumber(entry.reason:match "%(weight ([%d.]+)%)" or 1)
      assert.is_true(weighted <= previous, entry.reason)
      previous = weighted
    end
  end)

  it("knows the own driver of a vendor that it has not heard of", function()
    local platform = cards.other(cards.device { vendor = "Acme" }, cards.device { vendor = "Other Inc." })
    local ranking = cards.machine(platform):rank()
    assert.equal("0:1 0:0", cards.addresses(ranking))
    assert.matches("its vendor's driver", ranking[1].reason)
  end)

  it("goes by double precision on request", function()
    local a100 = cards.geforce { name = "A100", capability = { 8, 0 }, units = 108, clock = 1410 }
    local machine = cards.machine(cards.cuda(cards.geforce { name = "GeForce RTX 3090", units = 82 }, a100))
    assert.equal("0:0", machine:select().address)
    local best = machine:rank({ precision = "double" })[1]
    assert.equal("0:1", best.device.address)
    assert.equal(best.device:getPeakFlops "double", best.flops)
  end)
end)

describe("one card under several drivers", function()
  it("stands once, under the vendor's driver, whatever the others claim", function()
    local machine = cards.machine(
      cards.clover(mesaRadeon { bus = 12, clock = 6000 }),
      cards.rusticl(mesaRadeon { bus = 12, clock = 3000 }),
      cards.rocm(cards.radeon { CL_DEVICE_TOPOLOGY_AMD = { type = 1, pciBus = 12, pciDevice = 0, pciFunction = 0 } })
    )
    assert.equal("2:0+1:0 0:0", grouping(machine))
    assert.matches("the same card is also 1:0: discrete GPU under rusticl", machine:rank()[1].reason)
    assert.equal("1:0+0:0", grouping(machine, "!2:0"))
  end)

  it("stands under the driver that works", function()
    local broken = cards.radeon { bus = 12, probe = { error = -11 } }
    assert.equal("1:0+0:0", grouping(cards.machine(cards.rocm(broken), cards.rusticl(mesaRadeon { bus = 12 }))))
  end)

  it("is linked through a driver that gives both its UUID and its address", function()
    local machine = cards.machine(
      cards.pocl(cards.geforce { uuid = 7 }),
      cards.other(cards.geforce { CL_DEVICE_PCI_BUS_ID_NV = 3, CL_DEVICE_PCI_SLOT_ID_NV = 0, clock = 1500 }),
      cards.cuda(cards.geforce { uuid = 7, bus = 3 })
    )
    assert.equal("2:0+0:0 1:0", grouping(machine))
  end)

  it("may be twice on one platform, natively and through a layer", function()
    local zink = mesaRadeon { bus = 12, name = "zink Vulkan 1.3(AMD Radeon RX 5500 XT (RADV NAVI14))" }
    assert.equal("0:1+0:0", grouping(cards.machine(cards.rusticl(zink, mesaRadeon { bus = 12 }))))
  end)

  for what, pair in pairs {
    ["a name alone"] = { {}, {} },
    ["a UUID of zeros"] = { { uuid = 0 }, { uuid = 0 } },
    ["an address of zeros"] = { { bus = 0 }, { bus = 0 } },
    ["one UUID at two addresses"] = { { uuid = 7, bus = 1 }, { uuid = 7, bus = 2 } },
  } do
    it("is not inferred from " .. what, function()
      assert.equal("0:0 1:0", order(cards.cuda(cards.geforce(pair[1])), cards.pocl(cards.geforce(pair[2]))))
    end)
  end

  it("is not inferred among one driver's devices, which are partitions or twins", function()
    assert.equal("0:0 0:1", order(cards.cuda(cards.geforce { bus = 1, uuid = 1 }, cards.geforce { bus = 1, uuid = 2 })))
    assert.equal("0:0 0:1", order(cards.cuda(cards.geforce { uuid = 1 }, cards.geforce { uuid = 1 })))
  end)
end)

describe("the loader's order", function()
  local function pick(list)
    return list[math.random(#list)]
  end

  -- Few choices for each answer, so that ties and shared addresses are common.
  local function randomPlatforms()
    local platforms = {}
    for _, name in ipairs { "cuda", "rocm", "intel", "pocl", "rusticl", "clover", "on12", "other" } do
      local devices = {}
      for index = 1, math.random(0, 3) do
        devices[index] = pick { cards.geforce, cards.radeon, cards.uhd, cards.cpu } {
          bus = pick { 0, 0, 1, 2 },
          uuid = pick { 0, 0, 1, 2 },
          memory = pick { 4, 8 } * GiB,
          compiler = math.random(8) > 1,
        }
      end
      platforms[#platforms + 1] = cards[name](table.unpack(devices))
    end
    return platforms
  end

  local function outcome(platforms)
    local lines = {}
    for _, entry in ipairs(cards.machine(table.unpack(platforms)):rank()) do
      for place, device in ipairs { entry.device, table.unpack(entry.alternatives) } do
        lines[#lines + 1] = ("%d %s %d"):format(place, device.platform.name, device.index)
      end
    end
    return lines
  end

  it("changes nothing in a ranking", function()
    math.randomseed(4)
    for _ = 1, 100 do
      local platforms = randomPlatforms()
      local before = outcome(platforms)
      for last = #platforms, 2, -1 do
        local other = math.random(last)
        platforms[last], platforms[other] = platforms[other], platforms[last]
      end
      assert.same(before, outcome(platforms))
    end
  end)
end)
