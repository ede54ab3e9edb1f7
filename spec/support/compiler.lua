-- Compiles the C files of the specs for the system under test, with the CC and the flags of the module.
local run = require "spec.support.run"

local compiler = {}

-- For a line of the shell.
compiler.INCLUDES = "$CPPFLAGS ${LUA_CFLAGS:-$(pkg-config --cflags lua5.4)}"
local LUA_LIBRARY = "${LUA_LIBS:-$(pkg-config --libs lua5.4)}"

local function compile(name, flags, ...)
  local path = run.tempdir() .. "/" .. name
  local line = ('${CC:-cc} -pthread $CFLAGS -o "$0" "$@" %s %s'):format(compiler.INCLUDES, flags)
  local result = run.command { "sh", "-c", line, path, ... }
  assert(result.status == 0, result.stderr)
  return path
end

-- The path of a new library for package.loadlib. The arguments go to the compiler.
function compiler.library(...)
  return compile("library.so", "-shared -fPIC", ...)
end

-- Likewise the folder of one with this name, for LD_LIBRARY_PATH.
function compiler.folderWith(name, ...)
  return compile(name, "-shared -fPIC", ...):match "(.*)/"
end

-- The path of a command that runs a new program, which is linked with Lua. The arguments go to the compiler.
function compiler.program(...)
  local path = compile(run.windows and "program.exe" or "program", "-std=c11 " .. LUA_LIBRARY, ...)
  local starter = os.getenv "CLINFO_TEST_START" -- where this machine cannot start the program by itself
  if starter then
    path = run.write(path .. ".sh", ('#!/bin/sh\nexec %s %s "$@"\n'):format(starter, run.quote(path)))
    run.command { "chmod", "+x", path }
  end
  return path
end

return compiler
