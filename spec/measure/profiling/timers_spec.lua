local cl = require "clinfo"
local core = require "clinfo.core"
local fake = require "spec.support.fake"
local machines = require "spec.support.fake_machines"

describe("cl.CPUTimer", function()
  local now
  before_each(function()
    now = 100
    stub(core, "clock", function() return now end)
  end)
  after_each(function()
    core.clock:revert()
  end)

  it("adds laps in milliseconds, without truncating them", function()
    local timer = cl.CPUTimer(5)
    for _ = 1, 4 do
      timer:start(false)
      now = now + 1 / 4096
      timer:stop()
      now = now + 60
    end
    assert.equal(5 + 1000 / 1024, timer:duration())
    assert.equal(timer:duration(), timer:stop())
    assert.equal("CPUTimer: 5.977 ms", tostring(timer))
    assert.equal(0, timer:reset():duration())
  end)

  it("starts from zero by default, in any unit", function()
    local timer = cl.CPUTimer(5, "us"):start()
    assert.equal("CPUTimer: 0.000 us, running", tostring(timer))
    now = now + 2
    assert.equal(2e6, timer:stop())
    assert.error_matches(function() cl.CPUTimer(0, "sec") end, "unknown time unit 'sec'")
  end)
end)

describe("cl.GPUTimer", function()
  it("times the newest command, from a put call or a launch", function()
    local context <close> = cl.createContext()
    local queue, buffer = context:createCommandQueue(), context:createBuffer("int", 1024)
    local kernel = context:createProgram("kernel void one(global int *a) { a[get_global_id(0)] = 1; }"):build()
      :createCLKernel "one"
    local timer = cl.GPUTimer(context.device)
    assert.error_matches(function() timer:wait() end, "no event yet")
    local launched = queue:launch(kernel, 1024, nil, buffer)
    timer:event(launched)
    assert.equal(launched:getDuration() / 1e6, timer:duration())
    for _ = 1, 3 do
      queue:putReadBuffer(buffer, false, timer:event())
    end
    assert.equal(1, #timer:wait():event())
    assert.equal(timer:event()[1]:getDuration() / 1e6, timer:duration())
    assert.matches("^GPUTimer on .*READ_BUFFER: complete", tostring(timer))
    assert.error_matches(function() timer:event(buffer) end, "event")
  end)

  local TIME_A_READ = [[
    local context = cl.createContext()
    local timer = cl.GPUTimer(context.device, "us")
    context:createCommandQueue():putReadBuffer(context:createBuffer("int", 1), false, timer:event())
    print(timer:duration())]]

  it("does not multiply by the timer resolution", function()
    assert.matches("^1[.,]0\n$", (fake.run(TIME_A_READ, machines.nvidia())))
  end)

  it("gives nil and the reason for reversed stamps", function()
    assert.matches("^nil\t.*reversed", (fake.run(TIME_A_READ, fake.machine { stamps = "reversed" })))
  end)
end)
