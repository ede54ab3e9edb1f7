local cl = require "clinfo"
local core = require "clinfo.core"
local fake = require "spec.support.fake"
local json = require "dkjson"
local run = require "spec.support.run"
local strictJson = require "spec.support.strict_json"

-- The commands of a trace, each with the names of its `device` and `track`.
local function commandsIn(path)
  local text = run.read(path)
  strictJson { (text:gsub("\n", "")) }
  local commands, names = {}, { process_name = {}, thread_name = {} }
  for _, record in ipairs(json.decode(text).traceEvents) do
    if record.ph == "M" then
      names[record.name][record.name == "process_name" and record.pid or record.tid] = record.args.name
    else
      record.device, record.track = names.process_name[record.pid], names.thread_name[record.tid]
      commands[#commands + 1] = record
    end
  end
  return commands
end

describe("cl.trace", function()
  local context, path, buffer
  lazy_setup(function()
    context = cl.createContext()
    buffer = context:createBuffer("int", 4)
  end)
  lazy_teardown(function()
    context:release()
  end)
  before_each(function()
    path = run.tempdir() .. "/trace.json"
  end)

  it("puts each queue on a track and kernels under their names, with the device's times", function()
    local first, second = context:createCommandQueue(), context:createCommandQueue()
    local kernel = context:createProgram("kernel void one(global int *a) { *a = 1; }"):build():createCLKernel "one"
    local write = first:writeAsync(buffer, { 1, 2, 3, 4 }):wait()
    local launch = second:launch(kernel, 1, nil, buffer)
    second:release()
    assert.is_true(cl.trace(path, cl.CLEventList(write, launch, launch, context:createUserEvent())))
    local commands = commandsIn(path)
    assert.equal(2, #commands)
    assert.same({ "WRITE_BUFFER", "queue 1", 0 }, { commands[1].name, commands[1].track, commands[1].ts })
    assert.same({ "one", "queue 2" }, { commands[2].name, commands[2].track })
    assert.equal(tostring(context.device), commands[2].device)
    assert.equal(launch:getDuration() / 1000, commands[2].dur)
    assert.equal((launch:getProfilingInfo "START" - write:getProfilingInfo "START") / 1000, commands[2].ts)
  end)

  -- The trace of reads on `queue` to which the driver gives these starts and ends.
  local function traceOfStamps(queue, stamps)
    local events, stampsOf, info = {}, {}, core.info
    for position, pair in ipairs(stamps) do
      events[position] = queue:readAsync(buffer)
      stampsOf[events[position]] = { [0x1282] = pair[1], [0x1283] = pair[2] }
    end
    local driver = stub(core, "info", function(handle, code, layout)
      return (stampsOf[handle] or {})[code] or info(handle, code, layout)
    end)
    local written = cl.trace(path, events)
    driver:revert()
    local rows = {}
    for position, command in ipairs(written and commandsIn(path)) do
      rows[position] = { command.track, command.ts, command.dur }
    end
    return rows
  end

  it("keeps every nanosecond of huge stamps", function()
    local huge = math.maxinteger - 1
    assert.same({ { "queue 1", 0, 0.001 }, { "queue 1", 0.003, 1.002 } },
      traceOfStamps(context:createCommandQueue(), { { huge + 3, huge + 1005 }, { huge, huge + 1 } }))
  end)

  it("moves commands that ran side by side to further tracks", function()
    if not context.device.queueProperties.OUT_OF_ORDER_MODE then
      return pending "no out-of-order queues"
    end
    local stamps = { { 1000, 3000 }, { 2000, 4000 }, { 3000, 5000 } }
    assert.same({ { "queue 1", 0, 2 }, { "queue 1", 2, 2 }, { "queue 1, overlap", 1, 2 } },
      traceOfStamps(context:createCommandQueue { outOfOrder = true }, stamps))
  end)

  it("counts each device from its own first command, and keeps any name valid JSON", function()
    local odd = fake.machine { CL_DEVICE_NAME = 'a "b"\\\xff\n c' }
    fake.run(([[
      local events = {}
      for _, device in ipairs(cl.listCLDevices()) do
        local context = cl.createContext(device)
        local queue, buffer = context:createCommandQueue(), context:createBuffer("int", 1)
        for _ = 1, 100 * #events do queue:read(buffer) end
        events[#events + 1] = queue:readAsync(buffer)
      end
      assert(events[1]:getProfilingInfo "START" ~= events[2]:getProfilingInfo "START")
      assert(cl.trace(%q, events))]]):format(path), fake.machine(), odd)
    local commands = commandsIn(path)
    assert.same({ 0, 0, 1, 2 }, { commands[1].ts, commands[2].ts, commands[1].pid, commands[2].pid })
    assert.matches('a "b"', commands[2].device)
  end)

  it("writes an empty timeline for no events", function()
    assert.is_true(cl.trace(path, {}))
    assert.same({}, commandsIn(path))
  end)

  it("leaves the old file alone when it fails", function()
    run.write(path, "old")
    local untimed = context:createCommandQueue({ profiling = false }):readAsync(buffer)
    assert.same({ nil, "event 1 (READ_BUFFER): the queue was made without profiling" }, { cl.trace(path, untimed) })
    assert.error_matches(function() cl.trace(path, { buffer }) end, "event")
    assert.error_matches(function() cl.trace(path) end, "must be a list of events")
    assert.equal("old", run.read(path))
    assert.matches("absent/trace.json: No such file", select(2, cl.trace(run.tempdir() .. "/absent/trace.json", {})))
  end)
end)
