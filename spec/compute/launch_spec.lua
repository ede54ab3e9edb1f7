local cl = require "clinfo"
local compute = require "spec.support.compute"
local raises = compute.raises

describe("a launch", function()
  local context, queue, saxpy, x, y

  lazy_setup(function()
    context, queue = compute.open()
    saxpy = compute.kernel(
      context,
      [[
      kernel void k(float a, global const float *x, global float *y) {
        y[get_global_id(0)] += a * x[get_global_id(0)];
      }]]
    )
  end)
  lazy_teardown(function()
    context:release()
  end)
  before_each(function()
    x, y = context:createBuffer("float", { 1, 2, 3 }), context:createBuffer("float", { 10, 20, 30 })
  end)

  local function refuses(texts, ...)
    raises(texts, queue.launch, queue, ...)
  end

  it("computes saxpy and times it", function()
    local event = queue:launch(saxpy, #x, nil, 2, x, y)
    assert.same({ 12, 24, 36 }, queue:read(y):toTable())
    assert.is_true(event:getDuration() > 0)
    assert.equal("k", event.name)
  end)

  it("takes each changed argument, and keeps those that were set", function()
    queue:launch(saxpy, 3, nil, 2, x, y)
    queue:launch(saxpy, 3, nil, 3, x, y)
    queue:launch(saxpy, 3, nil, 3, y, x)
    queue:launch(saxpy, 3)
    assert.same({ 91, 182, 273 }, queue:read(x):toTable())
  end)

  it("names the kernel and the argument that is wrong, and runs nothing", function()
    refuses({ "kernel 'k'", "argument 2 (float* x)", "expected a buffer, got 22" }, saxpy, 3, nil, 2, 22, y)
    refuses({ "argument 1 (float a)", "got a buffer" }, saxpy, 3, nil, x, x, y)
    refuses({ "argument 1", "got a string" }, saxpy, 3, nil, "abcd", x, y)
    refuses({ "argument 1", "got nil" }, saxpy, 3, nil, nil, x, y)
    refuses("expected a buffer of float, got a buffer of int", saxpy, 3, nil, 2, context:createBuffer("int", 3), y)
    refuses("got an array", saxpy, 3, nil, 2, cl.array("float", 3), y)
    refuses("cl.scalar of type int", saxpy, 3, nil, cl.scalar("int", 2), x, y)
    refuses({ "takes 3 argument", "got 2" }, saxpy, 3, nil, 2, x)
    refuses("kernel expected", x, 3)
    assert.same({ 10, 20, 30 }, queue:read(y):toTable())
  end)

  it("refuses objects of another context", function()
    local other <close> = cl.createContext(context.device)
    refuses({ "argument 2", "another context" }, saxpy, 3, nil, 2, other:createBuffer("float", 3), y)
    raises("another context", queue.launch, other:createCommandQueue(), saxpy, 3, nil, 2, x, y)
  end)

  it("checks the sizes, and says which would do", function()
    local limit = context.device.maxWorkGroupSize
    refuses({ "64 does not divide the global size 1000", "local size of 50", "up to 1024" }, saxpy, 1000, 64, 2, x, y)
    refuses({ "global size", "0 or more", "got -1" }, saxpy, -1, nil, 2, x, y)
    refuses("got 2.5", saxpy, 2.5, nil, 2, x, y)
    refuses("got 0", saxpy, 3, 0, 2, x, y)
    refuses("1 to 3 dimensions, got 4", saxpy, { 1, 1, 1, 1 }, nil, 2, x, y)
    refuses("has 2 dimension(s) but the local size has 1", saxpy, { 3, 1 }, 1, 2, x, y)
    refuses("limit of " .. limit, saxpy, 2 * limit, 2 * limit, 2, x, y)
  end)

  it("passes every scalar type exactly", function()
    local kernel = compute.kernel(
      context,
      [[
      kernel void k(global long *o, char a, uchar b, short c, ushort d, int e, unsigned int f,
                    long g, ulong h, double i) {
        o[0] = a; o[1] = b; o[2] = c; o[3] = d; o[4] = e; o[5] = f; o[6] = g; o[7] = h; o[8] = i;
      }]]
    )
    local values = { -128, 255, -32768, 65535, -(1 << 31), (1 << 32) - 1, math.mininteger + 1, -1, (1 << 53) - 1 }
    local out = context:createBuffer("long", #values)
    queue:launch(kernel, 1, nil, out, table.unpack(values))
    assert.same(values, queue:read(out):toTable())
    refuses({ "argument 2", "got 2.5" }, kernel, 1, nil, out, 2.5, 0, 0, 0, 0, 0, 0, 0, 0)
    refuses({ "argument 7", "from 0 to 4294967295" }, kernel, 1, nil, out, 0, 0, 0, 0, 0, -1, 0, 0, 0)
  end)

  it("passes vectors, structs, a null pointer and halves", function()
    local kernel = compute.kernel(
      context,
      [[
      typedef struct { int n; float f; } Pair;
      kernel void k(global float *o, float3 v, int16 w, Pair p, global int *none, global const half *h) {
        o[0] = v.x + v.y * v.z; o[1] = w.sf; o[2] = p.n + p.f; o[3] = none == 0; o[4] = vload_half(1, h);
      }]]
    )
    local out, halves = context:createBuffer("float", 5), context:createBuffer("half", { 0, 1.5 })
    local wide = { 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16 }
    queue:launch(kernel, 1, nil, out, { 1, 2, 3 }, wide, ("i4f"):pack(4, 0.5), nil, halves)
    assert.same({ 7, 16, 4.5, 1, 1.5 }, queue:read(out):toTable())
    refuses("a list of 3 numbers (float3), got a list of 4", kernel, 1, nil, out, { 1, 2, 3, 4 }, wide, "", nil, halves)
    refuses("8 bytes long on the device, but the string has 0", kernel, 1, nil, out, { 1, 2, 3 }, wide, "", nil, halves)
  end)

  it("lets floats be read as float4, and anything as another type on request", function()
    local kernel = compute.kernel(context, "kernel void k(global float4 *v, global uint *u) { *u += (uint)v->w; }")
    queue:launch(kernel, 1, nil, context:createBuffer("float", { 1, 2, 3, 4 }), x:as "uint")
    assert.equal(1 + 4 * 2 ^ -23, queue:read(x)[1])
  end)

  it("gives local memory, within the device's limit", function()
    local kernel = compute.kernel(
      context,
      [[
      kernel void k(global float *v, local float *a, local float *b) {
        int i = get_local_id(0);
        a[i] = b[i] = v[i];
        barrier(CLK_LOCAL_MEM_FENCE);
        v[i] = a[2 - i] + b[2 - i];
      }]]
    )
    local small, size = cl.localMemory("float", 3), context.device.localMemSize
    queue:launch(kernel, 3, 3, x, small, small)
    assert.same({ 6, 4, 2 }, queue:read(x):toTable())
    refuses({ "argument 2", "1073741824 bytes" }, kernel, 3, 3, x, cl.localMemory("float", 1 << 28), small)
    local most = cl.localMemory("float", size // 6)
    refuses("but the device has " .. size, kernel, 3, 3, x, most, most)
    refuses("expected cl.localMemory", kernel, 3, 3, x, x, small)
    refuses("local memory of int", kernel, 3, 3, x, cl.localMemory("int", 3), small)
    refuses("expected a buffer", kernel, 3, 3, small, small, small)
  end)

  it("uses the local size that a kernel requires", function()
    local kernel = compute.kernel(
      context,
      [[
      __attribute__((reqd_work_group_size(2, 1, 1))) kernel void k(global float *o) { *o = get_local_size(0); }]]
    )
    assert.same({ 2, 1, 1 }, kernel:getCompileWorkGroupSize())
    queue:launch(kernel, 4, nil, x)
    assert.equal(2, queue:read(x)[1])
    refuses("requires the local size 2 x 1 x 1", kernel, 4, 4, x)
  end)

  describe("in JOCL's form", function()
    local marks, cells

    lazy_setup(function()
      marks = compute.kernel(
        context,
        [[
        kernel void k(global int *o, int n) {
          o[get_global_id(0) + 2 * get_global_id(1) + 4 * get_global_id(2)] += n;
        }]]
      )
    end)
    before_each(function()
      cells = context:createBuffer("int", 8)
      marks:rewind():putArg(cells):putArgs(1)
    end)

    it("runs ranges of one to three dimensions from their offsets", function()
      queue:put1DRangeKernel(marks, 6, 2, 0):put2DRangeKernel(marks:setArg(2, 10), 1, 0, 1, 2, 0, 0)
      queue:put3DRangeKernel(marks:setArgs(cells, 100), 0, 1, 1, 2, 1, 1, 2, 1, 1)
      queue:putNDRangeKernel(marks:setArg(2, 1000), 2, nil, { 1, 2 }, nil):putTask(marks)
      assert.same({ 2000, 10, 1000, 10, 0, 0, 101, 101 }, queue:read(cells):toTable())
    end)

    it("moves a cursor, and has no argument past the last", function()
      assert.same({ 3, 2, "k" }, { marks:position(), marks.numArgs, marks.name })
      raises("positions are 1 to 2", marks.putArg, marks, 1)
      raises("no argument 0", marks.setArg, marks, 0, 1)
      assert.equal("kernel k(int* o, int n)", tostring(marks))
    end)

    it("refuses to run with an argument that is not set", function()
      local fresh = marks.program:createCLKernel "k":setArg(1, cells)
      raises({ "argument 2", "not set" }, queue.putTask, queue, fresh)
    end)

    it("makes no garbage without events", function()
      collectgarbage "stop"
      finally(function()
        collectgarbage "restart"
      end)
      local function garbage()
        local before = collectgarbage "count"
        for _ = 1, 100 do
          queue:put1DRangeKernel(marks, 0, 1, 0)
        end
        return collectgarbage "count" - before
      end
      garbage()
      assert.equal(0, garbage())
      assert.equal(200, queue:read(cells)[1])
    end)

    it("gives local memory in bytes", function()
      local kernel = compute.kernel(context, "kernel void k(local int *l, global int *o) { *l = 5; *o = *l; }")
      queue:putTask(kernel:putNullArg(4):putArg(cells):setNullArg(1, 8))
      assert.equal(5, queue:read(cells)[1])
    end)

    it("answers the work-group queries", function()
      assert.is_true(marks:getWorkGroupSize(context.device) % marks:getPreferredWorkGroupSizeMultiple() == 0)
      local kernel = compute.kernel(
        context,
        [[
        kernel void k(global int *o) { local int l[64]; l[*o] = 1; barrier(CLK_LOCAL_MEM_FENCE); *o = l[*o]; }]]
      )
      assert.is_true(kernel:getLocalMemorySize() >= 256)
      assert.equal("integer", math.type(kernel:getPrivateMemSize()))
    end)
  end)
end)
