local compute = require "spec.support.compute"
local drivers = require "spec.support.drivers"
local lfs = require "lfs"
local logs = require "clinfo.compute.build.logs"
local run = require "spec.support.run"

local FILES = {
  ["my kernels/a.cl"] = '\u{FEFF}#include "value.h"\r\n#include "deep/outer.h"\r\n// a lone CR\r// and no line end',
  ["my kernels/value.h"] = "\u{FEFF}#pragma once\r\n#define A 1\r\n",
  ["my kernels/deep/outer.h"] = '#include "inner.h"\n#include "../value.h"\n#include "beside.h"\n',
  ["my kernels/deep/inner.h"] = "#define B 20\n",
  ["my kernels/beside.h"] = "#define C 300\n",
  ["other/b.cl"] = '#include "value.h"\n#include <given.h>\n#include "plain.h"\n'
    .. "kernel void k(global int *o) { o[0] = A + B + C + D + E + F; o[1] = __LINE__; }\n",
  ["other/value.h"] = "#define D 4000\n",
  ["some headers/given.h"] = "#define E 50000\n",
  ["headers/plain.h"] = "#define F 600000\n",
  ["some headers/broken.h"] = "\n\nconstant int x = inHeader;\n",
  ["other/wrong.cl"] = "#warning mind this\nkernel void k() { misspelt = 1; }\n#include <broken.h>\n",
  ["other/computed.cl"] = '#define NAME "value.h"\n#include NAME\nkernel void k(global int *o) { *o = D; }\n',
  ["value.h"] = "#error this one is only in the working folder\n",
}

local SCRIPT = [[
  local out = context:createBuffer("int", 2)
  local function show(program)
    queue:launch(program:createCLKernel "k", 1, nil, out)
    print(queue:read(out)[1], queue:read(out)[2])
  end
  local function build(...)
    return context:createProgramFromFiles(...):build('-I "some headers"', '-I"headers"')
  end
  show(build("my kernels/a.cl", "other/b.cl"))
  io.open("my kernels/deep/inner.h", "w"):write("#define B 70\n"):close()
  show(build { "my kernels/a.cl", "other/b.cl" })
  os.remove "value.h"
  show(build "other/computed.cl")
  io.open("other/value.h", "w"):write("#define D 5\n"):close()
  show(build "other/computed.cl")
  print(pcall(build, "my kernels/a.cl", "other/wrong.cl"))
  print(pcall(function() context:createProgram { "\n\n", "\nkernel void k() { unknown = 1; }" }:build() end))
]]

describe("kernels in files", function()
  for _, driver in ipairs { "current", "pocl7", "intel", "rusticl", "clover", "oclgrind" } do
    it("find their headers, see them change, and are named in the log on " .. driver, function()
      local folder, env = run.tempdir(), drivers.env(driver)
      for _, name in ipairs { "my kernels", "my kernels/deep", "other", "some headers", "headers", "tmp" } do
        assert(lfs.mkdir(folder .. "/" .. name))
      end
      for name, text in pairs(FILES) do
        run.write(folder .. "/" .. name, text)
      end
      env.TMPDIR = folder .. "/tmp"
      local output = compute.script(("assert(require 'lfs'.chdir %q)"):format(folder) .. SCRIPT, env)
      assert.matches("^654321\t8\n654371\t8\n4000\t8\n5\t8\nfalse", output)
      local places = { "other/wrong.cl:1:2:", "other/wrong.cl:2:19:", "some headers/broken.h:3:", "<source 2>:2:19:" }
      for _, place in ipairs(places) do
        assert.matches("[\n ]" .. place:gsub("%p", "%%%0"), output)
      end
      for name in lfs.dir(env.TMPDIR) do
        assert.not_matches("^clinfo", name)
      end
    end)
  end

  it("keep their source as it was written", function()
    local folder, context <close> = run.tempdir(), compute.open()
    run.write(folder .. "/a.h", "")
    local source = '#include "a.h"\r\nkernel void k() {}'
    assert.equal(source, context:createProgramFromFiles(run.write(folder .. "/a.cl", source)):getSource())
  end)
end)

describe("a build log", function()
  local PIECES = { { name = "a%1.cl", firstLine = 1 }, { name = "input.cl", firstLine = 101 } }

  for _, case in ipairs {
    { "<kernel>:103:2: error: expected ';'", "input.cl:3:2: error: expected ';'" },
    { "In file included from <kernel>:100:", "In file included from a%1.cl:100:" },
    { "/tmp/comgr-1a2b/input/CompileSource:101:5: warning: x", "input.cl:1:5: warning: x" },
    { "<program source>:7:1: error: x", "a%1.cl:7:1: error: x" },
    {
      "error: /home/a b/.cache/pocl/tempfile_Ab12Cd.cl:102:3 <Spelling=/home/a b/pocl/tempfile_Ab12Cd.cl:4:9>: x",
      "error: input.cl:2:3 <Spelling=a%1.cl:4:9>: x",
    },
    { "12:102:1: error: x\n  102 | bad;\n      | ^", "input.cl:2:1: error: x\n    2 | bad;\n      | ^" },
    { "/src/input.cl:102:1: error: x\n  102 | bad;", "/src/input.cl:102:1: error: x\n  102 | bad;" },
    { "a.h:1:1: error: 'struct (unnamed at input.cl:5:1)'", "a.h:1:1: error: 'struct (unnamed at a%1.cl:5:1)'" },
    { "/tmp/c-1/1/a.h:1:1: x\n/tmp/c-1/10/a.h:1:1: x", "50% off/a.h:1:1: x\n/tmp/c-1/10/a.h:1:1: x" },
  } do
    it("has the user's place for " .. case[1]:match "[^\n]*", function()
      assert.equal(case[2], logs.translate(case[1], PIECES, { ["/tmp/c-1/1"] = "50% off" }))
    end)
  end
end)
