local cl = require "clinfo"
local core = require "clinfo.core"
local fake = require "spec.support.fake"
local run = require "spec.support.run"

describe("queue:tune", function()
  local context, queue, kernels, buffer
  lazy_setup(function()
    context = cl.createContext()
    queue, buffer = context:createCommandQueue(), context:createBuffer("uint", 9)
    kernels = context:createProgram([[
      kernel void tellSize(global uint *a) { a[get_global_id(0)] = get_local_size(0); }
      kernel __attribute__((reqd_work_group_size(2, 3, 1))) void fixed(global uint *a) { *a = 1; }
      kernel void tell(global uint *a, uint value) { *a = value; }]]):build():createCLKernels()
    stub(core, "clock", 0) -- so that time never runs out
  end)
  lazy_teardown(function()
    core.clock:revert()
    context:release()
  end)

  it("finds the fastest size, though it is no power of two", function()
    local durations = stub(core.classes.event.methods, "getDuration", function()
      return ({ [1] = 3000, [3] = 1000, [9] = 2000 })[queue:read(buffer)[1]]
    end)
    finally(function() durations:revert() end)
    local best, sweep = queue:tune(kernels.tellSize, 9, buffer)
    assert.same({ 3, 3, 3, 0 }, { best, sweep[1].localSize, #sweep, sweep.untried })
    assert.same({ 9, 1 }, { sweep[2].localSize, sweep[3].localSize })
    assert.matches("^ +local size +least time +ratio\n +3 +%S+ ms +1.00\n", tostring(sweep))
  end)

  it("keeps to a required size", function()
    local best, sweep = queue:tune(kernels.fixed, { 4, 6 }, buffer)
    assert.same({ { 2, 3 }, 1 }, { best, #sweep })
    assert.error_matches(function() queue:tune(kernels.fixed, { 4, 7 }, buffer) end, "3 does not divide .* 7")
  end)

  it("asks a function for an argument, and leaves the kernel with the winner's", function()
    local best, sweep = queue:tune(kernels.tell, 9, buffer, function(size)
      return size > 1 and size * 10
    end)
    queue:launch(kernels.tell, 9, best)
    assert.same({ best * 10, 2 }, { queue:read(buffer)[1], #sweep })
  end)

  it("takes a table of options too, with the arguments by name or in order", function()
    for value, arguments in ipairs { { a = buffer, value = 1 }, { buffer, function() return 2 end } } do
      local _, sweep = queue:tune { kernel = kernels.tell, globalSize = 9, arguments = arguments }
      assert.same({ 3, value }, { #sweep, queue:read(buffer)[1] })
    end
  end)

  it("raises a mistake at the script's line", function()
    for message, mistake in pairs {
      ["kernel 'tell'.*value"] = function() queue:tune(kernels.tell, 9, buffer, 2.5) end,
      ["global size must be an integer of 1 or more, got 0"] = function() queue:tune(kernels.tell, { 4, 0 }) end,
      ["1 to 3 dimensions, got 0"] = function() queue:tune(kernels.tell, {}) end,
      ["no value for any of the 3 legal"] = function() queue:tune(kernels.tell, 9, buffer, function() end) end,
      ["did you mean 'seconds'"] = function() queue:tune { kernel = kernels.tell, globalSize = 9, second = 1 } end,
      ["0 or more, got %-1"] = function() queue:tune { kernel = kernels.tell, globalSize = 9, seconds = -1 } end,
      ["my own"] = function() queue:tune(kernels.tell, 9, buffer, function() error "my own" end) end,
    } do
      assert.matches("^spec/measure/profiling/tune_spec.lua:%d+: .*" .. message, select(2, pcall(mistake)))
    end
  end)
end)

describe("queue:tune on a device with tight limits", function()
  local MACHINE = fake.machine {
    CL_DEVICE_MAX_WORK_GROUP_SIZE = 512, CL_DEVICE_MAX_WORK_ITEM_SIZES = { 512, 20, 4 },
    CL_DEVICE_LOCAL_MEM_SIZE = 1024, CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE = 32,
  }
  local PRELUDE = [[
    require("clinfo.core").clock = function() return 0 end
    local context = cl.createContext()
    local queue = context:createCommandQueue()
    local kernel = context:createProgram("kernel void work(local int *a) {}"):build():createCLKernel "work"
    local function measured(globalSize, argument)
      local names, _, sweep = {}, queue:tune(kernel, globalSize, argument or cl.localMemory("int", 1))
      for place, row in ipairs(sweep) do
        names[place] = type(row.localSize) == "table" and table.concat(row.localSize, "x") or tostring(row.localSize)
      end
      table.sort(names)
      return table.concat(names, " "), sweep.untried
    end
  ]]

  local function everyLegalSize(x, y, z)
    local names = {}
    for a = 1, 512 do
      for b = 1, 20 do
        for c = 1, 4 do
          local isLegal = x % a + y % b + z % c == 0 and a * b * c <= 512
          names[#names + 1] = isLegal and ("%dx%dx%d"):format(a, b, c) or nil
        end
      end
    end
    table.sort(names)
    return table.concat(names, " ")
  end

  it("tries exactly the legal sizes", function()
    for _, global in ipairs { { 1000, 42, 30 }, { 1009, 1, 7 }, { 2048, 64, 8 } } do
      local output = fake.run(PRELUDE .. ("print(measured { %d, %d, %d })"):format(table.unpack(global)), MACHINE)
      assert.equal(everyLegalSize(table.unpack(global)) .. "\t0\n", output)
    end
  end)

  it("passes over sizes that need too much local memory", function()
    local code = 'print(measured(1024, function(size) return cl.localMemory("int", 32 * size) end))'
    assert.equal("1 2 4 8\t0\n", (fake.run(PRELUDE .. code, MACHINE)))
  end)

  it("starts with the promising sizes, and stops when its time is up", function()
    local output = fake.run(PRELUDE .. [[
      local now = 0
      require("clinfo.core").clock = function() return now end
      print(measured({ 1024, 16 }, function() now = now + 4; return cl.localMemory("int", 1) end))]], MACHINE)
    assert.equal("128x2 256x1 64x4\t37\n", output)
  end)

  it("takes another time limit", function()
    local output = fake.run(PRELUDE .. [[
      local now = 0
      require("clinfo.core").clock = function() return now end
      local function scratch() now = now + 4; return cl.localMemory("int", 1) end
      for _, seconds in ipairs { 0, 30, math.huge } do
        print(#select(2, queue:tune { kernel = kernel, globalSize = 512, arguments = { scratch }, seconds = seconds }))
      end]], MACHINE)
    assert.equal("1\n8\n10\n", output)
  end)

  it("works on OpenCL 1.0", function()
    assert.equal("1 2 3 6\t0\n", (fake.run(PRELUDE .. "print(measured(6))", fake.machine({}, "1.0"))))
  end)

  describe("shows its progress", function()
    local FAILING = PRELUDE .. [[
      pcall(measured, 4, function(size) return size > 1 and cl.localMemory("int", 1) or error "stop" end)]]

    it("nowhere if standard error is no terminal", function()
      assert.same({ "", "" }, { fake.run(FAILING, MACHINE) })
    end)

    it("on a terminal, and erases it after an error", function()
      local path = run.write(run.tempdir() .. "/tune.lua", 'local cl = require "clinfo"\n' .. FAILING)
      local onTerminal = "import pty, sys; pty.spawn(sys.argv[1:])"
      local result = run.command({ "/usr/bin/python3", "-c", onTerminal, run.lua, path }, { env = fake.env(MACHINE) })
      local last = "[######..............] 1/3 tuning work: 2"
      assert.equal(last .. "\r" .. (" "):rep(#last) .. "\r", result.stdout:sub(-2 * #last - 2))
    end)
  end)
end)
