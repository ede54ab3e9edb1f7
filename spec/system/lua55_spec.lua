-- `scripts/ports lua5.5` sets the Makefile's variables as docs/installing.md tells a user to.
local cl = require "clinfo"
local run = require "spec.support.run"

describe("for Lua 5.5, make", function()
  it("installs a command that finds that version's modules by itself", function()
    if run.target ~= "lua5.5" then
      run.skip "only `scripts/ports lua5.5` has that interpreter"
    end
    local tree = run.tempdir()
    local made = run.command { "flock", run.build, "make", "-s", "install", "PREFIX=" .. tree }
    assert.equal(0, made.status, made.stderr)
    assert.equal("5.5\n", run.command({ "ls", tree .. "/lib/lua" }).stdout)
    local options = { env = { [run.LUA_PATH] = "", [run.LUA_CPATH] = "" }, cwd = tree }
    local listing = run.command({ tree .. "/bin/lua-clinfo", "-l" }, options).stdout
    assert.matches(cl.listCLDevices()[1].name, listing, 1, true)
  end)
end)
