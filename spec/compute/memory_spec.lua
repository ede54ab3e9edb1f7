local cl = require "clinfo"
local compute = require "spec.support.compute"
local drivers = require "spec.support.drivers"
local fake = require "spec.support.fake"
local run = require "spec.support.run"
local raises = compute.raises

describe("a long fill", function()
  -- Prints each fill, and counts the copies. Only the last element of each is really written, so that the rest of the
  -- buffer takes no memory.
  local CODE = [[
    local core = require "clinfo.core"
    local fill, copy, latest, copies, reached = core.fill, core.copy, nil, 0, nil
    function core.fill(on, after, buffer, pattern, offset, bytes)
      io.write(("%d+%d "):format(offset, bytes))
      latest, copies, reached = fill(on, after, buffer, pattern, bytes > 1 << 30 and offset + bytes - 1 or offset,
        bytes > 1 << 30 and 1 or bytes), 0, nil
      return latest
    end
    function core.copy(on, after, source, target, from, to, size)
      assert(after[1] == latest and to[1] == (reached or to[1]), "the pieces are not in turn")
      latest = copy(on, after, source, target, { from[1] + size[1] - 1 }, { to[1] + size[1] - 1 }, { 1 })
      copies, reached = copies + 1, to[1] + size[1]
      return latest
    end
    local chars, events = context:createBuffer("char", (1 << 31) + 9), {}
    print(copies)
    queue:putFillBuffer(chars, 7, 1, #chars - 1, events)
    print(copies, queue:read(chars, nil, #chars - 1)[1], #events, events[1]:getDuration() > 1000)
    queue:putFillBuffer(chars, 8, #chars - 2, 2)
    print(copies, queue:read(chars, nil, #chars - 1)[1])
    queue:putFillBuffer(chars, 9, 16, 2)
    print(copies)
  ]]

  local function pieces(platform)
    local machine = fake.machine { CL_DEVICE_MAX_MEM_ALLOC_SIZE = 1 << 32, CL_DEVICE_GLOBAL_MEM_SIZE = 1 << 32 }
    machine.platforms[1].CL_PLATFORM_NAME = platform
    return (compute.script(CODE, (fake.env(machine))))
  end

  it("goes by copies on NVIDIA wherever it reaches far, under one event that times them all", function()
    assert.equal("0+67108864 33\n0+67108864 33\t7\t1\ttrue\n0+2 1\t8\n16+2 0\n", pieces "NVIDIA CUDA")
  end)

  it("is one command elsewhere", function()
    assert.equal("0+2147483657 0\n1+2147483656 0\t7\t1\tfalse\n2147483655+2 0\t8\n16+2 0\n", pieces "Other")
  end)
end)

describe("a buffer past `ulimit -v`", function()
  for _, name in ipairs { "pocl", "pocl7" } do
    it("raises on " .. name .. ", and the next one works", function()
      if os.getenv "ASAN_OPTIONS" then
        run.skip "AddressSanitizer cannot run under a limit on addresses"
      end
      local result = run.script([[
        local context = cl.createContext()
        local queue, stat = context:createCommandQueue(), io.open "/proc/self/stat":read "a"
        local process, used = stat:match "^%d+", stat:match("%)" .. (" %S+"):rep(20) .. " (%d+)")
        assert(os.execute(("prlimit --pid %s --as=%d"):format(process, tonumber(used) + (256 << 20))))
        print(pcall(context.createBuffer, context, "char", 512 << 20))
        print(queue:read(context:createBuffer("int", 2)))
      ]], { env = drivers.env(name) })
      assert.matches("^false\t.*CL_OUT_OF_HOST_MEMORY.*\narray of 2 int {0, 0}\n$", result.stdout .. result.stderr)
    end)
  end
end)

describe("buffers", function()
  local context, queue, step

  lazy_setup(function()
    context, queue = compute.open()
    step = context:getMaxMemBaseAddrAlign() // 32
  end)
  lazy_teardown(function()
    context:release()
  end)

  it("are aligned as JOCL's context says, in bits", function()
    assert.equal(context.device.memBaseAddrAlign, context:getMaxMemBaseAddrAlign())
  end)

  it("that share memory are not copied onto each other where they overlap", function()
    local whole = context:createBuffer("int", 3 * step)
    local tail = whole:createSubBuffer(step, 2 * step)
    local last = tail:createSubBuffer(step, step)
    queue:write(tail, { 1, 2, 3, 4 })
    raises("overlap", queue.putCopyBuffer, queue, whole, tail, step, 1, 3)
    raises("overlap", queue.putCopyBuffer, queue, tail, whole:as "int2", 0, step + 3, 4)
    raises("overlap", queue.putCopyBuffer, queue, last, tail, 0, step, 1)
    raises("overlap", queue.putCopyBufferRect, queue, whole, tail, step, 0, 0, 1, 2, 2, 4, 0, 4, 0)
    queue:putCopyBuffer(whole, tail, step, 4, 4)
    assert.same({ 1, 2, 3, 4, 1, 2, 3, 4 }, queue:read(tail, nil, 0, 8):toTable())
  end)

  it("overlap in a rectangular copy exactly if an element is on both sides (seeded)", function()
    local overlap, buffer, found = require "clinfo.compute.overlap", context:createBuffer("char", 1), 0
    math.randomseed(12)
    for _ = 1, 300 do
      local region, places, uses, expected = { math.random(3), math.random(3), math.random(2) }, {}, {}, false
      for side = 1, 2 do
        local row = region[1] + math.random(0, 4)
        local slice = row * region[2] + math.random(0, 5)
        local x, y, z = math.random(0, 5), math.random(0, 2), math.random(0, 1)
        places[side] = { x, y, z, row, slice }
        for i = 0, region[1] * region[2] * region[3] - 1 do
          local line = i // region[1]
          local at = x + i % region[1] + (y + line % region[2]) * row + (z + line // region[2]) * slice
          expected, uses[at] = expected or uses[at] ~= nil, true
        end
      end
      assert.equal(expected, overlap.exists(buffer, buffer, places[1], places[2], region))
      found = found + (expected and 1 or 0)
    end
    assert.is_true(found > 50 and found < 250)
  end)

  it("made from bare data say that the type comes first", function()
    local packed = ("ff"):pack(1, 2)
    raises({ 'createBuffer("float", data)', "only a string" }, context.createBuffer, context, packed)
    raises('createBuffer("float", data)', context.createBuffer, context, packed, "READ_ONLY")
    raises({ 'createBuffer("float", data)', "only a table" }, context.createBuffer, context, { 1, 2 })
    raises("did you mean 'float'", context.createBuffer, context, "flaot", 2)
  end)

  it("keep their ID in a clone", function()
    local buffer = context:createBuffer("int", 2)
    assert.equal(buffer.ID, buffer:cloneWith(cl.array("int", 2)).ID)
  end)
end)
