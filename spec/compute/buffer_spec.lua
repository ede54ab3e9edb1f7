local cl = require "clinfo"
local compute = require "spec.support.compute"
local quirksOf = require "clinfo.model.quirks"
local raises = compute.raises

describe("a buffer", function()
  local context, queue

  lazy_setup(function()
    context, queue = compute.open()
  end)
  lazy_teardown(function()
    context:release()
  end)

  local function ints(...)
    return context:createBuffer("int", { ... })
  end
  local function contents(buffer)
    return queue:read(buffer):toTable()
  end

  it("holds zeros when made from a count, also in memory that was used before", function()
    for _, count in ipairs { 1, 7, 4096, 100003 } do
      context:createBuffer("uchar", ("\255"):rep(count)):release()
      assert.is_true(("\0"):rep(count) == queue:read(context:createBuffer("uchar", count)):toString())
    end
  end)

  it("takes its type from an array, or counts bytes, as in JOCL", function()
    local copy, bytes = context:createBuffer(cl.array("int", { 4, 5 }), "READ_ONLY"), context:createBuffer(3)
    assert.same({ "int", { 4, 5 }, true }, { copy.type, contents(copy), copy:isReadOnly() })
    assert.same({ "char", { 0, 0, 0 } }, { bytes.type, contents(bytes) })
  end)

  it("does not take a table of data for an offset and a count", function()
    local buffer = ints(7, 8, 9)
    raises("data goes in a cl.array", queue.putWriteBuffer, queue, buffer, { 1, 2 }, true)
    raises("got a table of numbers", queue.putCopyBuffer, queue, buffer, ints(0, 0, 0), { 1 })
  end)

  it("is made from a table, a string or an array, and counts elements", function()
    for _, data in ipairs {
      { 1, 2, 3, 4 },
      { { 1, 2 }, { 3, 4 } },
      ("ffff"):pack(1, 2, 3, 4),
      cl.array("float", { 1, 2, 3, 4 }),
    } do
      local buffer = context:createBuffer("float2", data, "READ_ONLY")
      assert.same({ { 1, 2 }, { 3, 4 } }, contents(buffer))
      assert.same(
        { 2, 16, 8, true, false },
        { #buffer, buffer:getCLSize(), buffer:getElementSize(), buffer:isReadOnly(), buffer:isReadWrite() }
      )
      assert.equal("buffer of 2 float2 (16 B)", tostring(buffer))
    end
    assert.equal("short", context:createShortBuffer(1).type)
  end)

  it("refuses sizes and flags that cannot be", function()
    local function refuses(texts, ...)
      raises(texts, context.createBuffer, context, ...)
    end
    refuses("0 or more, got -1", "int", -1)
    refuses("limited to " .. context.device.maxMemAllocSize, "int", 1 << 50)
    refuses("too many", "int", math.maxinteger)
    refuses("did you mean 'READ_ONLY'", "int", 1, "READONLY")
    refuses("only one of", "int", 1, "READ_ONLY", "WRITE_ONLY")
    refuses("holds float", "int", cl.array("float", 1))
    refuses("got nil", "int")
  end)

  it("is read and written in part", function()
    local buffer, into = ints(1, 2, 3, 4), cl.array("int", 2)
    queue:write(buffer, { 9 }, 1):write(buffer, ("i4"):pack(8), 3):write(buffer, {})
    assert.equal(into, queue:read(buffer, into, 1))
    assert.same({ 9, 3 }, into:toTable())
    assert.same({ 3, 8 }, queue:read(buffer, nil, 2):toTable())
    assert.same({}, queue:read(buffer, nil, 4):toTable())
  end)

  it("refuses to go past either end, with the numbers that fit", function()
    local buffer = ints(1, 2, 3, 4)
    raises({ "read 3 elements at offset 2", "which has 4", "at most 2" }, queue.read, queue, buffer, nil, 2, 3)
    raises({ "read 5 elements", "which has 4" }, queue.read, queue, buffer, cl.array("int", 5))
    raises("room for 2 of the 4", queue.read, queue, buffer, cl.array("int", 2))
    raises("end of the array", queue.read, queue, buffer, cl.array("int", 2), 0, 3)
    raises("write 5 elements", queue.write, queue, buffer, { 0, 0, 0, 0, 0 })
    raises("the offset is outside", queue.write, queue, buffer, { 0 }, math.maxinteger)
    raises("item 2", queue.write, queue, buffer, { 0, 0.5 })
    raises("holds float", queue.write, queue, buffer, cl.array("float", 4))
    local other <close> = cl.createContext(context.device)
    raises("another context", queue.read, queue, other:createBuffer("int", 1))
    assert.same({ 1, 2, 3, 4 }, contents(buffer))
  end)

  it("is read and written without blocking", function()
    local buffer = context:createBuffer("int", 3)
    queue:writeAsync(buffer, { 4, 5, 6 })
    collectgarbage()
    local event, array = queue:readAsync(buffer)
    repeat
    until event:isComplete()
    assert.same({ 4, 5, 6 }, array:toTable())
  end)

  it("moves JOCL's host side", function()
    local buffer = context:createIntBuffer(3)
    buffer:getBuffer():set { 1, 2, 3 }
    queue:putWriteBuffer(buffer, false):putFillBuffer(buffer, 7, 1, 1):putReadBuffer(buffer, true)
    assert.same({ 1, 7, 3 }, buffer:getBuffer():toTable())
    assert.same({ 5, 6 }, ints(5, 6):getBuffer():toTable())
    local host = cl.array("int", { 8, 9 })
    local clone = buffer:cloneWith(host)
    queue:putWriteBuffer(clone, true)
    assert.same({ 8, 9, 3 }, contents(buffer))
    assert.same({ 2, 8, 3 }, { clone:getNIOCapacity(), clone:getNIOSize(), clone:getCLCapacity() })
    assert.equal(host, context:createBuffer("int", host):getBuffer())
  end)

  it("is copied and filled", function()
    local source, target = ints(1, 2, 3), context:createBuffer("int", 6)
    queue:putCopyBuffer(source, target):putCopyBuffer(source, target, 1, 4, 2)
    assert.same({ 1, 2, 3, 0, 2, 3 }, contents(target))
    local vectors = context:createBuffer("float3", 2)
    queue:putFillBuffer(vectors, { 1, 2, 3 })
    assert.same({ { 1, 2, 3 }, { 1, 2, 3 } }, contents(vectors))
    raises("end of the target", queue.putCopyBuffer, queue, target, source)
    raises("overlap", queue.putCopyBuffer, queue, target, target, 0, 1, 3)
    raises("got 2 numbers", queue.putCopyBuffer, queue, source, target, 0, 1)
    raises("the target holds float3", queue.putCopyBuffer, queue, source, vectors)
  end)

  it("moves rectangles as a Lua loop would (seeded)", function()
    math.randomseed(11)
    local numbers = {}
    for i = 1, 6 * 5 * 4 do
      numbers[i] = i
    end
    local whole = context:createBuffer("int", numbers)
    for _ = 1, 20 do
      local origin = { math.random(0, 3), math.random(0, 2), math.random(0, 1) }
      local range, expected = { math.random(3), math.random(3), math.random(3) }, {}
      for i = 0, range[1] * range[2] * range[3] - 1 do
        local x, y, z = i % range[1], i // range[1] % range[2], i // range[1] // range[2]
        expected[i + 1] = 1 + origin[1] + x + 6 * (origin[2] + y) + 30 * (origin[3] + z)
      end
      local host, copy = cl.array("int", #expected), context:createBuffer("int", #expected)
      queue:putReadBufferRect(whole, host, origin, { 0, 0, 0 }, range, 6, 30, 0, 0, true)
      queue:putCopyBufferRect(whole, copy, origin, { 0, 0, 0 }, range, 6, 30, 0, 0)
      assert.same(expected, host:toTable())
      assert.same(expected, contents(copy))
    end
    local grid = context:createBuffer("int", 9)
    queue:putWriteBufferRect(grid, cl.array("int", { 1, 2, 3, 4 }), 1, 1, 0, 0, 2, 2, 3, 0, 0, 0, true)
    assert.same({ 0, 0, 0, 0, 1, 2, 0, 3, 4 }, contents(grid))
    raises({ "element 12", "which has 9" }, queue.putReadBufferRect, queue, grid, 1, 2, 0, 0, 2, 2, 3, 0, 0, 0, true)
    raises("past the end", queue.putReadBufferRect, queue, grid, 0, 0, 0, 0, 1, 2, 1 << 62, 0, 0, 0, true)
    raises("row pitch of 1", queue.putReadBufferRect, queue, grid, 0, 0, 0, 0, 2, 2, 1, 0, 0, 0, true)
  end)

  it("has sub-buffers, of sub-buffers too, at aligned offsets", function()
    local step = context.device.memBaseAddrAlign // 8 // 4
    local whole = context:createBuffer("int", 4 * step)
    local part = whole:createSubBuffer(step, 3 * step)
    local inner = part:createSubBuffer(step, 2, "READ_ONLY")
    queue:write(inner, { 7, 8 })
    assert.same({ 0, 7, 8, 0 }, queue:read(whole, nil, 2 * step - 1, 4):toTable())
    assert.same({ step, 4 * step, true }, { inner:getOffset(), inner:getCLOffset(), inner:isReadOnly() })
    assert.is_true(inner:getParent() == part and whole:getSubBuffers()[1] == part and not whole:isSubBuffer())
    raises("multiple of " .. step, whole.createSubBuffer, whole, 1, 1)
    raises("past the end", whole.createSubBuffer, whole, step, 4 * step)
    local copy, image = context:createBuffer("int", 2), context:createImage2d(2, 1, { "R", "SIGNED_INT32" })
    queue
      :putCopyBufferRect(inner, copy, 0, 0, 0, 0, 1, 2)
      :putCopyBufferToImage(inner, image)
      :putCopyImageToBuffer(image, part)
    assert.same({ { 7, 8 }, { 7, 8 } }, { contents(copy), queue:read(whole, nil, step, 2):toTable() })
    part:release()
    raises("released", queue.read, queue, inner)
    assert.equal(7, queue:read(whole)[2 * step + 1])
  end)

  it("is mapped, and the mapping ends with the unmap", function()
    local buffer = ints(1, 2, 3)
    local mapped = queue:putMapBuffer(buffer, "READ_WRITE", 1, 2, true)
    local slice = mapped:slice(1)
    assert.same({ 2, 3 }, mapped:toTable())
    slice[1] = 9
    raises("not a mapping", queue.putUnmapMemory, queue, ints(0), mapped)
    queue:putUnmapMemory(buffer, mapped)
    assert.same({ 1, 2, 9 }, contents(buffer))
    raises("released", mapped.toTable, mapped)
    raises("released", slice.toTable, slice)
    raises("released", queue.putUnmapMemory, queue, buffer, mapped)
  end)

  it("is not unmapped under a transfer that uses the mapping", function()
    local buffer, blocker = ints(1), context:createUserEvent()
    local mapped = queue:putMapBuffer(buffer, "WRITE", true)
    queue:putReadBuffer(ints(5), mapped, false, blocker, nil)
    raises("still uses", queue.putUnmapMemory, queue, buffer, mapped)
    blocker:setComplete()
    queue:finish():putUnmapMemory(buffer, mapped)
    assert.same({ 5 }, contents(buffer))
  end)

  it("can live in the script's array, which it outlasts", function()
    local host = cl.array("int", { 1, 2 })
    local buffer = context:createBuffer("int", host, "USE_BUFFER")
    host:release()
    assert.same({ 1, 2 }, contents(buffer))
  end)

  it("in the script's array is aligned for any vector", function()
    local kernel = compute.kernel(context, "kernel void k(global float16 *v) { v[get_global_id(0)] += 2; }")
    for count = 1, 8 do
      local buffer = context:createBuffer("float16", cl.array("float16", count), "USE_BUFFER")
      queue:launch(kernel, count, nil, buffer)
      assert.equal(2, queue:read(buffer)[count][16])
    end
    local slice = cl.array("float", 17):fill(1):slice(1)
    if quirksOf(context.device).needsAlignedHostMemory then
      raises("multiple of 128 bytes", context.createBuffer, context, "float16", slice, "USE_BUFFER")
    else
      local buffer = context:createBuffer("float16", slice, "USE_BUFFER")
      queue:launch(kernel, 1, nil, buffer)
      assert.equal(3, queue:read(buffer)[1][16])
    end
  end)

  it("shares its host side with its sub-buffers", function()
    local whole = context:createFloatBuffer(4096)
    local part = whole:createSubBuffer(1024, 4)
    whole:getBuffer()[1025] = 5
    assert.equal(5, queue:putWriteBuffer(part, true):read(whole)[1025])
  end)

  it("is moved through page-locked arrays", function()
    local buffer, into = context:createBuffer("int", 2), context:createArray("int", 2)
    assert.same({ 0, 0 }, into:toTable())
    queue:write(buffer, context:createArray("int", { 3, 4 })):read(buffer, into)
    assert.same({ 3, 4 }, into:toTable())
    assert.equal(0, #context:createArray("int", 0))
  end)
end)
