local broken = require "spec.support.broken"
local command = require "spec.support.command"
local fake = require "spec.support.fake"
local run = require "spec.support.run"
local windows = require "spec.support.windows"

local driver = broken.driver

local B_AND_A = "Platform #0: b\n `-- Device #0: b GPU\nPlatform #1: a\n `-- Device #0: a GPU\n"

describe("on Windows, lua-clinfo beside a broken driver", function()
  for _, case in ipairs {
    { "-l", "it crashed (Access violation)", { call = "clIcdGetPlatformIDsKHR", crash = true } },
    { "-l", "it crashed (Aborted)", { call = "clGetDeviceIDs", abort = true } },
    { "-l", "it called exit", { call = "clGetDeviceIDs", exit = 0 } },
    { "-l --timeout 2", "it hung (no answer in 2 s)", { call = "load", hang = true } },
    { "--raw", "it crashed (Access violation)", { call = "clBuildProgram", crash = true } },
    { "--json --timeout 2", "it hung (no answer in 2 s)", { query = "CL_DEVICE_MAX_SAMPLERS", hang = true } },
  } do
    local arguments, what, fault = table.unpack(case)
    it(("%s names it when %s in %s"):format(arguments, what, fault.call or fault.query), function()
      local healthy = command.output(arguments, windows.env(driver "b", driver "a"))
      assert.matches("b GPU.*a GPU", healthy)
      local env, libraries = windows.env(driver "b", driver("bad", fault), driver "a")
      local result = command.run(arguments, { env = env })
      assert.same({ 0, healthy }, { result.status, result.stdout })
      assert.matches("^lua%-clinfo: left out the driver [^\n]*\n$", result.stderr)
      assert.matches(libraries[2], result.stderr, 1, true)
      assert.matches(what, result.stderr, 1, true)
    end)
  end

  it("finds one that fails only beside another", function()
    local fault = { call = "clGetDeviceIDs", crash = true, beside = "1 b.dll" }
    local result = command.run("-l", { env = windows.env(driver "b", driver("bad", fault), driver "a") })
    assert.equal(B_AND_A, result.stdout)
    assert.matches("2 bad.dll.* though not alone", result.stderr)
  end)

  it("keeps what a driver prints out of its output, however much that is", function()
    local chatty = driver("b", { call = "clGetDeviceIDs", print = ("chatter\n"):rep(300000) })
    local result = command.run("-l", { env = windows.env(chatty, driver "a") })
    assert.equal(B_AND_A, result.stdout)
    assert.matches('1 b.dll.* printed "chatter"', result.stderr)
  end)

  it("does not run a program that would meet the driver", function()
    local env = windows.env(driver("bad", { call = "clGetDeviceIDs", crash = true }), driver "a")
    local result = command.run({ "--select", "", "--exec", "lua", "-e", "print 'ran'" }, { env = env })
    assert.same({ 2, "" }, { result.status, result.stdout })
    assert.matches("1 bad.dll.*\nlua%-clinfo: did not run 'lua': .*%-%-doctor", result.stderr)
  end)

  describe("leaves no process", function()
    -- The driver starts a program that makes the file `mark` and never ends, and then hangs. All have the mark in
    -- their environment.
    local function hangingWithChild()
      local faults = { { call = "clGetDeviceIDs", spawn = true }, { call = "clGetDeviceIDs", hang = true } }
      local env, mark = windows.env(driver("bad", table.unpack(faults))), run.tempdir() .. "/started"
      env.CLINFO_TEST_CHILD = ([[lua -e "io.open('%s', 'w'):close() repeat until os.clock() > 100"]]):format(mark)
      return env, mark
    end

    it("of its own or of the driver's after a hang", function()
      local env, mark = hangingWithChild()
      assert.matches("it hung", command.run("-l --timeout 3", { env = env }).stderr)
      assert.equal("", run.read(mark))
      assert.same({}, broken.survivorsWith(mark))
    end)

    it("when it is killed", function()
      local env, mark = hangingWithChild()
      local line = '"$0" -l --timeout 500 & until [ -e "$1" ]; do sleep 0.1; done; echo $! >"$1"'
      run.command({ "sh", "-c", line, command.path, mark }, { env = env })
      assert.is_true(#broken.processesWith(mark) >= 3)
      run.command { "sh", "-c", 'kill -KILL $(cat "$0")', mark }
      assert.same({}, broken.survivorsWith(mark))
    end)
  end)
end)

describe("on Windows, cl.initialize with isolate", function()
  local START = [[
    for _, culprit in ipairs(cl.initialize { isolate = true, timeout = 2 }) do
      print(culprit.library, culprit.reason)
    end
    for _, platform in ipairs(cl.listCLPlatforms()) do print(platform.name) end]]

  it("leaves out the drivers that fail, also at exit, and goes on with the others in this process", function()
    local env, libraries = windows.env(driver("x", { query = "CL_DEVICE_MAX_SAMPLERS", crash = true }), driver "b",
      driver("y", { call = "unload", hang = true }), driver "a")
    local output = "%s\tcrashed (Access violation) in a query\n%s\thung (no answer in 2 s) at exit\nb\na\n"
    assert.same({ stdout = output:format(libraries[1], libraries[3]), stderr = "", status = 0 },
      run.script(START, { env = env }))
  end)

  it("raises when the host has loaded the drivers itself", function()
    local env, libraries = windows.env(driver "a")
    local code = ("package.loadlib('OpenCL.dll', '*'); package.loadlib(%q, '*'); "):format(libraries[1]) .. START
    assert.matches("too late", run.script(code, { env = env }).stderr)
  end)

  it("needs to be told of an interpreter in any other program", function()
    local env = windows.env(driver("x", { call = "clGetDeviceIDs", crash = true }), driver "a")
    local interpreter = require("clinfo.core").programPath()
    local host = run.write(run.tempdir() .. "/game.exe", run.read(interpreter))
    local argv = { "wine", host, "-e", 'local cl = require "clinfo"; ' .. START }
    assert.matches("needs a Lua 5.4 interpreter: name one in CLINFO_LUA", run.command(argv, { env = env }).stderr)
    env.CLINFO_LUA = interpreter
    assert.matches("crashed.*\na\n$", run.command(argv, { env = env }).stdout)
  end)
end)

describe("under Wine's own OpenCL.dll, which hides the drivers behind it,", function()
  for fault, words in pairs { crash = "", abort = "", hang = "hung" } do
    it("lua-clinfo survives a driver's " .. fault, function()
      windows.need()
      local env = fake.env(driver("bad", { call = "clGetDeviceIDs", [fault] = true }))
      local result = command.run("-l --timeout 2", { env = env })
      assert.same({ 2, "" }, { result.status, result.stdout })
      assert.matches("^lua%-clinfo: OpenCL " .. words .. ".*does not help: check C:.*OpenCL.dll\n$", result.stderr)
    end)
  end
end)
