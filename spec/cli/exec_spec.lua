local broken = require "spec.support.broken"
local command = require "spec.support.command"
local drivers = require "spec.support.drivers"
local fake = require "spec.support.fake"
local run = require "spec.support.run"

local function exec(selector, words, env)
  return command.run({ "--select", selector, "--exec", table.unpack(words) }, { env = env, stdin = "input" })
end

-- A machine with a platform for each list of device names.
local function machineOf(...)
  local platforms = {}
  for number, names in ipairs { ... } do
    local devices = {}
    for position, name in ipairs(names) do
      devices[position] = fake.device("3.0", { CL_DEVICE_NAME = name })
    end
    platforms[number] = fake.platform("3.0", { CL_PLATFORM_NAME = "Platform " .. number, devices = devices })
  end
  return { platforms = platforms, mayLeak = true }
end

local function withStaleVariables(env)
  env.PYOPENCL_CTX, env.PYOPENCL_TEST, env.CLINFO_DEVICE_INDEX = "0:0", "0:0", "7"
  env.BOOST_COMPUTE_DEFAULT_DEVICE_TYPE, env.BOOST_COMPUTE_DEFAULT_VENDOR = "CPU", "nobody"
  return env
end

describe("lua-clinfo --exec", function()
  local twins = machineOf({ "Twin", "Twin" }, { "Only" })

  it("passes arguments and standard input as they are", function()
    local words = { "sh", "-c", 'printf "[%s]" "$@"; cat', "sh", "", "--help", "--select", "a b", "$(id);*", "\n\255" }
    local result = exec("", words, fake.env(twins))
    assert.same({ stdout = "[][--help][--select][a b][$(id);*][\n\255]input", stderr = "", status = 0 }, result)
  end)

  it("passes over a -- before the program, and no other", function()
    assert.equal("[--]", exec("", { "--", "printf", "[%s]", "--" }, fake.env(twins)).stdout)
    assert.same({ stdout = "", stderr = "lua-clinfo: --exec needs COMMAND\n", status = 2 }, exec("", { "--" }))
  end)

  it("becomes the program, and so has its status and its signals", function()
    assert.equal(42, exec("", { "sh", "-c", "exit 42" }, fake.env(twins)).status)
    assert.equal(128 + 15, exec("", { "sh", "-c", "kill -TERM $$" }, fake.env(twins)).status)
    local line = [[echo $$; exec "$0" --select "" --exec sh -c 'echo $$']]
    assert.matches("^(%d+)\n%1\n$", run.command({ "sh", "-c", line, command.path }, { env = fake.env(twins) }).stdout)
  end)

  it("says why a program cannot be run", function()
    local missing, text = exec("", { "no such\27" }, fake.env(twins)), exec("", { "./LICENSE" }, fake.env(twins))
    assert.same({ 127, "lua-clinfo: cannot run 'no such\\x1b': No such file or directory\n" },
      { missing.status, missing.stderr })
    assert.same({ 126, "lua-clinfo: cannot run './LICENSE': Permission denied\n" }, { text.status, text.stderr })
  end)

  it("runs nothing if nothing matches", function()
    local result = exec("accelerator", { "echo", "ran" }, fake.env(twins))
    assert.same({ 1, "" }, { result.status, result.stdout })
    assert.matches("no OpenCL device matches 'accelerator'", result.stderr)
  end)

  it("keeps a device's name as text", function()
    local name = "$(echo x) `id` '\";=\n\255"
    local result = exec("", { "printenv", "BOOST_COMPUTE_DEFAULT_DEVICE" }, fake.env(machineOf { name }))
    assert.equal(name .. "\n", result.stdout)
  end)

  it("hands the device to a Lua script", function()
    local code = [[print(require "clinfo".select().address, os.getenv "CLINFO_PLATFORM_INDEX",
      os.getenv "CLINFO_DEVICE_INDEX")]]
    assert.equal("0:1\t0\t1\n", exec("0:1", { run.lua, "-e", code }, withStaleVariables(fake.env(twins))).stdout)
  end)

  it("hides a driver that was left out from the program, and tidies up after it", function()
    local env = fake.env(broken.driver("bad", { call = "load", crash = true }), twins, machineOf { "Last" })
    env.TMPDIR = run.tempdir()
    local code = [[os.execute "sleep 0.3"; local best = require "clinfo".select(); print(best.address, best.name)]]
    local result = exec("name=Last", { run.lua, "-e", code }, env)
    assert.same({ 0, "2:0\tLast\n" }, { result.status, result.stdout })
    assert.matches("left out the driver .*libbad", result.stderr)
    assert.equal(128 + 9, exec("", { "sh", "-c", "kill -KILL $$" }, env).status)
    assert.equal(127, exec("", { "no-such-program" }, env).status)
    assert.same({}, broken.survivorsWith(env.TMPDIR))
    assert.same({}, broken.filesIn(env.TMPDIR))
  end)

  describe("leads PyOpenCL", function()
    local PYTHON = { "/usr/bin/python3", "-c", [[
import os, pyopencl as cl
def address():
    device = cl.create_some_context().devices[0]
    return f"{cl.get_platforms().index(device.platform)}:{device.platform.get_devices().index(device)}"
first = address()
del os.environ["PYOPENCL_TEST"]
print(first, address())]] }

    it("to the second of two identical cards, and to a platform's only device", function()
      for _, address in ipairs { "0:1", "1:0" } do
        local result = exec(address, PYTHON, withStaleVariables(fake.env(twins)))
        assert.equal(("%s %s\n"):format(address, address), result.stdout, result.stderr)
      end
    end)

    it("to a real device", function()
      assert.equal("0:0 0:0\n", exec("", PYTHON, drivers.env "pocl").stdout)
      assert.equal("0:1 0:1\n", exec("0:1", PYTHON, drivers.env "pocl2").stdout)
    end)
  end)

  describe("leads Boost.Compute", function()
    local program

    setup(function()
      local folder = run.tempdir()
      local source = run.write(folder .. "/default.cpp", [[
        #define CL_TARGET_OPENCL_VERSION 120
        #include <algorithm>
        #include <boost/compute/system.hpp>
        #include <cstdio>
        int main() {
          auto all = boost::compute::system::devices();
          printf("%d", int(std::find(all.begin(), all.end(), boost::compute::system::default_device()) - all.begin()));
        }]])
      program = { folder .. "/default" }
      local native = { env = { COMPILER_PATH = false, LIBRARY_PATH = false } } -- scripts/ports sets these for PoCL
      run.succeed({ "c++", "-w", source, "-o", program[1], "-l:libOpenCL.so.1" }, native)
    end)

    it("to a device that its names tell apart", function()
      local env = withStaleVariables(fake.env(machineOf({ "RTX 3060", "RTX 3060 Ti" }, { "RTX 3060" })))
      for address, place in pairs { ["0:0"] = "0", ["0:1"] = "1", ["1:0"] = "2" } do
        assert.same({ stdout = place, stderr = "", status = 0 }, exec(address, program, env))
      end
      assert.equal("1", exec("0:1", program, drivers.env "pocl2").stdout)
    end)

    it("or warns that it cannot", function()
      for _, machine in ipairs { twins, machineOf { "RTX 3060 Ti", "RTX 3060" } } do
        local result = exec("0:1", program, fake.env(machine))
        assert.equal("0", result.stdout)
        assert.matches("^lua%-clinfo: Boost.Compute .* would take 0:0 .* for 0:1\n$", result.stderr)
      end
    end)
  end)
end)
