local cl = require "clinfo"
local compute = require "spec.support.compute"
local drivers = require "spec.support.drivers"
local raises = compute.raises

describe("queue:run", function()
  local context, queue, kernel, out

  lazy_setup(function()
    context, queue = compute.open()
    kernel = compute.kernel(context, [[
      kernel void k(global float *out, global const float *optional, float gain, int count) {
        if (get_global_id(0) < count) out[get_global_id(0)] = optional ? *optional : gain;
      }]])
  end)
  lazy_teardown(function()
    context:release()
  end)
  before_each(function()
    out = context:createBuffer("float", 3)
  end)

  local function refuses(texts, arguments)
    raises(texts, queue.run, queue, kernel, 3, nil, arguments)
  end

  it("takes the arguments by name, and cl.null for a null pointer", function()
    local event = queue:run(kernel, cl.roundUp(3, 2), 2, { count = 3, gain = 2, out = out, optional = cl.null })
    assert.same({ 2, 2, 2 }, queue:read(out):toTable())
    assert.equal("k", event.name)
    queue:run(kernel, 3, nil, { count = 1, gain = 2, out = out, optional = context:createBuffer("float", { 7 }) })
    queue:launch(kernel, 3, nil, out, cl.null, 5, 0)
    assert.same({ 7, 2, 2 }, queue:read(out):toTable())
  end)

  it("raises on a missing or unknown name, and runs nothing", function()
    refuses({ "kernel 'k', argument 2 (float* optional): missing", "cl.null" }, { out = out, gain = 1, count = 3 })
    refuses("kernel 'k': unknown argument 'gian'; did you mean 'gain'?",
      { out = out, optional = cl.null, gian = 1, count = 3 })
    refuses("unknown argument 'n'; the choices are out, optional, gain, count", { n = 3 })
    refuses({ "argument 3 (float gain)", "got a null" }, { out = out, optional = cl.null, gain = cl.null, count = 3 })
    refuses("run takes the arguments by name", { out, cl.null, 1, 3 })
    refuses("a table of arguments by name, got a buffer", out)
    raises("takes a local size before the arguments", queue.run, queue, kernel, 3, { out = out })
    assert.same({ 0, 0, 0 }, queue:read(out):toTable())
  end)

  it("runs a kernel that is named like a built-in function", function()
    local program = context:createProgram("kernel void step(global float *out, float dt) { *out = dt; }"):build()
    assert.equal("step", queue:run(program:createCLKernel "step", 1, nil, { out = out, dt = 2 }).name)
    assert.same({ 2, "step" }, { queue:read(out)[1], program:getKernelNames()[1] })
    assert.equal("step", program:createCLKernels().step.name)
  end)

  it("takes arguments that are named like built-in functions", function()
    local own = compute.kernel(context, "kernel void k(global float *out, int length) { *out = length; }")
    queue:run(own, 1, nil, { out = out, length = 7 })
    assert.equal(7, queue:read(out)[1])
    compute.raises("argument 2 (int length)", own.setArg, own, 2, 0.5)
  end)

  it("says so where the driver hides the names", function()
    assert.matches("does not tell its arguments' names", (compute.script(
      [[print(pcall(queue.run, queue, kernel "kernel void k(int n) {}", 1, nil, { n = 1 }))]], drivers.env "clover")))
  end)
end)

describe("cl.roundUp", function()
  it("rounds numbers and lists of them", function()
    assert.same({ 0, 64, 64, 128 }, { cl.roundUp(0, 64), cl.roundUp(1, 64), cl.roundUp(64, 64), cl.roundUp(65.0, 64) })
    assert.same({ { 112, 8 }, { 112, 16 } }, { cl.roundUp({ 100, 7 }, { 16, 4 }), cl.roundUp({ 100, 7 }, 16) })
  end)

  it("refuses what is no size", function()
    raises("the multiple must be an integer of 1 or more, got 0", cl.roundUp, 5, 0)
    raises("the size must be an integer of 0 or more, got 2.5", cl.roundUp, 2.5, 2)
    raises("has 2 dimension(s) but the multiple has 1", cl.roundUp, { 1, 2 }, { 1 })
    raises("too large", cl.roundUp, math.maxinteger, 2)
  end)
end)
