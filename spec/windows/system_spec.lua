local broken = require "spec.support.broken"
local cl = require "clinfo"
local core = require "clinfo.core"
local fake = require "spec.support.fake"
local run = require "spec.support.run"
local windows = require "spec.support.windows"

local NAME = "é 日本 😀"

-- What a command of this machine prints, which sees the files apart from Wine.
local function outside(...)
  return run.command({ ... }).stdout
end

local function newFolder()
  windows.need()
  local folder = run.tempdir() .. "/" .. NAME
  outside("mkdir", folder)
  return folder
end

describe("on Windows, a saved file", function()
  it("may have any letters in its path, and a path of over 260", function()
    local folder = newFolder() .. ("/" .. ("x"):rep(100)):rep(3)
    assert(core.makePrivateFolders(windows.path(folder)))
    local path = folder .. "/" .. NAME .. ".npy"
    assert(cl.array("uchar", { 10, 13, 10, 26 }):save(windows.path(path)))
    assert.matches("\n\10\13\10\26$", run.command({ "cat", path }, { binary = true }).stdout)
    assert.same({ 10, 13, 10, 26 }, assert(cl.loadArray(path)):toTable())
    assert.equal(NAME .. ".npy\n", outside("ls", "-A", folder))
    assert.equal("Z:" .. path, core.examineFile(path).realPath)
  end)

  it("replaces the old one whole, and leaves nothing beside it", function()
    local folder = newFolder()
    assert(core.replaceFile(folder .. "/a", "the old text"))
    outside("ln", folder .. "/a", folder .. "/b")
    assert(core.replaceFile(folder .. "/a", "new"))
    assert.equal("new" .. "the old text", outside("cat", folder .. "/a", folder .. "/b"))
    assert.equal("a\nb\n", outside("ls", "-A", folder))
  end)

  it("keeps its old text, and says why, while another program has it open", function()
    local path = newFolder() .. "/a"
    assert(core.replaceFile(path, "old"))
    local reader <close> = assert(core.openFile(path))
    assert.is_nil((core.replaceFile(path, "new")))
    assert.equal("old", reader:read "a")
    assert.equal("a\n", outside("ls", "-A", path:match "(.*)/"))
  end)

  it("names the cause of a failure as on Linux", function()
    local folder = newFolder()
    for path, reason in pairs {
      [folder] = "Is a directory",
      [folder .. "/absent/a"] = "No such file or directory",
      [folder .. "/\233"] = "The name is not in UTF-8",
    } do
      assert.equal(path .. ": " .. reason, (select(2, core.replaceFile(path, ""))))
      assert.equal(path .. ": " .. reason, (select(2, core.openFile(path))))
    end
    assert.equal("Not a directory", (select(2, core.listFolder "LICENSE")))
  end)

  it("may be a device", function()
    windows.need()
    assert.is_true(core.replaceFile("NUL", "text"))
    assert.is_false(core.isTerminal(assert(core.openFile "NUL")))
  end)
end)

describe("on Windows, a private file", function()
  it("is the user's own until others may write it", function()
    local path = newFolder() .. "/entry"
    local function isOwn()
      local file <close> = assert(core.openFile(path))
      return core.isOwnFile(file)
    end
    assert(core.replacePrivateFile(path, "text"))
    assert.matches("0\n$", outside("stat", "-c", "%a", path))
    assert.is_true(isOwn())
    outside("chmod", "666", path)
    assert.is_false(isOwn())
  end)

  it("tells its age, and can be touched and removed with its folder", function()
    local folder = assert(core.makeFolder(newFolder() .. "/" .. NAME))
    local path = folder .. "/" .. NAME
    outside("touch", "-d", "@1000000000", path)
    assert.equal(1000000000, core.examineFile(path).modified)
    core.touchFile(path)
    assert.is_true(core.examineFile(path).modified >= os.time() - 100)
    core.removeFolder(folder)
    assert.is_nil((core.examineFile(folder)))
  end)
end)

describe("on Windows, the process", function()
  it("keeps variables with any letters, and tells an empty one from none", function()
    windows.need()
    core.setVariable("CLINFO_SPEC", NAME)
    assert.same({ NAME, NAME }, { core.getVariable "CLINFO_SPEC", core.variables().CLINFO_SPEC })
    core.setVariable("CLINFO_SPEC", "")
    assert.equal("", core.getVariable "CLINFO_SPEC")
    core.setVariable("CLINFO_SPEC", "é")
    assert.equal("é", core.fromCodePage(os.getenv "CLINFO_SPEC"))
    core.setVariable "CLINFO_SPEC"
    assert.same({}, { core.getVariable "CLINFO_SPEC", os.getenv "CLINFO_SPEC" })
  end)

  it("writes numbers as in the C locale, and keeps its own", function()
    windows.need()
    local code = 'assert(os.setlocale "German"); print(require("clinfo.base.json").value(2.5), 2.5)'
    assert.equal("2.5\t2,5\n", run.script(code).stdout)
  end)

  it("knows the machine's cores and free memory", function()
    windows.need()
    assert.equal(tonumber(outside("getconf", "_NPROCESSORS_ONLN")), (core.hostCores()))
    local free, total = core.hostFreeMemory(), tonumber(outside("cat", "/proc/meminfo"):match "%d+") * 1024
    assert.is_true(free > 1e6 and free <= total)
  end)

  it("finishes its queues in exit, before the driver is unloaded", function()
    local log, description = run.tempdir() .. "/calls", broken.driver "a"
    description.log, description.mayLeak = log, true
    local code = "Queue = cl.createContext():createCommandQueue(); os.exit(7)"
    assert.equal(7, run.script(code, { env = windows.env(description) }).status)
    assert.matches("clCreateCommandQueue.* clFinish unload$", table.concat(fake.calls(log), " "))
  end)
end)
