local cl = require "clinfo"
local compute = require "spec.support.compute"
local drivers = require "spec.support.drivers"
local run = require "spec.support.run"

local raises = compute.raises

-- Small whole numbers, so that every sum is exact.
local function randomMatrix(count)
  local numbers = {}
  for i = 1, count do
    numbers[i] = math.random(-4, 4)
  end
  return numbers
end

local function entry(a, b, n, k, row, column)
  local sum = 0
  for i = 0, k - 1 do
    sum = sum + a[row * k + i + 1] * b[i * n + column + 1]
  end
  return sum
end

describe("queue:matmul", function()
  local context, queue

  lazy_setup(function()
    context, queue = compute.open()
    math.randomseed(13)
  end)

  lazy_teardown(function()
    context:release()
  end)

  -- Compares every entry, or every so many of a large product.
  local function compare(typeName, m, n, k, step)
    local a, b = randomMatrix(m * k), randomMatrix(k * n)
    -- The product takes this memory from the pool, and must not add to what it held.
    queue:map("x * NAN", { x = context:createBuffer(typeName, m * n) }, typeName):release()
    local product = queue:matmul(context:createBuffer(typeName, a), context:createBuffer(typeName, b), m, n, k)
    assert.same({ typeName, m * n }, { product.type, #product })
    local host = queue:read(product)
    for offset = 0, m * n - 1, step or 1 do
      assert.equal(entry(a, b, n, k, offset // n, offset % n), host[offset + 1])
    end
  end

  it("multiplies matrices of any shape", function()
    for _, sizes in ipairs { { 1, 1, 1 }, { 2, 3, 4 }, { 1, 1, 101 }, { 33, 1, 7 }, { 1, 65, 2 }, { 31, 37, 41 } } do
      compare("float", table.unpack(sizes))
    end
  end)

  it("multiplies matrices large enough for CLBlast to pad them", function()
    compare("float", 1021, 1031, 1033, 5003)
  end)

  it("gives nothing, or zeros, when a side is 0", function()
    compare("float", 0, 3, 2)
    compare("float", 3, 0, 2)
    compare("float", 2, 3, 0)
  end)

  for typeName, extension in pairs { double = "cl_khr_fp64", half = "cl_khr_fp16" } do
    it(("multiplies %s, or says that the device cannot"):format(typeName), function()
      if queue.device:isExtensionAvailable(extension) then
        compare(typeName, 5, 3, 7)
      else
        raises(extension, compare, typeName, 5, 3, 7)
      end
    end)
  end

  it("takes sub-buffers", function()
    local whole = context:createBuffer("float", cl.array("float", 2048):set({ 1, 2, 3, 4 }, 1024))
    local part = whole:createSubBuffer(1024, 4)
    assert.same({ 7, 10, 15, 22 }, queue:read(queue:matmul(part, part, 2, 2, 2)):toTable())
  end)

  it("keeps its place in an out-of-order queue, behind a user event, and outlives its arguments", function()
    if not queue.device.queueProperties.OUT_OF_ORDER_MODE then
      run.skip "the device has no out-of-order queues"
    end
    local unordered, blocker = context:createCommandQueue { outOfOrder = true }, context:createUserEvent()
    local a, zeros = context:createBuffer("float", 4), context:createBuffer("float", 2047 * 2047)
    unordered:putWriteBuffer(a, cl.array("float", { 1, 2, 3, 4 }), false, cl.CLEventList(blocker), nil)
    local started, product = unordered:readAsync(unordered:matmul(a, a, 2, 2, 2))
    raises("waits for a user event", queue.matmul, queue, zeros, zeros, 2047, 2047, 2047)
    a:release()
    unordered:flush()
    blocker:setComplete()
    started:wait()
    assert.same({ 7, 10, 15, 22 }, product:toTable())
  end)

  it("says what is wrong with its arguments", function()
    local six, other <close> = context:createBuffer("float", 6), cl.createContext(queue.device)
    local function refuses(message, ...)
      raises(message, queue.matmul, queue, ...)
    end
    refuses("matrix a must be 2 x 2, but its buffer has 6 elements", six, six, 2, 3, 2)
    refuses("matrix b must be 3 x 3", six, six, 2, 3, 3)
    refuses("k must be an integer", six, six, 2, 2)
    refuses("matrix b holds int", six, context:createBuffer("int", 6), 2, 2, 3)
    refuses("the matrix a holds float, but the matrix b holds half", six, context:createBuffer("half", 6), 2, 2, 3)
    refuses("matrix b belongs to another context", six, other:createBuffer("float", 6), 2, 2, 3)
    refuses("matrix a must be a buffer", { 1, 2 }, six, 1, 3, 2)
    local none = context:createBuffer("float", 0)
    refuses("the product would be 4294967296 x 4294967296", none, none, 1 << 32, 1 << 32, 0)
  end)
end)

describe("CLBlast", function()
  local SQUARE = [[
    local function square(queue)
      local a = queue.context:createBuffer("float", { 1, 2, 3, 4 })
      return queue:matmul(a, a, 2, 2, 2)
    end ]]

  it("is opened on first use, and its package is named if that fails", function()
    local folder = run.tempdir()
    run.write(folder .. "/libclblast.so.1", "")
    local paths = folder .. ":" .. (os.getenv "LD_LIBRARY_PATH" or "")
    local printed = compute.script(SQUARE .. "print(pcall(square, queue))", { LD_LIBRARY_PATH = paths })
    assert.matches("^false\t.*script%.lua:%d+: matmul needs CLBlast.*libclblast1", printed)
  end)

  -- It can only forget all its programs at once, which shows in the references to a context that lives on.
  it("forgets its programs when a context that it knows is released, and goes on working in the others", function()
    local printed = compute.script(SQUARE .. [[
      local function references()
        return cl.getLowLevelCLInterface().clGetContextInfo(context, "CL_CONTEXT_REFERENCE_COUNT")
      end
      collectgarbage "stop"
      local product = square(queue)
      local other = cl.createContext(queue.device)
      square(other:createCommandQueue())
      queue:finish()
      local before = references()
      other:release()
      print(references() < before, queue:read(product)[4], queue:read(square(queue))[4])]], drivers.env "pocl")
    assert.equal("true\t22.0\t22.0\n", printed)
  end)

  for _, name in ipairs { "current", "oclgrind", "rusticl" } do
    it("lets the process end with a product finished and one in flight, on the driver " .. name, function()
      local code = SQUARE .. "print(queue:read(square(queue))[4]); square(queue); io.stdout:flush(); os.exit(0)"
      assert.equal("22.0\n", (compute.script(code, drivers.env(name))))
    end)
  end
end)
