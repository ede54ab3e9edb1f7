local command = require "spec.support.command"
local decode = require("dkjson").decode
local doctor = require "spec.support.doctor"
local drivers = require "spec.support.drivers"
local fake = require "spec.support.fake"
local lfs = require "lfs"
local machines = require "spec.support.fake_machines"
local run = require "spec.support.run"

local laptop, radeon

setup(function()
  laptop, radeon = command.output("--json", fake.env(machines.laptop())), command.output("", fake.env(machines.amd()))
end)

-- A new folder that has `reports` in it.
local function fleetOf(files)
  local parent = run.tempdir()
  assert(lfs.mkdir(parent .. "/reports"))
  for name, text in pairs(files) do
    run.write(parent .. "/reports/" .. name, text)
  end
  return parent
end

describe("a folder of reports", function()
  -- With the slash after the folder's name as it is on Linux.
  local function ask(parent, arguments, folder)
    local result = command.run(("--from %s %s"):format(folder or "reports", arguments), { cwd = parent })
    for _, stream in ipairs(run.windows and { "stdout", "stderr" } or {}) do
      result[stream] = result[stream]:gsub("reports\\+", "reports/")
    end
    return result
  end

  it("stands for its files, by name", function()
    local parent = fleetOf { b = laptop, a = laptop, c = radeon, D = radeon }
    assert(lfs.mkdir(parent .. "/reports/old"))
    for _, action in ipairs { "-l", "--rank", "--select gpu", "--doctor", "--rank --json" } do
      local named = "--from reports/D --from reports/a --from reports/b --from reports/c " .. action
      assert.same(command.run(named, { cwd = parent }), ask(parent, action))
    end
    assert.same(ask(parent, "-l"), ask(parent, "-l", "reports//"))
  end)

  it("calls a device by its board where a report stops before its name", function()
    local whole = command.output("--amd", fake.env(machines.amd()))
    local board = whole:match "Board name:%s*([^\n]+)"
    local parent = fleetOf { a = whole:match "^(.-\n)%s*Kernel Preferred work group size multiple" }
    assert.equal(("0:0\t%s\treports/a\n"):format(board), ask(parent, "--select gpu").stdout)
    assert.equal(board, decode(ask(parent, "--select gpu --json").stdout).name)
    assert.matches(board, ask(parent, "--rank").stdout, 1, true)
    assert.matches(("'cpu': 0:0 (%s)"):format(board), ask(parent, "--doctor --require cpu").stdout, 1, true)
  end)

  it("goes on past a machine that lacks the device that is asked for", function()
    local result = ask(fleetOf { a = radeon, b = laptop }, "-l -d 2:0")
    assert.matches("^lua%-clinfo: reports/a: there is no device 2:0[^\n]*\n$", result.stderr)
    assert.matches("^==> reports/b <==\n.*RTX 3060", result.stdout)
    assert.equal(2, result.status)
  end)

  it("blames no file for a wrong requirement", function()
    local result = ask(fleetOf { a = radeon, b = laptop }, "--doctor --require gpus --json")
    assert.matches("^lua%-clinfo: bad selector[^\n]*\n$", result.stderr)
    assert.same({ "", 2 }, { result.stdout, result.status })
  end)

  it("names a machine that has no row in the ranking's JSON", function()
    local result = ask(fleetOf { a = laptop, b = command.output("", drivers.env "none") }, "--rank --json")
    assert.matches("^lua%-clinfo: reports/b: no OpenCL device[^\n]*\n$", result.stderr)
    assert.same({ "reports/a", 0 }, { decode(result.stdout).ranking[1].file, result.status })
  end)

  it("is a fleet even with one file, whose name stays text", function()
    local parent = fleetOf { ['a"\27\n'] = laptop }
    assert.equal('2:0\tNVIDIA GeForce RTX 3060\treports/a"\\x1b\\x0a\n', ask(parent, "--select gpu").stdout)
    assert.equal('reports/a"\27\n', decode(ask(parent, "--select gpu --json").stdout).file)
    assert.equal('reports/a"\27\n', decode(ask(parent, "--rank gpu --json").stdout).refused[1].file)
    assert.equal('reports/a"\27\n', decode(ask(parent, "--doctor --require custom --json").stdout).findings[1].file)
    assert.matches("takes one %-%-from", ask(parent, "--json").stderr)
  end)

  it("names each file that cannot be read, uses the others, and ends with 2", function()
    local whole, spoilt = fleetOf { a = laptop, z = radeon }, fleetOf { a = laptop, notes = "hello", z = radeon }
    assert(lfs.link("nowhere", spoilt .. "/reports/link", true))
    run.command { "mkfifo", spoilt .. "/reports/pipe" }
    for _, action in ipairs { "-l", "--rank", "--select gpu", "--doctor", "--rank custom --json" } do
      local result = ask(spoilt, action)
      assert.same({ 2, ask(whole, action).stdout }, { result.status, result.stdout })
      assert.matches("^lua%-clinfo: reports/link: No such [^\n]*\nlua%-clinfo: reports/pipe: not a regular file\n"
        .. "lua%-clinfo: reports/notes: [^\n]*\n$", result.stderr)
    end
  end)

  it("is trouble if it is empty", function()
    local expected = { stdout = "", stderr = "lua-clinfo: reports: the folder has no file\n", status = 2 }
    for _, action in ipairs { "-l", "--rank", "--select gpu", "--doctor" } do
      assert.same(expected, ask(fleetOf {}, action))
    end
  end)

  it("shows its progress on a terminal, and erases it", function()
    local line = run.quote(command.path) .. " --from reports --select gpu"
    local shown = run.command({ "script", "-qec", line, "/dev/null" }, { cwd = fleetOf { a = laptop, b = laptop } })
    assert.matches("%] 1/2 reports\r +\r2:0\t", shown.stdout)
  end)
end)

describe("the manual's recipe", function()
  local function follow(heading, parent, env)
    local recipe = run.read("docs/scripts.md"):match("## " .. heading .. "\n.-```sh\n(.-)```")
    env.PATH = command.path:match "(.*)/" .. ":/usr/bin:" .. os.getenv "PATH"
    return run.command({ "sh", "-c", recipe }, { cwd = parent, env = env })
  end

  it("for a launcher runs a PyOpenCL program on the best device", function()
    local parent = run.tempdir()
    run.write(parent .. "/simulate.py",
      "import sys, pyopencl; print(pyopencl.create_some_context().devices[0].name, sys.argv[1:])")
    local best = command.output("--select fp64", drivers.env "current"):match "\t(.*)\n"
    assert.equal(best .. " ['--steps', '100']\n", follow("A launcher", parent, drivers.env "current").stdout)
  end)

  it("for a health check passes a node only while it has its GPU", function()
    local gpu = doctor.working "big"
    gpu.platforms[1].devices[1].CL_DEVICE_GLOBAL_MEM_SIZE = 8 << 30
    local healthy = follow("A health check", run.tempdir(), fake.env(gpu, doctor.CPU))
    assert.same({ stdout = "", stderr = "", status = 0 }, healthy)
    local lost = follow("A health check", run.tempdir(), fake.env(doctor.CPU))
    assert.equal(1, lost.status)
    assert.matches("no working device passes 'gpu, mem>=8GiB': 0:0 .* fails gpu", lost.stdout)
  end)

  it("for an inventory lists a fleet's GPUs", function()
    local listed = follow("A fleet inventory", fleetOf { laptop = laptop, server = radeon }, {}).stdout
    assert.matches("reports/laptop\tNVIDIA GeForce RTX 3060\t[%x:.]+\t%d+\n", listed)
    assert.matches("reports/server\tgfx1030\t", listed)
    assert.not_matches("i7%-1165G7", listed)
  end)
end)
