-- The driver decides on a limit, and the module explains a refusal. It steps in first only where a driver would
-- crash or compute the wrong thing.
local compute = require "spec.support.compute"
local drivers = require "spec.support.drivers"
local fake = require "spec.support.fake"

local TRY = [[
  local function try(call, ...)
    local ok, result = pcall(call, ...)
    print(ok and "ok" or (result:gsub("\n", " ")))
  end
  local function launch(...) try(queue.launch, queue, ...) end
]]

local function output(code, env)
  return (compute.script(TRY .. code, env))
end

describe("a work-group", function()
  for _, name in ipairs { "current", "rusticl" } do
    it("of 32 x 32 runs on " .. name .. ", whatever limit the kernel reports", function()
      assert.equal("1024\n", output([=[
        local mirror = kernel [[kernel void k(global int *o) {
          local int tile[32][32];
          int x = get_local_id(0), y = get_local_id(1);
          tile[y][x] = 32 * y + x;
          barrier(CLK_LOCAL_MEM_FENCE);
          o[32 * y + x] = tile[31 - y][31 - x];
        }]]
        local out, right = context:createBuffer("int", 1024), 0
        queue:launch(mirror, { 32, 32 }, { 32, 32 }, out)
        for position, value in ipairs(queue:read(out)) do
          right = right + (value == 1024 - position and 1 or 0)
        end
        print(right)
      ]=], drivers.env(name)))
    end)
  end

  local MODEST = {
    CL_KERNEL_WORK_GROUP_SIZE = 256, CL_DEVICE_MAX_WORK_GROUP_SIZE = 1024,
    CL_DEVICE_MAX_WORK_ITEM_SIZES = { 1024, 1024, 64 },
  }

  it("past the kernel's reported limit is launched and tuned, and a refusal names the real cause", function()
    local lines = output([[
      require("clinfo.core").clock = function() return 0 end
      local k = kernel "kernel void k() {}"
      launch(k, 2048, 1024)
      launch(k, 2048, 2048)
      launch(k, 1000, 512)
      print(#select(2, queue:tune(k, 2048)))
    ]], (fake.env(fake.machine(MODEST))))
    assert.matches("^ok\n[^\n]*2048 work%-items is more than its limit of 1024[^\n]*GROUP_SIZE %(%-54%)\n"
      .. "[^\n]*512 does not divide[^\n]*\n11\n$", lines)
  end)

  it("that the driver refuses for its registers or its shape is explained, and nothing else is", function()
    local machine = fake.machine(MODEST)
    machine.faults = {}
    for position, code in ipairs { -5, -55, -5, -6 } do
      machine.faults[position] = { call = "clEnqueueNDRangeKernel", nth = 1, error = code }
    end
    local lines = output([[
      local k = kernel "kernel void k() {}"
      launch(k, 1000, 512)
      launch(k, { 1, 1, 128 }, { 1, 1, 128 })
      launch(k, 64, 64)
      launch(k, 512, 512)
    ]], (fake.env(machine)))
    assert.matches("^[^\n]*limit of 256[^\n]*\n[^\n]*limit of 64 in dimension 3[^\n]*\n"
      .. "[^\n']*CL_OUT_OF_RESOURCES[^\n]*\n[^\n']*CL_OUT_OF_HOST_MEMORY[^\n]*\n$", lines)
  end)

  for _, name in ipairs { "intel", "oclgrind" } do
    it("may be uneven on " .. name .. ", in a program of OpenCL C 2.0", function()
      local lines = output([[
        local source = "kernel void k(global int *o) { o[get_global_id(0)] = get_local_size(0); }"
        local out = context:createBuffer("int", 11)
        launch(kernel(source), 10, 4, out)
        launch(context:createProgram(source):build "-cl-std=CL2.0":createCLKernel "k", 10, 4, out)
        print(table.concat(queue:read(out):toTable(), " "))
      ]], drivers.env(name))
      assert.matches("4 does not divide the global size 10[^\n]*\nok\n4 4 4 4 4 4 4 4 2 2 0\n$", lines)
    end)
  end

  for _, name in ipairs { "pocl", "pocl7" } do
    it("of the largest size has room for private arrays on " .. name, function()
      assert.equal("1023\t1023\n", output([=[
        local k = kernel [[kernel void k(global int *o) {
          float t[1024];
          size_t item = get_global_id(0);
          for (int i = 0; i < 1024; i++) t[(i + item) % 1024] = i;
          o[item] = t[(o[item] + item + 1023) % 1024];
        }]]
        local first, second = context:createBuffer("int", 65536), context:createBuffer("int", 65536)
        queue:launch(k, 65536, nil, first)
        queue:launch(k, 65536, context.device.maxWorkGroupSize, second)
        print(queue:read(first)[65536], queue:read(second)[65536])
      ]=], drivers.env(name)))
    end)
  end
end)

describe("a range that a driver would crash on, or run wrongly, is refused:", function()
  for _, case in ipairs {
    { "pocl", "launch(k, { 1 << 16, 1 << 16 }, { 1, 1 })", "work-groups are more than the limit of 4294967295" },
    { "rusticl", "launch(k, { 1024, 1024, 1024 }, { 1024, 1024, 1024 })", "more than its limit of 1024" },
    { "clover", "try(queue.put1DRangeKernel, queue, k, 1 << 32, 1, 0)", "offset is past the driver's limit" },
  } do
    it(case[2] .. " on " .. case[1], function()
      local code = 'local k = kernel "kernel void k() {}"; ' .. case[2]
      assert.matches(case[3], output(code, drivers.env(case[1])), 1, true)
    end)
  end

  it("one past the addresses of a 32-bit device, but not many groups on a sound driver", function()
    local code = 'launch(kernel "kernel void k() {}", (1 << 32) + 2, 1)'
    assert.matches("limit of 4294967295", output(code, (fake.env(fake.machine { CL_DEVICE_ADDRESS_BITS = 32 }))))
    assert.equal("ok\n", output(code, (fake.env(fake.machine { CL_DEVICE_ADDRESS_BITS = 64 }))))
  end)
end)

describe("what a driver allows beyond its word is allowed:", function()
  it("a buffer past the largest allocation, on Oclgrind", function()
    assert.equal("7\n", output([[
      local count = context.device.maxMemAllocSize // 16 + 1
      local large = context:createBuffer("int4", count, "USE_BUFFER")
      print(queue:write(large, { 7, 0, 0, 0 }, count - 1):read(large, nil, count - 1)[1][1])
    ]], drivers.env "oclgrind"))
  end)

  it("unaligned memory, and slices that are no whole rows, on rusticl; PoCL's refusals are explained", function()
    local code = [[
      local numbers = cl.array("int", { 0, 1, 2, 3, 4, 5, 6, 7, 8 })
      local whole, picked = context:createBuffer(numbers), cl.array("int", 2)
      try(function() print(queue:read(context:createBuffer(numbers:slice(2), "USE_BUFFER"))[1]) end)
      try(function()
        queue:putReadBufferRect(whole, picked, { 0, 0, 0 }, { 0, 0, 0 }, { 1, 1, 2 }, 2, 5, 0, 0, true)
        print(picked[2])
      end)
    ]]
    assert.equal("2\nok\n5\nok\n", output(code, drivers.env "rusticl"))
    assert.matches("must start at a multiple of 128 bytes.*\n.*slice pitch must be a multiple of its row pitch",
      output(code, drivers.env "pocl"))
  end)

  it("an out-of-order queue, on Clover", function()
    local code = "try(context.createCommandQueue, context, { outOfOrder = true })"
    assert.equal("ok\n", output(code, drivers.env "clover"))
  end)
end)
