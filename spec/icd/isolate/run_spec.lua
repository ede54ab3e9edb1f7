local broken = require "spec.support.broken"
local fake = require "spec.support.fake"
local loaders = require "spec.support.loaders"
local run = require "spec.support.run"

local driver = broken.driver

-- A job that runs `code`, as a Lua expression.
local function job(code)
  local path = run.write(run.tempdir() .. "/job.lua", 'local cl = require "clinfo"; ' .. code)
  return ('{ module = "_G", name = "dofile", arguments = { %q } }'):format(path)
end

local NAMES = job [[
  local names = {}
  for position, platform in ipairs(require("clinfo.icd.isolate.startup").askEverything().platforms) do
    names[position] = platform.name
  end
  return names
]]

local LIST = [[
  local names, leftOut, noisy = require("clinfo.icd.isolate").run(%s, { timeout = %g })
  print(table.concat(names, " "))
  for _, culprit in ipairs(leftOut) do print(culprit) end
  for _, culprit in ipairs(noisy) do print(culprit) end
]]

-- The platforms' names, and a line for each culprit. Whatever happens, nothing may be left behind.
local function list(env, timeout)
  env.TMPDIR = run.tempdir()
  local script = run.write(run.tempdir() .. "/list.lua", LIST:format(NAMES, timeout or 20))
  local result = run.command({ "sh", "-c", 'ulimit -c "$(ulimit -Hc)"; exec "$0" "$1"', run.lua, script },
    { env = env, cwd = env.TMPDIR })
  assert.equal(0, result.status, result.stderr)
  assert.same({}, broken.filesIn(env.TMPDIR))
  assert.same({}, broken.processesWith(env.TMPDIR))
  return result.stdout:match "^([^\n]*)\n(.*)"
end

local function leftOut(installed, what)
  return ("left out the driver %s (%s): it %s\n"):format(installed.icd, installed.library, what)
end

describe("isolate.run", function()
  local MOMENTS = {
    { "at load", { call = "load" }, "while starting" },
    { "in enumerating platforms", { call = "clIcdGetPlatformIDsKHR" }, "while starting" },
    { "in enumerating devices", { call = "clGetDeviceIDs" }, "while listing its devices" },
    { "in a platform query", { query = "CL_PLATFORM_HOST_TIMER_RESOLUTION" }, "in a query" },
    { "in a device query", { query = "CL_DEVICE_MAX_SAMPLERS" }, "in a query" },
  }
  local FAILURES = {
    { "crash", true, "crashed (Segmentation fault)" },
    { "abort", true, "crashed (Aborted)" },
    { "exit", 0, "called exit" },
  }
  for _, moment in ipairs(MOMENTS) do
    for _, failure in ipairs(FAILURES) do
      it(("survives a driver's %s %s"):format(failure[1], moment[1]), function()
        local fault = { call = moment[2].call, query = moment[2].query, [failure[1]] = failure[2] }
        local env, installed = fake.env(driver "b", driver("bad", fault), driver "a")
        assert.same({ "b a", leftOut(installed[2], failure[3] .. " " .. moment[3]) }, { list(env) })
      end)
    end
  end

  it("survives a driver that blocks for ever while it is loaded, and one that does in a query", function()
    local env, installed = fake.env(driver("x", { call = "load", hang = true }), driver "a",
      driver("y", { query = "CL_DEVICE_NAME", hang = true }))
    local hung = "hung (no answer in 0.7 s) "
    local blamed = leftOut(installed[1], hung .. "while starting") .. leftOut(installed[3], hung .. "in a query")
    assert.same({ "a", blamed }, { list(env, 0.7) })
  end)

  it("keeps the loader's order", function()
    local crash = { call = "load", crash = true }
    local env = fake.env(driver "e", driver "c", driver("x", crash), driver "f", driver "a", driver "d", driver "b")
    assert.equal("e c f a d b", (list(env)))
  end)

  it("keeps a real driver", function()
    local env = fake.env(driver("x", { call = "load", abort = true }), "pocl")
    assert.equal("Portable Computing Language", (list(env)))
  end)

  it("gives no platform when the only driver fails, however it is named", function()
    local env, installed = fake.env(driver("x", { call = "load", crash = true }))
    local crashed = "crashed (Segmentation fault) while starting"
    assert.same({ "", leftOut(installed[1], crashed) }, { list(env) })
    env = loaders.use("ocl-icd", { OCL_ICD_VENDORS = installed[1].icd })
    assert.same({ "", leftOut(installed[1], crashed) }, { list(env) })
    local named = { icd = "OCL_ICD_VENDORS", library = installed[1].library }
    assert.same({ "", leftOut(named, crashed) }, { list(loaders.use("ocl-icd", { OCL_ICD_VENDORS = named.library })) })
  end)

  for name, shown in pairs { ["ocl-icd"] = "a", NVIDIA = "named a" } do
    it(("keeps, blames and names only the drivers that %s's loader loads"):format(name), function()
      local env, installed = fake.env(driver "x", driver "a")
      local fault = { query = "CL_DEVICE_NAME", beside = installed[2].library, abort = true }
      installed[1].library = fake.library(driver("x", fault))
      run.write(installed[1].icd, installed[1].library)
      local named, bad = fake.library(driver "named"), fake.library(driver("bad", { call = "load", abort = true }))
      env.OCL_ICD_FILENAMES = named .. ":" .. bad
      local company = "crashed (Aborted) in a query, though not alone: only beside "
      local blamed = name == "ocl-icd" and leftOut(installed[1], company .. installed[2].library)
        or leftOut({ icd = "OCL_ICD_FILENAMES", library = bad }, "crashed (Aborted) while starting")
          .. leftOut(installed[1], company .. named .. " or " .. installed[2].library)
      assert.same({ shown, blamed }, { list(loaders.use(name, env)) })
    end)
  end

  for _, action in ipairs { "abort", "hang" } do
    it(("blames the driver whose code does %s in company, even if it comes first"):format(action), function()
      local env, installed = fake.env(driver "x", driver "a")
      local fault = { query = "CL_DEVICE_NAME", beside = installed[2].library, [action] = true }
      installed[1].library = fake.library(driver("x", fault))
      run.write(installed[1].icd, installed[1].library)
      local names, culprits = list(env, 0.5)
      assert.equal("a", names)
      assert.matches("left out the driver " .. installed[1].icd, culprits, 1, true)
      assert.matches("only beside " .. installed[2].library .. "\n", culprits, 1, true)
    end)
  end

  it("blames the driver whose arrival breaks a job that dies outside any driver", function()
    local env, installed = fake.env(driver "a", driver "b", driver "c")
    local work = job [[
      local platforms = cl.listCLPlatforms()
      if platforms[2] and platforms[2].name == "b" then os.execute "kill -9 $PPID" end
      return #platforms]]
    local result = run.script(([[
      local count, leftOut = require("clinfo.icd.isolate").run(%s)
      print(count, #leftOut, leftOut[1].file, leftOut[1].reason:match "^[^,]*")]]):format(work), { env = env })
    assert.equal(("2\t1\t%s\tcrashed (Killed)\n"):format(installed[2].icd), result.stdout)
  end)

  for _, how in ipairs { "print", "write" } do
    it("discards what a driver does " .. how .. ", names it and keeps it", function()
      local env, installed = fake.env(driver "a", driver("loud", { call = "load", [how] = "hello \27[2J\nmore\n" }))
      local message = 'the driver %s (%s) printed "hello \\x1b[2J" to standard output; that was discarded\n'
      assert.same({ "a loud", message:format(installed[2].icd, installed[2].library) }, { list(env) })
    end)
  end

  it("does not run a driver's exit code, and ends the processes that it starts", function()
    local env = fake.env(driver("a", { call = "unload", hang = true }), driver("b", { call = "load", spawn = true }))
    assert.same({ "a b", "" }, { list(env) })
  end)

  it("gives the timeout to each call, not to the job", function()
    local slow = { call = "clGetDeviceInfo", query = "CL_DEVICE_MAX_SAMPLERS", sleep = 0.4 }
    assert.same({ "a b c", "" }, { list(fake.env(driver("a", slow), driver("b", slow), driver("c", slow)), 1.1) })
  end)

  it("blames nobody when drivers are only slow together", function()
    local slow = { call = "load", sleep = 0.4 }
    assert.same({ "a b c", "" }, { list(fake.env(driver("a", slow), driver("b", slow), driver("c", slow)), 1.1) })
  end)

  for _, signal in ipairs { "KILL", "TERM", "INT" } do
    it("leaves no process and no file when its process gets SIG" .. signal, function()
      local env = fake.env(driver("x", { call = "load", crash = true }), driver "a")
      env.TMPDIR = run.tempdir()
      local work = job(([[
        cl.listCLPlatforms()
        os.execute("setsid sleep 60 & kill -%s " .. os.getenv "HOST_PID" .. "; sleep 60")]]):format(signal))
      local result = run.script(([[
        require("clinfo.core").setVariable("HOST_PID", tostring(io.open "/proc/self/stat":read "n"))
        require("clinfo.icd.isolate").run(%s, { timeout = 60 })]]):format(work), { env = env, timeout = 30 })
      assert.equal(({ KILL = 137, TERM = 143, INT = 1 })[signal], result.status)
      for _ = 1, 100 do
        if #broken.processesWith(env.TMPDIR) == 0 then
          break
        end
        os.execute "sleep 0.05"
      end
      assert.same({}, broken.processesWith(env.TMPDIR))
      assert.same({}, broken.filesIn(env.TMPDIR))
    end)
  end

  it("carries any plain data there and back, and raises what the job raises", function()
    local output = fake.run([[
      local function call(name, ...)
        return require("clinfo.icd.isolate").run { module = "_G", name = name, arguments = { ... } }
      end
      local data = { ("\0\r\n\"\255"):rep(1e5), math.mininteger, 0.1, { yes = true, no = false, [2.5] = -math.huge } }
      require("luassert").same(data, (call("assert", data)))
      print(select(2, pcall(call, "error", { status = 2 })).status)
      print(pcall(call, "error", "plain", 0))]])
    assert.equal("2\nfalse\tplain\n", output)
  end)

  it("raises when the job fails with no driver, or no folder can be made", function()
    local code = 'print(pcall(require("clinfo.icd.isolate").run, { module = "os", name = "exit" }))'
    assert.matches("called exit, and leaving drivers out does not help: check libOpenCL", fake.run(code, driver "a"))
    local env = fake.env(driver "a")
    env.TMPDIR = "/no/such/folder"
    assert.matches("temporary folder in /no/such/folder (set TMPDIR)", run.script(code, { env = env }).stdout, 1, true)
  end)
end)
