local cl = require "clinfo"
local compute = require "spec.support.compute"
local drivers = require "spec.support.drivers"
local fake = require "spec.support.fake"
local raises = compute.raises
local run = require "spec.support.run"

local ALL = { "current", "pocl7", "intel", "rusticl", "clover", "oclgrind" }
-- Clover does not name the types of parameters.
local TYPED = { "current", "pocl7", "intel", "rusticl", "oclgrind" }

local CALLER, CALLEE = "int f(int); kernel void k(global int *o) { *o = f(1); }", "int f(int x) { return x + V; }"

local PRELUDE = ([[
  local CALLER, CALLEE = %q, %q
  local function compile(source, ...)
    return context:createProgram(source):compile(...)
  end
  local function result(program, ...)
    local out = context:createBuffer("int", 1)
    queue:launch(program:createCLKernel "k", 1, nil, out, ...)
    return queue:read(out)[1]
  end
  local function failure(...)
    local ok, message = pcall(...)
    return assert(not ok, "it did not raise") and message
  end
]]):format(CALLER, CALLEE)

local function script(code, env)
  return (compute.script(PRELUDE .. code, env))
end

local function onEach(list, what, test)
  for _, driver in ipairs(list) do
    it(("%s, on %s"):format(what, driver), function()
      test(drivers.env(driver), driver)
    end)
  end
end

describe("compiling and linking", function()
  onEach(ALL, "joins programs and libraries, which may then be released", function(env)
    assert.equal("42\t8\t42\nfalse\tfalse\ttrue\n", script([[
      local caller, callee = compile(CALLER), compile(CALLEE, { V = 41 })
      local library = context:link(compile(CALLEE, "-DV=7"), "-create-library")
      local first, second = context:link { caller, callee }, context:link { caller, library }
      local third = context:link { context:link({ caller, callee }, { "-create-library" }) }
      local states = ("%s\t%s\t%s"):format(caller:isExecutable(), library:isExecutable(), first:isExecutable())
      for _, part in ipairs { caller, callee, library } do
        part:release()
      end
      print(result(first), result(second), result(third))
      print(states)
    ]], env))
  end)

  onEach(ALL, "finds given headers in either kind of #include, and sees them change", function(env)
    env.FOLDER = run.tempdir()
    run.write(env.FOLDER .. "/disk.h", "#define D 100")
    run.write(env.FOLDER .. "/k.cl", [[#include "a.h"
      #include "disk.h"
      kernel void k(global int *o) { *o = V + W + D + N; }]])
    assert.equal("1111\n1112\n", script([[
      local program = context:createProgramFromFiles(os.getenv "FOLDER" .. "/k.cl")
      for value = 1, 2 do
        program:compile { N = 1000, headers = {
          ["a.h"] = "\u{FEFF}#include <sub/b.h>\r\n#define V " .. value, ["sub/b.h"] = '#include "c.h"',
          ["sub/c.h"] = "#define W 10", ["empty.h"] = "",
        } }
        print(result(context:link(program)))
      end
    ]], env))
  end)

  onEach(ALL, "never reads a file in place of a given header", function(env)
    local folder = run.tempdir()
    run.write(folder .. "/a.h", "#define V 1")
    run.write(folder .. "/k.cl", '#include "a.h"\nkernel void k(global int *o) { *o = V; }')
    run.write(folder .. "/angled.cl", "#include <a.h>\nkernel void k(global int *o) { *o = V; }")
    for _, case in ipairs {
      { ("createProgramFromFiles %q"):format(folder .. "/k.cl") },
      { 'createProgramFromFiles "k.cl"', cwd = folder },
      { 'createProgram(io.open "k.cl")', cwd = folder },
      { ("createProgramFromFiles %q"):format(folder .. "/angled.cl") },
    } do
      local output = run.script(([[
        local context = cl.createContext()
        local queue = context:createCommandQueue()
        %s local program = context:%s
        local isCompiled, refusal = pcall(program.compile, program, { headers = { ["a.h"] = "#define V 2" } })
        print(context.device.platform.name, isCompiled and result(context:link(program)) or refusal)
      ]]):format(PRELUDE, case[1]), { env = env, cwd = case.cwd }).stdout
      assert.matches(output:find "^NVIDIA" and "/a.h instead of the given header" or "\t2\n$", output)
    end
  end)

  onEach(ALL, "takes a program that is listed twice as one", function(env)
    assert.equal("3\n", script([[
      local callee = compile(CALLEE, { V = 2 })
      print(result(context:link { callee, compile(CALLER), callee }))
    ]], env))
  end)

  onEach({ "pocl", "intel" }, "shows the options that the linker refuses", function(env)
    assert.matches("CL_INVALID_LINKER_OPTIONS.*\nthe options were: %-bogus\n$",
      script('print(failure(context.link, context, compile(CALLEE, "-DV=1"), "-bogus"))', env))
  end)

  onEach(ALL, "names the file and line of a compile error, also in a given header", function(env, driver)
    env.SOURCE = run.write(run.tempdir() .. "/second.cl", '#include "sub/a.h"\n\nint g(void) { return late; }')
    env.FIRST = run.write(run.tempdir() .. "/first.cl", "\n\n\n")
    local output = script([[
      local program = context:createProgramFromFiles(os.getenv "FIRST", os.getenv "SOURCE")
      print(failure(program.compile, program, { headers = { ["sub/a.h"] = "\nint f(void) { return early; }" } }))
      print(program:getBuildStatus(context.device))
    ]], env)
    assert.matches("^[^\n]*script.lua:%d+: clCompileProgram: CL_[A-Z]+_PROGRAM_FAILURE", output)
    assert.matches(env.SOURCE .. ":3:22", output, 1, true)
    assert.matches((driver == "current" and "" or "[\n ]%.?/?") .. "sub/a%.h:2:22.*BUILD_ERROR\n$", output)
  end)

  -- Oclgrind links whatever is undefined, and ends the process on a duplicate.
  onEach({ table.unpack(ALL, 1, 5) }, "names the lines behind a link error", function(env)
    env.SOURCE = run.write(run.tempdir() .. "/use.cl", [[
      #include "lib.h"
      /* twice() is
         elsewhere */ kernel void k(global int *o) {
        *o = twice(*o); // twice
      }]])
    local undefined, duplicate = script([[
      local caller = context:createProgramFromFiles(os.getenv "SOURCE")
      caller:compile { headers = { ["lib.h"] = "\r\nint twice(int);" } }
      print(failure(context.link, context, caller) .. "|")
      local one, two = compile "int twice(int x) { return x; }", compile { "", "\nint twice(int y) { return y; }" }
      print(failure(context.link, context, { caller, one, two }))
    ]], env):match "(.*)|(.*)"
    assert.matches("^[^\n]*script.lua:%d+: clLinkProgram: CL_LINK_PROGRAM_FAILURE %(%-17%)\n", undefined)
    local notes = "\nlib.h:2: note: 'twice' is named here: int twice(int);\n"
      .. env.SOURCE .. ":4: note: 'twice' is named here: *o = twice(*o);"
    assert.equal(notes, undefined:match "\nlib%.h.*;")
    assert.matches("\n<source>:1: note: [^\n]*int x[^\n]*\n<source 2>:2: note: [^\n]*int y", duplicate)
  end)

  it("names the header that defines a function for two sources", function()
    local folder = run.tempdir()
    local header = run.write(folder .. "/shared.h", "\nint twice(int x) { return 2 * x; }")
    local output = script(([[
      local parts = {}
      for position = 1, 2 do
        parts[position] = compile('#include "shared.h"\nkernel void k' .. position .. '(int a) {}', "-I %s")
      end
      print(failure(context.link, context, parts))
    ]]):format(folder))
    assert.equal(header .. ":2: note: 'twice' is named here: int twice(int x) { return 2 * x; }\n",
      output:match "\n([^\n]*: note: .*)")
  end)

  onEach(ALL, "takes the binaries of compiled programs and libraries", function(env)
    assert.equal("6\n", script([[
      local library = context:link(compile(CALLEE, { V = 5 }), "-create-library")
      local function reload(program)
        return context:createProgram(program:getBinaries())
      end
      print(result(reload(context:link { reload(compile(CALLER)), reload(library) }):build()))
    ]], env))
  end)

  onEach(ALL, "builds a kernel without parameters, and floats among the defines", function(env)
    assert.equal("2\n", script([[
      local source = "kernel void none() {} kernel void k(global int *o) { *o = clamp(9.0f, LOW, HIGH); }"
      local program = context:link(compile(source, { LOW = 0.5, HIGH = 2.5 }))
      queue:launch(program:createCLKernel "none", 1)
      print(result(program))
    ]], env))
  end)

  onEach({ "pocl7", "intel", "clover" }, "takes SPIR-V", function(env)
    assert.equal("42\n", script([[
      local program = context:link(context:createProgramWithIL(require "spec.support.spirv"):compile())
      local out = context:createBuffer("uint", 1)
      queue:launch(program:createCLKernel "answer", 1, nil, out)
      print(queue:read(out)[1])
    ]], env))
  end)
end)

describe("a linked program", function()
  -- Both sources have a `real` and an `Item`, and the second is in a library.
  local TWO_SCOPES = [[
    local function source(name)
      return ('#include "item.h"\nint f(int); kernel void %s(global real *o, real a, Item i) { *o = a + i.b + f(0); }')
        :format(name)
    end
    local function headers(text)
      return { headers = { ["item.h"] = text } }
    end
    local parts = {
      compile(source "floats", headers "typedef float real; typedef struct { int a; real b; } Item;"),
      context:link({
        compile(CALLEE, { V = 100 }),
        compile(source "longs", headers "typedef long real; typedef struct { real b; char c; } Item, Second;"),
      }, "-create-library"),
    }
    local program = context:link(parts)
    parts[1]:compile(headers "typedef char real; typedef struct { char b; } Item;")
    parts[2]:release()
  ]]
  local USE = [[
    local floats, longs = context:createBuffer("float", 1), context:createBuffer("long", 1)
    local kernels = program:createCLKernels()
    queue:run(kernels.floats, 1, nil, { o = floats, a = 0.5, i = { b = 0.25 } })
    queue:run(kernels.longs, 1, nil, { o = longs, a = 1 << 40, i = { b = 2 } })
    print(queue:read(floats)[1], queue:read(longs)[1] - (1 << 40))
    print(program:getType("Item", { "b" }).size, program:getType("Second", { "b" }).size)
    assert(failure(kernels.longs.setArg, kernels.longs, 1, floats):find "argument 1 %(real%* o%)")
    assert(failure(kernels.longs.setArg, kernels.longs, 3, { a = 1 }):find "Item has no member 'a'")
    assert(failure(program.getType, program, "Third"):find "has no type 'Third'")
  ]]

  onEach(TYPED, "checks each kernel's arguments by the types of its own source", function(env)
    assert.equal("100.75\t102\n8\t16\n", script(TWO_SCOPES .. USE, env))
  end)

  onEach({ "current", "intel" }, "keeps those checks in its binary, for another process", function(env)
    env.CLINFO_CACHE, env.BINARY = run.tempdir(), run.tempdir() .. "/program"
    script(TWO_SCOPES .. 'io.open(os.getenv "BINARY", "wb"):write(program:getBinaries()[context.device]):close()', env)
    assert.equal("100.75\t102\n8\t16\n", script([[
      local program = context:createProgram { [context.device] = io.open(os.getenv "BINARY", "rb"):read "a" }:build()
    ]] .. USE, env))
  end)

  onEach(TYPED, "finds the source of a kernel that a macro names", function(env)
    assert.equal("0.5\t7\n", script([[
      local source = "#define NAME(t) JOIN(set_, t)\n#define JOIN(a, b) a##b\n"
        .. "typedef T real; kernel void NAME(T)(global real *o, real a) { *o = a; }"
      local program = context:link { compile(source, { T = "float" }), compile(source, { T = "short" }) }
      local kernels = program:createCLKernels()
      local floats, shorts = context:createBuffer("float", 1), context:createBuffer("short", 1)
      queue:launch(kernels.set_short, 1, nil, shorts, 7)
      queue:launch(kernels.set_float, 1, nil, floats, 0.5)
      print(queue:read(floats)[1], queue:read(shorts)[1])
    ]], env))
  end)

  onEach({ "current", "oclgrind" }, "passes a sampler behind a typedef", function(env)
    assert.equal("12\n", script([[
      local program = context:link { compile(CALLEE, { V = 3 }), compile [=[
        int f(int); typedef sampler_t how;
        kernel void k(global int *o, read_only image2d_t in, how s) { *o = f(read_imagei(in, s, (int2)(5, 0)).x); }]=] }
      local image = context:createImage2d({ 9, 0, 0, 0 }, 1, 1, cl.CLImageFormat("RGBA", "SIGNED_INT32"))
      print(result(program, image, context:createSampler("CLAMP_TO_EDGE", "NEAREST", false)))
    ]], env))
  end)

  it("knows its own types beside a library of unknown source", function()
    local env = { BINARY = run.tempdir() .. "/library" }
    script([[
      local library = context:link(compile(CALLEE, { V = 5 }), "-create-library")
      io.open(os.getenv "BINARY", "wb"):write(library:getBinaries()[context.device]):close()
    ]], env)
    assert.equal("7\n", script([[
      local library = context:createProgram { [context.device] = io.open(os.getenv "BINARY", "rb"):read "a" }
      local caller = compile "int f(int); typedef short n; kernel void k(global int *o, n a) { *o = f(a); }"
      local program = context:link { library, caller }
      library:release()
      print(result(program, 2))
    ]], env))
  end)

  onEach({ table.unpack(ALL, 1, 5) }, "comes from the cache, and only a changed part is compiled", function(env, driver)
    env.CLINFO_CACHE = run.tempdir()
    local code = [[
      local core = require "clinfo.core"
      for _, name in ipairs { "compileProgram", "linkPrograms" } do
        local call = core[name]
        core[name] = function(...)
          io.write(name:sub(1, 1))
          return call(...)
        end
      end
      local caller = compile "int f(int); typedef int n; kernel void k(global int *o, n a) { *o = f(a); }"
      local callee = compile('#include "v.h"\n' .. CALLEE, { headers = { ["v.h"] = "#define V %d" } })
      local program = context:link { caller, callee }
      print("", result(program, %s))
    ]]
    local argument = driver == "clover" and 'cl.scalar("int", 1)' or "1"
    assert.matches("^ccl.*\t11\n$", script(code:format(10, argument), env))
    assert.equal("\t11\n", script(code:format(10, argument), env))
    assert.matches("^cl.*\t21\n$", script(code:format(20, argument), env))
    assert.equal("\t21\n", script(code:format(20, argument), env))
  end)

  it("is for the devices that its parts were compiled for", function()
    local output = script([[
      local devices = cl.listCLDevices()
      context = cl.createContext(devices)
      queue = context:createCommandQueue(devices[2])
      local both, second = compile(CALLER), compile(CALLEE, { V = 1 }, devices[2])
      print(result(context:link { both, compile(CALLEE, { V = 2 }) }))
      local program = context:link { compile(CALLER, devices[2]), second }
      print(result(program), #program:getCLDevices())
      print(failure(context.link, context, { both, second }))
      print(failure(context.link, context, { both, second }, { devices[2] }))
    ]], drivers.env "pocl2")
    assert.matches("^3\n2\t1\n.*program 2 is not compiled for .*aborts unless program 1 is compiled for just", output)
  end)
end)

describe("a mistake in compiling or linking", function()
  local context, caller, callee

  lazy_setup(function()
    context = compute.open()
    caller, callee = context:createProgram(CALLER):compile(), context:createProgram(CALLEE):compile { V = 1 }
  end)
  lazy_teardown(function()
    context:release()
  end)

  it("names the program that cannot be linked", function()
    local fresh, linked = context:createProgram "mistake", context:link { caller, callee }
    raises("at least one compiled program", context.link, context, {})
    raises("in one list, as in context:link { first, second }", context.link, context, caller, callee)
    raises("must be a list without gaps, but item 2 is nil", context.link, context, { caller, nil, callee })
    raises("one item has the key 'options'", context.link, context, { caller, callee, options = "-create-library" })
    raises("program expected, got a string", context.link, context, { caller, CALLEE })
    raises("program 2 is not compiled: call compile() first", context.link, context, { caller, fresh })
    raises("mistake", fresh.compile, fresh)
    raises("program 1 is not compiled: it failed", context.link, context, fresh)
    raises("program 1 is already executable", context.link, context, linked)
    local other <close> = cl.createContext()
    raises("program 1 belongs to another context", other.link, other, caller)
  end)

  it("says which step is missing, or takes the argument", function()
    local library, linked = context:link(callee, "-create-library"), context:link { caller, callee }
    assert.same({ "program, compiled but not linked", "program, a library", "program {k}" },
      { tostring(caller), tostring(library), tostring(linked) })
    raises("compiled but not linked: give it to context:link", caller.createCLKernel, caller, "k")
    raises("a library: give it to context:link", library.getType, library, "T")
    raises("cannot be built or compiled again", linked.build, linked)
    raises("give defines and headers to compile", context.link, context, caller, { V = 1 })
    raises("build takes no headers", caller.build, caller, { headers = {} })
    local binary = context:createProgram(callee:getBinaries())
    raises("a binary cannot be compiled", binary.compile, binary)
  end)

  it("refuses a header that is no text, or whose name leads out of the folder", function()
    for _, name in ipairs { "", "/etc/a.h", "../a.h", "sub/../../a.h", "..\\a.h", "C:a.h", "a\0.h", "sub/" } do
      raises("must be a relative path", caller.compile, caller, { headers = { [name] = "" } })
    end
    raises("at most 255 bytes", caller.compile, caller, { headers = { [("abc/"):rep(1500) .. "a.h"] = "" } })
    raises("a header's name must be a string", caller.compile, caller, { headers = { "#define A" } })
    raises("header 'a.h' must be a string, got 1", caller.compile, caller, { headers = { ["a.h"] = 1 } })
    raises("header 'a.h' has a NUL byte", caller.compile, caller, { headers = { ["a.h"] = "#\0d\0" } })
    assert.is_true(context:link { caller, callee }:isExecutable())
  end)

  it("names the version or the query that a device lacks", function()
    local code = "print(failure(function() context:link(compile(CALLER)) end)) print(failure(context.link, context, 1))"
    local old = script(code, fake.env { platforms = { fake.platform "1.1" } })
    assert.equal(2, select(2, old:gsub("separately needs OpenCL 1.2, but this context has [^\n]*1.1", "")))
    local platform = fake.platform("1.2", { devices = { fake.device("1.2", { CL_DEVICE_LINKER_AVAILABLE = false }) } })
    assert.matches("has no linker", script(code, fake.env { platforms = { platform } }))
  end)

  describe("on NVIDIA's driver", function()
    local function outcome(code, settings)
      local machine = fake.machine(settings or {})
      machine.platforms[1].CL_PLATFORM_NAME = "NVIDIA CUDA"
      return script(code, fake.env(machine))
    end

    it("is not a kernel without parameters", function()
      local code = 'print(context:link(compile "kernel void none() {}"))'
      assert.equal("program {none}\n", outcome(code, { emptySignatureError = "unseen" }))
    end)

    it("is a given header that a file would hide", function()
      local folder = run.tempdir()
      run.write(folder .. "/a.h", "int f(int);")
      local code = 'print(pcall(compile, CALLER, "-I %s", { headers = { ["a.h"] = %q } }))'
      assert.matches("^true", outcome(code:format(folder, "int f(int);")))
      assert.matches(folder .. "/a.h instead of the given", outcome(code:format(folder, "long f(int);")), 1, true)
    end)
  end)

  it("is guessed at where the linker gives no log", function()
    local output = script([=[
      local headers = { headers = { ["a.h"] = "int spare(int);\nint absent(int);\n"
        .. "static int own(int x) { return x; } inline int small(void) { return 1; }\n#define M(x) wide(x) { }\n" } }
      print(failure(context.link, context, {
        compile([[#include "a.h"
          int twice(int x) { return own(x); } int once(int);
          constant int table[2] = { 1, 2 }; kernel void k() __attribute__((vec_type_hint(int))) {
            if (*o) { *o = absent(once(abs(*o))); }
          }]], headers),
        compile('#include "a.h"\nint once(int x) { return x; }\nint twice(int y)\n{ return y; }', headers),
      }))
    ]=], fake.env(fake.machine { emptySignatureError = "unseen" }))
    assert.equal([[
the driver does not say why
'absent' seems to be called but not defined
'twice' seems to be defined more than once
a.h:2: note: 'absent' is named here: int absent(int);
<source>:2: note: 'twice' is named here: int twice(int x) { return own(x); } int once(int);
<source>:4: note: 'absent' is named here: if (*o) { *o = absent(once(abs(*o))); }
<source>:3: note: 'twice' is named here: int twice(int y)
]], output:match "%(%-17%)\n(.*)")
  end)
end)
