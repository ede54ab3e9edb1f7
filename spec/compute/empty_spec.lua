local compute = require "spec.support.compute"
local drivers = require "spec.support.drivers"
local fake = require "spec.support.fake"

local LAUNCHES = [[
  local count = kernel "kernel void k(global int *none, global int *runs) { *runs += 1; }"
  local none, runs = context:createBuffer("int", 0), context:createBuffer("int", 1)
  for _, sizes in ipairs { { 0 }, { 0, 64 }, { 0, 0 }, { { 4, 0 }, { 2, 2 } }, { { 1, 1, 0 } } } do
    local event = queue:launch(count, sizes[1], sizes[2], none, runs):wait()
    assert(event:isComplete() and event.name == "k" and tostring(event):find "^event k: complete")
  end
  queue:put1DRangeKernel(count, 0, 0, 0)
  print(queue:read(runs)[1], (pcall(queue.launch, queue, count, 0, nil, 5, runs)))

  local blocker, events = context:createUserEvent(), {}
  queue:put1DRangeKernel(count, 0, 0, 0, blocker, events)
  local after = queue:launch(count, 1, nil, none, runs)
  print(events[1]:isComplete(), after:isComplete())
  blocker:setComplete()
  print(queue:read(runs)[1], events[1]:isComplete())
]]

local BUFFERS = [[
  local full = context:createBuffer("int", { 1, 2, 3 })
  for _, none in ipairs {
    context:createBuffer("int", 0), context:createBuffer("int", {}), context:createBuffer("int", "", "READ_ONLY"),
    context:createBuffer(cl.array("int", 0), "USE_BUFFER"), context:createBuffer("int", 0, "USE_BUFFER"),
    context:createBuffer("float4", 0):as "int", context:createIntBuffer(0):createSubBuffer(0, 0),
    full:createSubBuffer(3, 0),
  } do
    assert(#none == 0 and none:getCLSize() == 0 and tostring(none):find "buffer of 0 int")
    assert(#queue:write(none, {}):read(none) == 0 and #none:getBuffer() == 0)
    queue:putWriteBuffer(none, true):putReadBuffer(none, true):putCopyBuffer(none, full):putCopyBuffer(none, none)
    queue:putCopyBufferRect(none, full, 0, 0, 0, 0, 0, 1):putReadBufferRect(none, 0, 0, 0, 0, 0, 1, true)
    if context.device.version.minor ~= 1 then
      queue:putFillBuffer(none, 7)
    end
    local mapped = queue:putMapBuffer(none, "READ_WRITE", true)
    assert(#mapped == 0 and mapped:toString() == "")
    queue:putUnmapMemory(none, mapped):putMapBuffer(none, "READ", true):release()
    assert(not pcall(queue.write, queue, none, { 1 }))
    none:release()
  end
  print(queue:read(full))
]]

describe("nothing to do", function()
  for _, name in ipairs { "current", "pocl7", "intel", "rusticl", "clover", "oclgrind" } do
    it("on " .. name .. ": a launch of no items takes its turn, and every call takes an empty buffer", function()
      local output = compute.script(LAUNCHES .. BUFFERS, drivers.env(name))
      assert.equal("0\tfalse\nfalse\tfalse\n1\ttrue\narray of 3 int {1, 2, 3}\n", output)
    end)
  end

  it("leaves no object unreleased", function()
    assert.equal("array of 3 int {1, 2, 3}\n", (compute.script(BUFFERS, (fake.env(fake.machine())))))
  end)
end)
