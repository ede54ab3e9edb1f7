local cl = require "clinfo"
local compiler = require "spec.support.compiler"
local compute = require "spec.support.compute"
local drivers = require "spec.support.drivers"
local fake = require "spec.support.fake"
local raises = compute.raises
local run = require "spec.support.run"

local INCREMENT = "kernel void k(global int *o) { *o += 1; }"

local function count(list, wanted)
  local found = 0
  for _, name in ipairs(list) do
    found = found + (name == wanted and 1 or 0)
  end
  return found
end

describe("lifetimes:", function()
  it("a kernel keeps a dropped buffer, and refuses a released one", function()
    local context, queue = compute.open()
    local _ <close> = context
    local kernel = compute.kernel(context, "kernel void k(global int *a, global int *o) { *o = *a; }")
    local out = context:createBuffer("int", 1)
    kernel:setArgs(context:createBuffer("int", { 7 }), out)
    collectgarbage()
    assert.equal(7, queue:putTask(kernel):read(out)[1])
    out:release()
    raises({ "argument 2", "released" }, queue.putTask, queue, kernel)
    raises({ "argument 2", "released" }, queue.launch, queue, kernel, 1, nil, nil, out)
  end)

  it("a child keeps its parents alive", function()
    local queue, kernel, cell
    do
      local context = cl.createContext()
      queue, kernel, cell =
        context:createCommandQueue(), compute.kernel(context, INCREMENT), context:createBuffer("int", 1)
    end
    collectgarbage()
    collectgarbage()
    queue:launch(kernel, 1, nil, cell)
    assert.equal(1, queue:read(cell)[1])
    queue.context:release()
  end)

  it("releasing a context releases all that was made from it, but not what was read", function()
    local context, queue = compute.open()
    local kernel, cell = compute.kernel(context, INCREMENT), context:createBuffer("int", 1)
    local made =
      { queue, kernel, kernel.program, cell, queue:launch(kernel, 1, nil, cell), context:createArray("int", 1) }
    local _, result = queue:readAsync(cell)
    context:release()
    context:release()
    for _, object in ipairs(made) do
      assert.matches("^released ", tostring(object))
      object:release()
    end
    raises("this queue was released", queue.finish, queue)
    raises("this array was released", function()
      return made[6][1]
    end)
    assert.equal(1, result[1])
  end)

  it("a buffer released twice and then collected is released once", function()
    local machine = fake.machine {}
    machine.log = run.tempdir() .. "/calls"
    compute.script(
      [[
      local buffer = context:createBuffer("int", { 1 })
      buffer:release()
      buffer:release()
      buffer = nil
      collectgarbage()
    ]],
      fake.env(machine)
    )
    assert.equal(1, count(fake.calls(machine.log), "clReleaseMemObject"))
  end)

  local EVERY_ORDER = [[
    math.randomseed(3)
    local binaries = kernel "kernel void k(global int *o) { *o += 1; }".program:getBinaries()
    for round = 1, ROUNDS do
      local own = cl.createContext(context.device)
      local line, program = own:createCommandQueue(), own:createProgram(binaries):build()
      local step, cell, host = program:createCLKernel "k", own:createBuffer("int", 1 << 16), cl.array("int", 1 << 16)
      local blocker = own:createUserEvent()
      local objects = { own, line, program, step, cell, host, blocker, own:createArray("int", 9),
        line:putMapBuffer(own:createBuffer("int", 4), "READ", true), own:createBuffer("int", host, "USE_BUFFER") }
      line:putTask(step:setArg(1, cell), round % 2 == 0 and { blocker } or nil, objects)
      line:putReadBuffer(cell, host, false)
      while objects[1] do
        local chosen = table.remove(objects, math.random(#objects))
        if round % 3 > 0 then chosen:release() else collectgarbage() end
      end
    end
    print "done"
  ]]

  for _, name in ipairs { "fake", "current", "rusticl", "clover", "oclgrind" } do
    it("objects go in any order with work in flight, on " .. name, function()
      local env = name == "fake" and fake.env(fake.machine {}) or drivers.env(name)
      local code = EVERY_ORDER:gsub("ROUNDS", name == "fake" and 300 or 12)
      assert.equal("done\n", (compute.script(code, env)))
    end)
  end

  it("an object that a finalizer brings back is released, or still works", function()
    local output = compute.script(
      [[
      local back
      local function bury(object) setmetatable({}, { __gc = function() back = object end }) end
      bury(context:createBuffer("int", { 1 }))
      collectgarbage()
      print(pcall(queue.read, queue, back))
      back:release()
      setmetatable({}, { __gc = function() back = context:createBuffer("int", { 2 }) end })
      collectgarbage()
      print(queue:read(back)[1])
      Last = setmetatable({}, { __gc = function() Late = cl.createContext():createBuffer("int", 1) end })
    ]],
      fake.env(fake.machine {})
    )
    assert.matches("^false\t.*this buffer was released\n2\n$", output)
  end)

  it("a finalizer older than the module finds everything released", function()
    local code = [[
      First = setmetatable({}, { __gc = function() print(Kept:isReleased(), pcall(Array, "int", 1)) end })
      Kept = require("clinfo").createContext():createBuffer("int", 1)
      Array = require("clinfo").array
    ]]
    local result = run.command({ run.lua, "-e", code }, { env = fake.env(fake.machine {}) })
    assert.matches("^true\tfalse\t.*the Lua state is closing", result.stdout)
    assert.equal(0, result.status)
  end)

  it("finalizers that Lua skips for lack of stack leak nothing", function()
    compute.script(
      [[
      local function dive()
        if not pcall(dive) then collectgarbage() end
      end
      for _ = 1, 50 do context:createBuffer("int", { 1 }) end
      dive()
      collectgarbage()
      collectgarbage()
    ]],
      fake.env(fake.machine {})
    )
  end)

  it("an error inside a coroutine closes what it opened", function()
    local context, queue = compute.open()
    local _ <close> = context
    local inside
    local worker = coroutine.wrap(function()
      local buffer <close> = context:createBuffer("int", 1 << 20)
      inside = buffer
      coroutine.yield(queue:readAsync(buffer))
      queue:read(buffer, nil, 1 << 21)
    end)
    local event = worker()
    assert.matches("past the end", select(2, pcall(worker)))
    assert.is_true(inside:isReleased() and event:wait():isComplete())
  end)

  it("a wait behind a user event that is not set gives up, and loses nothing", function()
    local context, queue = compute.open()
    local _ <close> = context
    local blocker, cell = context:createUserEvent(), context:createBuffer("int", 1)
    queue:putTask(compute.kernel(context, INCREMENT):setArg(1, cell), blocker, nil)
    raises("a user event in this context is not set", queue.read, queue, cell)
    collectgarbage()
    blocker:setComplete()
    assert.equal(1, queue:read(cell)[1])
  end)

  it("dropped buffers are collected, and a failed allocation collects and tries again", function()
    local machine = fake.machine { CL_DEVICE_GLOBAL_MEM_SIZE = 20 << 20, CL_DEVICE_MAX_MEM_ALLOC_SIZE = 20 << 20 }
    local output = compute.script(
      [[
      collectgarbage "stop"
      for _ = 1, 20 do context:createBuffer("char", 8 << 20) end
      local kept = context:createBuffer("char", 16 << 20)
      print(#kept, pcall(context.createBuffer, context, "char", 8 << 20))
    ]],
      fake.env(machine)
    )
    assert.matches("^16777216\tfalse\t.*script.lua:4: .*CL_MEM_OBJECT_ALLOCATION_FAILURE", output)
  end)

  it("a loop that drops 12 GiB of buffers, each with a kernel in flight, stays under 1.5 GiB", function()
    if os.getenv "ASAN_OPTIONS" then
      pending "AddressSanitizer holds freed memory back"
    end
    local output = compute.script(
      [[
      local touch = kernel "kernel void k(global int *o) { o[get_global_id(0)] = 1; }"
      for _ = 1, 192 do
        queue:launch(touch, 1 << 20, nil, context:createBuffer("int", 16 << 20))
      end
      print(io.open "/proc/self/status":read "a":match "VmHWM:%s*(%d+)")
    ]],
      drivers.env "pocl"
    )
    assert.is_true(tonumber(output) < 1.5 * 2 ^ 20, output)
  end)

  it("a forked child gets a clear error, and leaves the parent's objects alone", function()
    local library = compiler.library "spec/support/fork.c"
    local output = compute.script(([[
      local cell, plain = context:createBuffer("int", { 4 }), cl.array("int", { 3 })
      local status = package.loadlib(%q, "fork_and_wait")()
      if status then
        print(status, queue:read(cell)[1])
      else
        print(plain[1], pcall(queue.read, queue, cell))
        print(pcall(cl.createContext))
      end
    ]]):format(library))
    assert.matches("^3\tfalse\t[^\n]*after fork[^\n]*\nfalse\t[^\n]*after fork[^\n]*\n0\t4\n$", output)
  end)
end)
