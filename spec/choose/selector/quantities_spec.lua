local cards = require "spec.support.cards"
local cl = require "clinfo"

local platform = cards.rocm(cards.radeon {
  CL_DEVICE_GLOBAL_FREE_MEMORY_AMD = { 8 << 20, 2 << 20 },
  CL_DEVICE_ADDRESS_BITS = 64,
  CL_DEVICE_MEM_BASE_ADDR_ALIGN = 2048,
  CL_DEVICE_PROFILING_TIMER_RESOLUTION = 1000,
  CL_DEVICE_PROFILING_TIMER_OFFSET_AMD = 2000000000,
})
platform.CL_PLATFORM_HOST_TIMER_RESOLUTION = 1000000
local machine = cards.machine(platform)

describe("a field that does not count bytes", function()
  for field, spellings in pairs {
    globalFreeMemoryAmd = { "2GiB", "2g", "2048 MB", "2147483648B", "2097152", "0x200000" },
    addressBits = { "64", "8B" },
    memBaseAddrAlign = { "2048", "2K", "256B", "0.25KiB" },
    maxClockFrequency = { "1900", "1900MHz", "1.9 GHz", "1.9G" },
    profilingTimerResolution = { "1000", "1000ns", "1us", "1µs", "0.001ms" },
    profilingTimerOffsetAmd = { "2s" },
    hostTimerResolution = { "1ms" },
  } do
    it("is compared in its own unit: " .. field, function()
      for _, spelling in ipairs(spellings) do
        assert.truthy(machine:select(field .. ">=" .. spelling), spelling)
        assert.is_nil(machine:select(field .. ">" .. spelling), spelling)
      end
    end)
  end

  it("keeps its value, and shows its unit in a refusal", function()
    assert.same({ 8 << 20, 2 << 20 }, machine:select().globalFreeMemoryAmd)
    assert.matches("it has 8388608 and 2097152 KiB", (select(2, machine:select "globalFreeMemoryAmd>=9GiB")))
    assert.matches("it has 1900 MHz", (select(2, machine:select(cl.filters.where("maxClockFrequency", ">", 2000)))))
  end)

  it("equals a fraction of a larger unit exactly", function()
    assert.truthy(cards.machine(cards.cuda(cards.geforce { clock = 2007 })):select "maxClockFrequency=2.007GHz")
  end)

  it("refuses a unit of something else", function()
    assert.error_matches(function()
      machine:select "maxClockFrequency>=1GiB"
    end, "expected a number of MHz, or one with its unit such as 1.5GHz")
  end)
end)
