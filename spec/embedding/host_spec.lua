local compiler = require "spec.support.compiler"
local fake = require "spec.support.fake"
local host = require "spec.support.host"
local run = require "spec.support.run"

local shell = host.shell

describe("embedding", function()
  it("has a static library with no global symbol but its two openers", function()
    local symbols = shell('nm -g --defined-only -j "$0" | grep -v "^__odr_asan"', host.library())
    assert.equal("luaopen_clinfo\nluaopen_clinfo_core\n", symbols)
  end)

  it("has a header that is valid C99 and C++", function()
    local flags = " -Wall -Wextra -pedantic -Werror -Iinclude " .. compiler.INCLUDES .. " "
    shell("cc -std=c99 -fsyntax-only" .. flags .. "examples/host.c")
    local object = run.tempdir() .. "/host.o"
    shell("c++ -x c++ -std=c++11 -DLINK_CLINFO -c" .. flags .. 'examples/host.c -o "$0"', object)
    local wanted = shell('nm -u -j "$0"', object)
    assert.matches("\nluaopen_clinfo\n", wanted)
    assert.not_matches("_Z%w*lua", wanted)
  end)

  host.itRunsTheExample(run.root)

  describe("in a host without the debug library", function()
    local harness

    lazy_setup(function()
      harness = host.compile(run.root, "spec/embedding/harness.c", host.library())
    end)

    -- The fake driver fails the process on a dead id, and on a reference that is left.
    local function onFake(...)
      local driver = { platforms = { fake.platform("3.0", { devices = { fake.cpu "3.0" } }) } }
      return host.execute({ harness, ... }, host.NO_FILES, (fake.env(driver)))
    end

    local OWN_OBJECTS = [[
      local cl = require "clinfo"
      local contextId = host.newContext(host.device())
      local queueId, memId = host.newQueue(contextId, host.device(), 2), host.newBuffer(contextId, ("ii"):pack(5, 6))
      local function releaseOwn()
        host.release("mem", memId); host.release("queue", queueId); host.release("context", contextId)
      end
    ]]

    it("has the same help with no files to read", function()
      local cl = require "clinfo"
      assert.equal(cl.help() .. cl.help "device" .. cl.help "cl.select", onFake [[
        local cl = require "clinfo"
        io.write(cl.help(), cl.help "device", cl.help(cl.select))]])
    end)

    it("gives one object for one of the host's ids, and that id back", function()
      assert.equal("in-order queue with profiling\tbuffer of 2 int (8 B)\t6\n", onFake(OWN_OBJECTS .. [[
        local queue, buffer = host.push("queue", queueId), host.push("buffer", memId, "int")
        local context = host.push("context", contextId)
        assert(queue == host.push("queue", queueId) and buffer == host.push("buffer", memId, "int"))
        assert(context == queue.context and context == buffer.context and queue.device == cl.listCLDevices()[1])
        assert(host.id("context", context) == contextId and host.id("queue", queue) == queueId)
        local bytes = host.push("buffer", memId, "uchar")
        assert(#bytes == 8 and host.id("mem", bytes) == memId and buffer == host.push("buffer", memId, "int"))
        releaseOwn()
        print(tostring(queue):match "(.*) on ", buffer, queue:read(buffer)[2])]]))
    end)

    it("leaves the host its references when the script releases or drops its own", function()
      assert.equal("6\n6\n6\n", onFake(OWN_OBJECTS .. [[
        for round = 1, 3 do
          local queue = host.push("queue", queueId)
          print(queue:read(host.push("buffer", memId, "int"))[2])
          if round == 1 then queue.context:release() end
          queue = nil
          collectgarbage()
        end
        releaseOwn()]]))
    end)

    it("knows the script's own objects when the host hands them back", function()
      assert.equal("true\ttrue\ttrue\ttrue\n", onFake [[
        local cl = require "clinfo"
        local context = cl.createContext(cl.listCLDevices()[1]:createSubDevices { equally = 4 }[1])
        local queue, buffer = context:createCommandQueue(), context:createBuffer("int", 4)
        local contextId = host.id("context", context)
        local memId = host.newBuffer(contextId, "abcd")
        print(host.push("queue", host.id("queue", queue)) == queue, host.push("context", contextId) == context,
          host.push("buffer", host.id("mem", buffer), "int") == buffer,
          host.push("buffer", memId, "int").context == context)
        host.release("mem", memId)]])
    end)

    it("takes a context on the host's own sub-device", function()
      assert.equal("3\ttrue\n", onFake [[
        local cl = require "clinfo"
        local partId = host.device(3)
        local contextId = host.newContext(partId)
        local context = host.push("context", contextId)
        local part = context:createCommandQueue().device
        host.release("context", contextId); host.release("device", partId); context:release()
        print(part.maxComputeUnits, part.parentDevice == cl.listCLDevices()[1])]])
    end)

    it("raises at the script's line on a wrong id or object", function()
      local output = onFake(OWN_OBJECTS .. [[
        local queue = host.push("queue", queueId)
        print(select(2, pcall(host.push, "context")))
        print(select(2, pcall(host.push, "buffer", memId, "flaot")))
        print(select(2, pcall(host.push, "buffer", memId, "int4")))
        print(select(2, pcall(host.push, "context", queueId)))
        print(select(2, pcall(host.id, "mem", queue)))
        print(select(2, pcall(host.id, "queue")))
        queue:release()
        print(select(2, pcall(host.id, "queue", queue)))
        releaseOwn()]])
      assert.equal([[
script.lua:8: the id must be a light userdata other than NULL, got a userdata
script.lua:9: unknown type 'flaot'; did you mean 'float'?
script.lua:10: the cl_mem has 8 bytes, not a multiple of the 16 of a int4
script.lua:11: context expected, got a queue
script.lua:12: buffer expected, got a queue
script.lua:13: queue expected, got nil
script.lua:15: this queue was released
]], output)
    end)

    it("shares a buffer and the host's memory with a second Lua state", function()
      assert.equal("1\t20\t30\n", onFake([[
        local buffer = require("clinfo").createContext():createBuffer("int", { 20, 30 })
        host.keep(host.id("mem", buffer))
        kept = buffer]], [[
        local buffer = host.push("buffer", host.keep(), "int")
        buffer.context:createCommandQueue():read(buffer, host.push("array"):slice(1, 2))]], [[
        print(table.unpack(host.push("array"):toTable(), 1, 3))]]))
    end)

    it("writes no global, prints nothing and touches no signal", function()
      local modules = shell [[cd lua && find clinfo -name '*.lua' | sed 's,\.lua$,,; s,/init$,,; s,/,.,g']]
      assert.equal("", onFake(("local modules = %q\n"):format(modules) .. [[
        local signals = host.signals()
        local function refuse(_, name) error("wrote " .. name) end
        for _, library in ipairs { _G, string, table, math, io, os } do
          setmetatable(library, { __newindex = refuse })
        end
        local cl = require "clinfo"
        cl.initialize { isolate = true }
        local context = cl.createContext "cpu"
        local kernel = context:createProgram("kernel void k(global int *x) {}"):build():createCLKernel "k"
        assert(context:createCommandQueue():launch(kernel, 4, nil, context:createBuffer("int", 4)):getDuration())
        assert(cl.parse(cl.report()):select "cpu" and cl.rank()[1] and cl.doctor())
        for name in modules:gmatch "%S+" do
          assert(package.preload[name], name)
          local loaded, problem = pcall(require, name)
          assert(loaded or problem:find "module 'dkjson' not found", problem)
        end
        assert(debug == nil and host.signals() == signals)]]))
    end)
  end)
end)
