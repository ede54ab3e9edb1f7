-- `scripts/ports old-lua` installs these interpreters and their headers.
local run = require "spec.support.run"

local NEEDS = "needs Lua 5.4 or later"

for _, old in ipairs {
  { program = "lua5.1", headers = "lua5.1", name = "Lua 5.1" },
  { program = "lua5.2", headers = "lua5.2", name = "Lua 5.2" },
  { program = "lua5.3", headers = "lua5.3", name = "Lua 5.3" },
  { program = "luajit", headers = "luajit-2.1", name = "LuaJIT 2.1" },
} do
  local function refusal(argv)
    if run.target ~= "old-lua" then
      run.skip "only `scripts/ports old-lua` has that interpreter"
    end
    local result = run.command(argv, { env = { LUA_PATH = "lua/?.lua;lua/?/init.lua" } })
    assert.not_equal(0, result.status)
    assert.equal("", result.stdout)
    return result.stderr
  end

  describe(old.name, function()
    it("is told by require which Lua it needs", function()
      local message = refusal({ old.program, "-e", 'require "clinfo"' }):match "[^\n]*"
      assert.matches(": clinfo " .. NEEDS .. ", and this is " .. old.name, message, 1, true)
    end)

    it("is told so by the command, in one line", function()
      assert.matches("^[^\n]*" .. NEEDS .. "[^\n]*\n$", refusal { old.program, "scripts/lua-clinfo", "-l" })
    end)

    it("is told so by the first error of the build", function()
      local include = run.tools .. "/ports/old-lua/usr/include/"
      local flags = ("LUA_CFLAGS=-I%s%s -I%sx86_64-linux-gnu"):format(include, old.headers, include)
      assert.matches(NEEDS, refusal({ "make", "-s", "BUILD=" .. run.tempdir(), flags }):match "error[^\n]*", 1, true)
    end)
  end)
end
