-- Each way to install, from a copy of the working tree that is a git repository of its own.
local json = require "dkjson"
local lfs = require "lfs"
local run = require "spec.support.run"

local TOOLS = (os.getenv "XDG_CACHE_HOME" or os.getenv "HOME" .. "/.cache") .. "/lua-clinfo"
local ROCKSPEC = "build/clinfo-scm-1.rockspec"

-- A user's environment: nothing that leads to this checkout, and none of the sanitizers' settings.
local function userEnv(env)
  for name in ("LUA_PATH LUA_PATH_5_4 LUA_CPATH LUA_CPATH_5_4 CC CFLAGS LD_PRELOAD MAKEFLAGS"):gmatch "%S+" do
    env[name] = env[name] or false
  end
  return env
end

local function succeed(argv, cwd, env)
  return run.succeed(argv, { cwd = cwd or run.tempdir(), env = userEnv(env or {}) })
end

local function need(program)
  if run.command({ "sh", "-c", 'command -v "$0"', program }).status ~= 0 then
    run.skip(program .. " is not installed")
  end
end

local checkout

local function freshCheckout()
  need "git"
  if not checkout then
    checkout = run.tempdir()
    succeed({ "sh", "-ec", [[
      tar -c --exclude=./.git --exclude=./build --exclude=./shared . | tar -x -C "$0"
      cd "$0" && git init -q && git add . && git -c user.name=spec -c user.email=spec commit -qm copy]], checkout },
      run.root)
  end
  return checkout
end

-- Unoptimized, since the builds would otherwise take most of the specs' time.
local function installRock(cwd, ...)
  local tree = run.tempdir()
  local argv = { "luarocks-5.4", ... }
  table.move({ "--deps-mode=none", "--tree", tree, "CFLAGS=-O0" }, 1, 4, #argv + 1, argv)
  succeed(argv, cwd, { MAKEFLAGS = "-j4" })
  return tree
end

local function assertWorks(tree)
  local script = run.read(run.root .. "/README.md"):match "```lua\n(.-)```"
  local paths = {
    LUA_PATH = ("%s/share/lua/5.4/?.lua;%s/share/lua/5.4/?/init.lua"):format(tree, tree),
    LUA_CPATH = tree .. "/lib/lua/5.4/?.so",
  }
  assert.matches("%S", succeed({ "lua5.4", run.write(run.tempdir() .. "/first.lua", script) }, nil, paths))
  local help = succeed({ "lua5.4", "-e", 'io.write(require("clinfo").help "device")' }, nil, paths)
  assert.equal(require("clinfo").help "device", help)
  local withKernels = 'assert(require("clinfo").createContext():createCommandQueue():random("int", 1))'
  succeed({ "lua5.4", "-e", withKernels }, nil, paths)
  local listing = succeed { tree .. "/bin/lua-clinfo", "-l" }
  assert.matches(require("clinfo").listCLDevices()[1].name, listing, 1, true)
  local exports = succeed { "nm", "-D", "--defined-only", "-j", tree .. "/lib/lua/5.4/clinfo/core.so" }
  assert.equal("luaopen_clinfo_core\n", exports)
end

describe("LuaRocks", function()
  it("installs from a checkout, and leaves nothing in it", function()
    need "luarocks-5.4"
    local tree = installRock(freshCheckout(), "make")
    assert.equal("", succeed({ "git", "status", "--short", "--ignored" }, checkout))
    assertWorks(tree)
    local rock = succeed({ "luarocks-5.4", "show", "--tree", tree, "--rock-dir", "clinfo" }):match "[^\n]+"
    assert.equal(run.read "include/clinfo.h", run.read(rock .. "/include/clinfo.h"))
  end)

  for way, file in pairs { ["a source rock"] = "build/clinfo-scm-1.src.rock", ["a local git URL"] = ROCKSPEC } do
    it("installs from " .. way, function()
      need "luarocks-5.4"
      succeed({ "make", "source-rock" }, freshCheckout())
      local elsewhere = run.tempdir()
      succeed { "cp", checkout .. "/" .. file, elsewhere }
      succeed({ "make", "clean" }, checkout)
      assertWorks(installRock(elsewhere, "install", file:match "[^/]+$"))
    end)
  end
end)

describe("make", function()
  local build, stage = run.tempdir(), run.tempdir() .. "/a stage"
  local tree = stage .. "/opt/cl"

  local function make(...)
    succeed({ "make", "-j4", "CFLAGS=-O0", "WERROR=-Werror", ... }, run.root)
  end

  local function staged(target)
    make(target, "CC=gcc", "BUILD=" .. build, "PREFIX=/opt/cl", "DESTDIR=" .. stage)
  end

  it("installs under DESTDIR and PREFIX with gcc, in place of an older version", function()
    succeed { "mkdir", "-p", tree .. "/share/lua/5.4/clinfo" }
    run.write(tree .. "/share/lua/5.4/clinfo/cli.lua", "error 'stale'")
    staged "install"
    assertWorks(tree)
    assert.equal(run.read "docs/lua-clinfo.1", run.read(tree .. "/share/man/man1/lua-clinfo.1"))
    assert.equal(run.read "scripts/lua-clinfo.bash", run.read(tree .. "/share/bash-completion/completions/lua-clinfo"))
    assert.equal(run.read "include/clinfo.h", run.read(tree .. "/include/clinfo.h"))
  end)

  it("installs what lua-language-server needs to know a device", function()
    local server = TOOLS .. "/luals/bin/lua-language-server"
    need(server)
    staged "install"
    local project, output = run.tempdir(), run.tempdir()
    local settings = run.read("docs/installing.md"):match "```json\n(.-)```"
    run.write(project .. "/.luarc.json", (settings:gsub("/usr/local", { ["/usr/local"] = tree })))
    run.write(project .. "/script.lua", [[
      local device = assert(require("clinfo").select())
      print(device.maxComputeUnits + 1, device.platform.name)
      print(device.maxComputUnits)]])
    run.command { server, "--check", project, "--check_format", "json", "--logpath", output, "--metapath", output }
    local _, found = next((json.decode(run.read(output .. "/check.json"))))
    assert.same({ 1, "undefined-field", 2 }, { #found, found[1].code, found[1].range.start.line })
  end)

  it("uninstalls its own files and no others", function()
    staged "install"
    local other = run.write(tree .. "/share/lua/5.4/other.lua", "")
    staged "uninstall"
    assert.equal(other .. "\n", succeed { "find", stage, "-type", "f" })
  end)

  it("builds with clang, against the newest OpenCL headers where scripts/test has fetched them", function()
    need "clang"
    local folder, headers = run.tempdir(), TOOLS .. "/opencl-headers/include"
    make("CC=clang", "BUILD=" .. folder, "CPPFLAGS=-I" .. headers)
    local count = succeed({ "lua5.4", "-e", 'print(#require("clinfo").listCLDevices())' }, nil,
      { LUA_PATH = ("%s/lua/?.lua;%s/lua/?/init.lua"):format(run.root, run.root), LUA_CPATH = folder .. "/?.so" })
    assert.equal(#require("clinfo").listCLDevices(), tonumber(count))
    if not lfs.attributes(headers) then
      pending "built against the system's headers only"
    end
    assert.matches(headers .. "/CL/cl.h", run.read(folder .. "/csrc/base/dispatch.d"), 1, true)
  end)
end)
