-- What the estimate makes of unit counts and clocks that are not the hardware's.
local cards = require "spec.support.cards"
local cl = require "clinfo"
local core = require "clinfo.core"
local run = require "spec.support.run"
local system = require "spec.support.system"

local function how(platform)
  return (select(2, cards.object(platform):getPeakFlops()))
end

local function radeon(name, units, clock, fields)
  return how(cards.rocm(cards.device({ name = name, vendor = "AMD", units = units, clock = clock }, fields)))
end

local function load(text)
  return assert(cl.load(run.write(run.tempdir() .. "/report.txt", text)))
end

describe("a GPU's clock", function()
  it("is the driver's while it is near the product's", function()
    assert.equal("28 units x 128 lanes x 2 x 1867 MHz (Ampere)", how(cards.cuda(cards.geforce { clock = 1867 })))
  end)

  it("is the published one otherwise, and the reason says what the driver's is", function()
    for clock, words in pairs {
      [0] = "0 MHz",
      [0xFFFFFFFF] = "4294967295 MHz",
      [210] = "210 MHz, an idle clock",
      [1320] = "1320 MHz, below the chip's rating",
      [2100] = "2100 MHz, above the chip's rating",
      [{ error = -30 }] = "missing",
    } do
      local expected = "28 units x 128 lanes x 2 x 1777 MHz (Ampere); the driver's clock is %s, so the published one"
      assert.equal(expected:format(words) .. " is assumed", how(cards.cuda(cards.geforce { clock = clock })))
    end
  end)

  it("may be far lower in a laptop's version of a product", function()
    local laptop = cards.geforce { name = "GeForce RTX 2060", capability = { 7, 5 }, units = 30, clock = 1200 }
    assert.matches("1200 MHz %(Turing%)$", how(cards.cuda(laptop)))
    local board = { CL_DEVICE_BOARD_NAME_AMD = "AMD Radeon RX 6700S" }
    assert.matches("^28 units .* 2000 MHz", radeon("gfx1032", 14, 2000, board))
    assert.matches("^28 units .* 2491 MHz", radeon("gfx1032", 14, 2000))
  end)

  it("is a typical one for an unknown product that idles, but not for an unknown architecture", function()
    assert.matches("x 800 MHz .*idle clock, so a typical one", radeon("Oland", 6, 300))
    assert.matches("x 300 MHz [^;]*$", radeon("Z", 6, 300))
  end)

  it("is not the one that macOS gives for all of Apple's", function()
    local apple = cards.device { name = "Apple M1", vendor = "Apple", units = 7, clock = 1000 }
    assert.matches("^7 units .* 1278 MHz .*1000 MHz for every GPU", how(cards.apple(apple)))
    apple.CL_DEVICE_NAME = "Apple M9 Max"
    assert.matches("1400 MHz .*typical", how(cards.apple(apple)))
  end)
end)

describe("a GPU's unit count", function()
  it("is the published one if the product cannot have the driver's", function()
    for _, units in ipairs { 0, 1, 14, 36, 500, 9999, 0xFFFFFFFF } do
      local expected = "^28 units .*unit count is %d, so the published one is assumed$"
      assert.matches(expected:format(units), how(cards.cuda(cards.geforce { units = units })))
    end
  end)

  it("is a typical one if the architecture cannot have it, or a translation layer says 1", function()
    local unknown = { name = "NVIDIA Graphics Device", vendor = "NVIDIA", capability = { 8, 6 }, clock = 1500 }
    assert.matches("^16 units .*is 85, so a typical", how(cards.cuda(cards.device(unknown, { units = 85 }))))
    assert.matches("^16 units .*is 1, so a typical", how(cards.on12(cards.device(unknown, { units = 1 }))))
    assert.matches("^1 unit x", how(cards.cuda(cards.device(unknown, { units = 1 }))))
  end)

  it("is believed of a part of a card that can be split", function()
    local instance = { name = "NVIDIA A100-SXM4-40GB MIG 1g.5gb", capability = { 8, 0 }, units = 14, clock = 1410 }
    assert.matches("^14 units [^;]*$", how(cards.cuda(cards.geforce(instance))))
    assert.matches("^38 units [^;]*$", radeon("gfx942", 38, 2100))
  end)

  it("is not held against a product whose name only begins alike", function()
    local max = cards.device { name = "Apple M2 Ultra", vendor = "Apple", units = 76, clock = 1398 }
    assert.matches("^76 units", how(cards.apple(max)))
    local laptop = cards.geforce { name = "NVIDIA GeForce RTX 3080 Ti Laptop GPU", units = 58, clock = 1125 }
    assert.matches("^58 units [^;]*$", how(cards.cuda(laptop)))
  end)

  it("is not held against the first product of a list", function()
    local board = { CL_DEVICE_BOARD_NAME_AMD = "Baffin [Radeon RX 460/560D / Pro 450/455/460/555/555X/560/560X]" }
    assert.matches("^10 units x 64 lanes x 2 x 800 MHz [^;]*$", radeon("gfx803", 10, 800, board))
  end)

  it("is believed of a small chip that ROCm was told to call a large one", function()
    assert.matches("^12 units x 64 lanes x 2 x 2200 MHz", radeon("gfx1030", 6, 2200))
  end)

  it("is the same with and without GPU_ENABLE_WGP_MODE=0", function()
    for name, units in pairs { gfx1010 = 40, gfx1030 = 60, gfx1035 = 12, gfx1100 = 84, gfx1103 = 8, gfx1201 = 64 } do
      local expected = ("^%d units .*counts "):format(units)
      assert.matches(expected .. "2 units as one", radeon(name, units // 2, 2200))
      assert.matches(expected .. "single units", radeon(name, units, 2200))
    end
    local function simds(count)
      return { CL_DEVICE_SIMD_PER_COMPUTE_UNIT_AMD = count }
    end
    assert.matches("^4 units", radeon("gfx1103", 4, 2500, simds(2)))
    assert.matches("^8 units", radeon("gfx1103", 4, 2500, simds(4)))
  end)
end)

describe("a CPU's cores", function()
  -- A system whose cores have these threads.
  local function systemOf(allowed, ...)
    local files, count = { ["proc/self/status"] = "Name:\tlua\nCpus_allowed_list:\t" .. allowed .. "\n" }, 0
    for _, threads in ipairs { ... } do
      for cpu in threads:gmatch "%d+" do
        files[("sys/devices/system/cpu/cpu%d/topology/thread_siblings_list"):format(cpu)] = threads .. "\n"
        count = count + 1
      end
    end
    files["sys/devices/system/cpu/online"] = ("0-%d\n"):format(count - 1)
    return system.root(files)
  end

  -- How the estimate of a live CPU with so many units begins, on that system.
  local function onSystem(root, units, version)
    local fake = require "spec.support.fake"
    local code = [[
      local core = require "clinfo.core"
      local hostCores = core.hostCores
      function core.hostCores() return hostCores(%q) end
      io.write((select(2, cl.listCLDevices()[1]:getPeakFlops())))]]
    return (fake.run(code:format(root), { platforms = { cards.pocl(cards.cpu { units = units, version = version }) } }))
  end

  it("come from the system for a live one", function()
    assert.matches("^2 cores", onSystem(systemOf("0-1", "0", "1"), 2))
    assert.matches("^1 core ", onSystem(systemOf("0-1", "0-1"), 2))
    assert.matches("^2 cores", onSystem(systemOf("0-7", "0,4", "1,5", "2,6", "3,7"), 2))
    assert.matches("^2 cores", onSystem(systemOf("0-1,4-5", "0,4", "1,5", "2,6", "3,7"), 4))
  end)

  it("count as half where they are efficiency cores", function()
    local hybrid = systemOf("0-7", "0-1", "2-3", "4", "5", "6", "7")
    assert.matches("^4 cores .*4 of its 6 cores are efficiency cores", onSystem(hybrid, 8))
  end)

  it("are guessed for another machine's, and where the system does not tell", function()
    local whole = systemOf("0-3", "0", "1", "2", "3")
    assert.matches("^6 cores", onSystem(whole, 12))
    assert.matches("^2 cores", onSystem(whole, 4, "OpenCL 3.0 PoCL HSTR: pocl-remote: cpu"))
    assert.matches("^2 cores", onSystem(system.root {}, 4))
  end)

  it("are as many as lscpu finds on this machine", function()
    local allowed, cores, count = run.command({ "nproc" }).stdout, {}, 0
    local threads, usable = core.hostCores()
    if tonumber(allowed) ~= threads then
      pending "the process may not use every CPU"
    end
    for place in run.command({ "lscpu", "-p=core,socket" }).stdout:gmatch "\n(%d+,%d+)" do
      count, cores[place] = count + (cores[place] and 0 or 1), true
    end
    assert.equal(count, usable)
  end)

  it("come from its name if the driver's count cannot be true", function()
    local epyc = cards.cpu { name = "AMD EPYC 7763 64-Core Processor", units = 0 }
    assert.matches("^64 cores .*is 0, so the one in its name", how(cards.pocl(epyc)))
  end)
end)

describe("a saved CPU with no clock in its name", function()
  it("has one estimate, ranked or by itself, whatever each driver gives it", function()
    local function ryzen(clock)
      return cards.cpu { name = "AMD Ryzen 5 3600X 6-Core Processor", vendor = "AuthenticAMD", clock = clock }
    end
    local ranking = cards.machine(cards.intel(ryzen(0)), cards.rocm(ryzen(2200)), cards.pocl(ryzen(4400))):rank()
    assert.equal(3, #ranking)
    collectgarbage()
    for _, entry in ipairs(ranking) do
      assert.same({ 844.8e9, 844.8e9 }, { entry.flops, (entry.device:getPeakFlops()) })
    end
  end)
end)

describe("a report of a card at an idle clock", function()
  local machine = load [[
Number of platforms                               1
  Platform Name                                   AMD Accelerated Parallel Processing
  Platform Vendor                                 Advanced Micro Devices, Inc.
  Platform Version                                OpenCL 2.1 AMD-APP (2.0)
  Platform Extensions                             cl_khr_icd

  Platform Name                                   AMD Accelerated Parallel Processing
Number of devices                                 1
  Device Name                                     gfx1031
  Device Vendor                                   Advanced Micro Devices, Inc.
  Device Version                                  OpenCL 2.0
  Device Type                                     GPU
  Max compute units                               20
  Max clock frequency                             500MHz
  Global memory size                              12884901888 (12GiB)
  Device Extensions                               cl_khr_fp64
]]

  it("has one corrected estimate, and keeps the driver's field", function()
    local best = machine:rank()[1]
    assert.near(13215e9, best.flops, 1e9)
    assert.same({ best.flops, 500 }, { best.device:getPeakFlops(), best.device.maxClockFrequency })
    assert.matches("%(weight 3%); .*500 MHz, an idle clock", best.reason)
  end)

  it("gets a note from the doctor", function()
    local findings = cl.doctor { machine = machine }
    assert.equal(1, #findings)
    assert.matches("^note: .*a clock of 500 MHz, which is an idle one; it runs at about 2581 MHz", tostring(findings))
  end)
end)

describe("the README's ranking", function()
  it("is what that laptop gets", function()
    local card = cards.radeon { name = "AMD Radeon Pro 560X Compute Engine", vendor = "AMD", units = 16, clock = 300 }
    local laptop = cards.machine(cards.apple(cards.cpu(), cards.uhd(), card))
    assert.equal(run.read("README.md"):match "macbook.txt %-%-rank\n(.-)\n```", tostring(laptop:rank()))
  end)
end)

describe("a list of names", function()
  local machine = load [[
Platform #0: Intel(R) OpenCL Graphics
 `-- Device #0: Intel(R) UHD Graphics 770
Platform #1: Intel(R) OpenCL
 `-- Device #0: 12th Gen Intel(R) Core(TM) i5-12400F
Platform #2: Intel(R) FPGA Emulation Platform for OpenCL(TM)
 `-- Device #0: Intel(R) FPGA Emulation Device
Platform #3: Intel(R) OpenCL Graphics
 `-- Device #0: Intel(R) Arc(TM) A380 Graphics
Platform #4: NVIDIA CUDA
 `-- Device #0: Tesla T4
Platform #5: AMD Accelerated Parallel Processing
 `-- Device #0: gfx1031
]]

  it("is ranked, and each entry is marked as a guess", function()
    local ranking = machine:rank()
    assert.equal("5:0 4:0 3:0 0:0 1:0 2:0", cards.addresses(ranking))
    assert.near(4198e9, ranking[3].flops, 1e9)
    for _, entry in ipairs(ranking) do
      assert.matches("a guess from names", entry.reason)
    end
  end)

  it("answers the terms that a name can, and fails the others", function()
    assert.equal("0:0 3:0 4:0 5:0", cards.addresses(machine:listCLDevices "gpu"))
    assert.equal("3:0", machine:select("discrete, vendor=intel").address)
    assert.equal("1:0", machine:select("cpu").address)
    assert.is_nil(machine:select("cpu").type)
    assert.is_nil(machine:select "mem>=1GiB")
  end)
end)
