local cl = require "clinfo"
local core = require "clinfo.core"
local drivers = require "spec.support.drivers"
local fake = require "spec.support.fake"
local run = require "spec.support.run"

describe("queue:profile", function()
  local context, count, runs
  lazy_setup(function()
    context = cl.createContext()
    count = context:createProgram("kernel void count(global int *runs) { ++*runs; }"):build():createCLKernel "count"
  end)
  lazy_teardown(function()
    context:release()
  end)
  before_each(function()
    runs = context:createBuffer("int", 1)
  end)

  -- The times, and how often the kernel ran, if each look at the wall clock takes so many seconds.
  local function profileWith(tick, queue)
    local now = 0
    local clock = stub(core, "clock", function()
      now = now + tick
      return now
    end)
    local times = queue:profile(count, 1, nil, runs)
    clock:revert()
    return times, queue:read(runs)[1]
  end

  it("gives milliseconds under the kernel's name, without the warm-up", function()
    local times, ran = profileWith(0, context:createCommandQueue())
    assert.same({ "count", "ms", 100, 110 }, { times.label, times.unit, #times, ran })
    assert.is_true(times:max() > 0)
  end)

  it("runs a slow kernel only a few times", function()
    local times, ran = profileWith(60, context:createCommandQueue())
    assert.same({ 5, 7 }, { #times, ran })
  end)

  it("runs after earlier commands, and one run at a time, on an out-of-order queue", function()
    if not context.device.queueProperties.OUT_OF_ORDER_MODE then
      return pending "no out-of-order queues"
    end
    local queue = context:createCommandQueue { outOfOrder = true }
    queue:writeAsync(runs, { 1000 })
    assert.equal(1110, select(2, profileWith(0, queue)))
  end)

  it("raises a mistake at the script's line", function()
    local queue = context:createCommandQueue()
    assert.matches("^spec/measure/profiling/profile_spec.lua:%d+: kernel 'count'", select(2, pcall(function()
      queue:profile(count, 1, nil, 22)
    end)))
    assert.error_matches(function() queue:profile(count, 1, nil, function() end) end, "gave no value")
  end)

  it("needs a queue with profiling", function()
    local queue = context:createCommandQueue { profiling = false }
    assert.same({ nil, "the queue was made without profiling" }, { queue:profile(count, 1, nil, runs) })
  end)
end)

describe("profile, tune and trace", function()
  local SCRIPT = [[
    local context = cl.createContext()
    local queue, buffer = context:createCommandQueue(), context:createBuffer("int", 4)
    local kernel = context:createProgram("kernel void one(global int *a) { *a = 1; }"):build():createCLKernel "one"
    print(queue:profile(kernel, 4, nil, buffer))
    print(queue:tune(kernel, 4, buffer))
    print(cl.trace("trace.json", { queue:launch(kernel, 4, nil, buffer) }))
    print((io.open "trace.json"))]]

  local function refuses(env, reason)
    local result = run.script(SCRIPT, { env = env, cwd = run.tempdir() })
    assert.equal(0, result.status, result.stderr)
    assert.matches(("nil\t[^\n]*" .. reason .. "[^\n]*\n"):rep(3) .. "nil\n", result.stdout)
  end

  for stamps, reason in pairs {
    reversed = "reversed", counting = "no real clock", unwritten = "no real clock", unavailable = "NOT_AVAILABLE",
  } do
    it("give nil and the reason where the stamps are " .. stamps, function()
      refuses(fake.env(fake.machine { stamps = stamps }), reason)
    end)
  end

  it("give nil and the reason on rusticl", function()
    refuses(drivers.env "rusticl", "no real clock")
  end)
end)
