local cl = require "clinfo"
local compute = require "spec.support.compute"
local drivers = require "spec.support.drivers"
local fake = require "spec.support.fake"
local raises = compute.raises

local SOURCE = [[
  typedef float real;
  typedef real4 vector;
  typedef ushort count_t;
  typedef uchar byte;
  typedef half storage;
  enum Mode { OFF, ON };
  typedef enum { DOWN = -1, UP = 1 } Direction;
  struct Shape { char tag; float3 centre; };
  typedef struct { float gain; float4 bias; } Settings;
  typedef struct { short id; struct Shape shapes[2]; int3 grid[2]; enum Mode mode; } Scene;
  typedef struct { float4 position; float mass; } Particle;
  typedef struct __attribute__((packed)) { char small; int wide; } Packed;
  typedef union { float number; uint bits; } Word;
  typedef float Matrix[2][3];

  kernel void aliases(global real *out, real r, vector v, count_t n, enum Mode mode, Direction direction) {
    out[0] = r; out[1] = v.w; out[2] = n; out[3] = mode; out[4] = direction;
  }
  kernel void pointers(global real *r, global byte *b, global storage *h, global Particle *p, local real *l) {}
  kernel void rows(global const float (*f)[3], global unsigned int (*u)[2][2], global real (*r)[4]) {}
  kernel void plain(global char *c, global void *v, global uint *u, global float *f) {}
  kernel void settle(global float *out, Settings s) { out[0] = s.gain; out[1] = s.bias.x; out[2] = s.bias.w; }
  kernel void nested(global float *out, Scene scene, struct Shape shape) {
    out[0] = scene.id; out[1] = scene.shapes[1].centre.z; out[2] = scene.grid[1].z; out[3] = scene.mode;
    out[4] = shape.tag + shape.centre.y;
  }
  kernel void advance(global Particle *particles, local Particle *shared, float dt) {
    shared[get_local_id(0)] = particles[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    particles[get_global_id(0)].position += dt * shared[1 - get_local_id(0)].mass;
  }
  typedef struct { int count; char flag; } Padded;
  typedef struct { bool isSet; int cells[1][1][1][1][2]; } Deep;
  kernel void padded(global float *out, Padded p) { out[0] = p.count; out[1] = p.flag; }
  kernel void widen(global Packed *p) { p[1].wide += p[0].small; }
]]

describe("a kernel's own types", function()
  local context, queue, program, kernels, out

  lazy_setup(function()
    context, queue = compute.open()
    program = context:createProgram(SOURCE):build("-Werror", { real4 = "float4" })
    kernels = program:createCLKernels()
  end)
  lazy_teardown(function()
    context:release()
  end)
  before_each(function()
    out = context:createBuffer("float", 5)
  end)

  local function results(name, ...)
    queue:launch(kernels[name], 1, nil, out, ...)
    return queue:read(out):toTable()
  end

  local function refuses(texts, name, ...)
    raises(texts, queue.launch, queue, kernels[name], 1, nil, out, ...)
  end

  local function buffer(typeName)
    return context:createBuffer(typeName, 8)
  end

  describe("behind a typedef or an enum", function()
    local V = { 1, 2, 3, 4 }

    it("take plain values", function()
      assert.same({ 2.5, 4, 65535, 1, -1 }, results("aliases", 2.5, V, 65535, 1, -1))
    end)

    it("check them as the real type does", function()
      refuses({ "kernel 'aliases', argument 4 (count_t n)", "0 to 65535 (ushort)" }, "aliases", 1, V, 65536, 0, 0)
      refuses({ "argument 3", "a list of 4 numbers" }, "aliases", 1, { 1, 2 }, 0, 0, 0)
      refuses({ "argument 5", "got 0.5" }, "aliases", 1, V, 0, 0.5, 0)
      refuses({ "argument 2 (real r)", "expected float", "double" }, "aliases", cl.scalar("double", 2.5), V, 0, 0, 0)
      for _, text in ipairs { "2.5", "2.50", ("d"):pack(2.5) } do
        refuses({ "argument 2 (real r)", "expected a number (float), got a string" }, "aliases", text, V, 0, 0, 0)
      end
    end)

    it("take a cl.scalar or packed bytes of the right size and kind", function()
      local scalar = cl.scalar
      assert.same({ 2.5, 4, 7, 1, 1 },
        results("aliases", ("f"):pack(2.5), scalar("float4", V), scalar("short", 7), scalar("int", 1), ("i4"):pack(1)))
    end)

    it("check the buffer for a pointer, unless either is of bytes or the pointer is to a struct", function()
      local pointers = kernels.pointers
      pointers:setArgs(buffer "float4", buffer "long", buffer "half", buffer "int", cl.localMemory("float", 1))
      pointers:setArgs(buffer "uchar", buffer "float", buffer "char", buffer "float", cl.localMemory("uchar", 4))
      for _, wrong in ipairs { "int", "long", "half" } do
        raises({ "argument 1 (real* r)", "got a buffer of " .. wrong, 'buffer:as "float"' },
          pointers.setArg, pointers, 1, buffer(wrong))
      end
      raises("expected a buffer of half", pointers.setArg, pointers, 3, buffer "float")
      raises("expected local memory of float", pointers.setArg, pointers, 5, cl.localMemory("int", 1))
    end)
  end)

  it("check the buffer for a pointer to an array by its items", function()
    local rows = kernels.rows:setArgs(buffer "float", buffer "int", buffer "uchar")
    for position = 1, 3 do
      raises("got a buffer of short", rows.setArg, rows, position, buffer "short")
    end
  end)

  it("leave bytes and void to take any buffer, and signed and unsigned to take each other's", function()
    local plain = kernels.plain:setArgs(buffer "float", buffer "long", buffer "int4", buffer "float")
    raises("expected a buffer of uint, got a buffer of short", plain.setArg, plain, 3, buffer "short")
    raises("expected a buffer of float, got a buffer of uchar", plain.setArg, plain, 4, buffer "uchar")
  end)

  describe("as a struct parameter", function()
    it("take a table by member name, with zero for what is left out", function()
      assert.same({ 2, 0, 0, 0, 0 }, results("settle", { gain = 2 }))
      assert.same({ 3, 10, 40, 0, 0 }, results("settle", { gain = 3, bias = { 10, 20, 30, 40 } }))
      assert.same({ 0, 1, 4, 0, 0 }, results("settle", { bias = { 1, 2, 3, 4 } }))
      assert.same({ 0, 0, 0, 0, 0 }, results("settle", {}))
    end)

    it("take arrays and structs inside, also from setArg", function()
      local scene = { id = 7, shapes = { {}, { centre = { 1, 2, 3 } } }, grid = { { 1, 2, 3 }, { 4, 5, 6 } }, mode = 1 }
      queue:putTask(kernels.nested:setArgs(out, scene, { tag = 10, centre = { 0, 0.5, 0 } }))
      assert.same({ 7, 3, 6, 1, 10.5 }, queue:read(out):toTable())
    end)

    it("take a struct that ends in padding", function()
      assert.same({ 70000, 3, 0, 0, 0 }, results("padded", { count = 70000, flag = 3 }))
    end)

    it("take packed bytes of the device's length only", function()
      refuses({ "argument 2 (Settings s)", "32 bytes long on the device, but the string has 20", "table" },
        "settle", ("!fffff"):pack(1, 10, 20, 30, 40))
      assert.same({ 1, 10, 40, 0, 0 }, results("settle", ("f!16Xi16ffff"):pack(1, 10, 20, 30, 40)))
    end)

    it("name the member that is wrong, and run nothing", function()
      refuses("kernel 'settle', argument 2 (Settings s): Settings has no member 'gian'; did you mean 'gain'?",
        "settle", { gian = 1, bias = { 1, 2, 3, 4 } })
      refuses("member 'bias': expected a list of 4 numbers (float4), got a list of 3", "settle", { bias = { 1, 2, 3 } })
      refuses("member 'gain': expected a number (float), got a string", "settle", { gain = "1" })
      refuses("expected a table by member name", "settle", { 1, 2 })
      refuses("expected a table by member name, got 5", "settle", 5)
      refuses("'a; b' cannot be a member's name", "settle", { ["a; b"] = 1 })
      refuses("member 'shapes' of Scene has no member 'zzz'", "nested", { shapes = { {}, { zzz = 1 } } }, {})
      refuses("member 'shapes[2].tag': expected an integer", "nested", { shapes = { {}, { tag = 300 } } }, {})
      refuses("member 'grid': expected a list of 2 items, got a list of 1", "nested", { grid = { { 1, 2, 3 } } }, {})
      assert.same({ 0, 0, 0, 0, 0 }, queue:read(out):toTable())
    end)

    it("refuse a table that contains itself", function()
      local loop = {}
      loop.inner, loop.other = loop, loop
      refuses("does one contain itself?", "settle", loop)
    end)
  end)

  describe("from getType", function()
    local Particle

    lazy_setup(function()
      Particle = program:getType("Particle", { "position", "mass" })
    end)

    it("make buffers and local memory whose elements are tables", function()
      local particles = context:createBuffer(Particle, { { position = { 0, 1, 2, 0 }, mass = 3 }, { mass = 5 } })
      queue:launch(kernels.advance, 2, 2, particles, cl.localMemory(Particle, 2), 2)
      assert.same({ { position = { 10, 11, 12, 10 }, mass = 3 }, { position = { 6, 6, 6, 6 }, mass = 5 } },
        queue:read(particles):toTable())
      assert.same({ 32, "Particle", 2 }, { Particle.size, Particle.name, #particles })
      assert.equal(Particle, particles.type)
      assert.equal(3, queue:read(particles:as "float")[5])
    end)

    it("make arrays that are set, filled, sliced, copied and printed like any other", function()
      local array = cl.array(Particle, 3):fill { mass = 1 }
      array[2] = { mass = 2, position = { 1, 2, 3, 4 } }
      array:slice(2):set { { mass = 3 } }
      assert.same({ 1, 2, 3 }, { array[1].mass, array[2].mass, cl.array(Particle, array:toString())[3].mass })
      assert.equal("array of 1 Particle {{mass = 2, position = {1, 2, 3, 4}}}", tostring(array:slice(1, 1)))
      local copy = context:createBuffer(array)
      queue:write(copy, { { mass = 9 } }, 1)
      assert.same({ 1, 9 }, { queue:read(copy)[1].mass, queue:read(copy, context:createArray(Particle, 3))[2].mass })
    end)

    it("leave an element as it was when a member is wrong", function()
      local array = cl.array(Particle, { { mass = 1, position = { 1, 1, 1, 1 } } })
      raises("position 1: unknown member 'mas' of Particle; getType was given {mass, position}", function()
        array[1] = { position = { 2, 2, 2, 2 }, mas = 2 }
      end)
      assert.same({ mass = 1, position = { 1, 1, 1, 1 } }, array[1])
      raises("item 2 of the table: member 'mass': expected a number", cl.array, Particle, { {}, { mass = true } })
      raises("one struct goes in a list too", cl.array, Particle, { mass = 1 })
    end)

    it("are not taken for numbers", function()
      local particles = context:createBuffer(Particle, 2)
      raises("expected a buffer of float, got a buffer of Particle", kernels.plain.setArg, kernels.plain, 4, particles)
      raises("the array holds float, but the buffer holds Particle",
        queue.write, queue, particles, cl.array("float", 8))
      raises("a struct is passed as a plain table", cl.scalar, Particle, {})
    end)

    it("follow packing, unions, inner structs and array typedefs", function()
      local Packed = program:getType("Packed", { "small", "wide" })
      local packed = context:createBuffer(Packed, 2)
      queue:putFillBuffer(packed, { small = 3, wide = 70000 }):launch(kernels.widen, 1, nil, packed)
      assert.same({ 5, 70003 }, { Packed.size, queue:read(packed)[2].wide })
      assert.equal(0x3F800000, cl.array(program:getType("Word", { "number", "bits" }), { { number = 1 } })[1].bits)
      local scenes = cl.array(program:getType("Scene", { "shapes.tag", shapes = { "centre" } }), 1)
      scenes[1] = { shapes = { { tag = 1 }, { centre = { 1, 2, 3 } } } }
      assert.same({ shapes = { { tag = 1, centre = { 0, 0, 0 } }, { tag = 0, centre = { 1, 2, 3 } } } }, scenes[1])
      local matrices = cl.array(program:getType "Matrix", { { { 1, 2, 3 }, { 4, 5, 6 } } })
      assert.same({ { { 1, 2, 3 }, { 4, 5, 6 } } }, matrices:toTable())
      assert.equal(("ffffff"):pack(1, 2, 3, 4, 5, 6), matrices:toString())
    end)

    it("refuse two members of a union, and a member that they cannot convert", function()
      raises("share their bytes", cl.array, program:getType("Word", { "number", "bits" }), { { number = 1, bits = 2 } })
      raises("Deep.cells has a type that cannot be converted", program.getType, program, "Deep", { "cells" })
      assert.same({ { isSet = 1 } }, cl.array(program:getType("Deep", { "isSet" }), { { isSet = 1 } }):toTable())
    end)

    it("share data with another program's struct only if it is laid out alike", function()
      local function particle(members)
        local other = context:createProgram(("typedef struct { %s } Particle; kernel void k() {}"):format(members))
        return cl.array(other:build():getType("Particle", { "mass" }), { { mass = 4 } })
      end
      local particles = context:createBuffer(Particle, 1)
      assert.equal(4, queue:write(particles, particle "float4 position; float mass;"):read(particles)[1].mass)
      raises("Particle with another layout", queue.write, queue, particles, particle "float mass; float4 position;")
    end)

    it("stand for OpenCL C's own type where a typedef does", function()
      assert.same({ 4, 2 }, { program:getType("real").size, program:getType("storage").size })
      assert.equal("float", context:createBuffer(program:getType "real", { 1.5 }).type)
    end)

    it("say what is wrong with a name", function()
      local function refusesType(texts, ...)
        raises(texts, program.getType, program, ...)
      end
      refusesType("Particle is a struct, so name its members", "Particle")
      refusesType("Particle has no member 'mas'; did you mean 'mass'?", "Particle", { "position", "mas" })
      refusesType("member 'shapes' is a struct, so name its members too", "Scene", { "shapes" })
      refusesType("no type 'Shape' that a buffer could hold; did you mean 'struct Shape'?", "Shape", { "tag" })
      refusesType("is no type's name", "int; }")
      raises("not built", program.getType, context:createProgram(SOURCE), "real")
      raises("read-only", function()
        Particle.size = 1
      end)
    end)
  end)

  it("include samplers and images", function()
    if not context.device.imageSupport then
      pending "the device has no images"
    end
    local kernel = compute.kernel(context, [[
      typedef sampler_t Sampler; typedef image2d_t Picture;
      __attribute__((reqd_work_group_size(2, 1, 1)))
      kernel void k(global float *out, Picture picture, Sampler sampler) {
        local float shared[2];
        float2 place = { 0.25f + 0.5f * get_local_id(0), 0.5f };
        shared[get_local_id(0)] = read_imagef(picture, sampler, place).x;
        barrier(CLK_LOCAL_MEM_FENCE);
        out[get_global_id(0)] = shared[1 - get_local_id(0)];
      }]])
    local picture = context:createImage2d({ 1, 2, 3, 4, 5, 6, 7, 8 }, 2, 1, { "RGBA", "FLOAT" })
    local sampler = context:createSampler("CLAMP_TO_EDGE", "NEAREST", true)
    queue:launch(kernel, 4, nil, out, picture, sampler)
    assert.same({ 5, 1, 5, 1, 0 }, queue:read(out):toTable())
    assert.same({ "k", { 2, 1, 1 } }, { kernel.name, kernel:getCompileWorkGroupSize() })
    raises("expected a sampler, got 1", kernel.setArg, kernel, 3, 1)
    raises("expected an image, got a sampler", kernel.setArg, kernel, 2, sampler)
  end)

  it("serve a tiled matrix product with work-groups of 32 x 32", function()
    if context.device.maxWorkGroupSize < 1024 then
      pending "the device has no such work-groups"
    end
    local kernel = compute.kernel(context, [[
      typedef float real; typedef struct { int side; real scale; } Job;
      kernel void k(global const real *a, global const real *b, global real *c, Job job) {
        local real left[32][32], right[32][32];
        int x = get_local_id(0), y = get_local_id(1), column = get_global_id(0), row = get_global_id(1);
        real sum = 0;
        for (int start = 0; start < job.side; start += 32) {
          left[y][x] = a[row * job.side + start + x];
          right[y][x] = b[(start + y) * job.side + column];
          barrier(CLK_LOCAL_MEM_FENCE);
          for (int i = 0; i < 32; i++) sum += left[y][i] * right[i][x];
          barrier(CLK_LOCAL_MEM_FENCE);
        }
        c[row * job.side + column] = job.scale * sum;
      }]])
    local side, a, b, expected = 64, {}, {}, {}
    for i = 1, side * side do
      a[i], b[i] = i % 7, i % 11
    end
    for cell = 0, side * side - 1 do
      local sum = 0
      for i = 0, side - 1 do
        sum = sum + a[cell - cell % side + i + 1] * b[i * side + cell % side + 1]
      end
      expected[cell + 1] = sum / 2
    end
    local product = context:createBuffer("float", side * side)
    queue:run(kernel, { side, side }, { 32, 32 }, { a = context:createBuffer("float", a), c = product,
      b = context:createBuffer("float", b), job = { side = side, scale = 0.5 } })
    assert.same(expected, queue:read(product):toTable())
  end)

  it("are found whatever the program's macros do to OpenCL C's names", function()
    local kernel = compute.kernel(context, [[
      #define float int
      #define uint float
      typedef float number; kernel void k(global number *out, number n) { *out = n; }
      #define number half // no line end]])
    raises("expected an integer", kernel.setArg, kernel, 2, 2.5)
  end)
end)

describe("a kernel with a sampler behind a typedef", function()
  it("runs on a context's second device", function()
    assert.equal("3\n", (compute.script([[
      local both = cl.createContext(context:getPlatform())
      local second, out = both:createCommandQueue(assert(both:getDevices()[2])), both:createBuffer("int", 1)
      local program = both:createProgram "typedef sampler_t S; kernel void k(global int *o, S s) { *o = 3; }"
      second:launch(program:build():createCLKernel "k", 1, nil, out, both:createSampler("CLAMP", "NEAREST", false))
      print(second:read(out)[1])]], drivers.env "pocl2")))
  end)
end)

describe("an image parameter", function()
  it("takes a depth image for image2d_depth_t, and no other", function()
    assert.matches("^0.25\nfalse\t.*channel order DEPTH", (compute.script([[
      local k = context:createProgram([=[kernel void k(global float *o, read_only image2d_depth_t d) {
        *o = read_imagef(d, (int2)(0, 0)); }]=]):build "-cl-std=CL2.0":createCLKernel "k"
      local out = context:createBuffer("float", 1)
      queue:launch(k, 1, nil, out, context:createImage2d({ 0.25 }, 1, 1, { "DEPTH", "FLOAT" }))
      print(queue:read(out)[1])
      print(pcall(k.setArg, k, 2, context:createImage2d(1, 1, { "R", "FLOAT" })))]], drivers.env "intel")))
  end)

  it("refuses a one-way image for read_write", function()
    assert.matches("made READ_ONLY\n.*made WRITE_ONLY\nkernel k", (compute.script([[
      local k = context:createProgram("kernel void k(read_write image2d_t i) {}"):build "-cl-std=CL2.0"
        :createCLKernel "k"
      for _, flag in ipairs { "READ_ONLY", "WRITE_ONLY", "READ_WRITE" } do
        print((select(2, pcall(k.setArg, k, 1, context:createImage2d(1, 1, { "R", "FLOAT" }, flag)))))
      end]], drivers.env "intel")))
  end)
end)

describe("an atomic member", function()
  it("holds a plain value", function()
    assert.equal("-1.5\t-2\n", compute.script([[
      local program = context:createProgram "typedef struct { atomic_float f; atomic_int i; } T; kernel void k() {}"
      local array = cl.array(program:build "-cl-std=CL2.0":getType("T", { "f", "i" }), ("fi4"):pack(-1.5, -2))
      print(array[1].f, array[1].i)]], drivers.env "intel"))
  end)
end)

describe("probing", function()
  local COUNTING = [[
    local core, builds = require "clinfo.core", 0
    local build = core.buildProgram
    function core.buildProgram(...) builds = builds + 1; return build(...) end
    local function count() io.write(builds, " ") end
  ]]

  it("happens only when needed, and once for a program", function()
    local env = drivers.env "pocl"
    env.CLINFO_CACHE = "off"
    assert.equal("1 2 2 3 3 ", compute.script(COUNTING .. [[
      local program = context:createProgram([=[
        typedef float real; typedef int whole; typedef struct { int a, b; } Pair; struct One { int a; };
        kernel void plain(global float *x, global void *v, global struct One *o) {}
        kernel void first(real r) {}
        kernel void second(whole w, Pair p, struct One o) {}]=]):build()
      program:createCLKernel "plain"; count()
      program:createCLKernel "first"; count()
      local second = program:createCLKernel "second"; count()
      queue:launch(second, 1, nil, 1, { a = 1, b = 2 }, { a = 3 }); count()
      queue:launch(program:createCLKernel "second", 1, nil, 1, { b = 5 }, {})
      program:getType("Pair", { "a" }); count()]], env))
  end)

  it("leaves cl.scalar and packed bytes to work where the probe does not build", function()
    assert.matches("^2.5\t7.0\nfalse\t.*does not reveal this type: pass cl.scalar", (compute.script([[
      local k = kernel [=[typedef float real; struct Pair { float a, b; }; constant int clinfo_probe = 0;
        kernel void k(global real *o, real r, struct Pair p) { o[0] = r; o[1] = p.b; }]=]
      local out = context:createBuffer("float", 2)
      queue:launch(k, 1, nil, out, cl.scalar("float", 2.5), ("ff"):pack(6, 7))
      print(table.unpack(queue:read(out):toTable()))
      print(pcall(k.setArg, k, 2, 2.5))]], drivers.env "pocl")))
  end)

  it("believes nothing from a probe that did not run", function()
    assert.matches("does not reveal this type", (compute.script([[
      local k = kernel "typedef float real; kernel void k(real r) {}"
      print(pcall(k.setArg, k, 1, 2.5))]], fake.env(fake.machine()))))
  end)
end)
