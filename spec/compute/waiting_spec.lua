local compute = require "spec.support.compute"
local drivers = require "spec.support.drivers"
local fake = require "spec.support.fake"
local run = require "spec.support.run"

describe("a wait beside a user event that is not set", function()
  -- Finds how many rounds keep the device busy for longer than a wait's patience.
  local LONG = [=[
    local spin = kernel [[kernel void k(global uint *o, ulong rounds) {
      uint x = *o;
      for (ulong i = 0; i < rounds; i++) x = x * x + 1;
      *o = x;
    }]]
    local cell, other = context:createBuffer("uint", 1), context:createCommandQueue()
    local rounds, seconds = 1 << 16, 0
    while seconds < 0.1 do
      rounds = rounds * 2
      seconds = other:launch(spin, 1, 1, cell, rounds):getDuration() / 1e9
    end
    rounds = math.ceil(rounds * 4.5 / seconds)
    local blocker = context:createUserEvent()
  ]=]

  for when, code in pairs {
    before = "other:launch(spin, 1, 1, cell, rounds); queue:putMarker(blocker, nil)",
    after = "queue:putMarker(blocker, nil); other:launch(spin, 1, 1, cell, rounds)",
  } do
    it("outlasts a long kernel on another queue, launched " .. when .. " the block", function()
      assert.equal("done\n", (compute.script(LONG .. code .. "; other:finish(); print 'done'")))
    end)
  end

  it("does not count the time in which a compiler may be at work", function()
    local output = compute.script([[
      local blocker, clock = context:createUserEvent(), require("clinfo.core").clock
      queue:putMarker(blocker, nil)
      local start = clock()
      local _ <close> = io.popen "timeout 1 sh -c 'while :; do :; done'"
      print(pcall(queue.finish, queue))
      print(clock() - start > 3.5)
    ]], (fake.env(fake.machine())))
    assert.matches("^false\t.*nothing ran.*\ntrue\n$", output)
  end)

  it("gives up on Intel, which calls a blocked command submitted", function()
    local code = "local blocker = context:createUserEvent(); print(pcall(queue.finish, queue:putMarker(blocker, nil)))"
    assert.matches("^false\t.*nothing ran", (compute.script(code, drivers.env "intel")))
  end)

  it("ends with Lua's own error at one Ctrl-C", function()
    local machine = fake.machine()
    -- system() ignores the signal while it waits, so the signal comes from the background.
    machine.faults = { { call = "clGetEventInfo", nth = 5, shell = "(sleep 0.5; kill -INT $PPID) &" } }
    local output = compute.script([[
      local blocker = context:createUserEvent()
      queue:putMarker(blocker, nil)
      print(pcall(queue.finish, queue))
    ]], (fake.env(machine)))
    assert.matches("^false\t[^\n]*interrupted!\n$", output)
  end)
end)

describe("a command that is found complete", function()
  it("has been waited for, by a poll and before a listener", function()
    for _, code in ipairs {
      "repeat until event:isComplete()",
      "event:registerCallback(function() os.exit(true) end); queue:finish(); os.exit(false)",
    } do
      local machine = fake.machine()
      machine.log, machine.mayLeak = run.tempdir() .. "/calls", true
      compute.script('local event = queue:launch(kernel "kernel void k() {}", 1); ' .. code, (fake.env(machine)))
      assert.matches("clGetEventInfo clWaitForEvents", table.concat(fake.calls(machine.log), " "))
    end
  end)

  it("on Intel is an error if its user event failed", function()
    local output = compute.script([[
      local blocker, events = context:createUserEvent(), {}
      queue:putWriteBuffer(context:createBuffer("int", 1), false, blocker, events)
      events[1]:registerCallback(function(_, status) print(status) end)
      blocker:setStatus "ERROR"
      print((pcall(events[1].wait, events[1])), events[1]:getStatus(), (pcall(events[1].isComplete, events[1])))
    ]], drivers.env "intel")
    assert.equal("-14\nfalse\tERROR\tfalse\n", output)
  end)
end)

describe("listeners", function()
  local context, queue

  before_each(function()
    context, queue = compute.open()
  end)
  after_each(function()
    context:release()
  end)

  local function markers(on, count, condition)
    local events = {}
    for _ = 1, count do
      on:putMarker(condition, events)
    end
    return events
  end

  it("take steps in proportion to their number, also behind others that are not due", function()
    local function steps(count)
      local blocker, told, taken = context:createUserEvent(), 0, 0
      local free, blocked = markers(queue, count), markers(context:createCommandQueue(), count, blocker)
      for _, events in ipairs { blocked, free } do
        for position = count, 1, -1 do
          events[position]:registerCallback(function() told = told + 1 end)
        end
      end
      debug.sethook(function() taken = taken + 1 end, "", 100)
      for _, event in ipairs(free) do
        event:wait()
      end
      blocker:setComplete()
      blocked[count]:wait()
      debug.sethook()
      assert.equal(2 * count, told)
      return taken
    end
    assert.is_true(steps(800) < 8 * steps(200))
  end)

  it("are told in the order of their registration, and may each wait", function()
    local events, told, expected = markers(queue, 500), {}, {}
    for position = #events, 1, -1 do
      expected[#expected + 1] = position
      events[position]:registerCallback(function()
        told[#told + 1] = position
        queue:finish()
      end)
    end
    queue:finish()
    assert.same(expected, told)
  end)

  it("behind one that raises are told by the next wait, unless their event has been released", function()
    local events, told = markers(queue, 3), {}
    events[1]:registerCallback(function() error("mine", 0) end)
    events[2]:registerCallback(function() told[#told + 1] = 2 end)
    events[3]:registerCallback(function() told[#told + 1] = 3 end)
    assert.has_error(function() queue:finish() end, "mine")
    events[2]:release()
    queue:finish()
    assert.same({ 3 }, told)
  end)
end)
