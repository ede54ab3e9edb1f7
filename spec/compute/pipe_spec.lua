local compute = require "spec.support.compute"
local drivers = require "spec.support.drivers"
local fake = require "spec.support.fake"

local PROGRAM = [[
  local program = context:createProgram([=[
    typedef struct { int id; float4 at; } Hit; typedef float real;
    struct Large { char bytes[4096]; }; struct Widest { char bytes[1024]; };
    kernel void send(write_only pipe Hit hits, write_only pipe int numbers) {
      int i = get_global_id(0);
      Hit hit = { i, (float4)(2 * i) };
      write_pipe(hits, &hit);
      write_pipe(numbers, &i);
    }
    kernel void receive(read_only pipe Hit hits, read_only pipe uint numbers, global int *out) {
      Hit hit;
      uint number;
      while (read_pipe(hits, &hit) == 0) out[hit.id] = hit.at.w;
      while (read_pipe(numbers, &number) == 0) out[4] += number;
    }
    kernel void take(read_only pipe Hit hits, read_only pipe real reals, global int *out) {}]=]):build "-cl-std=CL2.0"
  local Hit = program:getType("Hit", { "id", "at" })
]]

describe("a pipe", function()
  it("carries packets from one kernel to another, also after its release", function()
    local output = compute.script(PROGRAM .. [[
      local hits, numbers = context:createPipe(Hit, 4), context:createPipe("int", 8)
      local out = context:createBuffer("int", 5)
      print(hits, #numbers, numbers.type, numbers.context == context, #context:getMemoryObjects())
      queue:launch(program:createCLKernel "send", 4, nil, hits, numbers)
      queue:run(program:createCLKernel "receive", 1, nil, { hits = hits, numbers = numbers, out = out })
      hits:release()
      print(queue:read(out), hits)
    ]], drivers.env "intel")
    assert.equal("pipe of 4 Hit\t8\tint\ttrue\t3\narray of 5 int {0, 2, 4, 6, 6}\treleased pipe\n", output)
  end)

  it("must carry the parameter's type, and suits nothing else", function()
    local output = compute.script(PROGRAM .. [[
      local take, buffer = program:createCLKernel "take", context:createBuffer("float", 1)
      take:setArgs(context:createPipe(Hit, 1), context:createPipe("float", 1))
      for _, wrong in ipairs {
        { 1, context:createPipe("int", 1) }, { 2, context:createPipe("int", 1) },
        { 2, context:createPipe("float2", 1) }, { 2, buffer }, { 2 }, { 3, context:createPipe("int", 1) },
      } do
        print((select(2, pcall(take.setArg, take, wrong[1], wrong[2])):match "%): (.*)"))
      end
      print((select(2, pcall(queue.read, queue, context:createPipe("int", 1))):match "buffer expected.*"))
    ]], drivers.env "intel")
    assert.equal([[
expected a pipe of Hit (32 bytes), got a pipe of int (4 bytes)
expected a pipe of float (4 bytes), got a pipe of int (4 bytes)
expected a pipe of float (4 bytes), got a pipe of float2 (8 bytes)
expected a pipe, got a buffer
expected a pipe, got nil
expected a buffer, got a pipe
buffer expected, got a pipe
]], output)
  end)

  it("refuses sizes that cannot be", function()
    local output = compute.script(PROGRAM .. [[
      print(pcall(context.createPipe, context, "int", 0))
      print(pcall(context.createPipe, context, "int", 1 << 32))
      print(pcall(context.createPipe, context, "int", (1 << 30) - 1))
      print(pcall(context.createPipe, context, program:getType("struct Large", { "bytes" }), 1))
      print(pcall(context.createPipe, context, program:getType("struct Widest", { "bytes" }), 8))
    ]], drivers.env "intel")
    assert.matches("1 or more, got 0\n.*limits a pipe to 4294967295 packets"
      .. ".*this driver's are limited to 4294967167\n.*4096 bytes, but a packet is limited to 1024\n"
      .. ".*1024 bytes, but a packet is limited to 1024, of which this driver needs 128 spare", output)
  end)

  it("can be filled and emptied again and again", function()
    local output = compute.script([[
      local program = context:createProgram([=[
        kernel void send(write_only pipe long16 to) { long16 ones = 1; write_pipe(to, &ones); }
        kernel void count(read_only pipe long16 from, global int *n) {
          long16 packet;
          if (read_pipe(from, &packet) == 0) atomic_add(n, packet.sf);
        }]=]):build "-cl-std=CL2.0"
      for _, packets in ipairs { 1, 3, 200 } do
        local pipe <close>, n = context:createPipe("long16", packets), context:createBuffer("int", 1)
        for _ = 1, 3 do
          queue:launch(program:createCLKernel "send", packets, nil, pipe)
          queue:launch(program:createCLKernel "count", packets, nil, pipe, n)
        end
        print(queue:read(n)[1])
      end
    ]], drivers.env "intel")
    assert.equal("3\n9\n600\n", output)
  end)

  it("is made, asked about and counted by the low-level calls", function()
    local output = compute.script([[
      local api = cl.getLowLevelCLInterfaceForDevice(context.device)
      local pipe = api.clCreatePipe(context, { "READ_WRITE", "HOST_NO_ACCESS" }, "short4", 5)
      print(api.clGetPipeInfo(pipe, "CL_PIPE_PACKET_SIZE"), api.clGetPipeInfo(pipe, "CL_PIPE_MAX_PACKETS"))
      for name in pairs(require("clinfo.compat.lowlevel.queries").clGetMemObjectInfo) do
        api.clGetMemObjectInfo(pipe, name)
      end
      api.clRetainMemObject(pipe)
      api.clReleaseMemObject(pipe)
      print(api.clGetMemObjectInfo(pipe, "CL_MEM_TYPE"))
      api.clReleaseMemObject(pipe)
      print(pipe)
    ]], drivers.env "intel")
    assert.equal("8\t5\nPIPE\nreleased pipe\n", output)
  end)

  it("names what a device lacks", function()
    local attempt = 'print(pcall(context.createPipe, context, "int", 1))'
    assert.matches("needs OpenCL 2.x, or 3.0's CL_DEVICE_PIPE_SUPPORT", compute.script(attempt, drivers.env "pocl"))
    assert.matches("a pipe needs OpenCL 2.0, but this context has 1.2",
      compute.script(attempt, fake.env(fake.machine({}, "1.2"))))
    assert.equal("true\tpipe of 1 int\n", (compute.script(attempt, fake.env(fake.machine({}, "2.0")))))
  end)
end)
