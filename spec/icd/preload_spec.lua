local command = require "spec.support.command"
local compiler = require "spec.support.compiler"
local drivers = require "spec.support.drivers"
local run = require "spec.support.run"

local function needPreloading()
  if os.getenv "ASAN_OPTIONS" then
    run.skip "AddressSanitizer must be the first library that is preloaded"
  end
end

describe("under the oclgrind command, with PoCL registered,", function()
  local function simulated(...)
    needPreloading()
    drivers.env "oclgrind"
    local result = run.command({ "oclgrind", ... }, { env = drivers.env "pocl" })
    assert.equal(0, result.status, result.stdout .. result.stderr)
    return result.stdout, result.stderr
  end

  it("a script runs on the simulator, which reports a stray access with the kernel's line", function()
    local output, report = simulated(run.lua, "-e", [[
      local cl = require "clinfo"
      cl.initialize { isolate = true }
      local context = cl.createContext()
      local source = "kernel void k(global int *o) {\n  o[get_global_id(0)] = 1;\n}"
      local queue, out = context:createCommandQueue(), context:createBuffer("int", 4)
      queue:launch(context:createProgram(source):build():createCLKernel "k", 5, nil, out)
      print(#cl.listCLPlatforms(), context.device.name, queue:read(out))
    ]])
    assert.equal("1\tOclgrind Simulator\tarray of 4 int {1, 1, 1, 1}\n", output)
    assert.matches("Invalid write of size 4.*Global%(4,0,0%).*At line 2 ", report)
  end)

  it("the command lists what clinfo lists", function()
    assert.equal(simulated("clinfo", "-l"), (simulated(command.path, "-l")))
  end)

  it("the doctor examines the simulator, and blames no registered driver", function()
    local output = simulated(command.path, "--doctor")
    assert.matches("liboclgrind-rt.so takes the loader's place", output, 1, true)
    assert.matches("Found no fault", output)
    assert.not_matches("pocl", output)
  end)
end)

describe("a library beside the module", function()
  local function compile(source)
    return compiler.library(run.write(run.tempdir() .. "/beside.c", source), "-ldl")
  end

  local function play(code, preloaded)
    needPreloading()
    local env = drivers.env "pocl"
    env.LD_PRELOAD = preloaded or false
    local result = run.script(code, { env = env })
    assert.equal(0, result.status, result.stderr)
    return result.stdout
  end

  it("may have a variable with the name of an OpenCL function, whichever is loaded first", function()
    local path = compile "void *clGetPlatformIDs; int forget(void *L) { clGetPlatformIDs = 0; return 0; }"
    assert.equal("1\n", play(("assert(package.loadlib(%q, '*')); print(#cl.listCLPlatforms())"):format(path)))
    assert.equal("1\n", play(("print(#cl.listCLPlatforms()); package.loadlib(%q, 'forget')()"):format(path)))
  end)

  it("can trace a call and pass it on, if it is preloaded", function()
    local path = compile [[
      #define _GNU_SOURCE
      #include <dlfcn.h>
      #include <stdio.h>
      int clFlush(void *queue) { puts("traced"); return ((int (*)(void *))dlsym(RTLD_NEXT, "clFlush"))(queue); }]]
    assert.matches("^traced\n", play("cl.createContext():createCommandQueue():flush()", path))
  end)
end)
