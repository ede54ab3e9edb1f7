local units = require "clinfo.base.units"

describe("a quantity", function()
  it("is written with three digits, also where rounding carries it to the next prefix", function()
    assert.equal("0 FLOP/s", units.formatFlops(0))
    assert.equal("999 GFLOP/s", units.formatFlops(999.4e9))
    assert.equal("1 TFLOP/s", units.formatFlops(999.6e9))
    assert.equal("3.05 TB/s", units.formatRate(3.049e12))
    assert.equal("7.78 GiB", units.formatSize(8352169984))
    assert.equal("16 EiB", units.formatSize(-1))
  end)
end)
