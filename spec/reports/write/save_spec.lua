local cl = require "clinfo"
local drivers = require "spec.support.drivers"
local lfs = require "lfs"
local machine = require "clinfo.model.machine"
local machines = require "spec.support.fake_machines"
local run = require "spec.support.run"

local function namesIn(folder)
  local names = {}
  for name in lfs.dir(folder) do
    names[#names + 1] = not name:find "^%.%.?$" and name or nil
  end
  table.sort(names)
  return names
end

describe("machine:save", function()
  local folder, path
  local laptop = machine.fromDescription(machines.laptop())

  before_each(function()
    folder = run.tempdir()
    path = folder .. "/machine.json"
  end)

  it("keeps every answer of this machine, in JSON that a strict parser reads", function()
    local snapshot = cl.snapshot()
    assert.is_true(snapshot:save(path))
    assert.same(snapshot.description, assert(cl.load(path)).description)
    local strict = run.command { "/usr/bin/python3", "-c", "import json, sys; json.load(open(sys.argv[1]))", path }
    assert.equal(0, strict.status, strict.stderr)
  end)

  it("keeps offline devices, failed listings and build logs", function()
    local probe = { error = -11, step = "build program", log = "100% wrong\n\xFF" }
    local description = {
      platforms = {
        {
          devices = { { CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE = probe } },
          offline = { { CL_DEVICE_NAME = "a" } },
        },
        { CL_PLATFORM_NAME = "<get it : error -1>", devices = {}, deviceError = -6, offline = {}, offlineError = -5 },
      },
    }
    assert.is_true(machine.fromDescription(description):save(path))
    assert.same(description, assert(cl.load(path)).description)
  end)

  it("puts a new file in the place of the old, with its permissions, and leaves nothing else", function()
    run.command { "chmod", "600", run.write(path, "old") }
    local reader <close> = assert(io.open(path))
    assert.is_true(laptop:save(path))
    assert.equal("old", reader:read "a")
    assert.equal("rw-------", lfs.attributes(path, "permissions"))
    assert.same({ "machine.json" }, namesIn(folder))
  end)

  it("writes through a symbolic link", function()
    assert(lfs.link(run.write(path, "old"), folder .. "/link", true))
    assert.is_true(laptop:save(folder .. "/link"))
    assert.equal("link", lfs.symlinkattributes(folder .. "/link", "mode"))
    assert.equal(3, #assert(cl.load(path)).platforms)
  end)

  it("follows links to a file that is yet to be made, but not in a circle", function()
    assert(lfs.link("second", folder .. "/first", true) and lfs.link("machine.json", folder .. "/second", true))
    assert.is_true(laptop:save(folder .. "/first"))
    assert.equal("link", lfs.symlinkattributes(folder .. "/first", "mode"))
    assert.equal(3, #assert(cl.load(path)).platforms)
    assert(lfs.link("loop", folder .. "/loop", true))
    assert.matches("symbolic links", select(2, laptop:save(folder .. "/loop")))
  end)

  it("adds to what an open descriptor has had, in order", function()
    local script = run.write(folder .. "/save.lua", [[
      io.write "before "
      assert(require("clinfo").parse("Number of platforms  0"):save(...))
      io.write " after"]])
    for _, target in ipairs { "/dev/fd/1", "/dev/stdout", "/proc/self/fd/1" } do
      for redirection, kept in pairs { [">>"] = "old ", [">"] = "" } do
        local line = ('%s "$1" "$2" %s "$3"'):format(run.lua, redirection)
        run.command { "sh", "-c", line, "sh", script, target, run.write(path, "old ") }
        assert.equal(kept .. 'before { "platforms" : [  ] } after', run.read(path))
      end
    end
  end)

  it("refuses a path with a NUL byte, as cl.load does", function()
    assert.matches("NUL byte", select(2, laptop:save(path .. "\0.bak")))
    assert.same({}, namesIn(folder))
    assert.matches("NUL byte", select(2, cl.load(run.write(path, "Number of platforms  0") .. "\0.bak")))
  end)

  it("keeps the owner of another user's file, with the right to give files away and without it", function()
    if run.command({ "chown", "12345:12346", run.write(path, "old") }).status ~= 0 then
      return pending "only root can make another user's file"
    end
    local code = ('assert(require("clinfo").parse("Number of platforms  0"):save(%q))'):format(path)
    for _, argv in ipairs { { run.lua, "-e", code }, { "setpriv", "--bounding-set=-chown", run.lua, "-e", code } } do
      run.write(path, "old")
      local result = run.command(argv)
      assert.equal(0, result.status, result.stderr)
      assert.same({ 12345, 12346 }, { lfs.attributes(path, "uid"), lfs.attributes(path, "gid") })
      assert.same({ {}, { "machine.json" } }, { assert(cl.load(path)).platforms, namesIn(folder) })
    end
  end)

  it("leaves the old file and no litter when the write fails half way", function()
    run.write(path, "old")
    local script = run.write(
      run.tempdir() .. "/save.lua",
      [[local laptop = require("clinfo.model.machine").fromDescription(require("spec.support.fake_machines").laptop())
      print(laptop:save(...))]]
    )
    local result = run.command { "sh", "-c", 'trap "" XFSZ; ulimit -f 2; exec "$@"', "sh", run.lua, script, path }
    assert.equal(("nil\t%s: File too large\n"):format(path), result.stdout)
    assert.equal("old", run.read(path))
    assert.same({ "machine.json" }, namesIn(folder))
  end)

  it("says why it cannot write", function()
    assert.same({ nil, folder .. "/a/b: No such file or directory" }, { laptop:save(folder .. "/a/b") })
    assert.same({ nil, folder .. ": Is a directory" }, { laptop:save(folder) })
    assert.error_matches(function()
      laptop:save()
    end, "the path must be a string")
  end)
end)

describe("a report saved by version 1.0", function()
  local FIXTURE = run.root .. "/spec/saved/version-1.0.json"

  -- The file is a promise to users: never change it.
  it("opens whole", function()
    local loaded, path = assert(cl.load(FIXTURE)), run.tempdir() .. "/again.json"
    assert.is_true(loaded:save(path))
    local again = run.read(path)
    for name in run.read(FIXTURE):gmatch '"CL_[%w_]+" :' do
      assert.truthy(again:find(name, 1, true), name)
    end

    local device = loaded:listCLDevices()[1]
    assert.same(
      { "Example\xFF GPU", "GPU", 24, -1 },
      { device.name, device.type, device.maxComputeUnits, device.globalMemSize }
    )
    assert.same({ "OpenCL 3.0 example", true }, { tostring(device.version), device.available })
    assert.same({ cl_khr_fp64 = true, cl_khr_device_uuid = true }, device.extensions)
    assert.same(
      { { name = "OpenCL C", version = 0x402000 }, { name = "OpenCL C", version = 0xC00000 } },
      device.openclCAllVersions
    )
    assert.same(
      { { 1024, 512, 64 }, { INF_NAN = true, FMA = true } },
      { device.maxWorkItemSizes, device.singleFpConfig }
    )
    assert.same({ "READ_WRITE", { "EQUALLY" } }, { device.globalMemCacheType, device.partitionProperties })
    assert.equal("30313233-3435-3637-3839-616263646566", device.uuidKhr)
    assert.same({ pciDomain = 1, pciBus = 2, pciDevice = 3, pciFunction = 4 }, device.pciBusInfoKhr)

    local first, second = table.unpack(loaded.description.platforms)
    assert.same({ error = -30 }, first.devices[1].CL_DEVICE_MAX_CLOCK_FREQUENCY)
    assert.same(
      { error = -11, step = "build program", log = "no compiler\n" },
      first.devices[1].CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE
    )
    assert.same({ { CL_DEVICE_NAME = "Offline GPU" } }, first.offline)
    assert.same({ CL_PLATFORM_NAME = "Broken", devices = {}, deviceError = -6 }, second)
    assert.same({ CL_ICDL_NAME = "Example loader", detectedVersion = "3.0" }, loaded.description.loader)
  end)

  it("opens with no driver started, and only JSON needs dkjson", function()
    local result = run.script(
      ([[cl.parse "Number of platforms  0"
      print(package.loaded.dkjson, #cl.load(%q).platforms, require("clinfo.core").isLoaded())]]):format(FIXTURE),
      { env = drivers.env "none" }
    )
    assert.equal("nil\t2\tfalse\n", result.stdout, result.stderr)
  end)

  it("gets a message where dkjson is not installed", function()
    local result = run.script(("package.preload.dkjson = error; print(cl.load(%q))"):format(FIXTURE))
    assert.matches("^nil\t.*needs the Lua module dkjson", result.stdout)
  end)
end)
