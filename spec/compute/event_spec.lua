local cl = require "clinfo"
local compute = require "spec.support.compute"
local fake = require "spec.support.fake"
local raises = compute.raises

describe("an event", function()
  local context, queue, step, cell

  lazy_setup(function()
    context, queue = compute.open()
    step = compute.kernel(context, "kernel void k(global int *o, int digit) { *o = *o * 10 + digit; }")
  end)
  lazy_teardown(function()
    context:release()
  end)
  before_each(function()
    cell = context:createBuffer("int", 1)
  end)

  it("has four timestamps in order, and outlives its queue", function()
    local own = context:createCommandQueue()
    local event = own:launch(step, 1, nil, cell, 1)
    own:release()
    local stamps = {}
    for i, name in ipairs { "QUEUED", "SUBMIT", "START", "END" } do
      stamps[i] = event:getProfilingInfo(name)
      assert.is_true(stamps[i] >= (stamps[i - 1] or 1))
    end
    assert.equal(stamps[4] - stamps[3], event:getDuration())
    assert.same({ "COMPLETE", 0, "NDRANGE_KERNEL" }, { event:getStatus(), event:getStatusCode(), event:getType() })
    assert.matches("^event k: complete in %d+%.%d+ ms$", tostring(event))
    raises("did you mean 'START'", event.getProfilingInfo, event, "start")
  end)

  it("has no time without profiling", function()
    local event = context:createCommandQueue { profiling = false }:launch(step, 1, nil, cell, 1)
    assert.same({ nil, "the queue was made without profiling" }, { event:getDuration() })
  end)

  for stamps, reason in pairs {
    reversed = "reversed",
    unwritten = "no real clock",
    counting = "no real clock",
    unavailable = "CL_PROFILING_INFO_NOT_AVAILABLE",
  } do
    it("gives the reason instead of a time that is " .. stamps, function()
      local output = compute.script(
        [[
        local event = queue:launch(kernel "kernel void k() {}", 1)
        print(event:getDuration())
        print(event:getProfilingInfo "QUEUED")
      ]],
        fake.env(fake.machine { stamps = stamps })
      )
      assert.matches(("^nil\t[^\n]*%s.*\nnil\t"):format(reason), output)
    end)
  end

  it("of the user holds commands back, on another queue too", function()
    local blocker, first, second = context:createUserEvent(), cl.CLEventList(1), {}
    queue:putTask(step:setArgs(cell, 1), { blocker }, first)
    context:createCommandQueue():putTask(step:setArg(2, 2), first, second)
    assert.same({ false, false }, { first[1]:isComplete(), second[1]:isComplete() })
    raises("would never end", blocker.wait, blocker)
    blocker:setComplete()
    second[1]:wait()
    assert.equal(12, queue:read(cell)[1])
    raises("only once", blocker.setComplete, blocker)
    raises("only a user event", first[1].setComplete, first[1])
  end)

  it("lets a script wait for other work while a user event is not set", function()
    local blocker <close> = context:createUserEvent()
    context:createCommandQueue():putMarker(blocker, nil)
    queue:launch(step, 1, nil, cell, 7)
    assert.equal(7, queue:finish():read(cell)[1])
  end)

  it("fails the commands behind a user event that fails", function()
    local own <close> = cl.createContext(context.device)
    local blocker, events, other = own:createUserEvent(), {}, own:createCommandQueue()
    other:putWriteBuffer(own:createBuffer("int", 1), false, blocker, events)
    blocker:setStatus "ERROR"
    raises("CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST", events[1].wait, events[1])
    raises("the command failed", events[1].isComplete, events[1])
    assert.equal("ERROR", events[1]:getStatus())
    assert.equal("CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST", cl.getOpenCLErrorCodeString(blocker:getStatusCode()))
    raises({ "could never run", "CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST (-14)" },
      other.putMarker, other, blocker, nil)
  end)

  it("is never skipped for standing in something that is no list of events", function()
    local marker = queue:launch(step, 1, nil, cell, 1)
    raises("event expected, got 5", queue.putWaitForEvents, queue, { 5 }, true)
    raises("an event under a key", queue.putMarker, queue, { after = marker }, nil)
  end)

  it("orders an out-of-order queue through lists, barriers and markers", function()
    local free, events = context:createCommandQueue { outOfOrder = true }, cl.CLEventList()
    assert.is_true(free:isOutOfOrderModeEnabled() and free:isProfilingEnabled())
    free:putTask(step:setArgs(cell, 1), events):putTask(step:setArg(2, 2), events, events):putBarrier()
    free
      :putTask(step:setArg(2, 3), events)
      :putWaitForEvent(events, 3, false)
      :putTask(step:setArg(2, 4))
      :putMarker(events)
    free:putWaitForEvents(events, true)
    assert.equal(1234, queue:read(cell)[1])
    assert.same({ 4, 4, "MARKER" }, { events:size(), events:capacity(), events:getEvent(4).name })
    raises("positions are 1 to 4", events.getEvent, events, 5)
    raises("(condition, nil)", free.putMarker, free, events[1])
    local kept = events[1]
    events:waitForEvents(2, 3):release()
    assert.is_true(#events == 0 and kept:isReleased())
  end)

  it("calls its listener once, from the wait that finds it over", function()
    local blocker, calls = context:createUserEvent(), {}
    local events = {}
    queue:putTask(step:setArgs(cell, 1), blocker, events)
    events[1]:registerCallback(function(event, status)
      calls[#calls + 1] = { event == events[1], status, queue:read(cell)[1] }
    end)
    assert.is_false(events[1]:isComplete())
    assert.same({}, calls)
    blocker:setComplete()
    queue:finish():finish()
    assert.same({ { true, 0, 1 } }, calls)
  end)
end)
