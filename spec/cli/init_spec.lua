local command = require "spec.support.command"
local drivers = require "spec.support.drivers"
local fake = require "spec.support.fake"
local lfs = require "lfs"
local machines = require "spec.support.fake_machines"
local run = require "spec.support.run"

local function saved(description)
  return run.write(run.tempdir() .. "/report.json", command.output("--json", fake.env(description)))
end

describe("lua-clinfo", function()
  local laptop, laptopFile, radeonFile

  setup(function()
    laptop, laptopFile, radeonFile = fake.env(machines.laptop()), saved(machines.laptop()), saved(machines.amd())
  end)

  local function onLaptop(arguments, variables, stdin)
    local env = variables or {}
    for name, value in pairs(laptop) do
      env[name] = value
    end
    return command.run(arguments, { env = env, stdin = stdin })
  end

  it("answers wrong usage with one line and status 2", function()
    for arguments, message in pairs {
      ["--rnak"] = "unknown option '--rnak'; did you mean '--rank'?",
      ["-al"] = "unknown option '-al'",
      ["\27[2J"] = "unknown argument '\\x1b[2J'",
      ["--prop=name"] = "a value follows --prop after a space",
      ["--prop"] = "--prop needs TEXT",
      ["--prop --raw"] = "--prop needs TEXT",
      ["--prop a.b"] = "'a.b' is no part of a property's name",
      ["-d"] = "--device needs P:D",
      ["-d 0:0junk"] = "'0:0junk' is not a device's address",
      ["-d 9:0"] = "there is no device 9:0; the number of platforms is 3",
      ["-l -d0:9"] = "there is no device 0:9; the number of devices on its platform is 1",
      ["--bench -d 0:9"] = "there is no device 0:9",
      ["--diff one"] = "--diff needs OLD and NEW",
      ["--diff - -"] = "standard input",
      ["--timeout soon"] = "--timeout needs a number of seconds",
      ["--timeout 0"] = "a positive number of seconds",
      ["--select gpuu"] = "did you mean 'gpu'?",
      ["--select gpu --select cpu"] = "--select may stand only once",
      ["--rank --doctor"] = "--doctor cannot be combined with --rank",
      ["--rank --raw"] = "--raw does not apply to --rank",
      ["--rank --exec true"] = "--exec does not apply to --rank",
      ["--select gpu --exec"] = "--exec needs COMMAND",
      ["--select gpu --json --exec true"] = "cannot be combined with --json",
      ["--select gpu --from x --exec true"] = "--exec needs real devices",
      ["--require gpu"] = "--require does not apply to a report",
      ["--doctor --require gpuu"] = "did you mean 'gpu'?",
      ["--measure"] = "--measure does not apply to a report",
      ["--rank --measure --from x"] = "--measure needs real devices",
      ["--json --from x --from y"] = "it takes one --from",
      ["--from missing"] = "missing: No such file or directory",
      ["--from LICENSE"] = "LICENSE: ",
    } do
      local result = onLaptop(arguments)
      assert.same({ 2, "" }, { result.status, result.stdout }, arguments)
      assert.matches("^lua%-clinfo: [^\n]*\n$", result.stderr)
      assert.matches(message, result.stderr, 1, true)
    end
  end)

  it("gives its version and help at once", function()
    for _, arguments in ipairs { "-v", "--version", "-h", "-?", "--raw --help --nonsense" } do
      assert.matches("^clinfo version %d", command.output(arguments))
    end
  end)

  it("loads on this machine only what the action uses", function()
    local trace = [[table.insert(package.searchers, 1, function(name) io.stderr:write(name, " ") end)]]
    for arguments, unused in pairs {
      ["-l"] = { "model%.", "reports%.read", "culprits" },
      ["--human"] = { "choose%.", "reports%.read", "write%.json", "write%.amd", "culprits" },
      ["--select gpu"] = { "reports%.read", "reports%.write", "compute%.", "culprits" },
      ["--doctor"] = { "reports%.read" },
    } do
      local loaded = onLaptop(arguments, { [run.LUA_INIT] = trace }).stderr
      assert.matches("clinfo.icd.isolate.child", loaded, 1, true)
      for _, pattern in ipairs(unused) do
        assert.not_matches(pattern, loaded)
      end
    end
  end)

  it("takes several devices and properties, digits included", function()
    local output = onLaptop("--prop image2d-max-width --prop DEVICE_NAME -d 2:0 -d 1:0").stdout:gsub(" +", " ")
    assert.matches("^%[INTEL/0%] CL_DEVICE_NAME Intel.*IMAGE2D_MAX_WIDTH %d+\n%[NV/0%] CL_DEVICE_NAME", output)
    assert.equal(4, select(2, output:gsub("\n", "")))
  end)

  it("selects", function()
    assert.same({ stdout = "2:0\tNVIDIA GeForce RTX 3060\n", stderr = "", status = 0 }, onLaptop { "--select", "" })
    assert.matches("^1:0\t", onLaptop("--select gpu", { CLINFO_DEVICE = "vendor=intel" }).stdout)
    assert.matches("CLINFO_DEVICE: ", onLaptop("--select gpu", { CLINFO_DEVICE = "gpuu" }).stderr)
    local result = onLaptop "--select accelerator"
    assert.same({ 1, "" }, { result.status, result.stdout })
    assert.matches("RTX 3060.* fails accelerator", result.stderr)
  end)

  it("ranks, in colour only on a terminal", function()
    local result = onLaptop "--rank --timeout 30"
    assert.equal(0, result.status)
    assert.matches("^[^\27]*RTX 3060[^\27]*Iris[^\27]*i7%-1165G7[^\27]*$", result.stdout)
    assert.equal(1, onLaptop("--rank accelerator").status)
    local function onTerminal(noColor)
      local line = ("%s --rank --from %s"):format(run.quote(command.path), run.quote(laptopFile))
      local env = { TERM = "xterm", NO_COLOR = noColor }
      return run.command({ "script", "-qec", line, "/dev/null" }, { env = env }).stdout
    end
    assert.matches("\27%[", onTerminal(false))
    assert.matches("^[^\27]*RTX 3060[^\27]*$", onTerminal "1")
  end)

  it("ranks by measurement when asked, and has nothing to measure with no driver", function()
    assert.matches("Measured.*FLOP/s", command.output("--rank 0:0 --measure", drivers.env "current"))
    local result = command.run("--bench", { env = drivers.env "none" })
    assert.same({ 0, "" }, { result.status, result.stdout })
    assert.matches("no device to measure", result.stderr)
  end)

  it("works on saved reports with no driver, whatever CLINFO_DEVICE says", function()
    local env = drivers.env "none"
    env.CLINFO_DEVICE = "cpu"
    assert.equal(onLaptop("--raw").stdout, command.output({ "--raw", "--from", laptopFile }, env))
    local piped = command.run("--from - --select gpu", { env = env, stdin = onLaptop("").stdout })
    assert.equal("2:0\tNVIDIA GeForce RTX 3060\n", piped.stdout)
  end)

  it("marks a choice from a list of names as a guess, and says what to ask for", function()
    for _, form in ipairs { "-l", "-l --json" } do
      local list = { stdin = onLaptop(form).stdout }
      local result = command.run({ "--from", "-", "--select", "", "--json" }, list)
      assert.equal(0, result.status)
      assert.matches("RTX 3060.*a guess from names: .*whole output", result.stdout)
      assert.matches("note: device 0:0 .* cannot be examined", command.run("--from - --doctor", list).stdout)
    end
  end)

  it("warns that any answer from a list or an excerpt is a guess, and not so from a whole report", function()
    for form, words in pairs {
      ["-l"] = "only names, so any choice is a guess from names",
      ["-l --json"] = "only names, so any choice is a guess from names",
      ["--json --prop name --prop type"] = "only some properties, so any choice is a guess",
    } do
      local path = run.write(run.tempdir() .. "/brief", onLaptop(form).stdout)
      for _, action in ipairs { "--select gpu", "--select fp64", "--rank" } do
        local result = command.run(("--from %s %s"):format(path, action))
        assert.matches("^lua%-clinfo: [^\n]*brief: the report gives " .. words, result.stderr)
      end
      local script = 'warn "@on"; local m = cl.load(%q); m:select(); m:rank(); m:getMaxFlopsDevice(); m:getDefault()'
      assert.equal(4, select(2, run.script(script:format(path)).stderr:gsub(words, "")))
      assert.equal("", command.run({ "--from", path, "-l" }).stderr)
      assert.matches("note: [^\n]*the report gives", command.run({ "--from", path, "--doctor" }).stdout)
    end
    assert.equal("", command.run({ "--from", laptopFile, "--select", "gpu" }).stderr)
  end)

  it("knows a driver that is registered twice under both addresses", function()
    local env, installed = fake.env(machines.nvidia(), machines.amd())
    run.write(installed[2].icd, installed[1].library .. "\n")
    assert.matches("Platform #1: NVIDIA", command.output("-l", env))
    assert.equal(command.output("-d 0:0", env), command.output("-d 1:0", env))
    assert.equal(command.output("--select 0:0", env), command.output("--select 1:0", env))
  end)

  it("searches a fleet", function()
    local fleet = ("--from %s --from %s "):format(laptopFile, radeonFile)
    assert.equal(("0:0\tgfx1030\t%s\n"):format(radeonFile), command.output(fleet .. "--select vendor=amd"))
    assert.matches("gfx1030.*Iris", command.output(fleet .. "--rank"))
    assert.matches(("\n\n==> %s <==\nPlatform #0: AMD"):format(radeonFile), command.output(fleet .. "-l"), 1, true)
  end)

  it("tells whether two reports differ", function()
    assert.equal(0, onLaptop({ "--diff", laptopFile, "-" }, {}, run.read(laptopFile)).status)
    local result = command.run { "--diff", laptopFile, radeonFile }
    assert.equal(1, result.status)
    assert.matches("gfx1030", result.stdout)
  end)

  it("ends with 1 when the doctor finds a fault", function()
    assert.equal(1, command.run("--doctor", { env = drivers.env "none" }).status)
    assert.equal(0, command.run({ "--doctor", "--from", laptopFile }).status)
    local broken = saved(fake.machine { buildError = "no headers" })
    assert.equal(1, command.run({ "--doctor", "--from", broken, "--from", laptopFile }).status)
  end)

  it("names a driver that fails in the kernel probe, and reports the others", function()
    local healthy = command.output("--raw", fake.env(machines.nvidia()))
    for _, fault in ipairs { "crash", "hang" } do
      local broken = fake.machine { faults = { { call = "clBuildProgram", [fault] = true } } }
      local env, installed = fake.env(broken, machines.nvidia())
      local result = command.run("--raw --timeout 1", { env = env })
      assert.same({ 0, healthy }, { result.status, result.stdout })
      assert.matches(installed[1].icd, result.stderr, 1, true)
    end
  end)

  it("names the driver that was left out when a device is therefore missing", function()
    local faults = { { call = "load", crash = true } }
    local env, installed = fake.env { platforms = { fake.platform "3.0" }, faults = faults }
    local result = command.run("-d 0:0", { env = env })
    assert.equal(2, result.status)
    assert.matches(installed[1].icd, result.stderr, 1, true)
  end)

  it("reports a full disk, and is silent about a closed pipe", function()
    local function shell(line)
      return run.command({ "bash", "-c", line, command.path }, { env = laptop })
    end
    for _, arguments in ipairs { "-l", "-A" } do
      local full = shell(('"$0" %s >/dev/full'):format(arguments))
      assert.same({ 2, "lua-clinfo: cannot write the output: No space left on device\n" }, { full.status, full.stderr })
    end
    local closed = shell 'trap "" PIPE; exec 3> >(true); wait $!; "$0" >&3'
    assert.same({ 0, "" }, { closed.status, closed.stderr })
  end)

  describe("finds its modules", function()
    local function list(program, cwd)
      local env = fake.env(machines.nvidia())
      env.LUA_PATH, env.LUA_CPATH, env[run.LUA_PATH], env[run.LUA_CPATH] = false, false, false, false
      return command.run("-l", { env = env, cwd = cwd }, program).stdout
    end

    it("in an installed tree, and by a relative path", function()
      local version = _VERSION:match "[%d.]+"
      local path = command.install("bin/lua-clinfo", "share/lua/" .. version, "lib/lua/" .. version)
      assert.matches("^Platform #0: NVIDIA", list(path, "/"))
      assert.matches("^Platform #0: NVIDIA", list("./lua-clinfo", path:match "^(.*)/"))
    end)

    it("through links, and takes raw mode from the link's name alone", function()
      local folder = run.tempdir() .. "/it's raw $(here)"
      assert(lfs.mkdir(folder))
      assert(lfs.link(command.path, folder .. "/clinfo", true))
      assert(lfs.link("clinfo", folder .. "/clinfo-raw", true))
      assert.matches("^Platform #0: NVIDIA", list(folder .. "/clinfo"))
      assert.matches("^0: NVIDIA", list(folder .. "/clinfo-raw"))
    end)

    it("and none in the current folder", function()
      local folder = run.tempdir()
      run.write(folder .. "/clinfo.lua", "os.exit(9)")
      run.write(folder .. "/dkjson.lua", "os.exit(9)")
      local options = { cwd = folder, env = { LUA_PATH = "./?.lua;" .. package.path, [run.LUA_PATH] = false } }
      assert.equal(0, command.run("-v", options).status)
      assert.equal(0, command.run({ "-l", "--from", laptopFile }, options).status)
    end)
  end)
end)
