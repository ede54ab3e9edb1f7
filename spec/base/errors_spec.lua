local errors = require "clinfo.errors"

describe("a suggestion", function()
  local NAMES = { "ID", "launch", "read", "finish", "maxComputeUnits", "GPU", "x" }

  it("is made for a slip, another case, a part and a C name", function()
    local slips = { lanuch = "launch", raed = "read", gup = "GPU", id = "ID", computeUnits = "maxComputeUnits",
      CL_DEVICE_TYPE_GPU = "GPU" }
    for word, meant in pairs(slips) do
      assert.equal(meant, errors.nearest(word, NAMES))
    end
  end)

  it("is not made when nothing is close", function()
    for _, word in ipairs { "map", "y", "sort", "", "enqueue", ("z"):rep(1000) } do
      assert.is_nil(errors.nearest(word, NAMES))
    end
  end)

  it("gives way to the choices if they are few", function()
    assert.equal("unknown mode 'up'; the choices are READ, WRITE",
      errors.explainUnknown("mode", "up", { WRITE = 1, READ = 2 }))
    assert.equal("unknown function 'zzz'", errors.explainUnknown("function", "zzz", string))
  end)
end)
