local cards = require "spec.support.cards"

local function gigaflops(platform, precision)
  local flops, how = cards.object(platform):getPeakFlops(precision)
  return flops / 1e9, how
end

describe("getPeakFlops", function()
  describe("is within 10% of the published figure for", function()
    for _, row in ipairs(require("spec.support.vendor_figures").reported) do
      it(("%s under %s"):format(row[2], row[1]), function()
        local platform = cards[row[1]](cards.device {
          name = row[2],
          vendor = row[3],
          units = row[4],
          clock = row[5],
          capability = row.capability,
          width = row.width,
          CL_DEVICE_TYPE = row.width and 2 or 4,
          CL_DEVICE_BOARD_NAME_AMD = row.CL_DEVICE_BOARD_NAME_AMD,
        })
        local single, how = gigaflops(platform)
        assert.near(row[6], single, row[6] / 10)
        assert.not_matches("unknown", how)
        if row.double then
          assert.near(row.double, gigaflops(platform, "double"), row.double / 10)
        end
        if row.capability then
          platform.devices[1].CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV = nil
          assert.equal(single, (gigaflops(platform)), "by name alone")
        end
      end)
    end
  end)

  it("says how it was worked out", function()
    assert.equal("28 units x 128 lanes x 2 x 1777 MHz (Ampere)", select(2, gigaflops(cards.cuda(cards.geforce()))))
    assert.matches("^22 units x 64 lanes.*counts 2 units as one", (select(2, gigaflops(cards.rocm(cards.radeon())))))
  end)

  it("trusts the compute capability over the name", function()
    local fermi = cards.geforce { name = "GeForce GT 630", capability = { 2, 1 }, units = 2, clock = 1620 }
    assert.near(311, gigaflops(cards.cuda(fermi)), 1)
  end)

  it("gives one Intel GPU nearly the same figure under Intel's driver and under Mesa's", function()
    local native = gigaflops(cards.intel(cards.uhd { name = "Intel(R) Iris(R) Xe Graphics", units = 96, clock = 1300 }))
    local mesa = cards.uhd { name = "Mesa Intel(R) Xe Graphics (TGL GT2)", units = 6, clock = 400 }
    assert.near(native * 0.9, gigaflops(cards.rusticl(mesa)), native / 10)
  end)

  it("goes by a CPU's vector width and real cores", function()
    local function perCycle(fields)
      return (gigaflops(cards.pocl(cards.device({ CL_DEVICE_TYPE = 2, units = 8, clock = 1000 }, fields))))
    end
    assert.equal(4 * 8, perCycle { name = "Xeon", vendor = "GenuineIntel", width = 4 })
    assert.equal(4 * 32, perCycle { name = "Xeon", vendor = "GenuineIntel", width = 8 })
    assert.equal(4 * 64, perCycle { name = "Xeon", vendor = "GenuineIntel", width = 16 })
    assert.equal(8 * 32, perCycle { name = "AMD EPYC 7262 8-Core Processor", vendor = "AuthenticAMD", width = 8 })
    assert.equal(32, perCycle { name = "Xeon", vendor = "GenuineIntel", width = 8, units = 1 })
    assert.equal(8 * 8, perCycle { name = "cortex-a55", vendor = "ARM", width = 4 })
  end)

  it("is cautious about unknown hardware, and says so", function()
    for _, vendor in ipairs { "Acme", "NVIDIA", "AMD", "Intel", "ARM", "Qualcomm" } do
      local flops, how = gigaflops(cards.other(cards.device { name = "Z", vendor = vendor, units = 10, clock = 1000 }))
      assert.is_true(flops > 0 and flops <= 10 * 64 * 2, vendor)
      assert.matches("unknown .*cautious default", how)
    end
  end)

  it("works for a device that answers nothing", function()
    assert.is_true(gigaflops { devices = { {} } } > 0)
  end)

  it("is 0 in double precision on a device without it", function()
    assert.same({ 0, "no double precision" }, { gigaflops(cards.intel(cards.uhd { extensions = "" }), "double") })
  end)

  it("names the nearest precision", function()
    local _, message = pcall(function()
      gigaflops(cards.cuda(cards.geforce()), "duble")
    end)
    assert.matches("peak_spec.lua:%d+: unknown precision 'duble'; did you mean 'double'", message)
  end)
end)
