local broken = require "spec.support.broken"
local core = require "clinfo.core"
local fake = require "spec.support.fake"
local run = require "spec.support.run"
local windows = require "spec.support.windows"

-- With nothing that leads to this checkout.
local function assertWorks(tree)
  local env, folder = fake.env(broken.driver "Installed"), run.tempdir()
  env[run.LUA_PATH], env[run.LUA_CPATH] = false, false
  env.WINEPATH = os.getenv "PATH" .. ";" .. windows.path(tree .. "/bin")
  local options = { env = env, cwd = folder }
  local chosen = run.succeed({ "wine", "cmd", "/c", "lua-clinfo", "--select", "gpu, name=inst, mem >= 1" }, options)
  assert.equal("0:0\tInstalled GPU\n", chosen)
  assert.equal(1, run.command({ "wine", "cmd", "/c", "lua-clinfo", "--select", "cpu" }, options).status)
  env[run.LUA_PATH] = windows.path(tree .. "/share/lua/5.4/?.lua;" .. tree .. "/share/lua/5.4/?/init.lua")
  env[run.LUA_CPATH] = windows.path(tree .. "/lib/lua/5.4/?.dll")
  assert.equal(require("clinfo").help "device", run.script('io.write(cl.help "device")', options).stdout)
  local header = run.succeed { "find", tree, "-name", "clinfo.h", "-exec", "cat", "{}", ";" }
  assert.equal(run.read "include/clinfo.h", header)
end

-- No compiler and no make here run on Windows. These two hand their arguments to this machine's, and make then has cmd
-- run the commands that it would.
local STAND_IN = [[
  local words = {}
  for position, word in ipairs(arg) do
    words[position] = "'" .. word:gsub("\\", "/"):gsub("[Zz]:/", "/") .. "'"
  end
  local function outside(format, ...) assert(require "wine"(format:format(table.concat(words, " "), ...)) == 0) end
]]
local STAND_INS = {
  gcc = 'outside "$CC %s"',
  ["mingw32-make"] = [[
    outside("make -n %s >%s.plan", arg[0])
    for line in io.lines(arg[0] .. ".plan") do assert(line == "" or os.execute(line), line) end]],
}

-- Starts LuaRocks. For Windows it comes with an md5sum.exe. It tells a folder from a file by an errno that Wine does
-- not give, and without those two functions it asks lfs. Setting permissions takes several processes a file, which
-- under Wine do nothing.
local LUAROCKS = [[
  local home = os.getenv "CLINFO_TOOLS" .. "/ports/luarocks"
  package.path = home .. "/share/lua/5.5/?.lua;" .. home .. "/share/lua/5.5/?/init.lua"
  package.loaded["luarocks.core.hardcoded"] = {}
  package.loaded.md5 = { sumhexa = function(text) return ("%032x"):format(#text) end }
  package.preload["luarocks.fs.win32"] = function(name)
    local win32 = dofile(package.searchpath(name, package.path))
    win32.is_dir, win32.is_file, win32.set_permissions = nil, nil, function() return true end
    return win32
  end
  require("luarocks.cmd").run_command("", { make = "luarocks.cmd.make" }, "luarocks.cmd.external", ...)]]

describe("on Windows,", function()
  it("make installs a command that cmd finds", function()
    windows.need()
    local tree = run.tempdir() .. "/a tree"
    run.succeed { "flock", run.build, "make", "-s", "install", "PREFIX=" .. tree }
    assertWorks(tree)
    run.succeed { "make", "-s", "uninstall", "PREFIX=" .. tree }
    assert.equal("", run.succeed { "find", tree, "-type", "f" })
  end)

  it("luarocks make installs, with no Unix shell", function()
    windows.need()
    local tools, tree, lua = run.tempdir(), run.tempdir() .. "/a tree", core.programPath():match "(.*)\\"
    for name, code in pairs(STAND_INS) do
      local script = run.write(("%s/%s.lua"):format(tools, name), STAND_IN .. code)
      run.write(("%s/%s.cmd"):format(tools, name), ('@lua "%s" %%*'):format(script))
    end
    local config = ([[variables = { LUA = %q, CC = "gcc", CFLAGS = "-O0", LUA_DIR = %q, LUA_BINDIR = %q,
      LUA_INCDIR = %q, LUA_LIBDIR = %q }]]):format(core.programPath(), lua, lua, lua, lua)
    local env = {
      LUAROCKS_CONFIG = run.write(tools .. "/config.lua", config),
      WINEPATH = windows.path(tools) .. ";" .. lua,
    }
    run.succeed({ run.lua, run.write(tools .. "/start.lua", LUAROCKS), "make", "--deps-mode=none",
      "--tree", windows.path(tree), "OPENCL_INCDIR=" .. windows.path(run.build .. "/include") }, { env = env })
    assertWorks(tree)
  end)

  it("a core that is linked with another C library than Lua's says so", function()
    windows.need()
    local folder = run.tempdir()
    local objects = [[$(find "$BUILD/csrc" -name '*.o' ! -name preload.o)]]
    local libraries = " $LUA_LIBS -lucrt -static-libgcc -ladvapi32 -lsetupapi"
    windows.compile("-shared " .. objects .. libraries, folder .. "/clinfo.dll")
    local result = run.script("cl.isAvailable()", { env = { [run.LUA_CPATH] = folder .. "/?.dll" } })
    assert.matches("built with different C libraries", result.stderr)
  end)

  it("a host runs with the module linked into it", function()
    windows.need()
    local folder = run.tempdir()
    run.succeed { "flock", run.build, "make", "-s", "static" }
    local words = '-DLINK_CLINFO -Iinclude examples/host.c "$BUILD/libclinfo.a" $LUA_LIBS -ladvapi32 -lsetupapi '
    local host = windows.compile(words .. '"$WINEPREFIX/drive_c/windows/system32/opencl.dll"', folder .. "/host.exe")
    local options = { env = { [run.LUA_PATH] = "", [run.LUA_CPATH] = "" }, cwd = folder }
    assert.equal("1 x 10 = 10\n2 x 20 = 40\n3 x 30 = 90\n4 x 40 = 160\n", run.succeed({ "wine", host }, options))
  end)
end)
