-- What JOCL's JUnit tests check, where no other spec does. Each spec names its counterpart in brackets.
-- docs/migrating.md lists those that have none, and where this module differs on purpose.
local cl = require "clinfo"
local compute = require "spec.support.compute"
local drivers = require "spec.support.drivers"
local run = require "spec.support.run"

describe("as in JOCL's tests,", function()
  local STEPS = [[
    kernel void add(global int *x) { x[get_global_id(0)] += 3; }
    kernel void scale(global int *x) { x[get_global_id(0)] *= 5; }]]
  local context, queue, device

  before_each(function()
    context, queue = compute.open()
    device = context.device
  end)
  after_each(function()
    context:release()
  end)

  it("a buffer takes its size from a slice [createBufferFromLimitedBuffer]", function()
    local buffer = context:createBuffer(cl.array("int", { 1, 2, 3, 4, 5, 6, 7 }):slice(2, 3))
    assert.same({ 3, 3, 12 }, { buffer:getCLCapacity(), buffer:getNIOCapacity(), buffer:getNIOSize() })
    assert.same({ 3, 4, 5 }, queue:read(buffer):toTable())
  end)

  it("a clone counts in its array's type [cloneWithLimitedBufferTest]", function()
    local clone = context:createBuffer(12):cloneWith(cl.array("int", 9):slice(0, 3))
    assert.same({ 3, 3, 12 }, { clone:getCLCapacity(), clone:getNIOCapacity(), clone:getNIOSize() })
  end)

  it("a clone moves a slice at an odd address [copyLimitedSlicedBuffersTest]", function()
    local source = context:createBuffer(6):cloneWith(cl.array("char", "...abcdef.."):slice(3, 6))
    local target = context:createByteBuffer(6)
    queue:putWriteBuffer(source, false):putCopyBuffer(source, target, source:getNIOSize()):putReadBuffer(target, true)
    assert.equal("abcdef", target:getBuffer():toString())
  end)

  it("each typed buffer, and its clone over two bytes, tells its sizes [createBufferTest]", function()
    local function sizes(buffer)
      return { buffer:getElementSize(), buffer:getCLCapacity(), buffer:getCLSize(), buffer:getNIOCapacity(),
        buffer:getNIOSize() }
    end
    for name, size in pairs { Byte = 1, Short = 2, Int = 4, Long = 8, Float = 4, Double = 8 } do
      local buffer <close> = context[("create%sBuffer"):format(name)](context, 5)
      assert.same({ buffer }, { table.unpack(context:getMemoryObjects()) })
      assert.same({ size, 5, 5 * size, 5, 5 * size }, sizes(buffer))
      local clone = buffer:cloneWith(cl.array("char", 2))
      assert.same({ 1, 5 * size, 5 * size, 2, 2 }, sizes(clone))
      assert.equal(buffer.ID, clone.ID)
    end
  end)

  it("host sides outlast their buffers and the context [bufferWithHostPointerTest, writeCopyReadBufferTest]", function()
    local read = {}
    for position, flag in ipairs { "COPY_BUFFER", "USE_BUFFER" } do
      local source = context:createBuffer(cl.array("int", { position, 7 }), "READ_ONLY", flag)
      local target = context:createIntBuffer(2, "READ_ONLY")
      queue:putCopyBuffer(source, target, 2):putReadBuffer(target, true):finish()
      read[position] = target:getBuffer()
      for left, buffer in ipairs { source, target } do
        buffer:release()
        assert.equal(2 - left, #context:getMemoryObjects())
      end
    end
    context:release()
    assert.same({ { 1, 7 }, { 2, 7 } }, { read[1]:toTable(), read[2]:toTable() })
  end)

  it("a sub-buffer tells its place until it is released [subBufferTest01ByteBuffer, 02FloatBuffer]", function()
    local bytes = context:getMaxMemBaseAddrAlign()
    local buffer = context:createFloatBuffer(bytes // 4 + 3)
    assert.same({ false, 0 }, { buffer:isSubBuffer(), #buffer:getSubBuffers() })
    local part = buffer:createSubBuffer(bytes // 4, 3)
    assert.same({ bytes // 4, bytes, 12, 3 },
      { part:getOffset(), part:getCLOffset(), part:getCLSize(), #part:getBuffer() })
    assert.is_true(part:isSubBuffer() and part:getParent() == buffer and buffer:getSubBuffers()[1] == part)
    part:release()
    assert.equal(0, #buffer:getSubBuffers())
  end)

  it("an event list is filled, waited for, released and filled again [eventsTest]", function()
    local events, kernel = cl.CLEventList(2), context:createProgram(STEPS):build():createCLKernel "add"
    local buffers = { context:createIntBuffer(8), context:createIntBuffer(8) }
    for _, enqueue in ipairs {
      function(buffer, position)
        queue:putWriteBuffer(buffer:use(cl.array("int", 8):fill(position)), false, events)
      end,
      function(buffer)
        queue:put1DRangeKernel(kernel:setArgs(buffer), 0, 8, 0, events)
      end,
      function(buffer)
        queue:putReadBuffer(buffer, false, events)
      end,
    } do
      assert.same({ 0, 2 }, { events:size(), events:capacity() })
      enqueue(buffers[1], 1)
      enqueue(buffers[2], 2)
      queue:putWaitForEvent(events, 1, true):putWaitForEvents(events, true)
      assert.same({ 2, "COMPLETE" }, { events:size(), events:getEvent(2):getStatus() })
      events:release()
    end
    assert.same({ 4, 5 }, { buffers[1]:getBuffer()[8], buffers[2]:getBuffer()[8] })
  end)

  it("one list is both a command's condition and its result [eventConditionsTest]", function()
    local unordered = context:createCommandQueue(device, { outOfOrder = device.queueProperties.OUT_OF_ORDER_MODE })
    local kernels, events = context:createProgram(STEPS):build():createCLKernels(), cl.CLEventList(3)
    local buffer = context:createIntBuffer(9)
    buffer:getBuffer():fill(1)
    unordered:putWriteBuffer(buffer, false, events)
      :put1DRangeKernel(kernels.add:putArg(buffer), 0, 9, 1, events, events)
      :put1DRangeKernel(kernels.scale:putArg(buffer), 0, 9, 1, events, events)
      :putReadBuffer(buffer, false, events, nil)
      :finish()
    assert.equal(("i4"):pack(20):rep(9), buffer:getBuffer():toString())
  end)

  it("a user event tells its type and status, and its listener [customEventsTest, eventCallbackTest]", function()
    local event, heard = context:createUserEvent(), {}
    assert.same({ "USER", "SUBMITTED" }, { event:getType(), event:getStatus() })
    local list = cl.CLEventList(event)
    assert.same({ 1, 1 }, { list:size(), list:capacity() })
    event:registerCallback(function(which)
      table.insert(heard, which)
    end)
    event:setStatus "COMPLETE"
    assert.is_true(event:isComplete())
    assert.is_true(#heard == 1 and heard[1] == event)
  end)

  it("a kernel copies an image of integers through a constant sampler [image2dKernelCopyTest]", function()
    if not (device.imageSupport and device.version >= "1.2") then
      run.skip "the device has no images of OpenCL 1.2"
    end
    local format, pixels = cl.CLImageFormat("RGBA", "UNSIGNED_INT32"), cl.array("uint", 4 * 3 * 2)
    local source, target = context:createImage2d(pixels, 3, 2, format), context:createImage2d(3, 2, format)
    for position = 1, #pixels do
      pixels[position] = 0xFFFFFFFF - position
    end
    local kernel = compute.kernel(context, [[
      constant sampler_t exact = CLK_FILTER_NEAREST | CLK_ADDRESS_CLAMP;
      kernel void k(write_only image2d_t to, read_only image2d_t from) {
        int2 at = { get_global_id(0), get_global_id(1) };
        write_imageui(to, at, read_imageui(from, exact, at));
      }]])
    queue:putWriteImage(source, false):put2DRangeKernel(kernel:putArgs(target, source), 0, 0, 3, 2, 0, 0)
    queue:putReadImage(target, true)
    assert.equal(pixels:toString(), target:getBuffer():toString())
  end)

  it("a program from binaries outlives its original, and needs a build [test03ProgramBinaries]", function()
    local original = context:createProgram(STEPS):build("-cl-mad-enable", "-Werror")
    local binaries = original:getBinaries()
    original:release()
    local program = context:createProgram(binaries)
    assert.is_true(not program:isExecutable() and program:getCLDevices()[1] == device)
    compute.raises("call build() first", program.createCLKernels, program)
    local buffer = context:createBuffer("int", { 2 })
    queue:launch(program:build():createCLKernel "scale", 1, nil, buffer)
    assert.equal(10, queue:read(buffer)[1])
  end)

  it("one configuration builds programs over and over [test10BuilderSync, test11BuilderAsync, test60Load]", function()
    local built, buffer = 0, context:createIntBuffer(1)
    local configuration = { "-cl-mad-enable", device, STEP = 5, ENABLED = true, function(program)
      built = built + (program:isExecutable() and 1 or 0)
    end }
    local program = context:createProgram "#if ENABLED\nkernel void k(global int *x) { *x += STEP; }\n#endif"
    for _ = 1, 4 do
      local kernel <close> = program:build(configuration):createCLKernel "k"
      queue:launch(kernel, 1, nil, buffer)
    end
    assert.same({ 4, 20, 1 }, { built, queue:read(buffer)[1], #context:getPrograms() })
  end)

  it("every error code comes back from its message [testCLExceptions]", function()
    local count = 0
    for code = -1, -72, -1 do
      local event <close> = context:createUserEvent()
      event:setStatus(code)
      local found, name = cl.getErrorCode(select(2, pcall(event.isComplete, event)))
      assert.same({ code, cl.getOpenCLErrorCodeString(code) }, { found, name })
      count = count + (name:find "^CL_" and 1 or 0)
    end
    assert.equal(72 - 10, count) -- OpenCL has no codes from -20 to -29
  end)

  it("two devices share work, in one context or two [concurrencyTest, commandQueuePoolTest]", function()
    local output = compute.script(([[
      local devices, data, events = cl.listCLDevices(), cl.array("int", { 1, 2, 3, 4, 5, 6, 7, 8 }), {}
      local both = cl.createContext(devices)
      for position, owner in ipairs { both, both, cl.createContext(devices[1]), cl.createContext(devices[2]) } do
        local own = owner:createCommandQueue(devices[2 - position %% 2])
        local buffer = owner:createBuffer(data:slice(2 * position - 2, 2))
        own:launch(owner:createProgram(%q):build():createCLKernel "scale", 2, nil, buffer)
        own:putReadBuffer(buffer, false, events)
      end
      for _, event in ipairs(events) do
        event:wait()
      end
      print(table.concat(data:toTable(), " "))
    ]]):format(STEPS), drivers.env "pocl2")
    assert.equal("5 10 15 20 25 30 35 40\n", output)
  end)
end)
