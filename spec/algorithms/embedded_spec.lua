local host = require "spec.support.host"
local run = require "spec.support.run"

describe("the static library", function()
  it("has the algorithms' kernels", function()
    local harness = host.compile(run.root, "spec/embedding/harness.c", host.library())
    local script = [[
      local queue = require("clinfo").createContext():createCommandQueue()
      io.write(queue:read(queue:random("uint", 1, { seed = 0 }))[1])
    ]]
    assert.equal(tostring(0x6627e8d5), host.execute({ harness, script }, host.NO_FILES))
  end)
end)
