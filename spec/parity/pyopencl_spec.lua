-- What PyOpenCL's test_wrapper.py, test_enqueue_copy.py and test_arrays_in_structs.py check, where no other spec does.
-- Each spec names its counterpart in brackets. docs/migrating.md lists those that have none.
local cl = require "clinfo"
local compute = require "spec.support.compute"
local run = require "spec.support.run"

describe("as in PyOpenCL's tests,", function()
  local context, queue, device

  before_each(function()
    context, queue = compute.open()
    device = context.device
  end)
  after_each(function()
    context:release()
  end)

  local function need(has, what)
    if not has then
      run.skip("the device has no " .. what)
    end
  end

  local function needImages(kind, order)
    need(device.imageSupport and device.version >= "1.2", "images of OpenCL 1.2")
    local format = cl.CLImageFormat(order, "FLOAT")
    for _, each in ipairs(cl.getLowLevelCLInterface().clGetSupportedImageFormats(context, "READ_ONLY", kind)) do
      if each == format then
        return format
      end
    end
    need(false, tostring(format))
  end

  local function counting(count, first)
    local list = {}
    for position = 1, count do
      list[position] = (first or 1) + position - 1
    end
    return list
  end

  it("every property of the platform and the device can be asked for by name [get_info]", function()
    for _, object in ipairs { device.platform, device } do
      local count = 0
      for name, value in pairs(object:getProperties()) do
        assert.equal(type(value), type(object:getInfo(name)), name)
        count = count + 1
      end
      assert.is_true(count >= 5)
    end
  end)

  it("an object that a query gives is the object itself [program_valued_get_info]", function()
    local kernel = compute.kernel(context, "kernel void k(global int *o) {}")
    collectgarbage()
    local program = cl.getLowLevelCLInterface().clGetKernelInfo(kernel, "CL_KERNEL_PROGRAM")
    assert.is_true(program == context:getPrograms()[1])
    assert.is_true(#program:getBinaries()[device] > 0)
  end)

  it("each type of device lists only its own, and none is no error [platform_get_devices]", function()
    local platform = device.platform
    need(platform.name ~= "Oclgrind", "single type")
    local count = 0
    for _, kind in ipairs { "CPU", "GPU", "ACCELERATOR", "CUSTOM" } do
      for _, each in ipairs(platform:listCLDevices(kind)) do
        assert.equal(kind, each.type)
        count = count + 1
      end
    end
    assert.equal(#platform:listCLDevices "ALL", count)
    assert.is_true(#platform:listCLDevices "DEFAULT" <= #platform:listCLDevices())
  end)

  it("a program builds after the compiler has been unloaded [unload_compiler]", function()
    assert.equal("3\n", (compute.script [[
      local first = kernel "kernel void k(global int *o) { *o += 1; }"
      cl.unloadCompiler()
      local out = context:createBuffer("int", 1)
      queue:launch(first, 1, nil, out)
      queue:launch(kernel "kernel void k(global int *o) { *o += 2; }", 1, nil, out)
      print(queue:read(out)[1])
    ]]))
  end)

  for _, case in ipairs {
    { "image_2d", "IMAGE2D", "R", { 5, 3 }, "image2d_t", "float", "(float2)(x, y)).x" },
    { "image_3d", "IMAGE3D", "RG", { 2, 4, 3 }, "image3d_t", "float2", "(float4)(x, y, z, 0)).xy" },
  } do
    local test, kind, order, sides, imageType, pixelType, sampling = table.unpack(case)
    it(("a sampler finds each pixel of an %s image with unequal sides [%s]"):format(order, test), function()
      local format, count = needImages(kind, order), sides[1] * sides[2] * (sides[3] or 1)
      local pixels, out = counting(count * #order), context:createBuffer(pixelType, count)
      local image = sides[3] and context:createImage3d(pixels, sides[1], sides[2], sides[3], format)
        or context:createImage2d(pixels, sides[1], sides[2], format)
      local kernel = compute.kernel(context, ([[kernel void k(global %s *o, read_only %s in, sampler_t s) {
        int x = get_global_id(0), y = get_global_id(1), z = get_global_id(2);
        o[(z * get_global_size(1) + y) * get_global_size(0) + x] = read_imagef(in, s, %s;
      }]]):format(pixelType, imageType, sampling))
      queue:launch(kernel, sides, nil, out, image, context:createSampler("CLAMP", "NEAREST", false))
      assert.same(pixels, queue:read(out:as "float"):toTable())
    end)
  end

  it("an image array of one layer is read and copied [enqueue_copy_array, enqueue_copy_array_2]", function()
    local format, pixels = needImages("IMAGE2D_ARRAY", "RGBA"), counting(4 * 3 * 2)
    local source = context:createImage2dArray(pixels, 3, 2, 1, format, "READ_ONLY")
    local target = context:createImage2dArray(3, 2, 1, format, "WRITE_ONLY")
    local buffer = context:createBuffer("float", #pixels, "WRITE_ONLY")
    queue:putCopyImage(source, target):putCopyImageToBuffer(target, buffer)
    assert.equal(cl.array("float", pixels):toString(), queue:read(source):toString())
    assert.same(pixels, queue:read(buffer):toTable())
  end)

  it("launches at offsets cover a buffer once [global_offset]", function()
    local kernel = compute.kernel(context, "kernel void k(global int *x) { x[get_global_id(0)] += 100; }")
    local buffer = context:createBuffer("int", counting(21))
    kernel:setArg(1, buffer)
    for offset = 0, 14, 7 do
      queue:put1DRangeKernel(kernel, offset, 7, 0)
    end
    assert.same(counting(21, 101), queue:read(buffer):toTable())
  end)

  it("a listener hears of a launch behind a user event [event_set_callback, user_event]", function()
    local gate, events, heard = context:createUserEvent(), {}, {}
    local out = context:createBuffer("int", 1)
    local kernel = compute.kernel(context, "kernel void k(global int *o) { *o = 1; }"):setArg(1, out)
    queue:putTask(kernel, { gate }, events)
    events[1]:registerCallback(function(event)
      table.insert(heard, event:getStatus())
    end)
    assert.same({ false, {} }, { events[1]:isComplete(), heard })
    gate:setComplete()
    queue:finish()
    assert.same({ "COMPLETE" }, heard)
  end)

  it("only a USE_BUFFER buffer tells of host memory [buffer_get_host_array]", function()
    local api, host = cl.getLowLevelCLInterface(), cl.array("float", counting(25))
    local function pointerOf(...)
      return api.clGetMemObjectInfo(context:createBuffer("float", ...), "CL_MEM_HOST_PTR")
    end
    assert.equal(host, pointerOf(host, "USE_BUFFER"))
    assert.is_nil(pointerOf(host, "COPY_BUFFER"))
    assert.is_nil(pointerOf(25, "ALLOCATE_BUFFER"))
  end)

  it("the host maps a read-only buffer for writing, in the buffer's type [map_dtype]", function()
    local buffer = context:createBuffer("uint2", 1, "READ_ONLY")
    local mapped = queue:putMapBuffer(buffer, "WRITE", true)
    assert.same({ "uint2", 1 }, { mapped.type, #mapped })
    mapped[1] = { 3, 4 }
    queue:putUnmapMemory(buffer, mapped)
    assert.same({ { 3, 4 } }, queue:read(buffer):toTable())
  end)

  it("a queue has finished, and refuses work, once its block ends [command_queue_context_manager]", function()
    local buffer = context:createBuffer("int", 1 << 16)
    local closed, event
    do
      local scoped <close> = context:createCommandQueue()
      closed, event = scoped, scoped:readAsync(buffer)
    end
    assert.is_true(event:isComplete())
    compute.raises("released", closed.flush, closed)
  end)

  it("a linked kernel calls a header's inline function and another source's [compile_link]", function()
    local store = context:createProgram "void store(global float *o, float x) { o[get_global_id(0)] = x; }":compile()
    local main = context:createProgram [[#include "half.h"
      void store(global float *, float);
      kernel void k(global float *o) { store(o, oneHalf() + get_global_id(0)); }]]
    main:compile { headers = { ["half.h"] = "inline float oneHalf() { return 0.5f; }" } }
    local out = context:createBuffer("float", 64)
    queue:launch(context:link({ store, main }, context:getDevices()):createCLKernel "k", 64, 16, out)
    assert.same(counting(64, 0.5), queue:read(out):toTable())
  end)

  for _, fineGrained in ipairs { false, true } do
    local grain = fineGrained and "fine" or "coarse"
    local function shared(...)
      need((device.svmCapabilities or {})[grain:upper() .. "_GRAIN_BUFFER"], grain .. "-grained shared memory")
      return context:createSharedArray((...), select(2, ...), { fineGrained = fineGrained })
    end

    it(("the host and kernels take turns with shared arrays [%s_grain_svm]"):format(grain), function()
      local input, output = shared("int", 3000), shared("int", 3000)
      local kernel = compute.kernel(context, [[kernel void k(global int *o, global const int *i) {
        o[get_global_id(0)] = 3 * i[get_global_id(0)]; }]])
      queue:launch(kernel, 3000, nil, input:fill(5), input)
      queue:launch(kernel, 3000, nil, output, input)
      local copy = context:createBuffer(output)
      queue:launch(kernel, 3000, nil, input, copy)
      assert.equal(("i4"):pack(135):rep(3000), input:toString())
      assert.equal(("i4"):pack(45):rep(3000), cl.array("int", output):toString())
    end)

    it(("an empty %s-grained array is made, passed and released [zero_size_svm_allocations]"):format(grain), function()
      local empty = shared("float", 0)
      queue:launch(compute.kernel(context, "kernel void k(global float *x) {}"), 1, nil, empty):wait()
      assert.same({}, empty:toTable())
      empty:release()
      compute.raises("released", empty.toTable, empty)
    end)
  end

  for _, depth in ipairs { 1, 3 } do
    local test = depth == 1 and "enqueue_copy_rect_2d, copy_buffer_rect" or "enqueue_copy_rect_3d"
    it(("a box goes through four blocks of different shapes [%s]"):format(test), function()
      local box, slack = { 5, 4, depth }, depth == 1 and 0 or 1
      -- A block with the box at this corner, and as much room behind it.
      local function block(x, y, z)
        local width, height = box[1] + 2 * x, box[2] + 2 * y
        local size = width * height * (depth + 2 * z)
        return { corner = { x, y, z }, row = width, slice = width * height, size = size }
      end
      local a, b, c, d = block(3, 2, slack), block(1, 4, 2 * slack), block(6, 1, 0), block(2, 3, 3 * slack)
      local source, target = cl.array("short", counting(a.size)), cl.array("short", d.size)
      local near, far = context:createBuffer("short", b.size, "READ_ONLY"), context:createBuffer("short", c.size)
      queue:putWriteBufferRect(near, source, b.corner, a.corner, box, b.row, b.slice, a.row, a.slice, false)
      queue:putCopyBufferRect(near, far, b.corner, c.corner, box, b.row, b.slice, c.row, c.slice)
      queue:putReadBufferRect(far, target, c.corner, d.corner, box, c.row, c.slice, d.row, d.slice, true)
      local expected = cl.array("short", d.size)
      for item = 0, box[1] * box[2] * depth - 1 do
        local x, y, z = item % box[1], item // box[1] % box[2], item // (box[1] * box[2])
        local function place(of)
          return 1 + of.corner[1] + x + (of.corner[2] + y) * of.row + (of.corner[3] + z) * of.slice
        end
        expected[place(d)] = source[place(a)]
      end
      assert.same(expected:toTable(), target:toTable())
    end)
  end

  it("a buffer holds structs with arrays of one and two dimensions [struct_with_array_fields]", function()
    local program = context:createProgram [[
      typedef struct { ushort pair[2]; long bias; uint grid[2][3]; } Record;
      kernel void k(global Record *records) {
        Record r = records[get_global_id(0)];
        records[get_global_id(0)].bias += r.pair[1] * 1000 + r.grid[1][0] * 10 + r.grid[0][2];
      }]]
    local records = context:createBuffer(program:build():getType("Record", { "pair", "bias", "grid" }), {
      { pair = { 1, 2 }, bias = -100000, grid = { { 1, 2, 3 }, { 4, 5, 6 } } },
      { pair = { 3, 4 }, grid = { { 9, 8, 7 }, { 6, 5, 4 } } },
    })
    queue:launch(program:createCLKernel "k", #records, nil, records)
    local read = queue:read(records)
    assert.same({ -100000 + 2043, 4067 }, { read[1].bias, read[2].bias })
    assert.same({ { 9, 8, 7 }, { 6, 5, 4 } }, read[2].grid)
  end)
end)
