local cl = require "clinfo"
local compute = require "spec.support.compute"
local drivers = require "spec.support.drivers"
local fake = require "spec.support.fake"
local raises = compute.raises

local GRAY = { "R", "FLOAT" }

local HELPERS = [[
  local GRAY = { "R", "FLOAT" }
  local function upTo(count)
    local list = {}
    for i = 1, count do list[i] = i end
    return list
  end
  local function show(label, array)
    print(label .. (" %d"):rep(#array):format(table.unpack(array:toTable())))
  end
]]

-- Each kind is read by the kernel under its own name, and written behind a typedef.
local KERNELS = HELPERS .. [[
  local k = kernel [=[
    typedef write_only image1d_t Row; typedef write_only image1d_buffer_t View;
    typedef write_only image1d_array_t Rows; typedef write_only image2d_array_t Layers;
    kernel void k(read_only image1d_t a, read_only image1d_buffer_t b, read_only image1d_array_t c,
                  read_only image2d_array_t d, Row row, View view, Rows rows, Layers layers) {
      write_imagef(row, 1, read_imagef(a, 2));
      write_imagef(view, 1, read_imagef(b, 3));
      write_imagef(rows, (int2)(0, 1), read_imagef(c, (int2)(0, 2)));
      write_imagef(layers, (int4)(0, 0, 1, 0), read_imagef(d, (int4)(1, 0, 1, 0)));
    }]=]
  local buffer = context:createBuffer("float", 2)
  local row, view = context:createImage1d(2, GRAY), context:createImage1dBuffer(buffer, GRAY)
  local rows, layers = context:createImage1dArray(1, 2, GRAY), context:createImage2dArray(1, 1, 2, GRAY)
  queue:launch(k, 1, nil, context:createImage1d(upTo(4), 4, GRAY),
    context:createImage1dBuffer(context:createBuffer("float", upTo(4)), GRAY),
    context:createImage1dArray(upTo(6), 2, 3, GRAY), context:createImage2dArray(upTo(8), 2, 2, 2, GRAY),
    row, view, rows, layers)
  for _, memory in ipairs { row, buffer, rows, layers } do show(":", queue:read(memory)) end
  for _, wrong in ipairs { { 1, view }, { 2, buffer }, { 6, row }, { 8, rows } } do
    print((select(2, pcall(k.setArg, k, table.unpack(wrong))):match ".*%): (.*)"))
  end
]]
local FROM_KERNELS = [[
: 0 3
: 0 4
: 0 5
: 0 6
expected a 1D image, got a 1D buffer image
expected an image, got a buffer; pass context:createImage1dBuffer(buffer, format)
expected a 1D buffer image, got a 1D image
expected a 2D array image, got a 1D array image
]]

local TRANSFERS = HELPERS .. [[
  local part = context:createBuffer("float", 2048):createSubBuffer(1024, 2)
  local function move(label, image, blank, origin, range)
    local pair = cl.array("float", 2)
    queue:putReadImage(image, pair, origin, range, true)
    show(label, pair)
    queue:putWriteImage(image, cl.array("float", { 70, 80 }), origin, range, true)
    if label == "rows" and context.device.platform.name == "NVIDIA CUDA" then -- it refuses the other two, also from C
      queue:putCopyImage(image, blank, origin, origin, range)
    else
      queue:putCopyImageToBuffer(image, part, origin, range, 0):putCopyBufferToImage(part, blank, 0, origin, range)
    end
    show(" ", queue:read(blank))
    show(" ", queue:write(blank, upTo(#blank)):putCopyImage(image, blank, origin, origin, range):read(blank))
    local mapped = queue:putMapImage(image, "READ_WRITE", true)
    mapped[#mapped] = 9
    show(" ", queue:putUnmapMemory(image, mapped):read(image))
  end
  local function view(contents) return context:createImage1dBuffer(context:createBuffer("float", contents), GRAY) end
  move("row", context:createImage1d(upTo(4), 4, GRAY), view(4), { 1 }, { 2 })
  move("view", view(upTo(4)), view(4), { 1 }, { 2 })
  move("rows", context:createImage1dArray(upTo(6), 2, 3, GRAY), context:createImage1dArray(2, 3, GRAY),
    { 0, 1 }, { 1, 2 })
  move("layers", context:createImage2dArray(upTo(6), 1, 2, 3, GRAY), context:createImage2dArray(1, 2, 3, GRAY),
    { 0, 0, 1 }, { 1, 1, 2 })
]]
local FROM_TRANSFERS = ("row 2 3\n%sview 2 3\n%s"):gsub("%%s", "  0 70 80 0\n  1 70 80 4\n  1 70 80 9\n")
  .. ("rows 3 5\n%slayers 3 5\n%s"):gsub("%%s", "  0 0 70 0 80 0\n  1 2 70 4 80 6\n  1 2 70 4 80 9\n")

local FILLS = HELPERS .. [[
  for _, case in ipairs {
    { context:createImage1d(4, GRAY), { 1 }, { 2 } },
    { context:createImage1dBuffer(context:createBuffer("float", 4), GRAY), { 1 }, { 2 } },
    { context:createImage1dArray(2, 2, GRAY), { 1, 1 }, { 1, 1 } },
    { context:createImage2d(2, 2, { "R", "SIGNED_INT32" }), { 0, 1 }, { 2, 1 } },
    { context:createImage2dArray(1, 2, 2, GRAY), { 0, 0, 1 }, { 1, 1, 1 } },
    { context:createImage3d(1, 1, 2, { "RGBA", "UNSIGNED_INT32" }), { 0, 0, 1 }, { 1, 1, 1 } },
  } do
    local image, origin, range = table.unpack(case)
    show(":", queue:putFillImage(image, { 1, 2, 3, 4 }):putFillImage(image, { 5, 6, 7, 8 }, origin, range):read(image))
  end
]]
local FROM_FILLS = ": 1 5 5 1\n: 1 5 5 1\n: 1 1 1 5\n: 1 1 5 5\n: 1 1 5 1\n: 1 2 3 4 5 6 7 8\n"

describe("every kind of image", function()
  for _, name in ipairs { "current", "pocl7", "intel", "rusticl", "oclgrind" } do
    it("is filled with a color on " .. name, function()
      assert.equal(FROM_FILLS, (compute.script(FILLS, drivers.env(name))))
    end)
  end
end)

describe("a depth image", function()
  it("is filled, read and written, in each format that the driver lists", function()
    local output = compute.script([[
      local k = context:createProgram([=[kernel void k(read_only image2d_depth_t in, write_only image2d_depth_t out) {
        write_imagef(out, (int2)(1, 0), read_imagef(in, (int2)(0, 0))); }]=]):build "-cl-std=CL2.0":createCLKernel "k"
      for _, type in ipairs { "FLOAT", "UNORM_INT16" } do
        local from, to = context:createImage2d(1, 1, { "DEPTH", type }), context:createImage2d(2, 1, { "DEPTH", type })
        queue:putFillImage(from, 1):launch(k, 1, nil, from, to)
        print(queue:read(to))
      end
    ]], drivers.env "intel")
    assert.equal("array of 2 float {0, 1}\narray of 2 ushort {0, 65535}\n", output)
  end)

  it("names the extension that a driver lacks", function()
    local output = compute.script('print(pcall(context.createImage2d, context, 1, 1, { "DEPTH", "FLOAT" }))',
      drivers.env "pocl")
    assert.matches("depth images need cl_khr_depth_images", output)
  end)
end)

describe("1D images and arrays of images", function()
  for _, name in ipairs { "current", "pocl7", "intel", "rusticl", "oclgrind" } do
    it("are read and written by a kernel, copied and mapped on " .. name, function()
      assert.equal(FROM_TRANSFERS, (compute.script(TRANSFERS, drivers.env(name))))
      -- NVIDIA's compiler cannot write to an image behind a typedef.
      local isNvidia = name == "current" and cl.select().platform.name == "NVIDIA CUDA"
      local code = isNvidia and KERNELS:gsub("typedef (write_only %S+) (%S+);", "\n#define %2 %1\n") or KERNELS
      assert.equal(FROM_KERNELS, (compute.script(code, drivers.env(name))))
    end)
  end

  it("are copied and mapped on the fake driver", function()
    assert.equal(FROM_TRANSFERS, (compute.script(TRANSFERS, fake.env(fake.machine {}))))
  end)

  it("include arrays of depth images, and no multisample ones", function()
    local output = compute.script([[
      local k = context:createProgram([=[typedef image2d_array_depth_t Depths;
        kernel void k(Depths in, write_only image2d_array_depth_t out) {
          write_imagef(out, (int4)(0), read_imagef(in, (int4)(0, 0, 1, 0))); }]=])
        :build "-cl-std=CL2.0":createCLKernel "k"
      local out = context:createImage2dArray(1, 1, 2, { "DEPTH", "FLOAT" })
      queue:launch(k, 1, nil, context:createImage2dArray({ 0.25, 0.5 }, 1, 1, 2, { "DEPTH", "FLOAT" }), out)
      print(queue:read(out)[1], pcall(k.setArg, k, 1, context:createImage2dArray(1, 1, 2, { "R", "FLOAT" })))
    ]], drivers.env "intel")
    assert.matches("^0.5\tfalse.*channel order DEPTH", output)
    output = compute.script([[local k = kernel "kernel void k(read_only image2d_msaa_t i) {}"
      print(pcall(k.setArg, k, 1, context:createImage2d(1, 1, { "R", "FLOAT" })))]], fake.env(fake.machine {}))
    assert.matches("multisample image can only come from OpenGL", output)
  end)

  it("name the version that an older device lacks", function()
    local output = compute.script([[print(#context:getSupportedImage1dFormats(),
      cl.getLowLevelCLInterfaceForDevice(context.device).clCreateImage,
      pcall(context.createImage2dArray, context, 1, 1, 1, { "R", "FLOAT" }))]], drivers.env "clover")
    assert.matches("^0\tnil\tfalse\t.*a 2D array image needs OpenCL 1.2, but this context has 1.1", output)
  end)

  it("are refused where rusticl would go wrong", function()
    local output = compute.script(HELPERS .. [[
      local rows, part = context:createImage1dArray(2, 2, GRAY), context:createBuffer("float", 8):createSubBuffer(0, 4)
      print(pcall(queue.putMapImage, queue, rows, "READ", { 0, 1 }, { 1, 1 }, true))
      print(pcall(queue.putCopyImage, queue, rows, context:createImage2d(2, 2, GRAY)))
      print(pcall(context.createImage1dBuffer, context, part, GRAY))]], drivers.env "rusticl")
    assert.matches("first layer.*first row.*no images over a sub%-buffer", output)
  end)

  it("may pass the limits that Oclgrind reports, but not its list of formats", function()
    local output = compute.script(HELPERS .. [[
      print(#context:createImage1dArray(1, context.device.imageMaxArraySize + 1, GRAY)
        - context.device.imageMaxArraySize, pcall(context.createImage1d, context, 1, { "RGBx", "UNORM_SHORT_555" }))
    ]], drivers.env "oclgrind")
    assert.matches("^1\tfalse\t.*no 1D images of the format", output)
  end)
end)

describe("an image over a buffer, or with layers,", function()
  local context, queue

  lazy_setup(function()
    context, queue = compute.open()
  end)
  lazy_teardown(function()
    context:release()
  end)

  it("keeps its buffer alive, and is released with it", function()
    local buffer = context:createBuffer("float", { 1, 2, 3, 4 }, "READ_ONLY")
    local view = context:createImage1dBuffer(buffer, 2, GRAY)
    assert.is_true(view:isReadOnly())
    buffer:release()
    assert.is_true(view:isReleased())
    view = context:createImage1dBuffer(context:createBuffer("float", { 1, 2, 3, 4 }), { "RGBA", "FLOAT" })
    collectgarbage()
    collectgarbage()
    assert.same({ 1, 2, 3, 4 }, queue:read(view):toTable())
    assert.equal("buffer image of 1 RGBA/FLOAT", tostring(view))
  end)

  it("outlasts a kernel that reads it", function()
    local env = drivers.env "pocl"
    env.MALLOC_PERTURB_ = "165" -- so that glibc spoils what is freed
    local output = compute.script([[
      local read = kernel "kernel void k(image1d_buffer_t in, global float *out) { *out = read_imagef(in, 1).x; }"
      local slow = kernel "kernel void k(global volatile int *x) { for (int i = 0; i < 30000000;) i += *x; }"
      local view = context:createImage1dBuffer(context:createBuffer("float", { 1, 2 }), { "R", "FLOAT" })
      local out = context:createBuffer("float", 1)
      queue:launch(slow, 1, nil, context:createBuffer("int", { 1 }))
      queue:launch(read, 1, nil, view, out)
      view:release()
      print(queue:read(out)[1])
    ]], env)
    assert.equal("2.0\n", output)
  end)

  it("needs aligned pixels in a USE_BUFFER array, where a kernel would crash", function()
    local output = compute.script([[
      local host, RGBA = cl.array("float", 8), { "RGBA", "FLOAT" }
      for _, part in ipairs { host:slice(1, 4), host:slice(4, 4) } do
        print(pcall(context.createImage2d, context, part, 1, 1, RGBA, "USE_BUFFER"))
        print(pcall(context.createImage1dBuffer, context, context:createBuffer(part, "USE_BUFFER"), RGBA))
      end
    ]], drivers.env "intel")
    assert.matches("^" .. ("false[^\n]*multiple of 16 bytes[^\n]*\n"):rep(2) .. "true[^\n]*\ntrue", output)
  end)

  it("refuses what does not fit the buffer, and a copy onto itself", function()
    local buffer, make = context:createBuffer("float", 6), context.createImage1dBuffer
    raises("24 bytes do not make", make, context, buffer, { "RGBA", "FLOAT" })
    raises("past the end of the buffer", make, context, buffer, 7, GRAY)
    raises("takes only READ_WRITE", make, context, buffer, GRAY, "COPY_BUFFER")
    local other <close> = compute.open()
    raises("another context", make, other, buffer, GRAY)
    local view = make(context, buffer, GRAY)
    raises("overlap", queue.putCopyImageToBuffer, queue, view, buffer, { 0 }, { 3 }, 2)
    raises("overlap", queue.putCopyImage, queue, view, make(context, buffer, GRAY), 0, 2, 3)
  end)

  it("tells its sides and formats, and refuses a size that overflows", function()
    local rows = context:createImage1dArray({ 1, 2, 0, 3, 4 }, 2, 2, 3, GRAY)
    assert.same({ 1, 2, 3, 4 }, queue:read(rows):toTable())
    assert.same({ 2, 1, 1, 2 }, { rows:getWidth(), rows:getHeight(), rows:getDepth(), rows:getArraySize() })
    assert.equal("array of 4 images of 2 x 3 R/FLOAT", tostring(context:createImage2dArray(2, 3, 4, GRAY)))
    for _, kind in ipairs { "1d", "1dBuffer", "1dArray", "2dArray" } do
      assert.matches("RGBA/FLOAT", tostring(context["getSupportedImage" .. kind .. "Formats"](context)), 1, true)
    end
    raises("too large", context.createImage2dArray, context, 1 << 30, 1 << 30, 1 << 30, GRAY)
  end)

  it("names the limit when a driver refuses so many layers", function()
    local output = compute.script([[
      local most = context.device.imageMaxArraySize
      print(most, select(2, pcall(context.createImage1dArray, context, 1, 16 * most, { "R", "FLOAT" })))
    ]], drivers.env "pocl")
    assert.matches("^(%d+)\t.*array size.*limit of %1", output)
  end)
end)
