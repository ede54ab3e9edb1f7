local cl = require "clinfo"
local fake = require "spec.support.fake"

local SOURCE = [[
  kernel void add(global int *x, const int amount) { x[get_global_id(0)] += amount; }
  kernel void first(global const int *restrict x, global int *y) { y[0] = x[0]; }]]

describe("the low-level calls", function()
  local device, api, context, queue

  before_each(function()
    device = assert(cl.select())
    api = cl.getLowLevelCLInterfaceForDevice(device)
    context = api.clCreateContext(device.platform, { device })
    queue = api.clCreateCommandQueue(context, device, { "PROFILING_MODE" })
  end)

  after_each(function()
    context:release()
  end)

  local function upTo(count)
    local numbers = {}
    for i = 1, count do
      numbers[i] = i
    end
    return numbers
  end

  local function ints(contents, flags)
    return api.clCreateBuffer(context, flags, "int", contents)
  end

  local function built()
    local program = api.clCreateProgramWithSource(context, { SOURCE })
    api.clBuildProgram(program, device, "-D UNUSED")
    return program
  end

  local function assertHolds(expected, memory)
    assert.same(expected, queue:read(memory):toTable())
  end

  it("find the module's own platforms and devices", function()
    assert.equal(cl.listCLPlatforms()[1], api.clGetPlatformIDs()[1])
    assert.equal(#device.platform:listCLDevices(device.type), #api.clGetDeviceIDs(device.platform, { device.type }))
    assert.equal(0, #api.clGetDeviceIDs(device.platform, "CUSTOM"))
    assert.error_matches(function()
      api.clGetDeviceIDs(device.platform, "CL_DEVICE_TYPE_GPU")
    end, "unknown device type 'CL_DEVICE_TYPE_GPU'; did you mean 'GPU'")
    assert.equal(device.name, api.clGetDeviceInfo(device, "CL_DEVICE_NAME"))
    assert.equal(device.platform.name, api.clGetPlatformInfo(device.platform, "CL_PLATFORM_NAME"))
    assert.is_nil(api.clGetExtensionFunctionAddress "clNothing")
    assert.is_nil(api.clGetExtensionFunctionAddressForPlatform(device.platform, "clNothing"))
    local byType <close> = api.clCreateContextFromType(nil, "ALL")
    assert.equal(#cl.getDefault():listCLDevices(), api.clGetContextInfo(byType, "CL_CONTEXT_NUM_DEVICES"))
    api.clCreateContext(nil, device.platform:listCLDevices()):release()
  end)

  it("run a kernel from an offset, after a user event", function()
    local kernel, buffer = api.clCreateKernel(built(), "add"), ints(4)
    api.clSetKernelArg(kernel, 1, buffer)
    api.clSetKernelArg(kernel, 2, 7)
    local blocker = api.clCreateUserEvent(context)
    local ran = api.clEnqueueNDRangeKernel(queue, kernel, 2, 2, 1, { blocker })
    api.clFlush(queue)
    assert.are_not.equal("COMPLETE", api.clGetEventInfo(ran, "CL_EVENT_COMMAND_EXECUTION_STATUS"))
    api.clSetUserEventStatus(blocker, "COMPLETE")
    api.clWaitForEvents { ran, api.clEnqueueTask(queue, kernel, ran) }
    assert.equal("COMPLETE", ran:getStatus())
    assertHolds({ 7, 0, 7, 7 }, buffer)
    assert.equal(ran:getDuration(), api.clGetEventProfilingInfo(ran, "CL_PROFILING_COMMAND_END")
      - api.clGetEventProfilingInfo(ran, "CL_PROFILING_COMMAND_START"))
    assert.equal(queue, api.clGetEventInfo(ran, "CL_EVENT_COMMAND_QUEUE"))
    assert.equal(context, api.clGetEventInfo(ran, "CL_EVENT_CONTEXT"))
    assert.equal(context, api.clGetEventInfo(blocker, "CL_EVENT_CONTEXT"))
  end)

  it("hold markers and barriers back until their wait list is over", function()
    for _, name in ipairs { "clEnqueueMarkerWithWaitList", "clEnqueueBarrierWithWaitList", "clEnqueueWaitForEvents" } do
      local blocker = api.clCreateUserEvent(context)
      local events = cl.CLEventList(api[name](queue, { blocker }),
        api.clEnqueueMarker(queue), api.clEnqueueBarrier(queue))
      assert.is_false(events[1]:isComplete() or events[2]:isComplete() or events[3]:isComplete())
      api.clSetUserEventStatus(blocker, 0)
      api.clFinish(queue)
      assert.is_true(events[1]:isComplete() and events[2]:isComplete() and events[3]:isComplete())
    end
  end)

  it("write, fill, copy, map and read buffers in elements", function()
    local source, target, result = ints(6), ints(6), cl.array("int", 4)
    api.clEnqueueWriteBuffer(queue, source, false, 1, 2, cl.array("int", { 5, 6, 7 }))
    api.clEnqueueFillBuffer(queue, source, 9, 3, 2)
    assertHolds({ 0, 5, 6, 9, 9, 0 }, source)
    api.clEnqueueCopyBuffer(queue, source, target, 1, 2, 3)
    local mapped, event = api.clEnqueueMapBuffer(queue, target, true, "READ_WRITE", 2, 2)
    assert.same({ "COMPLETE", { 5, 6 } }, { event:getStatus(), mapped:toTable() })
    mapped[2] = 8
    api.clEnqueueUnmapMemObject(queue, target, mapped)
    api.clEnqueueReadBuffer(queue, target, true, 2, 3, result)
    assert.same({ 5, 8, 9, 0 }, result:toTable())
  end)

  it("move rectangles", function()
    local source, target, result = ints(12), ints(12), cl.array("int", 6)
    local host = cl.array("int", upTo(6))
    api.clEnqueueWriteBufferRect(queue, source, true, { 2, 1 }, { 1, 0 }, { 2, 2 }, 4, 0, 3, 0, host)
    assertHolds({ 0, 0, 0, 0, 0, 0, 2, 3, 0, 0, 5, 6 }, source)
    api.clEnqueueCopyBufferRect(queue, source, target, { 2, 1, 0 }, { 1, 0, 0 }, { 2, 2, 1 }, 4, 0, 6, 0)
    api.clEnqueueReadBufferRect(queue, target, true, { 1, 0 }, { 0, 0 }, { 2, 2 }, 6, nil, 3, nil, result)
    assert.same({ 2, 3, 0, 5, 6, 0 }, result:toTable())
  end)

  it("make an image of any type from a description", function()
    local format, buffer, result = cl.CLImageFormat("R", "SIGNED_INT32"), ints(8), cl.array("int", 5)
    local function made(description, data)
      return api.clCreateImage(context, 0, format, description, data)
    end
    local rows = made({ type = "IMAGE1D_ARRAY", width = 2, arraySize = 2, slicePitch = 4 }, upTo(6))
    api.clEnqueueReadImage(queue, rows, true, { 0, 0 }, { 2, 2 }, 0, 3, result)
    assert.same({ 1, 2, 0, 5, 6 }, result:toTable())
    local layers = made { type = "IMAGE2D_ARRAY", width = 1, height = 2, arraySize = 3 }
    assert.equal("IMAGE2D_ARRAY", api.clGetMemObjectInfo(layers, "CL_MEM_TYPE"))
    assert.equal(3, api.clGetImageInfo(layers, "CL_IMAGE_ARRAY_SIZE"))
    local view = made { type = "IMAGE1D_BUFFER", width = 4, buffer = buffer }
    assert.same({ 4, true }, { #view, api.clGetImageInfo(view, "CL_IMAGE_BUFFER") == buffer })
    assert.same({ 1, 2 }, queue:read(made({ type = "IMAGE1D", width = 2 }, upTo(2))):toTable())
    assert.error_matches(function()
      made { type = "IMAGE2D", width = 2, heigth = 2 }
    end, "did you mean 'height'")
    assert.error_matches(function()
      made { type = "IMAGE2D", width = 2, height = 2, buffer = buffer }
    end, "only an IMAGE1D_BUFFER takes a buffer")
  end)

  it("move images", function()
    local format = cl.CLImageFormat("RGBA", "SIGNED_INT32")
    local source = api.clCreateImage2D(context, 0, format, 2, 2, 3, upTo(24))
    local target, buffer, result = api.clCreateImage2D(context, nil, format, 2, 2), ints(8), cl.array("int", 4)
    api.clEnqueueCopyImage(queue, source, target, { 0, 1 }, { 1, 0 }, { 1, 1 })
    api.clEnqueueCopyImageToBuffer(queue, target, buffer, { 1, 0 }, { 1, 1 }, 4)
    assertHolds({ 0, 0, 0, 0, 13, 14, 15, 16 }, buffer)
    api.clEnqueueCopyBufferToImage(queue, buffer, target, 4, { 0, 1 }, { 1, 1 })
    api.clEnqueueReadImage(queue, target, true, { 0, 1 }, { 1, 1 }, 0, 0, result)
    assert.same({ 13, 14, 15, 16 }, result:toTable())
    api.clEnqueueWriteImage(queue, target, true, { 1, 1 }, { 1, 1 }, 0, 0, cl.array("int", upTo(4)))
    local mapped, _, _, event = api.clEnqueueMapImage(queue, target, true, "READ", { 1, 1 }, { 1, 1 })
    assert.same({ "MAP_IMAGE", upTo(4) }, { api.clGetEventInfo(event, "CL_EVENT_COMMAND_TYPE"), mapped:toTable() })
    local volume = api.clCreateImage3D(context, "READ_ONLY", format, 1, 2, 3, 0, 0, upTo(24))
    assertHolds(upTo(24), volume)
    assert.equal(3, api.clGetImageInfo(volume, "CL_IMAGE_DEPTH"))
    assert.equal("IMAGE3D", api.clGetMemObjectInfo(volume, "CL_MEM_TYPE"))
    assert.same(context:getSupportedImage3dFormats "READ_ONLY",
      api.clGetSupportedImageFormats(context, "READ_ONLY", "IMAGE3D"))
  end)

  it("describe queues, buffers and samplers", function()
    assert.same({ PROFILING_MODE = true }, api.clGetCommandQueueInfo(queue, "CL_QUEUE_PROPERTIES"))
    assert.same({}, api.clGetCommandQueueInfo(api.clCreateCommandQueue(context, device, 0), "CL_QUEUE_PROPERTIES"))
    local whole = ints(2048, { "READ_ONLY", "ALLOCATE_BUFFER" })
    local part = api.clCreateSubBuffer(whole, nil, 1024, 8)
    assert.same({ READ_ONLY = true, ALLOCATE_BUFFER = true }, api.clGetMemObjectInfo(whole, "CL_MEM_FLAGS"))
    assert.equal(whole, api.clGetMemObjectInfo(part, "CL_MEM_ASSOCIATED_MEMOBJECT"))
    assert.equal(4096, api.clGetMemObjectInfo(part, "CL_MEM_OFFSET"))
    assert.equal(32, api.clGetMemObjectInfo(part, "CL_MEM_SIZE"))
    local host = cl.array("int", 4)
    assert.equal(host, api.clGetMemObjectInfo(ints(host, "USE_BUFFER"), "CL_MEM_HOST_PTR"))
    local sampler = api.clCreateSampler(context, true, "REPEAT", "LINEAR")
    assert.equal("REPEAT", api.clGetSamplerInfo(sampler, "CL_SAMPLER_ADDRESSING_MODE"))
    assert.equal(context, api.clGetSamplerInfo(sampler, "CL_SAMPLER_CONTEXT"))
  end)

  it("compile with headers, and link", function()
    local function source(text)
      return api.clCreateProgramWithSource(context, text)
    end
    local caller = source '#include "f.h"\nkernel void k(global int *x) { *x = f(); }'
    local callee, out = source "int f(void) { return N; }", ints(1)
    api.clCompileProgram(caller, nil, nil, { source "int f(void);", source "#error hidden" }, { "f.h", "f.h" })
    api.clCompileProgram(callee, device, "-D N=7")
    local library = api.clLinkProgram(context, device, "-create-library", callee)
    queue:launch(api.clCreateKernel(api.clLinkProgram(context, nil, nil, { caller, library }), "k"), 1, nil, out)
    assert.equal(7, queue:read(out)[1])
    local kinds = { NONE = source "int n;", COMPILED_OBJECT = callee, LIBRARY = library, EXECUTABLE = built() }
    for kind, program in pairs(kinds) do
      assert.equal(kind, api.clGetProgramBuildInfo(program, device, "CL_PROGRAM_BINARY_TYPE"))
    end
  end)

  it("describe programs and kernels, and reload a binary", function()
    local program = built()
    assert.equal("BUILD_SUCCESS", api.clGetProgramBuildInfo(program, device, "CL_PROGRAM_BUILD_STATUS"))
    local kernel = api.clCreateKernel(program, "first")
    local answers = {}
    for position, name in ipairs { "NAME", "TYPE_NAME", "ADDRESS_QUALIFIER", "ACCESS_QUALIFIER", "TYPE_QUALIFIER" } do
      answers[position] = api.clGetKernelArgInfo(kernel, 1, "CL_KERNEL_ARG_" .. name)
    end
    assert.same({ "x", "int*", "GLOBAL", "NONE", { CONST = true, RESTRICT = true } }, answers)
    assert.equal(kernel:getWorkGroupSize(), api.clGetKernelWorkGroupInfo(kernel, device, "CL_KERNEL_WORK_GROUP_SIZE"))
    local again = api.clCreateProgramWithBinary(context, device, api.clGetProgramInfo(program, "CL_PROGRAM_BINARIES"))
    api.clBuildProgram(again)
    local counts = {}
    for _, each in ipairs(api.clCreateKernelsInProgram(again)) do
      counts[api.clGetKernelInfo(each, "CL_KERNEL_FUNCTION_NAME")] = api.clGetKernelInfo(each, "CL_KERNEL_NUM_ARGS")
    end
    assert.same({ add = 2, first = 2 }, counts)
  end)

  it("answer every query", function()
    local program, format = built(), cl.CLImageFormat("RGBA", "FLOAT")
    local kernel, host = api.clCreateKernel(program, "add"), cl.array("int", 4)
    local event = api.clEnqueueWriteBuffer(queue, ints(4), true, 0, 4, host)
    local subjects = {
      clGetContextInfo = { context }, clGetCommandQueueInfo = { queue },
      clGetMemObjectInfo = { api.clCreateSubBuffer(ints(host, "USE_BUFFER"), nil, 0, 2) },
      clGetImageInfo = { context:createImage1dBuffer(ints(8), format) },
      clGetSamplerInfo = { api.clCreateSampler(context, false, "CLAMP", "NEAREST") },
      clGetProgramInfo = { program }, clGetProgramBuildInfo = { program, device }, clGetKernelInfo = { kernel },
      clGetKernelArgInfo = { kernel, 2 }, clGetKernelWorkGroupInfo = { kernel, device },
      clGetEventInfo = { event }, clGetEventProfilingInfo = { event },
    }
    -- These need another driver, and have specs of their own.
    local isElsewhere = { clGetPipeInfo = true, clGetKernelSubGroupInfo = true }
    for call, queries in pairs(require "clinfo.compat.lowlevel.queries") do
      local given = subjects[call]
      for name in pairs(isElsewhere[call] and {} or queries) do
        assert.is_not_nil(api[call](given[1], given[2] or name, name), name)
      end
    end
  end)

  it("release an object with its last reference", function()
    local buffer = ints(1)
    api.clRetainMemObject(buffer)
    api.clReleaseMemObject(buffer)
    assert.is_false(buffer:isReleased())
    api.clReleaseMemObject(buffer)
    assert.is_true(buffer:isReleased())
    assert.error_matches(function()
      api.clRetainMemObject(buffer)
    end, "this buffer was released")
  end)

  it("clean up in any order, as C code does", function()
    local program, buffer = built(), ints(1)
    local kernel = api.clCreateKernel(program, "add")
    api.clReleaseProgram(program)
    api.clReleaseKernel(kernel)
    api.clReleaseContext(context)
    api.clReleaseMemObject(buffer)
    api.clReleaseCommandQueue(queue)
    assert.is_true(kernel:isReleased() and buffer:isReleased() and queue:isReleased())
    assert.error_matches(function()
      api.clReleaseKernel(buffer)
    end, "kernel expected, got a buffer")
  end)

  it("write from a table or a string, but read only into an array", function()
    local buffer = ints(6)
    api.clEnqueueWriteBuffer(queue, buffer, false, 0, 2, { 7, 8 })
    api.clEnqueueWriteBufferRect(queue, buffer, false, { 4 }, { 0 }, { 1 }, 0, 0, 0, 0, ("i4"):pack(9))
    assert.same({ 7, 8, 0, 0, 9, 0 }, queue:read(buffer):toTable())
    local image = api.clCreateImage2D(context, 0, cl.CLImageFormat("RGBA", "FLOAT"), 1, 1)
    api.clEnqueueWriteImage(queue, image, true, { 0 }, { 1 }, 0, 0, { 1, 2, 3, 4 })
    assert.same({ 1, 2, 3, 4 }, queue:read(image):toTable())
    assert.error_matches(function()
      api.clEnqueueReadBuffer(queue, buffer, true, 0, 2, { 0, 0 })
    end, "array expected, got a table")
  end)

  it("raise at the script's line on a mistake", function()
    local format, kernel = cl.CLImageFormat("RGBA", "FLOAT"), api.clCreateKernel(built(), "add")
    for message, call in pairs {
      ["kernel expected, got a queue"] = { "clReleaseKernel", queue },
      ["past the end of the buffer"] = { "clEnqueueReadBuffer", queue, ints(2), true, 1, 2, cl.array("int", 2) },
      ["'blocking' must be a boolean"] = { "clEnqueueMapBuffer", queue, ints(2), "READ", 0, 2 },
      ["did you mean 'READ_ONLY'"] = { "clCreateBuffer", context, "CL_MEM_READ_ONLY", "int", 1 },
      ["expected a list"] = { "clCreateBuffer", context, { READ_ONLY = true }, "int", 1 },
      ["did you mean 'CL_QUEUE_DEVICE'"] = { "clGetCommandQueueInfo", queue, "CL_QUEUE_DEVISE" },
      ["each side of an image must be an integer"] = { "clCreateImage2D", context, 0, format, 2 },
      ["an origin must be an integer of 0"] = { "clEnqueueMapImage", queue, false, true, "READ", { -1 }, { 1 } },
      ["has no argument 3: it has 2"] = { "clGetKernelArgInfo", kernel, 3, "CL_KERNEL_ARG_NAME" },
      ["CL_DEVICE_NOT_FOUND"] = { "clCreateContextFromType", device.platform, "CUSTOM" },
      ["one name for each, got 1 and 0"] = { "clCompileProgram", built(), nil, nil, built(), n = 5 },
      ["one binary for each, got 1 and 2"] = { "clCreateProgramWithBinary", context, device, { "a", "b" } },
      ["the wait list must be a list of events"] = { "clWaitForEvents", queue },
    } do
      local ok, problem = pcall(api[call[1]], table.unpack(call, 2, call.n))
      assert.is_false(ok, message)
      assert.matches("^[^:]*calls_spec.lua:%d+: ", problem)
      assert.matches(message, problem, 1, true)
    end
  end)

  it("split a device, load SPIR-V and leave the driver balanced whatever is retained", function()
    local cpu = fake.cpu("3.0", { CL_DEVICE_IL_VERSION = "SPIR-V_1.2" })
    assert.equal("2\t4\tprogram, not built\n", fake.run([[
      local api = cl.getLowLevelCLInterfaceForDevice(cl.listCLDevices()[1])
      local parts = api.clCreateSubDevices(cl.listCLDevices()[1], { equally = 4 })
      local context = api.clCreateContext(nil, parts)
      local program = api.clCreateProgramWithIL(context, ("<I4"):pack(0x07230203) .. ("\0"):rep(16))
      print(#parts, parts[1].maxComputeUnits, program)
      api.clRetainContext(context)
      api.clRetainProgram(program)
      api.clRetainDevice(parts[1])
      api.clReleaseDevice(parts[2])
      api.clUnloadCompiler()]], { platforms = { fake.platform("3.0", { devices = { cpu } }) } }))
  end)
end)
