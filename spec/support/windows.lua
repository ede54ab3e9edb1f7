-- A Windows of the spec file's own, under Wine. Its OpenCL.dll is windows/loader.c, which reads the registry as
-- Khronos's does, and its drivers are the fake driver as a DLL. CLINFO_TEST_LOADER names another OpenCL.dll to use.
local encode = require "spec.support.fake.encode"
local run = require "spec.support.run"

local windows = {}

windows.VENDORS = [[HKLM\SOFTWARE\Khronos\OpenCL\Vendors]]

-- Marks the running spec pending on any other system.
function windows.need()
  if not run.windows then
    run.skip "only `scripts/ports windows` runs on Windows"
  end
end

-- Compiles C for Windows. The words are for the shell.
function windows.compile(words, output)
  run.succeed { "sh", "-c", ("$CC $CPPFLAGS $LUA_CFLAGS %s -o %s"):format(words, run.quote(output)) }
  return output
end

-- The shared prefix's files are linked, since they are 700 MB. Its registry is copied, once it is saved.
local COPY_PREFIX = [[
  mkdir "$0" && cp -al "$WINEPREFIX/drive_c" "$0"
  until [ -s "$WINEPREFIX/system.reg" ]; do sleep 1; done
  cp -a "$WINEPREFIX"/*.reg "$WINEPREFIX/dosdevices" "$WINEPREFIX/.update-timestamp" "$0"
  cp --remove-destination "$1" "$0/drive_c/windows/system32/opencl.dll"
  WINEPREFIX=$0 wineserver -p60]]

local machine

local function start()
  local support = os.getenv "BUILD" .. "/support/"
  run.succeed { "flock", run.build, "make", "-s", support .. "fake.dll", support .. "OpenCL.dll" }
  local prefix = ("%s/prefix-%s"):format(run.build, (run.tempdir():gsub("[^0-9]+", "-")))
  machine = setmetatable({ prefix = prefix, driver = run.read(support .. "fake.dll") }, {
    __gc = function()
      run.shell(('export WINEPREFIX=%s; wineserver -k; wineserver -w; rm -rf "$WINEPREFIX"'):format(run.quote(prefix)))
    end,
  })
  run.succeed { "sh", "-ec", COPY_PREFIX, prefix, os.getenv "CLINFO_TEST_LOADER" or support .. "OpenCL.dll" }
end

-- A path as a program under Wine spells it.
function windows.path(path)
  return "Z:" .. path:gsub("/", "\\")
end

-- The environment of this Windows, for run.command.
function windows.bareEnv()
  windows.need()
  if not machine then
    start()
  end
  local overrides = os.getenv "WINEDLLOVERRIDES" .. ";opencl=n"
  return { WINEPREFIX = machine.prefix, WINEDLLOVERRIDES = overrides, CLINFO_CACHE = "off" }
end

-- Runs `reg` with these arguments there.
function windows.reg(...)
  run.succeed({ "wine", "reg", ... }, { env = windows.bareEnv() })
end

-- The path of a new driver that answers from a description, as in fake.lua. Its file starts with `stem`.
function windows.library(description, stem)
  windows.bareEnv()
  local path = ("%s%s.dll"):format(stem or run.tempdir() .. "/", description.name or "fake")
  return windows.path(run.write(path, machine.driver .. encode(description)))
end

-- Makes these the only registered drivers, in this order. Returns the environment, and each one's library.
function windows.env(...)
  local env, folder, libraries = windows.bareEnv(), run.tempdir(), {}
  local key = windows.VENDORS:gsub("^HKLM", "HKEY_LOCAL_MACHINE")
  local lines = { "REGEDIT4", ("[-%s]"):format(key), ("[%s]"):format(key) }
  for position, description in ipairs { ... } do
    libraries[position] = windows.library(description, ("%s/%d "):format(folder, position)) -- Wine sorts by name
    table.insert(lines, ('"%s"=dword:00000000'):format(libraries[position]:gsub("\\", "\\\\")))
  end
  windows.reg("import", windows.path(run.write(folder .. "/drivers.reg", table.concat(lines, "\n") .. "\n")))
  return env, libraries
end

return windows
