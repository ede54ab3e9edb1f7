local compute = require "spec.support.compute"
local drivers = require "spec.support.drivers"

-- It passes types with cl.scalar, since Clover hides them.
local WORK = [=[
  local sum = kernel [[
    kernel void k(global const int *in, global int *out, local int *part, int3 add) {
      part[get_local_id(0)] = in[get_global_id(0)];
      barrier(CLK_LOCAL_MEM_FENCE);
      if (get_local_id(0) == 0) out[get_group_id(0)] += part[0] + part[1] + add.z;
    }]]
  local input, output = context:createBuffer("int", 4), context:createBuffer("int", 2)
  local blocker = context:createUserEvent()
  queue:putWriteBuffer(input, context:createArray("int", { 1, 2, 3, 4 }), false, blocker, nil):flush()
  blocker:setComplete()
  queue:launch(sum, 4, 2, input, output, cl.localMemory("int", 2), cl.scalar("int3", { 0, 0, 100 }))
  print(queue:read(output))
  queue:putCopyBufferRect(input, output, 1, 0, 0, 0, 1, 2, 2, 0, 0, 0)
  print(queue:putMapBuffer(output, "READ", true))
  print(pcall(queue.launch, queue, sum, 4, 2, 22, output, cl.localMemory("int", 2), cl.scalar("int3", { 0, 0, 0 })))
]=]

local IMAGES = [[
  local out = context:createBuffer("float4", 1)
  local ok, sample = pcall(kernel, "kernel void k(read_only image2d_t i, sampler_t s, global float4 *o)"
    .. "{ *o = read_imagef(i, s, (int2)(0, 0)); }")
  if ok then
    local image = context:createImage2d({ 1, 2, 3, 4 }, 1, 1, { "RGBA", "FLOAT" })
    queue:launch(sample, 1, nil, image, context:createSampler("NONE", "NEAREST"), out)
  end
  print(ok and queue:read(out) or sample)
]]

describe("on", function()
  for _, name in ipairs { "pocl7", "intel", "rusticl", "clover", "oclgrind" } do
    it(name .. ", kernels, transfers and user events give the right values", function()
      local output = compute.script(WORK, drivers.env(name))
      assert.matches(
        "^array of 2 int {103, 107}\narray of 2 int {2, 4}\nfalse\t.*argument 1.*expected a buffer, got 22",
        output
      )
    end)

    it(name .. ", an image kernel runs or is refused, and the process lives", function()
      local expected = name == "clover" and "Clover aborts on them" or "{{1, 2, 3, 4}}"
      assert.matches(expected, (compute.script(IMAGES, drivers.env(name))), 1, true)
    end)
  end

  for _, name in ipairs { "rusticl", "clover", "oclgrind" } do
    it(name .. ", a mistyped build option raises, and a program is built again under its running kernel", function()
      local output = compute.script([[
        local program = context:createProgram "kernel void k(global int *o) { *o += N; }"
        local out = context:createBuffer("int", 1)
        for _, options in ipairs { "D N=1", "-D N=1 2", '-D N="1', "-I", "-w\0" } do
          print((select(2, pcall(program.build, program, options)):match ": (.*)"))
        end
        local events = {}
        for n = 1, 2 do
          events[n] = queue:launch(program:build("-D N=" .. n):createCLKernel "k", 1, nil, out)
        end
        print(queue:read(out)[1])
      ]], drivers.env(name))
      assert.matches("^'D' is no.*\n'2' is no.*\n.*not closed.*\n.*needs a value\n.*NUL byte\n3\n$", output)
    end)
  end

  it("PoCL, a user event may fail commands whose events nobody kept", function()
    local output = compute.script([[
      local blocker, buffer = context:createUserEvent(), context:createBuffer("int", 1)
      queue:putTask(kernel "kernel void k() {}", blocker, nil):putFillBuffer(buffer, 1)
      blocker:setStatus "ERROR"
      print(queue:read(buffer)[1])
    ]], drivers.env "pocl")
    assert.equal("0\n", output)
  end)

  it("PoCL, commands may fail while an earlier one still runs", function()
    local output = compute.script([[
      local k = kernel "kernel void k(global uint *x) { for (int i = 0; i < 100000; i++) *x = *x * *x + 1; }"
      k:setArg(1, context:createBuffer("uint", 1))
      for _ = 1, 50 do
        local line <close>, blocker = context:createCommandQueue(), context:createUserEvent()
        local events = cl.CLEventList()
        line:putTask(k):putTask(k, blocker, events):putTask(k, events)
        blocker:setStatus "ERROR"
        events:release()
      end
      print "survived"
    ]], drivers.env "pocl")
    assert.equal("survived\n", output)
  end)

  it("PoCL's basic device, a command never has to wait in the driver", function()
    local output = compute.script([[
      local basic = cl.select "name=basic-" or os.exit(true)
      local both = cl.createContext(context.device, basic)
      local fast, slow = both:createCommandQueue(context.device), both:createCommandQueue(basic)
      local event, result = fast:readAsync(both:createBuffer("int", 1 << 24))
      print(slow:putMarker(event, nil):finish() and event:isComplete(), #result)
      print(pcall(slow.putMarker, slow, both:createUserEvent(), nil))
    ]], drivers.env "pocl2")
    if output == "" then
      pending "this PoCL has no basic device"
    end
    assert.matches("^true\t16777216\nfalse\t.*deadlocks on a command that has to wait", output)
  end)

  it("PoCL 7's basic device, which has another name, a command waits for a user event", function()
    local env = drivers.env "pocl7"
    env.POCL_DEVICES = "basic"
    local output = compute.script([[
      local blocker, buffer = context:createUserEvent(), context:createBuffer("int", 1)
      queue:putWriteBuffer(buffer, context:createArray("int", { 7 }), false, blocker, nil):flush()
      blocker:setComplete()
      print(context.device.name, queue:read(buffer)[1])
    ]], env)
    assert.matches("^cpu%-minimal%-.*\t7\n$", output)
  end)

  local REFUSED = "^false\t.*images need a whole device"
  for name, expected in pairs { pocl = REFUSED, pocl7 = REFUSED, intel = "^true\t" } do
    it(name .. ", an image in a sub-device is refused only if it would crash", function()
      local output = compute.script([[
        local part = cl.createContext(context.device:createSubDevices { counts = { 1 } })
        print(pcall(part.createImage2d, part, { 1, 2, 3, 4 }, 1, 1, { "RGBA", "FLOAT" }))
      ]], drivers.env(name))
      assert.matches(expected, output)
    end)
  end

  for _, name in ipairs { "pocl", "pocl7", "intel", "rusticl" } do
    it(name .. ", rectangular and image copies find a sub-buffer's place", function()
      local output = compute.script([[
        local whole, image = context:createBuffer("int", 4096), context:createImage2d(2, 1, { "R", "SIGNED_INT32" })
        local from, to = whole:createSubBuffer(1024, 2), whole:createSubBuffer(2048, 2)
        local copy = context:createBuffer("int", 2)
        queue:write(from, { 7, 8 }):putCopyBufferRect(from, copy, 0, 0, 0, 0, 2, 1)
        queue:putCopyBufferToImage(from, image):putCopyImageToBuffer(image, to)
        print(queue:read(copy), queue:read(whole, nil, 2048, 2))
      ]], drivers.env(name))
      assert.equal("array of 2 int {7, 8}\tarray of 2 int {7, 8}\n", output)
    end)
  end

  it("Clover, a plain number is refused rather than guessed at", function()
    local code = 'print(pcall(queue.launch, queue, kernel "kernel void k(float a) {}", 1, nil, 2))'
    assert.matches("pass cl.scalar", (compute.script(code, drivers.env "clover")), 1, true)
  end)

  it("Clover, atomics are refused rather than left to abort its compiler", function()
    local code = 'print(pcall(kernel, "kernel void k(global int *o) { atomic_inc(o); }"))'
    assert.matches("kernels with atomics need another driver", (compute.script(code, drivers.env "clover")))
  end)

  it("rusticl, finish also waits for commands that were flushed before", function()
    local output = compute.script(
      [[
      local event = queue:readAsync(context:createBuffer("int", 1 << 24))
      print(queue:flush():finish() and event:getStatus())
    ]],
      drivers.env "rusticl"
    )
    assert.equal("COMPLETE\n", output)
  end)

  it("rusticl, what would crash it is refused, and its clock is not believed", function()
    local output = compute.script(
      [[
      local empty = kernel "kernel void k() {}"
      print(queue:launch(empty, 1):getDuration())
      print(pcall(queue.launch, queue, empty, 1 << 33, 64))
      print(pcall(context.device.createSubDevices, context.device, { equally = 1 }))
      print(pcall(context.createCommandQueue, context, { outOfOrder = true }))
    ]],
      drivers.env "rusticl"
    )
    assert.matches("^nil\t.*no real clock.*\n.*limit of 4294967295\n.*sub%-devices need.*\n.*no out%-of%-order", output)
  end)
end)
