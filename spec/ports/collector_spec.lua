-- Lua 5.4 counts a step of the collector in KiB and Lua 5.5 in bytes.
local compute = require "spec.support.compute"
local fake = require "spec.support.fake"
local run = require "spec.support.run"

describe("the collector", function()
  for _, mode in ipairs { "incremental", "generational" } do
    it(("releases dropped events before thousands wait, in %s mode"):format(mode), function()
      local machine = fake.machine {}
      machine.log = run.tempdir() .. "/calls"
      compute.script(([[
        local nothing = kernel "kernel void k(int n) {}"
        collectgarbage(%q)
        for _ = 1, 20000 do queue:launch(nothing, 1, nil, 0):wait() end
      ]]):format(mode), fake.env(machine))
      local CHANGE = { clEnqueueNDRangeKernel = 1, clRetainEvent = 1, clReleaseEvent = -1 }
      local held, most = 0, 0
      for _, call in ipairs((fake.calls(machine.log))) do
        held = held + (CHANGE[call] or 0)
        most = math.max(most, held)
      end
      assert.is_true(most > 0 and most < 5000, most .. " events were held at once")
    end)
  end
end)
