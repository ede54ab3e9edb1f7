rockspec_format = "3.0"
package = "clinfo"
version = "scm-1"

-- `luarocks make` builds the checkout that it is run in, and ignores this.
-- `make source-rock` writes a copy of this file that names the checkout.
source = { url = "git+file:///usr/local/src/lua-clinfo" }

description = {
  summary = "OpenCL for Lua: list, choose and query devices, run and profile kernels",
  detailed = [[
    Every platform and device property, a selector that picks the right device, checked kernel launches with
    profiling, and lua-clinfo, a command with clinfo's options and output.]],
  license = "MIT",
  labels = { "opencl", "gpu" },
}

supported_platforms = { "unix", "mingw32" }

-- dkjson is loaded only to read a saved JSON report.
dependencies = { "lua >= 5.4, < 5.6", "dkjson" }

-- The loader is opened at run time, so only its header is needed here.
external_dependencies = { OPENCL = { header = "CL/cl.h" } }

build = {
  type = "make",
  build_pass = false,
  install_target = "install-rock",
  variables = {
    CFLAGS = "$(CFLAGS)",
    CPPFLAGS = "-I$(OPENCL_INCDIR)",
    LIBFLAG = "$(LIBFLAG)",
    LUA = "$(LUA)",
    LUA_CFLAGS = "-I$(LUA_INCDIR)",
    PREFIX = "$(PREFIX)",
    BINDIR = "$(BINDIR)",
    LIBDIR = "$(LIBDIR)",
    LUADIR = "$(LUADIR)",
  },
  copy_directories = { "docs", "examples" },
  platforms = {
    mingw32 = {
      makefile = "rockspec/windows.mk",
      variables = {
        LUA_INCDIR = "$(LUA_INCDIR)",
        LUA_LIBRARY = "$(LUA_LIBDIR)/$(LUALIB)",
        OPENCL_INCDIR = "$(OPENCL_INCDIR)",
      },
    },
  },
}

-- A wrapper would slow the command down and hide the name that it was called by. It finds its own tree.
-- On Windows this needs LuaRocks 3.9.
deploy = { wrap_bin_scripts = false }
