local cl = require "clinfo"
local compute = require "spec.support.compute"
local fake = require "spec.support.fake"
local run = require "spec.support.run"

-- Not a whole number of pieces, at an offset, with a different value in each element of a long run.
local ROUND_TRIP = [[
  require("clinfo.core").copyThreads = function() return 4 end
  local COUNT, RUN = (18 << 20) + 5, 1000003
  local sent, buffer = cl.array("uint", COUNT), context:createBuffer("uint", COUNT + 3)
  for i = 1, RUN do sent[i] = i end
  for at = RUN, COUNT - 1, RUN do sent:set(sent:slice(0, math.min(RUN, COUNT - at)), at) end
  local event, whole = queue:write(buffer, sent, 2):readAsync(buffer)
  event:wait()
  local bytes = sent:toString()
  print(whole:toString() == ("\0"):rep(8) .. bytes .. ("\0"):rep(4),
    queue:read(buffer, nil, 2, COUNT):toString() == bytes, queue:read(context:createBuffer(sent)):toString() == bytes)
]]

describe("a large transfer of ordinary memory", function()
  it("arrives whole", function()
    assert.equal("true\ttrue\ttrue\n", (compute.script(ROUND_TRIP)))
  end)

  for name, expected in pairs { ["NVIDIA CUDA"] = 10, Other = 1 } do
    it(("goes, with a new buffer's data, in %d write(s) on the platform %s"):format(expected, name), function()
      local machine = fake.machine { CL_DEVICE_HOST_UNIFIED_MEMORY = false }
      machine.platforms[1].CL_PLATFORM_NAME, machine.log = name, run.tempdir() .. "/calls"
      assert.equal("true\ttrue\ttrue\n", (compute.script(ROUND_TRIP, fake.env(machine))))
      assert.equal(expected, select(2, run.read(machine.log):gsub("clEnqueueWriteBuffer ", "")))
    end)
  end

  it("is copied right within one array, where the ranges overlap", function()
    local array = cl.array("int", 4 << 20):fill(1, 0, 1 << 20)
    array:set(array:slice(0, 3 << 20), 1 << 20)
    assert.same({ 1, 0, 0 }, { array[2 << 20], array[(2 << 20) + 1], array[4 << 20] })
  end)
end)
