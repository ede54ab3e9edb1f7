local run = require "spec.support.run"

local LAYERS = [[return {
  lua = { init = 3, high = 2, left = 1, right = 1, low = 0, system = 0 },
  c = { drivers = 3, high = 2, base = 1, os = 0, core = 4 },
  forwarders = { ["low/thing.lua"] = { ["Thing:climb"] = "clinfo.high" } },
  namesPaths = { ["low/paths.lua"] = "not the system's" },
  loadsOnDemand = { ["init.lua"] = "the facade" },
}]]

local FORWARDER = 'function Thing:climb()\n  return require("clinfo.high").climb(self)\nend\n'

-- Runs the checker on a tree of these files, under LAYERS.
local function check(files)
  local tree, argv = run.tempdir(), { run.lua, "scripts/check-layers" }
  files["scripts/check-layers"], files["scripts/layers.lua"] = run.read "scripts/check-layers", LAYERS
  for path, text in pairs(files) do
    run.command({ "mkdir", "-p", path:match "^.*/" }, { cwd = tree })
    run.write(tree .. "/" .. path, text)
    table.insert(argv, path)
  end
  return run.command(argv, { cwd = tree })
end

describe("scripts/check-layers", function()
  it("passes a tree that keeps the rules", function()
    assert.same({ status = 0, stdout = "", stderr = "" }, check {
      ["lua/clinfo/init.lua"] = 'function cl.go()\n  return require("clinfo.high").go()\nend\n',
      ["lua/clinfo/left/a.lua"] = 'require "clinfo.left.b"\nrequire "clinfo.low.thing"\nrequire "clinfo.core"\n'
        .. '-- require "clinfo.high"\n  run "require(name)"\n',
      ["lua/clinfo/low/thing.lua"] = FORWARDER,
      ["lua/clinfo/low/paths.lua"] = 'return "/tmp/virtual"\n',
      ["lua/clinfo/system/linux/high/a.lua"] = 'require "clinfo.left.a"\nreturn "/dev/dri"\n',
      ["csrc/high/a.c"] = '#include "high/a.h"\n#include "base/b.h"\n#include <stdio.h>\n#include <CL/cl.h>\n',
      ["csrc/os/file.c"] = "#include <unistd.h>\n",
    })
  end)

  local LEFT, THING, INLINE = "lua/clinfo/left/a.lua", "lua/clinfo/low/thing.lua", "at the top of the file"
  for _, case in ipairs {
    { "an upward require", LEFT, '\nrequire "clinfo.high.b"', LEFT .. ":2: left may not require clinfo.high.b" },
    { "a require of the facade", LEFT, 'local cl = require "clinfo"', "left may not require clinfo," },
    { "a sideways require", LEFT, 'require("clinfo.right")', "left may not require clinfo.right" },
    { "an inline require", LEFT, 'local function f()\n  require "clinfo.low"\nend', INLINE },
    { "a require in a one-line function", LEFT, 'local function f() return require "clinfo.low" end', INLINE },
    { "a require of a computed name", LEFT, "local b = require(name)", INLINE },
    { "a forwarder that is not listed", THING, FORWARDER .. FORWARDER:gsub("climb", "jump"), ":5: low may not" },
    { "a stale forwarder", THING, "function Thing:climb()\nend", "Thing:climb is listed as a forwarder" },
    { "a stale entry of loadsOnDemand", "lua/clinfo/init.lua", 'require "clinfo.high"', "loads nothing on demand" },
    { "a folder in no layer", "lua/clinfo/stray/a.lua", "", "stray is in no layer" },
    { "a folder of the system", LEFT, 'return "ls /dev/dri"', "only lua/clinfo/system/ may know ' /dev/'" },
    { "a library's file", LEFT, 'return "libGL.so.1"', "only lua/clinfo/system/ may know 'L.so'" },
    { "a function without UTF-8", LEFT, 'return os.getenv "A"', "'os.getenv'; use core.getVariable" },
    { "a test of the system", LEFT, 'return core.system == "linux"', "may know 'core.system'" },
    { "a require of one system's part", LEFT, 'require "clinfo.system.linux.left.a"', "'clinfo.system.linux'" },
    { "a part above its layer", "lua/clinfo/system/linux/left/a.lua", 'require "clinfo.high"', "left may not" },
    { "an upward include", "csrc/base/a.c", '#include "high/b.h"', "base may not include high/b.h" },
    { "a system header outside os/", "csrc/base/a.c", "#include <unistd.h>", "only csrc/os/ may include <unistd.h>" },
    { "an include of drivers/", "csrc/core.c", '#include "drivers/a.h"', "core may not include drivers/a.h" },
  } do
    it("fails on " .. case[1], function()
      local result = check { [case[2]] = case[3] }
      assert.equal(1, result.status)
      assert.matches(case[4], result.stderr, 1, true)
    end)
  end

  it("fails on C modules that include each other", function()
    local result = check { ["csrc/base/a.c"] = '#include "base/b.h"', ["csrc/base/b.h"] = '#include "base/a.h"' }
    assert.equal(1, result.status)
    assert.matches("include each other: base/(.) > base/. > base/%1\n", result.stderr)
  end)
end)
