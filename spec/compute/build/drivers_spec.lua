local cl = require "clinfo"
local compute = require "spec.support.compute"
local drivers = require "spec.support.drivers"
local fake = require "spec.support.fake"
local run = require "spec.support.run"

local ALL = { "current", "pocl7", "intel", "rusticl", "clover", "oclgrind" }

describe("a float among the defines", function()
  it("is a floating literal of the same value", function()
    local expected = { [2.5] = "2.5", [1] = "1.0", [2 ^ 53] = "9007199254740992.0", [1e300] = "1e+300" }
    for value, text in pairs(expected) do
      assert.equal("-D X=" .. text, cl.define("X", value + 0.0))
    end
    assert.same({ "-D X=-0.0", "-D X=3" }, { cl.define("X", -0.0), cl.define("X", 3) })
  end)

  it("is the same in a locale with a decimal comma", function()
    local output = compute.script([[
      assert(os.setlocale "de_DE.UTF-8")
      local out = context:createBuffer("int", 1)
      local source = "kernel void k(global int *o) { *o = 10 * S + clamp(0.0f, S, 2 * S) * 1000; }"
      for _ = 1, 2 do
        queue:launch(context:createProgram(source):build { S = 2.5 }:createCLKernel "k", 1, nil, out)
        print(queue:read(out)[1], cl.define("X", 0.1 + 0.2))
      end
    ]], { LOCPATH = run.locales, CLINFO_CACHE = run.tempdir() })
    assert.equal(("2525\t-D X=0.30000000000000004\n"):rep(2), output)
  end)

  for _, driver in ipairs(ALL) do
    it("builds beside floats, and loses nothing beside doubles, on " .. driver, function()
      local output = compute.script([=[
        local function results(type, body, defines)
          local out = context:createBuffer(type, { 9, 9, 9, 9, 9 })
          local source = ("kernel void k(global %s *o) { %s }"):format(type, body)
          source = (type == "double" and "#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n" or "") .. source
          queue:launch(context:createProgram(source):build(defines):createCLKernel "k", 1, nil, out)
          return queue:read(out)
        end
        local got = results(
          "float",
          "o[0] = clamp(o[0], LOW, HIGH); o[1] = clamp(-o[1], LOW, UP); o[2] = DOWN; o[3] = NONE; o[4] = 1 / BIG;",
          { LOW = 0.5, HIGH = 0.75, UP = math.huge, DOWN = -math.huge, NONE = 0 / 0, BIG = 2 ^ 53 }
        )
        print(got[1], got[2], got[3], got[4] ~= got[4], got[5] == 2 ^ -53)
        if context.device.extensions.cl_khr_fp64 then
          got = results(
            "double",
            "o[0] = clamp((float)o[0], LOW, HIGH); o[1] = PI; o[2] = ONE / 3; o[3] = UP;",
            { LOW = 0.1, HIGH = 0.75, PI = math.pi, ONE = 1.0, UP = math.huge, "-DUNUSED=2.5" }
          )
          assert(got[1] == 0.75 and got[2] == math.pi and got[3] == 1 / 3 and got[4] == math.huge)
          got = results("double", "o[0] = clamp(-o[0], LOW, UP);", { LOW = 0.1, UP = math.huge })
          assert(got[1] == 0.1)
        end
      ]=], drivers.env(driver))
      assert.equal("0.75\t0.5\t-inf\ttrue\ttrue\n", output)
    end)
  end

  it("adds no complaint to the log of a program with a mistake of its own", function()
    local context <close> = compute.open()
    local program = context:createProgram "kernel void k(global float *o) { *o = clamp(*o, LOW, HIGH); misspelt = 1; }"
    compute.raises("misspelt", program.build, program, { LOW = 0.5, HIGH = 1.5 })
    assert.not_matches("ambiguous", program:getBuildLog())
  end)
end)

describe("on every driver", function()
  for _, driver in ipairs(ALL) do
    it(driver .. ", an option without its value and a foreign binary raise", function()
      compute.script([[
        local program = context:createProgram "kernel void k(global int *o) { *o = 1; }"
        for _, option in ipairs { "-I ", "-D", "-w -U" } do
          assert(select(2, pcall(program.build, program, option)):find "needs a value")
        end
        local own = program:build():getBinaries()[context.device]
        local function load(binary)
          return context:createProgram { [context.device] = binary }:build()
        end
        for _, binary in ipairs { ("junk"):rep(50), "\1", ("\0"):rep(64), ("\255"):rep(64) } do
          assert(not pcall(load, binary))
        end
        assert(not pcall(load, "poclbin\0" .. ("\9"):rep(500)))
        assert(load(own):createCLKernel "k")
      ]], drivers.env(driver))
    end)
  end

  -- Clover has OpenCL 1.1, and so neither printf nor the types of parameters.
  for _, driver in ipairs { "current", "pocl7", "intel", "rusticl", "oclgrind" } do
    it(driver .. ", printf is in order with print, also from the cache and at the script's end", function()
      local env = drivers.env(driver)
      env.CLINFO_CACHE = run.tempdir()
      local output = compute.script([[
        for _, wait in ipairs { queue.finish, tostring } do
          print "before"
          queue:launch(kernel 'kernel void k(int a) { printf("%d %.1f %s\\n", a, 2.5f, "x"); }', 1, nil, 7)
          wait(queue)
        end
      ]], env)
      assert.equal("before\n7 2.5 x\nbefore\n7 2.5 x\n", output)
    end)

    it(driver .. ", a program from its own binaries takes a plain number", function()
      local output = compute.script([[
        local out = context:createBuffer("float", 1)
        local binaries = kernel "kernel void k(global float *o, float a) { *o = a; }".program:getBinaries()
        collectgarbage()
        queue:launch(context:createProgram(binaries):build():createCLKernel "k", 1, nil, out, 6)
        print(queue:read(out)[1])
      ]], drivers.env(driver))
      assert.equal("6.0\n", output)
    end)
  end
end)

describe("a driver that would crash", function()
  for _, driver in ipairs { "pocl", "pocl7", "rusticl", "clover" } do
    it(driver .. ", is given no binary that is cut short", function()
      compute.script([[
        local own = kernel "kernel void k(global int *o) { *o = 1; }".program:getBinaries()[context.device]
        for length = #own - 1, 1, -1 - #own // 2000 do
          local _, message = pcall(context.createProgram, context, { [context.device] = own:sub(1, length) })
          assert(message:find "is another driver's, or is cut short")
        end
        assert(context:createProgram { [context.device] = own }:build():createCLKernel "k")
      ]], drivers.env(driver))
    end)
  end

  it("PoCL 3.1, is given no kernel with too long a name, which 7.1 runs", function()
    local code = [[
      for _, length in ipairs { 252, 300 } do
        local name, out = ("k"):rep(length), context:createBuffer("int", 1)
        local program = context:createProgram("kernel void " .. name .. "(global int *o) { *o = 1; }"):build()
        local isMade, made = pcall(program.createCLKernel, program, name)
        print(isMade and queue:launch(made, 1, nil, out) and queue:read(out)[1] or made:match "at most 252 bytes")
        assert(pcall(program.getBinaries, program) == isMade)
      end
    ]]
    for driver, expected in pairs { pocl = "1\nat most 252 bytes\n", pocl7 = "1\n1\n" } do
      local env = drivers.env(driver)
      env.CLINFO_CACHE = run.tempdir()
      assert.equal(expected, (compute.script(code, env)))
    end
  end)

  it("Oclgrind, names the kernel that calls an undefined function", function()
    local output = compute.script([[
      local program = context:createProgram "int f(int); kernel void k(global int *o) { *o = f(1); } kernel void g() {}"
      print(program:build():createCLKernel "g", pcall(program.createCLKernels, program))
      assert(program:getBinaries()[context.device])
    ]], drivers.env "oclgrind")
    assert.matches("^kernel g%(%)\tfalse\t.*script.lua:2: .*kernel 'k' may call a function", output)
  end)

  it("Clover, is refused only real uses of atomics and images, also in a header", function()
    local header = run.write(run.tempdir() .. "/count.h", "void count(global int *o) { atom_inc(o); }")
    local output = compute.script(([[
      local out = context:createBuffer("int", 1)
      queue:launch(kernel [=[int atom_count(int n) { return n; } // no atomic_add(o, 1) on an image2d_t
        #if 0
          atomic_inc(o);
        #endif
        kernel void k(global int *o) { *o = atom_count(__LINE__); }]=], 1, nil, out)
      print(queue:read(out)[1], pcall(kernel, '#include "%s"\nkernel void k(global int *o) { count(o); }'))
      print(pcall(kernel, "kernel void k(read_only image2d_t in) {}"))
    ]]):format(header), drivers.env "clover")
    assert.matches("^5\tfalse.*count.h:1:.*with atomics need another driver.*<source>:1:.*with images need", output)
  end)
end)

describe("a program with a kernel that has no parameters", function()
  local PTXAS = "ptxas application ptx input, line 27; fatal   : Parsing error near '}': syntax error"

  local function outcome(platform, log)
    local machine = fake.machine { emptySignatureError = log }
    machine.platforms[1].CL_PLATFORM_NAME = platform
    return (compute.script([[
      local program = context:createProgram "kernel void none() {} kernel void k(global int *o, int a) {}"
      local isBuilt, failure = pcall(program.build, program)
      if isBuilt then
        queue:launch(program:createCLKernel "none", 1):wait()
        queue:launch(program:createCLKernel "k", 1, nil, context:createBuffer("int", 1), cl.scalar("int", 1)):wait()
      end
      print(isBuilt and "ran" or failure:match "[^\n]*$")
    ]], fake.env(machine)))
  end

  it("builds on NVIDIA, whose assembler refuses its own note of the parameters", function()
    assert.equal("ran\n", outcome("NVIDIA CUDA", PTXAS))
  end)

  it("keeps any other failure", function()
    assert.equal("error: no\n", outcome("NVIDIA CUDA", "error: no"))
    assert.equal(PTXAS .. "\n", outcome("Other", PTXAS))
  end)
end)
