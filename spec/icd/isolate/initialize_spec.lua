local broken = require "spec.support.broken"
local drivers = require "spec.support.drivers"
local fake = require "spec.support.fake"
local run = require "spec.support.run"

local driver = broken.driver

local START = [[
  for _, culprit in ipairs(cl.initialize { isolate = true, timeout = %g }) do print(culprit.file, culprit.reason) end
  for _, platform in ipairs(cl.listCLPlatforms()) do print(platform.name) end
]]

describe("cl.initialize with isolate", function()
  it("leaves out the drivers that fail, and goes on with the others in this process", function()
    local env, installed = fake.env(driver("x", { query = "CL_DEVICE_MAX_SAMPLERS", crash = true }), driver "b",
      driver("y", { call = "load", hang = true }), driver "a")
    env.TMPDIR = run.tempdir()
    local result = run.script(START:format(0.7) .. 'print(os.getenv "OCL_ICD_VENDORS")', { env = env })
    assert.same({
      stdout = ("%s\tcrashed (Segmentation fault) in a query\n%s\thung (no answer in 0.7 s) while starting\nb\na\n%s\n")
        :format(installed[1].icd, installed[3].icd, env.OCL_ICD_VENDORS),
      stderr = "",
      status = 0,
    }, result)
    assert.same({}, broken.filesIn(env.TMPDIR))
  end)

  it("gives a list that prints", function()
    local code = "print(cl.initialize { isolate = true })"
    assert.equal("(none)\n", (fake.run(code, driver "a")))
    assert.matches("^left out the driver ", (fake.run(code, driver("x", { call = "load", crash = true }), driver "a")))
  end)

  it("leaves out a driver that would crash the host at exit", function()
    local output = fake.run(START:format(20), driver("x", { call = "unload", crash = true }), driver "a")
    assert.matches("^[^\n]*\tcrashed %(Segmentation fault%) at exit\na\n$", output)
  end)

  for _, name in ipairs { "current", "rusticl", "clover", "oclgrind" } do
    it("leaves out nothing of a healthy driver: " .. name, function()
      local result = run.script("print(#cl.initialize { isolate = true }, #cl.listCLDevices() > 0)",
        { env = drivers.env(name) })
      assert.equal("0\ttrue\n", result.stdout)
    end)
  end

  it("raises when it is too late, and for a timeout that is none", function()
    local output = fake.run([[
      print(select(2, pcall(function() cl.initialize { isolate = true, timeout = 0 } end)))
      print(select(2, pcall(function() cl.initialize { isolate = true, timeout = 0 / 0 } end)))
      cl.isAvailable()
      print(select(2, pcall(function() cl.initialize { isolate = true } end)))]], driver "a")
    assert.matches("lua:1: the timeout must be a positive.*lua:2: the timeout.*lua:4: too late", output)
  end)

  it("raises when the host has loaded the drivers itself", function()
    local env, installed = fake.env(driver "a")
    local code = "package.loadlib('libOpenCL.so.1', '*'); package.loadlib(%q, '*'); cl.initialize { isolate = true }"
    assert.matches("too late", run.script(code:format(installed[1].library), { env = env }).stderr)
  end)

  it("neither repeats the host's unwritten output nor finalizes its garbage twice", function()
    local path = run.tempdir() .. "/log"
    local output = fake.run(([[
      local log = io.open(%q, "w")
      log:write "once"
      io.write "pending "
      setmetatable({}, { __gc = function() os.execute("printf x >>" .. %q) end })
      print(#cl.initialize { isolate = true })]]):format(path, path .. "2"),
      driver("x", { call = "load", exit = 0 }), driver "a")
    assert.same({ "pending 1\n", "once", "x" }, { output, run.read(path), run.read(path .. "2") })
  end)

  it("works in a host that ignores SIGCHLD and has closed its standard input and errors", function()
    local env = fake.env(driver("x", { call = "load", abort = true }), driver "a")
    local script = run.write(run.tempdir() .. "/host.lua", 'local cl = require "clinfo"' .. START:format(20))
    local host = ('exec env --ignore-signal=CHLD %s "$0" <&- 2>&-'):format(run.lua)
    local result = run.command({ "sh", "-c", host, script }, { env = env })
    assert.matches("\tcrashed %(Aborted%) while starting\na\n$", result.stdout)
  end)

  it("changes no signal's handling", function()
    local output = fake.run([[
      local function signals() return (io.open "/proc/self/status":read "a":match "SigBlk.-SigCgt[^\n]*") end
      local before = signals()
      print(#cl.initialize { isolate = true }, signals() == before)]], driver("x", { call = "load", crash = true }))
    assert.equal("1\ttrue\n", output)
  end)
end)
