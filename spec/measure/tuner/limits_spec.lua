-- The tuner with many variants, on the fake driver and with a clock that only builds and `where` move.
local fake = require "spec.support.fake"
local filesIn = require("spec.support.broken").filesIn
local run = require "spec.support.run"

local PRELUDE = [[
  local core, now = require "clinfo.core", 0
  local build = core.buildProgram
  function core.clock() return now end
  function core.buildProgram(...) now = now + 1; return build(...) end
  local context = cl.createContext()
  local queue, billion = context:createCommandQueue(), {}
  for name in ("ABCDEFGHI"):gmatch "." do
    billion[name] = { 0, 1, 2, 3, 4, 5, 6, 7, 8, 9 }
  end
  local function sum(d)
    now = now + 1e-4
    return d.A + d.B + d.C + d.D + d.E + d.F + d.G + d.H + d.I
  end
  local function tune(options)
    options.source, options.kernel = options.source or "kernel void k() {}", "k"
    options.globalSize = options.globalSize or 1
    return queue:tuneProgram(options)
  end
]]

local function output(code, machine)
  return (fake.run(PRELUDE .. code, machine or fake.machine {}))
end

describe("queue:tuneProgram", function()
  it("samples a billion variants until its time is up, and prints only the first rows", function()
    local text = output [[
      local _, sweep = tune { defines = billion, seconds = 49.5 }
      print(#sweep, sweep.untried, #context:getPrograms()); print(sweep)]]
    assert.matches("^50\t999999950\t1\n", text)
    assert.matches("#\nnot shown: 10 more slower\nno time was left for 999999950 more\n$", text)
  end)

  it("finds the few that `where` leaves of a billion", function()
    assert.matches("^10\n.*no time was left for up to 999999990 more\n$", output [[
      local _, sweep = tune { defines = billion, seconds = 30, where = function(d) return sum(d) <= 1 end }
      print(#sweep); print(sweep)]])
  end)

  it("says so if it finds none of a billion in time", function()
    assert.matches("'where' accepted none of the combinations that there was time to sample", output [[
      print(pcall(tune, { defines = billion, seconds = 1, where = function(d) return sum(d) < 0 end }))]])
  end)

  it("goes past its time until a variant works, but only for 20", function()
    assert.equal("3\n", output [[
      local checks = 0
      local function third() checks = checks + 1; return checks == 3 end
      print(#select(2, tune { defines = billion, seconds = 0, check = third }))]])
    assert.matches("no variant works, of 20 that were tried\nA=%d B=%d .* %(and 19 more%) does not build.*broken",
      output("print(pcall(tune, { defines = billion, seconds = 0 }))", fake.machine { buildError = "broken" }))
  end)

  it("gives up after 8 variants that have the same mistake in the kernel's name or arguments", function()
    for mistake, reason in pairs {
      ['source = "kernel void kay() {}"'] = "unknown kernel 'k'",
      ["arguments = { m = 1 }"] = "unknown argument 'm'",
      ["arguments = {}"] = "takes 1 argument%(s%), but 'arguments' has 0",
      ["arguments = { 1, m = 1 }"] = "one item has the key 'm'",
      ['arguments = { "one" }'] = "argument 1 %(int n%)",
    } do
      local code = ([[
        local options = { %s, defines = billion, globalSize = 512, seconds = math.huge }
        options.source = options.source or "kernel void k(int n) {}"
        print(pcall(tune, options))]]):format(mistake)
      assert.matches("of 8 that were tried\n[^\n]*%(and 7 more%) cannot launch: [^\n]*" .. reason, output(code))
    end
  end)

  it("does not give up on variants that fail their check, or whose arguments are wrong in different ways", function()
    assert.equal("30\t30\n", output [[
      local calls = 0
      local function count() calls = calls + 1; return calls == 30 end
      local function tried(options)
        calls, options.source, options.defines, options.seconds = 0, "kernel void k(int n) {}", billion, 29.5
        return #select(2, tune(options))
      end
      print(tried { arguments = { 1 }, check = count },
        tried { arguments = function() count(); return { [calls >= 30 and "n" or "m" .. calls % 2] = 1 } end })]])
  end)

  it("gives new variants a local size each, and the last quarter of the time to the other sizes", function()
    assert.equal("15\t8\n", output [[
      local sizesOf, most = {}, 0
      local _, sweep = tune { defines = billion, globalSize = 512, seconds = 60, check = function(d)
        now, sizesOf[d] = now + 2.1, (sizesOf[d] or 0) + 1
        most = math.max(most, sizesOf[d])
        return true
      end }
      print(#sweep, most)]])
  end)

  it("gives the kernel and the sizes of its first row when all tie, and a function fills one table again", function()
    assert.equal("true\ttrue\ttrue\n", output [[
      local size = {}
      local function fill(d) size[1] = d.V + 1; return size end
      local best, sweep = tune { defines = { V = billion.A }, globalSize = fill, localSize = fill }
      local words = table.concat(core.notesOf(best.kernel.program).recipe.words, " ")
      local V = sweep[1].defines.V
      print(words == "-D V=" .. V, best.globalSize[1] == V + 1, best.localSize[1] == V + 1)]])
  end)

  it("goes on after a launch that fails, unless the device is then unusable", function()
    local code = [[
      local arguments = { context:createBuffer("int", 1) }
      print(select(-1, pcall(tune, { source = "kernel void k(global int *a) {}", defines = { V = { 1, 2 } },
        arguments = arguments })))]]
    local faults = { { call = "clEnqueueNDRangeKernel", nth = 1, error = -5 } }
    assert.matches("#\n%d  cannot launch: [^\n]*CL_OUT_OF_RESOURCES", output(code, fake.machine { faults = faults }))
    faults[2] = { call = "clEnqueueCopyBuffer", nth = 2, error = -5 }
    assert.matches("the variant V=%d has left the device unusable: [^\n]*CL_OUT_OF_RESOURCES",
      output(code, fake.machine { faults = faults }))
  end)

  it("has always asked for a variant's arguments last when it checks it, and for the winner's at the end", function()
    assert.equal("30\ttrue\n", output [[
      local last, checks = nil, 0
      local best = tune { defines = { V = { 1, 2, 3 } }, globalSize = 512, seconds = math.huge,
        arguments = function(d) last = d.V; return {} end,
        check = function(d) now, checks = now + 2, checks + 1; return assert(d.V == last) end }
      print(checks, best.defines.V == last)]])
  end)

  it("keeps out of the program cache", function()
    local env = fake.env(fake.machine {})
    env.CLINFO_CACHE = run.tempdir()
    local result = run.script(PRELUDE .. "tune { defines = { V = billion.A } }", { env = env })
    assert.same({ 0, {} }, { result.status, filesIn(env.CLINFO_CACHE) })
  end)

  it("remembers a winner for the same space, sizes and source, unless there is now more time", function()
    local env = fake.env(fake.machine {})
    env.CLINFO_CACHE = run.tempdir()
    local result = run.script(PRELUDE .. [[
      local function isCached(changes)
        local options = { source = "kernel void k(global int *a, int seed) {}", defines = { V = billion.A },
          arguments = { a = context:createBuffer("int", 4), seed = math.random(1000) }, localSize = 1,
          seconds = 5, cache = true }
        for name, value in pairs(changes) do
          options[name] = value
        end
        local best, sweep = tune(options)
        io.write(sweep.cached and "y" or "n")
        return best
      end
      local winner = isCached({}).defines.V
      for _, changes in ipairs {
        { defines = { V = { 1, 2 } } }, { defines = { V = billion.A, N = 1 } }, { options = "-w" },
        { source = "kernel void k(global int *a, int seed) { }" }, { globalSize = function() return 2 end },
        { arguments = { a = context:createBuffer("int", 5), seed = 1 } },
        { where = function(d) return d.V ~= winner end }, { seconds = 6 }, { seconds = 100 },
      } do
        isCached(changes)
        isCached(changes)
      end
      isCached { seconds = 1 }
      isCached { seconds = 1000 }
      isCached { cache = false }]], { env = env })
    assert.equal("n" .. ("ny"):rep(9) .. "yyn", result.stdout, result.stderr)
  end)

  it("shows its progress on a terminal only, and erases it", function()
    local code = PRELUDE .. "tune { defines = billion, seconds = 9.5 }"
    assert.same({ "", "" }, { fake.run(code, fake.machine {}) })
    local last = "[####################] 10/10 tuning k: 0.001 ms so far"
    local watched = 'require("clinfo.core").isTerminal = function() return true end; '
    local _, shown = fake.run(watched .. code, fake.machine {})
    assert.equal(last .. "\r" .. (" "):rep(#last) .. "\r", shown:sub(-2 * #last - 2))
    local failing = watched .. PRELUDE .. "pcall(tune, { defines = billion })"
    assert.matches("tuning k: none works yet", select(2, fake.run(failing, fake.machine { buildError = "broken" })))
  end)
end)
