-- Shared arrays. Each script runs in a process of its own, on each driver that has shared virtual memory.
local cl = require "clinfo"
local compute = require "spec.support.compute"
local drivers = require "spec.support.drivers"
local fake = require "spec.support.fake"
local run = require "spec.support.run"

local HELPERS = [[
  local function shared(type, contents) return context:createSharedArray(type, contents, { fineGrained = FINE }) end
  local function show(array) print(table.concat(array:toTable(), " ")) end
  local add = kernel "kernel void k(global int *x, int n) { x[get_global_id(0)] += n; }"
]]

-- Takes a good part of a second, so that a read which did not wait would come too early.
local SLOW = [[
  local slow = kernel [=[kernel void k(global volatile int *x) {
    int turns = 0;
    while (turns < 3000000) turns += x[1];
    x[0] = turns;
  }]=]
]]

local CASES = {}

CASES["go back and forth between Lua and kernels"] = { [[
  local x = shared("int", { 1, 2, 3, 4 })
  for _ = 1, 3 do
    queue:launch(add, 4, nil, x, 10)
    x[1] = x[1] + x[4]
  end
  show(x)
  queue:launch(add, 2, nil, x:slice(1, 2), 100)
  queue:put1DRangeKernel(add, 0, 1, 0)
  print(x)
  local buffer = context:createBuffer("int", 1)
  queue:launch(add, 1, nil, buffer, 5)
  queue:launch(kernel "kernel void k(global int *a, global int *b) {}", 1, nil, shared("int", 0), x:slice(4)):wait()
  print(queue:read(buffer)[1], shared("float4", 2), shared("int", 0), x:isShared(), cl.array("int", 1):isShared())
]], [[
103 32 33 34
shared array of 4 int {103, 232, 133, 34}
5	shared array of 2 float4 {{0, 0, 0, 0}, {0, 0, 0, 0}}	shared array of 0 int {}	true	false
]] }

CASES["give way to a buffer or a null pointer, and leave the other arguments as they were"] = { [[
  local mix = kernel [=[typedef struct { long a, b, c; } Triple;
    kernel void k(global int *x, global int *out, int n, int8 wide, Triple t, local int *part, global int *more) {
      part[0] = x ? x[0] : 9;
      out[0] = part[0] + n + wide.s7 + t.c + more[0] + *(global int *)(size_t)t.a;
    }]=]
  local out, far = shared("int", 2):slice(1), shared("int", { 500000 })
  mix:setArgs(shared("int", { 1 }), out, 10, { 0, 0, 0, 0, 0, 0, 0, 200 }, { a = far:getAddress(), c = 3000 },
    cl.localMemory("int", 1), context:createBuffer("int", { 40000 })):setIndirectArrays { far }
  for _, x in ipairs { context:createBuffer("int", { 2 }), shared("int", { 3 }), cl.null } do
    queue:launch(mix, 1)
    show(out)
    mix:setArg(1, x)
  end
  queue:launch(mix, 1)
  show(out)
]], "543211\n543212\n543213\n543219\n" }

CASES["are waited for by whatever reads or writes them"] = { SLOW .. [[
  local path, other = os.tmpname(), context:createCommandQueue { outOfOrder = true }
  for _, use in ipairs {
    function(x) return x[1] end,
    function(x) return x:toTable()[1] end,
    function(x) return (("i4"):unpack(x:toString())) end,
    function(x) return x:convert("long")[1] end,
    function(x) return cl.array("int", x)[1] end,
    function(x) return shared("int", x)[1] end,
    function(x) return x:slice(0, 1)[1] end,
    function(x) return cl.arrayAt("int", 1, x:getPointer())[1] end,
    function(x) return x:save(path) and cl.loadArray(path)[1] end,
    function(x) return queue:read(context:createBuffer(x))[1] end,
    function(x) x[1] = 7; other:finish(); return x[1] + 2999993 end,
    function(x) x:fill(7); other:finish(); return x[1] + 2999993 end,
    function(x) x:set { 7 }; other:finish(); return x[1] + 2999993 end,
  } do
    local x = shared("int", { 0, 1 })
    other:launch(slow, 1, nil, x)
    io.write(use(x) - 3000000)
  end
  os.remove(path)
]], "0000000000000" }

CASES["are either end of a transfer, in the queue's order"] = { [[
  local x, buffer = shared("int", { 1, 2, 3, 4 }), context:createBuffer("int", 4)
  queue:launch(add, 4, nil, x, 10)
  queue:writeAsync(buffer, x)
  queue:launch(add, 4, nil, buffer, 100)
  queue:readAsync(buffer, x:slice(2), 0)
  queue:launch(add, 4, nil, x, 1000)
  show(x)
  local image = context:createImage2d(2, 2, { "R", "SIGNED_INT32" })
  queue:launch(add, 4, nil, x, 1)
  queue:putWriteImage(image, x, false):putReadBufferRect(buffer, x, { 0, 0 }, { 0, 0 }, { 2, 1 }, false)
  show(x)
  local foreign <close> = cl.createContext(context.device)
  foreign:createCommandQueue():readAsync(foreign:createBuffer("int", queue:read(image)), x)
  show(x)
]], "1011 1012 1111 1112\n111 112 1112 1113\n1012 1013 1112 1113\n" }

CASES["outlast the commands that use them"] = { SLOW .. [[
  local copy = kernel "kernel void k(global int *to, global int *from) { to[0] = from[0]; }"
  local out = context:createBuffer("int", 1)
  for _, drop in ipairs { function(x) x:release() end, function() end } do
    local x = shared("int", { 0, 1 })
    queue:launch(slow, 1, nil, x)
    queue:launch(copy, 1, nil, out, x)
    slow:setArg(1, nil)
    copy:setArg(2, nil)
    x = drop(x)
    collectgarbage()
    collectgarbage()
    shared("int", { -1, -1 })
    show(queue:read(out))
  end
  slow:setArg(1, shared("int", { 0, 1 }))
  collectgarbage()
  queue:launch(slow, 1)
  local last = shared("int", { 0, 1 })
  queue:launch(slow, 1, nil, last)
  context:release()
  print(last)
]], "3000000\n3000000\nreleased array\n" }

CASES["let the process end under a running kernel"] = { SLOW .. [[
  queue:launch(slow, 1, nil, shared("int", { 0, 1 }))
  queue:flush()
  os.exit(true)
]], "" }

CASES["wait behind a user event only if their own commands do"] = { [[
  local held, free, dropped = shared("int", { 1 }), shared("int", { 2 }), shared("int", { 3 })
  local gate, other = context:createUserEvent(), context:createCommandQueue()
  queue:launch(add, 1, nil, free, 10):wait()
  queue:putBarrier(gate, nil):launch(add, 1, nil, held, 10)
  queue:launch(add, 1, nil, dropped, 10)
  dropped:release()
  other:launch(add, 1, nil, free, 10)
  show(free)
  if not FINE then assert(select(2, pcall(show, held)):find "a user event in this context is not set") end
  gate:setComplete()
  show(held)
]], "22\n11\n" }

CASES["leave a barrier of an out-of-order queue in force"] = { SLOW .. [[
  local loose, x = context:createCommandQueue { outOfOrder = true }, shared("int", 1)
  for round = 1, 10 do
    x[1] = round
    local earlier = queue:launch(slow, 1, nil, context:createBuffer("int", { 0, 1 }))
    loose:putBarrier(earlier, nil):launch(add, 1, nil, x, 1):wait()
    assert(earlier:isComplete())
  end
  show(x)
]], "11\n" }

CASES["hold structs, and pointers into other shared arrays"] = { [[
  local program = context:createProgram([=[
    typedef struct { ulong values; int count; int sum; } Row;
    kernel void k(global Row *rows) {
      global Row *row = rows + get_global_id(0);
      global int *values = (global int *)(size_t)row->values;
      for (int i = 0; i < row->count; i++) row->sum += values[i]++;
    }]=]):build()
  local sum, first, second = program:createCLKernel "k", shared("int", { 1, 2, 3 }), shared("int", { 10, 20, 30 })
  local rows = shared(program:getType("Row", { "values", "count", "sum" }),
    { { values = first:getAddress(), count = 3 }, { values = second:slice(1):getAddress(), count = 2 } })
  queue:run(sum:setIndirectArrays { first, second }, 2, nil, { rows = rows })
  show(second)
  print(rows[1].sum, rows[2].sum)
  second:release()
  print((select(2, pcall(queue.launch, queue, sum, 2)):match "one of its.*"))
  queue:launch(sum:setIndirectArrays { first }, 1)
  show(first)
]], "10 21 31\n6\t50\none of its indirect arrays has been released\n3 4 5\n" }

CASES["are sliced for a struct's pointer only where the struct is aligned"] = { [[
  local program = context:createProgram([=[
    struct Wide { float4 a, b; }; typedef struct { float re, im; } Pair; struct Unknown;
    kernel void wide(global struct Wide *x) { x->a *= x->b; }
    kernel void loose(global Pair *x, global void *y, global struct Unknown *z, Pair p) { x->re = p.im; }]=]):build()
  local x, wide = shared("float", 12):fill(2), program:createCLKernel "wide"
  print((select(2, pcall(queue.launch, queue, wide, 1, nil, x:slice(1))):match "a slice.*"))
  queue:launch(wide:setArg(1, x:slice(4)), 1)
  queue:launch(program:createCLKernel "loose", 1, nil, x:slice(1), x:slice(1), x:slice(1), { im = 7 })
  print(x)
]], [[
a slice for this pointer must start at a multiple of 16 bytes
shared array of 12 float {2, 7, 2, 2, 4, 4, 4, 4, ...}
]] }

CASES["are copied and filled by the low-level calls"] = { [[
  local api = cl.getLowLevelCLInterfaceForDevice(context.device)
  local flags = FINE and { "READ_WRITE", "SVM_FINE_GRAIN_BUFFER" } or 0
  local x, y, plain = api.clSVMAlloc(context, flags, "int", 4), shared("int", 4), cl.array("int", 4)
  local filled = api.clEnqueueSVMMemFill(queue, x:slice(1), 7, 2)
  api.clEnqueueSVMMemcpy(queue, false, y, cl.array("int", { 1, 2, 3, 4 }))
  local copied = api.clEnqueueSVMMemcpy(queue, false, y, x, 3, filled)
  api.clSetKernelArgSVMPointer(add, 1, y)
  api.clSetKernelArg(add, 2, 10)
  api.clSetKernelExecInfo(add, "CL_KERNEL_EXEC_INFO_SVM_PTRS", x)
  api.clEnqueueNDRangeKernel(queue, add, nil, 4)
  api.clEnqueueSVMMap(queue, true, "READ_WRITE", y)
  y[1] = -y[1]
  api.clEnqueueSVMUnmap(queue, y)
  api.clEnqueueSVMMemcpy(queue, true, plain, y)
  show(plain)
  api.clEnqueueSVMFree(queue, { x }):wait()
  api.clSVMFree(context, y)
  api.clSVMFree(context, y)
  print(filled:getType(), copied:getType(), x, y)
]], "-10 17 17 14\nSVM_MEMFILL\tSVM_MEMCPY\treleased array\treleased array\n" }

local function script(code, env, isFine)
  return (compute.script(("local FINE = %s\n"):format(isFine or false) .. HELPERS .. code, env))
end

for _, driver in ipairs { "current", "pocl7", "intel" } do
  for grain, isFine in pairs { COARSE = false, FINE = true } do
    describe(("shared arrays on %s, with %s grain,"):format(driver, grain:lower()), function()
      for title, case in pairs(CASES) do
        it(title, function()
          if driver == "current" and not (cl.select().svmCapabilities or {})[grain .. "_GRAIN_BUFFER"] then
            run.skip "this driver lacks such memory"
          end
          assert.equal(case[2], script(case[1], drivers.env(driver), isFine))
        end)
      end
    end)
  end
end

describe("a shared array", function()
  it("gives way to a buffer on a new kernel of the driver, where the old one would refuse", function()
    local machine = fake.machine { CL_DRIVER_VERSION = "580.178" }
    machine.platforms[1].CL_PLATFORM_NAME, machine.keepsSharedArguments = "NVIDIA CUDA", true
    local code = [[
      local two, gone = kernel "kernel void k(global int *a, global int *b, long4 c, local int *d) {}", shared("int", 1)
      two:setArgs(shared("int", 1), gone, { 1, 2, 3, 4 }, cl.localMemory("int", 1))
      two:setIndirectArrays { shared("int", 1) }
      print(pcall(queue.launch, queue, two:setArg(1, context:createBuffer("int", 1)), 1) or "refused")
      gone:release()
      print(pcall(queue.launch, queue, two:setArg(1, shared("int", 1)):setArgs(nil, nil), 1) or "refused")
    ]]
    assert.equal("true\ntrue\n", script(code, (fake.env(machine))))
    -- The second of these calls is the one for the new kernel.
    machine.faults = { { call = "clSetKernelExecInfo", nth = 2, error = -5 } }
    local again = code:gsub("print%(", "print((pcall(two.setArg, two, 1, nil))); %0", 1)
    assert.equal("false\ntrue\ntrue\n", script(again, (fake.env(machine))))
    machine.platforms[1].CL_PLATFORM_NAME, machine.faults = "Other", nil
    assert.equal("refused\nrefused\n", script(code, (fake.env(machine))))
  end)

  local function onFake(code, settings)
    local machine = fake.machine(settings)
    machine.results, machine.log = { k = ("i4i4"):pack(5, 6) }, run.tempdir() .. "/log"
    return script(code, (fake.env(machine))), table.concat(fake.calls(machine.log), " ")
  end

  -- On a CPU a map changes nothing, so only a driver with two copies shows one that is missing.
  it("is mapped for the host, and unmapped for a device, only when it changes sides", function()
    local output, calls = onFake [[
      local x, buffer = shared("int", { 1, 2, 3 }), context:createBuffer("int", 3)
      for _ = 1, 3 do queue:launch(add, 1, nil, x, 0) end
      show(x)
      x[1] = 9
      queue:writeAsync(buffer, x)
      queue:launch(add, 1)
      show(queue:read(buffer))
      queue:readAsync(buffer, x)
      show(x)
    ]]
    assert.equal("5 6 3\n9 6 3\n9 6 3\n", output)
    assert.equal(3, select(2, calls:gsub("clEnqueueSVMMap", "")))
    assert.equal(3, select(2, calls:gsub("clEnqueueSVMUnmap", "")))
  end)

  it("is checked as a kernel's argument", function()
    local output = onFake [[
      local wide, x = kernel "kernel void k(global int4 *x) {}", shared("int", 8)
      local foreign = cl.createContext(context.device):createSharedArray("int", 4)
      for _, wrong in ipairs { shared("float", 4), x:slice(1), foreign, cl.array("int", 4) } do
        print((select(2, pcall(wide.setArg, wide, 1, wrong)):match "%): (.*)"))
      end
      print(pcall(add.setArg, add, 2, x))
      print(pcall(add.setIndirectArrays, add, { cl.array("int", 4) }))
      print(pcall(context.createBuffer, context, x, "USE_BUFFER"))
      wide:setArg(1, x:slice(4))
      x:release()
      print(pcall(queue.launch, queue, wide, 1))
    ]]
    assert.matches("^expected a shared array of int4, got one of float\n"
      .. "a slice for this pointer must start at a multiple of 16 bytes\n"
      .. "the array belongs to another context[^\n]*\n"
      .. "expected a buffer, got an array; only one from context:createSharedArray is an argument\n"
      .. "false.*expected an integer.*\nfalse.*got an ordinary one\nfalse.*pass the array itself to the kernel\n"
      .. "false.*the object that was set has been released\n$", output)
  end)

  it("raises once if a command that used it has failed", function()
    local output = onFake [[
      local x, gate = shared("int", { 1, 2 }), context:createUserEvent()
      queue:putTask(add:setArgs(x, 1), gate, nil)
      gate:setStatus "ERROR"
      local _, message = pcall(show, x)
      print(message:match "a command that used this shared array has failed", (cl.getErrorCode(message)))
      show(x)
    ]]
    assert.equal("a command that used this shared array has failed\t-14\n1 2\n", output)
  end)

  it("frees dropped ones when memory runs out, and names the limit of one", function()
    local output = onFake([[
      for _ = 1, 20 do shared("uchar", 1 << 20) end
      print(pcall(shared, "int", 1 << 20))
    ]], { CL_DEVICE_GLOBAL_MEM_SIZE = 4 << 20, CL_DEVICE_MAX_MEM_ALLOC_SIZE = 1 << 20 })
    assert.matches("^false\t.*one allocation is limited to 1048576.*clSVMAlloc", output)
  end)

  it("is filled with a struct of any size, and not copied onto itself", function()
    local output = script([[
      local api = cl.getLowLevelCLInterfaceForDevice(context.device)
      local Triple = context:createProgram("typedef struct { int a, b, c; } T;"):build():getType("T", { "c" })
      local x = shared(Triple, 3)
      api.clEnqueueSVMMemFill(queue, x, { c = 4 }, 2)
      print(x[2].c, x[3].c, pcall(api.clEnqueueSVMMemcpy, queue, true, x:slice(1), x, 2))
    ]], drivers.env "pocl")
    assert.matches("^4\t0\tfalse\t.*the ranges overlap", output)
  end)

  it("goes between the devices of a context, also to one that cannot wait", function()
    local output = script([[
      local both = cl.createContext(context.device.platform)
      local x = both:createSharedArray("int", { 0 })
      local step = both:createProgram("kernel void k(global int *x) { x[0]++; }"):build():createCLKernel "k"
      for _, device in ipairs(both:getDevices()) do
        both:createCommandQueue(device):launch(step, 1, nil, x)
        x[1] = x[1] * 10
      end
      show(x)
    ]], drivers.env "pocl2")
    assert.equal("110\n", output)
  end)

  it("names what a device lacks", function()
    local attempt = 'print(pcall(context.createSharedArray, context, "int", 1, { fineGrained = %s }))'
    assert.matches("a shared array needs OpenCL 2.0, but this context has 1.2",
      compute.script(attempt:format(false), fake.env(fake.machine({}, "1.2"))))
    assert.matches("needs OpenCL 2.0's CL_DEVICE_SVM_FINE_GRAIN_BUFFER, which .*Fake GPU.* lacks",
      compute.script(attempt:format(true), fake.env(fake.machine { CL_DEVICE_SVM_CAPABILITIES = 1 })))
    assert.matches("CL_DEVICE_SVM_COARSE_GRAIN_BUFFER", compute.script(attempt:format(false), drivers.env "rusticl"))
  end)
end)
