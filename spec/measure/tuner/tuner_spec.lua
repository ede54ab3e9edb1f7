local cl = require "clinfo"
local compute = require "spec.support.compute"
local core = require "clinfo.core"
local drivers = require "spec.support.drivers"
local filesIn = require("spec.support.broken").filesIn
local run = require "spec.support.run"

describe("queue:tuneProgram", function()
  -- The first element tells how long the run is to have taken.
  local SOURCE = [[
    #if COST == 0
    #error nothing is free
    #endif
    kernel void k(global int *cost, global int *runs) {
      if (get_global_id(0) == 0) { *cost = COST * 1000 + get_local_size(0); ++*runs; }
    }]]
  local context, queue, cost, runs, durations, timed

  local function tune(options)
    local all = { source = SOURCE, kernel = "k", globalSize = 4, localSize = 1 }
    all.arguments = { cost = cost, runs = runs }
    for name, value in pairs(options) do
      all[name] = value or nil
    end
    return queue:tuneProgram(all)
  end

  lazy_setup(function()
    context, queue = compute.open()
    cost, runs = context:createBuffer("int", { -1 }), context:createBuffer("int", { 10 })
    stub(core, "clock", 0) -- so that time never runs out
    durations = stub(core.classes.event.methods, "getDuration", function()
      local nanoseconds = queue:read(cost)[1]
      assert.equal(11, queue:read(runs)[1])
      timed[nanoseconds] = (timed[nanoseconds] or 0) + 1
      return nanoseconds
    end)
  end)
  before_each(function()
    timed = {}
  end)
  after_each(function()
    assert.same({ -1, 10 }, { queue:read(cost)[1], queue:read(runs)[1] })
  end)
  lazy_teardown(function()
    core.clock:revert()
    durations:revert()
    context:release()
  end)

  it("finds the fastest that works, and lists the others with their reasons", function()
    local best, sweep = tune {
      defines = { COST = { 0, 1, 2, 3, 4, 6, 9 }, OTHER = 5 },
      where = function(d) return d.COST < 9 end,
      localSize = function(d) return d.COST == 1 and { 1, 1 } or 1 end,
      check = function(d) return d.COST ~= 2 and queue:read(runs)[1] == 11, "too\27good" end,
    }
    assert.same({ COST = 3, OTHER = 5 }, best.defines)
    assert.same({ 4, 1, 0.003001 }, { best.globalSize, best.localSize, best.time })
    assert.same({ 6, 0, false }, { #sweep, sweep.untried, sweep.cached })
    assert.same({ 3, 4, 6 }, { sweep[1].defines.COST, sweep[2].defines.COST, sweep[3].defines.COST })
    local text = tostring(sweep)
    assert.matches("^COST  local size   least time  ratio  speed\n   3           1  0.003001 ms   1.00  "
      .. ("#"):rep(20) .. "\n.-\n   6           1  0.006001 ms   2.00  " .. ("#"):rep(10) .. "\n", text)
    assert.matches("\n   0  does not build: [^\n]*<source>:2[^\n]*nothing is free", text)
    assert.matches("\n   1  cannot launch: [^\n]*dimension", text)
    assert.matches("\n   2  fails the check: too\\x1bgood", text)

    assert.equal(1, #context:getPrograms())
    queue:launch(best.kernel, best.globalSize, best.localSize)
    assert.equal(3001, queue:read(cost)[1])
    queue:write(cost, { -1 }):write(runs, { 10 })
    best.kernel.program:release()
  end)

  it("tunes the local size too, and checks each one", function()
    local best, sweep = tune {
      defines = { COST = { 1, 2 } }, localSize = false, arguments = function() return { cost, runs } end,
      check = function() return queue:read(cost)[1] ~= 1001 end,
    }
    assert.same({ 1, 2, 2, 1 }, { best.defines.COST, best.localSize, #sweep, sweep[2].localSize })
    assert.is_nil(timed[1001])
    assert.is_truthy(timed[1004] and timed[2004] and timed[2002])
  end)

  it("drops a slow variant after one timed run", function()
    local inTurn, timeOf = { 1000, 1100, 1150, 1160, 1170, 3100 }, {}
    local _, sweep = tune {
      source = "kernel void k(global int *cost, global int *runs, int ns) { *cost = ns; *runs = 11; }",
      defines = { V = { 1, 2, 3, 4, 5, 6 } },
      arguments = function(d)
        timeOf[d.V] = timeOf[d.V] or table.remove(inTurn, 1)
        return { cost, runs, timeOf[d.V] }
      end,
    }
    assert.same({ 30, 10, 1, 1 }, { timed[1160], timed[1170], timed[3100], #sweep[6].times })
  end)

  it("lets no variant win by running nothing", function()
    local best, sweep = tune { defines = { COST = { 1, 2 } }, globalSize = function(d) return d.COST - 1 end }
    assert.equal(2, best.defines.COST)
    assert.matches("^cannot launch: the global size must be", sweep[2].reason)
  end)

  it("says why if no variant is left", function()
    local parts = { "no variant works, of 3", "\nCOST=0 does not build", "nothing is free", "(and 1 more) fails the" }
    compute.raises(parts, tune, { defines = { COST = { 0, 1, 2 } }, check = function() end })
    compute.raises("did you mean 'runs'", tune, { defines = { COST = 1 }, arguments = { cost = cost, run = runs } })
    compute.raises("unknown kernel 'm'", tune, { defines = { COST = 1 }, kernel = "m" })
    compute.raises("'where' accepts no combination", tune, { defines = { COST = { 1, 2 } }, where = function() end })
  end)

  it("passes on an error of the script's, and releases all that it made", function()
    collectgarbage "stop"
    finally(function() collectgarbage "restart" end)
    local programs, memory, mine = #context:getPrograms(), #context:getMemoryObjects(), {}
    for _, name in ipairs { "check", "where", "globalSize", "localSize", "arguments" } do
      local _, caught = pcall(tune, { defines = { COST = { 1, 2 } }, [name] = function() error(mine) end })
      assert.equal(mine, caught)
    end
    assert.same({ programs, memory }, { #context:getPrograms(), #context:getMemoryObjects() })
  end)

  it("stops for Ctrl-C during a build, rather than list it as the variant's fault", function()
    local build = core.buildProgram
    stub(core, "buildProgram", function(...)
      debug.sethook(function()
        debug.sethook()
        error "interrupted!"
      end, "cr")
      return build(...)
    end)
    finally(function() core.buildProgram:revert() end)
    assert.matches("^[^\n]*interrupted!$", select(2, pcall(tune, { defines = { COST = { 1, 2 } } })))
    assert.stub(core.buildProgram).was.called(1)
  end)

  it("refuses a mistake in the options before it builds", function()
    for message, options in pairs {
      ["unknown option 'second'; did you mean 'seconds'"] = { second = 1 },
      ["either the option 'source' or the option 'files'"] = { files = "k.cl" },
      ["needs the option 'globalSize'"] = { globalSize = false },
      ["'seconds' must be 0 or more"] = { seconds = 0 / 0 },
      ["'COST' needs a list of one value or more"] = { defines = { COST = {} } },
      ["the values of 'COST' must be a list without gaps"] = { defines = { COST = { 1, nil, 3 } } },
      ["one item has the key 'to'"] = { defines = { COST = { 1, to = 8 } } },
      ["the defines go by name"] = { defines = { 1, 2 } },
      ["the value of COST has a space"] = { defines = { COST = { 1, "1 + 1" } } },
      ["the build option -I needs a value"] = { options = "-I" },
      ["'arguments' must be a table"] = { arguments = function() end },
    } do
      compute.raises(message, tune, options)
    end
    assert.same({ nil, "absent.cl: No such file or directory" }, { tune { source = false, files = { "absent.cl" } } })
  end)
end)

describe("queue:tuneProgram leaves as they were", function()
  local context, queue
  before_each(function()
    context = cl.createContext()
    queue = context:createCommandQueue { outOfOrder = (context.device.queueProperties or {}).OUT_OF_ORDER_MODE }
  end)
  after_each(function()
    context:release()
  end)

  -- `look` must give `changed` after each variant's one run, and at the end what it gave at first.
  local function assertRestored(source, arguments, look, changed)
    local first, checks = look(), 0
    assert.error_matches(function()
      queue:tuneProgram {
        source = source, kernel = "k", defines = { V = { 1, 2 } }, globalSize = 1, localSize = 1, arguments = arguments,
        check = function()
          assert.same(changed, look())
          checks = checks + 1
          return checks == 1 or error "enough"
        end,
      }
    end, "enough")
    assert.same(first, look())
  end

  it("a buffer, its sub-buffer, a view, a buffer of structs and an empty one, also when `check` raises", function()
    local source = [[
      typedef struct { char c; int i; } pair;
      kernel void k(global int *whole, global int *part, global char *view, global pair *pairs, global int *none) {
        whole[0]++; part[0] += 2; view[4] = 0; pairs->i++;
      }]]
    local whole = context:createBuffer("int", cl.array("int", 2048):fill(5))
    local pairs = context:createBuffer(context:createProgram(source):build():getType("pair", { "i" }), { { i = 7 } })
    local arguments = { whole, whole:createSubBuffer(1024, 4), whole:as "char", pairs, context:createBuffer("int", 0) }
    assertRestored(source, arguments, function()
      local numbers = queue:read(whole)
      return { numbers[1], numbers[2], numbers[1025], queue:read(pairs)[1].i }
    end, { 6, 0, 7, 8 })
  end)

  it("a shared array", function()
    if not (context.device.svmCapabilities or {}).COARSE_GRAIN_BUFFER then
      run.skip "this driver has no shared virtual memory"
    end
    local shared = context:createSharedArray("int", { 1, 2 })
    assertRestored("kernel void k(global int *a) { a[1] *= 3; }", { a = shared }, function() return shared[2] end, 6)
  end)

  it("an image", function()
    local image = context:createImage2d(1, 1, { "RGBA", "FLOAT" })
    queue:write(image, { 1, 2, 3, 4 })
    assertRestored("kernel void k(write_only image2d_t image) { write_imagef(image, (int2)0, (float4)9); }", { image },
      function() return queue:read(image)[2] end, 9)
  end)
end)

describe("queue:tuneProgram on a driver without a clock", function()
  it("gives nil and the reason", function()
    assert.matches("^nil\tthe driver has no real clock.*\n3\n$", (compute.script([[
      local a = context:createBuffer("int", { 3 })
      print(queue:tuneProgram { source = "kernel void k(global int *a) { *a = V; }", kernel = "k",
        defines = { V = { 1, 2 } }, globalSize = 1, arguments = { a = a } })
      print(queue:read(a)[1])]], drivers.env "rusticl")))
  end)
end)

describe("queue:tuneProgram with cache = true", function()
  local folder
  before_each(function()
    folder = run.tempdir()
    run.write(folder .. "/k.cl", [[#include "k.h"
      struct S { int more; };
      kernel void k(global int *a, struct S s) { *a = V + BASE + s.more; }]])
    run.write(folder .. "/k.h", "#define BASE 10\n")
  end)

  it("neither checks nor compiles at the next start, and keeps only the winner in the program cache", function()
    local env = { CLINFO_CACHE = folder .. "/cache" }
    local code = ([[
      local compiled, checks = 0, 0
      local compiler = require "clinfo.compute.build.compiler"
      local compile = compiler.run
      function compiler.run(...) compiled = compiled + 1; return compile(...) end
      local a = context:createBuffer("int", 1)
      local best, sweep = queue:tuneProgram { files = { %q }, kernel = "k", defines = { V = { 1, 2, 3 } }, cache = true,
        globalSize = 1, arguments = { a = a, s = { more = 0 } },
        check = function(d) checks = checks + 1; return d.V == 2 end }
      queue:launch(best.kernel, best.globalSize, best.localSize)
      print(queue:read(a)[1], sweep.cached, checks, compiled)
    ]]):format(folder .. "/k.cl")
    assert.equal("12\tfalse\t3\t8\n", (compute.script(code, env)))
    assert.equal("12\ttrue\t0\t0\n", (compute.script(code, env)))
    assert.equal(2, #filesIn(env.CLINFO_CACHE))
    run.write(folder .. "/k.h", "#define BASE 20\n")
    assert.equal("22\tfalse\t3\t8\n", (compute.script(code, env)))
  end)
end)
