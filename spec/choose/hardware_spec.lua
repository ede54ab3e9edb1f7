local cards = require "spec.support.cards"
local cl = require "clinfo"

local function facts(platform)
  local device = cards.object(platform)
  return { device.pci, device.architecture, device.discrete }
end

describe("a device's pci, architecture and discrete", function()
  it("come from each vendor's own queries", function()
    assert.same({ "0000:01:00.0", "Ampere", true }, facts(cards.cuda(cards.geforce { bus = 1 })))
    local older = cards.geforce { CL_DEVICE_PCI_BUS_ID_NV = 0x65, CL_DEVICE_PCI_SLOT_ID_NV = 0 }
    assert.same({ "0000:65:00.0", "Ampere", true }, facts(cards.cuda(older)))
    local topology = { type = 1, pciBus = 12, pciDevice = 0, pciFunction = 0 }
    local radeon = cards.radeon { name = "gfx1100", CL_DEVICE_TOPOLOGY_AMD = topology }
    assert.same({ "0000:0c:00.0", "RDNA 3", true }, facts(cards.rocm(radeon)))
    local iris = cards.uhd { name = "Intel(R) Iris(R) Xe Graphics" }
    assert.same({ nil, "Xe-LP", false }, facts(cards.intel(iris)))
    assert.same({ nil, "AVX2", false }, facts(cards.pocl(cards.cpu())))
  end)

  it("are nil where nothing tells", function()
    assert.same({}, facts { devices = { {} } })
    assert.same({}, facts(cards.other(cards.device { name = "Z", unified = { error = -30 } })))
    assert.same({ nil, nil, true }, facts(cards.other(cards.device { name = "Z" })))
    assert.same({ nil, nil, false }, facts(cards.rusticl(cards.device { name = "llvmpipe (LLVM 15.0.6, 256 bits)" })))
  end)

  it("agree with the selector's terms, live and saved", function()
    local device = assert(cl.select())
    local saved = cl.snapshot():listCLDevices(device.address)[1]
    assert.same({ device.pci, device.architecture, device.discrete }, { saved.pci, saved.architecture, saved.discrete })
    assert.equal(#cl.listCLDevices(device.address, "discrete") == 1, device.discrete)
    if device.discrete then
      assert.same({ device }, { table.unpack(cl.listCLDevices("pci=" .. device.pci)) })
      assert.is_string(device.architecture)
    end
  end)
end)
