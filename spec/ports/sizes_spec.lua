-- Numbers that a 32-bit size, the x87's long registers or an unsigned char would get wrong. scripts/ports runs these on
-- the systems that have them.
local cl = require "clinfo"
local compute = require "spec.support.compute"
local fake = require "spec.support.fake"
local run = require "spec.support.run"

local IS_32_BIT = ("T"):packsize() == 4
-- Cut to 32 bits, this would be a harmless 2.
local HUGE = (1 << 32) + 2
local PAST = "past this system's limit of 4294967295"

describe("with 32-bit sizes", function()
  local context, queue, cell

  local function it32(name, body)
    it(name, function()
      if not IS_32_BIT then
        run.skip "sizes have 64 bits here; `scripts/ports i386` runs this"
      end
      context, queue = compute.open()
      cell = context:createBuffer("int", 4)
      body()
      context:release()
    end)
  end

  it32("a launch refuses a size or an offset past them, and runs no item", function()
    local kernel = compute.kernel(context, "kernel void k(global int *n) { atomic_inc(n); }")
    compute.raises({ "global size 4294967298", PAST }, queue.launch, queue, kernel, HUGE, nil, cell)
    compute.raises({ "global size 4294967298", PAST }, queue.launch, queue, kernel, { 1, HUGE }, nil, cell)
    compute.raises({ "local size 4294967298", PAST }, queue.launch, queue, kernel, 2, HUGE, cell)
    kernel:setArg(1, cell)
    compute.raises({ "offset 4294967298", PAST }, queue.put1DRangeKernel, queue, kernel, HUGE, 2, 1)
    compute.raises("global size and offset", queue.put1DRangeKernel, queue, kernel, (1 << 32) - 1, 2, 1)
    assert.equal(0, queue:read(cell)[1])
  end)

  it32("a launch's advice to round up may be past them", function()
    local kernel = compute.kernel(context, "kernel void k(global int *n) {}")
    compute.raises("up to 4294967296", queue.launch, queue, kernel, (1 << 32) - 1, 2, cell)
  end)

  it32("memory is refused if its count, or only its bytes, are past them", function()
    compute.raises(PAST, cl.array, "uchar", HUGE)
    compute.raises("too large", cl.array, "int", (1 << 30) + 1)
    compute.raises("too large", cl.arrayAt, "int", (1 << 30) + 1, cl.array("int", 1):getPointer())
    compute.raises(PAST, cl.localMemory, "int", (1 << 30) + 1)
    for _, create in ipairs { context.createBuffer, context.createArray } do
      compute.raises(PAST, create, context, "uchar", HUGE)
      compute.raises(PAST, create, context, "int", (1 << 30) + 1)
    end
  end)

  it32("a GL handle past them is refused", function()
    local script = "local env = cl.CLEnv(); print(pcall(env.addContext, env, 1, { context = %d, glxDisplay = 1 }))"
    local machine = fake.machine { CL_DEVICE_EXTENSIONS = "cl_khr_gl_sharing" }
    assert.matches(PAST, fake.run(script:format(HUGE - 1), machine), 1, true)
  end)
end)

describe("on any system", function()
  it("a position past 32 bits is outside a small array or buffer", function()
    local context, queue = compute.open()
    local array, buffer = cl.array("int", { 1, 2, 3, 4 }), context:createBuffer("int", 4)
    assert.is_nil(array[HUGE])
    assert.has_error(function() array[HUGE] = 0 end)
    compute.raises("4294967298", array.slice, array, HUGE, 1)
    compute.raises("4294967298", array.fill, array, 0, 0, HUGE)
    compute.raises("4294967298", queue.read, queue, buffer, HUGE, 1)
    compute.raises("4294967298", buffer.createSubBuffer, buffer, 0, HUGE)
    assert.same({ 1, 2, 3, 4 }, array:toTable())
    context:release()
  end)

  it("a device's memory may be more than a process can address", function()
    local machine = fake.machine { CL_DEVICE_GLOBAL_MEM_SIZE = 80 << 30, CL_DEVICE_MAX_MEM_ALLOC_SIZE = 20 << 30 }
    local code = 'print(queue.device.globalMemSize >> 30, #queue:random("float", 4))'
    local output = compute.script(code, fake.env(machine))
    assert.equal("80\t4\n", output)
  end)

  it("the ends of long and ulong are exact", function()
    local function convert(number, to)
      return cl.array("double", { number }):convert(to)[1]
    end
    assert.equal(math.mininteger, convert(-2.0 ^ 63, "long"))
    assert.equal(math.maxinteger - 1023, convert(2.0 ^ 63 - 1024, "long"))
    assert.equal(math.mininteger, convert(2.0 ^ 63, "ulong"))
    assert.error_matches(function() convert(2.0 ^ 63, "long") end, "long cannot hold")
    assert.error_matches(function() convert(2.0 ^ 64, "ulong") end, "ulong cannot hold")
  end)

  it("a long becomes a float with one rounding", function()
    local justPastHalfway = (1 << 60) + (1 << 36) + 1
    assert.equal(2.0 ^ 60 + 2.0 ^ 37, cl.array("long", { justPastHalfway }):convert("float")[1])
  end)

  it("char is signed, as in OpenCL C", function()
    local array = cl.array("char", "\x80\xFF\x7F")
    assert.same({ -128, -1, 127 }, array:toTable())
    assert.same({ -128, -1, 127 }, array:convert("int"):toTable())
    assert.equal(-1, array[2])
  end)
end)
