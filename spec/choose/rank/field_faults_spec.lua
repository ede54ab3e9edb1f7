-- Wrong choices that other programs have made in the field, each on drivers that the real loader loads.
local cards = require "spec.support.cards"
local drivers = require "spec.support.drivers"
local fake = require "spec.support.fake"
local run = require "spec.support.run"

local GiB = 1 << 30

-- What the Lua expression gives on a machine with these platforms.
local function evaluate(expression, ...)
  local stdout = fake.run(('local cl = require "clinfo"; print(%s)'):format(expression), { platforms = { ... } })
  return (stdout:gsub("\n$", ""))
end

describe("in the field,", function()
  it("a laptop's 300 MHz Radeon beats its built-in GPU", function()
    local intel = cards.device { name = "A", vendor = "Intel", units = 40, clock = 1150, unified = true }
    local radeon = cards.device { name = "B", vendor = "AMD", units = 16, clock = 300 }
    assert.equal("B\tA", evaluate("cl.select().name, cl.getMaxFlopsDevice().name", cards.apple(intel, radeon)))
  end)

  it("a GPU wins whether its platform comes before or after a CPU runtime", function()
    local cpu, gpu = cards.intel(cards.cpu()), cards.cuda(cards.geforce())
    assert.equal("1:0", evaluate("cl.select().address", cpu, gpu))
    assert.equal("0:0", evaluate("cl.select().address", gpu, cpu))
  end)

  it("Intel's add-in card beats its integrated GPU, which has more memory", function()
    local common = { name = "Intel(R) Graphics", vendor = "Intel", CL_DEVICE_VENDOR_ID = 0x8086, units = 96 }
    local integrated = cards.device(common, { clock = 1550, unified = true, memory = 28 * GiB })
    local card = cards.device(common, { clock = 1500, memory = 4 * GiB })
    assert.equal("0:1", evaluate('cl.select("gpu").address', cards.intel(integrated, card)))
  end)

  it("a second driver for the best card is tried before the CPU, with a warning", function()
    local card = cards.geforce { uuid = 1 }
    local unusable = cards.cuda(card)
    unusable.faults = { { call = "clCreateContext", error = -5 } }
    local stdout, stderr = fake.run(
      'warn "@on"; print(require("clinfo").createContext():getDevices()[1].address)',
      { platforms = { unusable, cards.pocl(cards.cpu(), card) } }
    )
    assert.equal("1:1\n", stdout)
    assert.matches("CL_OUT_OF_RESOURCES", stderr)
  end)

  it("one card on two platforms is one entry, which either platform's filter reaches", function()
    local expression = '#cl.rank(), cl.select("platform=cuda").address, cl.select("platform=portable").address'
    for _, same in ipairs { { uuid = 1 }, { bus = 1 } } do
      local card = cards.geforce(same)
      assert.equal("1\t0:0\t1:0", evaluate(expression, cards.cuda(card), cards.pocl(card)))
    end
    local first, second = cards.geforce { bus = 1 }, cards.geforce { bus = 2 }
    assert.equal("2\t0:0\t1:0", evaluate(expression, cards.cuda(first), cards.pocl(second)))
  end)

  it("a platform without devices does not stop the choice", function()
    assert.equal("1:0", evaluate("cl.select().address", cards.rusticl(), cards.pocl(cards.cpu())))
    assert.matches("^nil\t.*%(rusticl%) has no device until RUSTICL_ENABLE", evaluate("cl.select()", cards.rusticl()))
  end)

  it("no registered driver is explained", function()
    local result = run.script('print(require("clinfo").select())', { env = drivers.env "none" })
    assert.matches("^nil\tno OpenCL device: .*no .*driver.* registered.*%-%-doctor", result.stdout)
    assert.not_matches("doctor.*doctor", result.stdout)
  end)

  it("a platform that fails to list its devices gets a hint, and the others are used", function()
    local mali, healthy = cards.arm(), cards.pocl(cards.cpu())
    mali.deviceError = -6
    assert.equal("1:0", evaluate("cl.select().address", mali, healthy))
    assert.matches("ARM.*CL_OUT_OF_HOST_MEMORY %(%-6%).*permissions", evaluate('cl.select "gpu"', mali, healthy))
  end)

  it("ROCm's 11 units beat Clover's 22, and Clover's twins stay two", function()
    local twin = cards.radeon { name = "Radeon RX 5500 XT (NAVI14)", units = 22, version = "OpenCL 1.1" }
    for _, name in ipairs { "gfx1012", "a name that tells nothing" } do
      local rocm = cards.rocm(cards.radeon { name = name, version = "OpenCL 2.0", bus = 12 })
      assert.equal("1:0\t3", evaluate("cl.select().address, #cl.rank()", cards.clover(twin, twin), rocm))
    end
  end)

  it("the vendor filter finds a Radeon on Apple's platform, whose topology query fails", function()
    local radeon = cards.radeon {
      name = "AMD Radeon Pro 560X Compute Engine",
      vendor = "AMD",
      CL_DEVICE_VENDOR_ID = 0x1021C00,
      CL_DEVICE_TOPOLOGY_AMD = { error = -59 },
    }
    assert.equal("0:1", evaluate('cl.select("vendor=amd").address', cards.apple(cards.uhd(), radeon)))
  end)

  it("a clock of 0 is reported as given and ranked as unknown", function()
    assert.equal("0", evaluate("cl.select().maxClockFrequency", cards.intel(cards.cpu { clock = 0 })))
    local cpu, gpu = cards.cpu { clock = 3000 }, cards.uhd { clock = 0 }
    assert.matches("^0:1\t.*clock is 0", evaluate("cl.select().address, cl.rank()[1].reason", cards.intel(cpu, gpu)))
  end)

  it("a CPU that one driver gives 0 MHz has the other's clock, in its ranking and by itself", function()
    local name = "12th Gen Intel(R) Core(TM) i5-12400F"
    local unclocked, boosted = cards.cpu { name = name, clock = 0 }, cards.cpu { name = name, clock = 4400 }
    local expression = "cl.rank()[1].flops == cl.select():getPeakFlops(), select(2, cl.select():getPeakFlops())"
    local said = evaluate(expression, cards.intel(unclocked), cards.pocl(boosted))
    assert.matches("^true\t.* x 4400 MHz .*is 0 MHz, so another driver's", said)
  end)

  it("a padded name matches", function()
    local padded = cards.cpu { name = "   Xeon  E5" .. (" "):rep(16) }
    assert.equal("0:0", evaluate('cl.select("name=xeon e5").address', cards.intel(padded)))
  end)

  it("a malformed version fails a version filter with a reason, and nothing else", function()
    local platform = cards.other(cards.cpu { version = "" })
    platform.CL_PLATFORM_VERSION = "vendor-1.5.0-RC1"
    local expression = 'cl.select().address, #cl.listCLPlatforms "version>=1.0", cl.select "version>=1.0"'
    assert.matches("^0:0\t0\tnil\t.*fails version>=1.0 %(its version '' is malformed%)", evaluate(expression, platform))
  end)
end)
