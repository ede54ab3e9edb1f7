-- Builds and runs the C programs of this folder.
local compiler = require "spec.support.compiler"
local fake = require "spec.support.fake"
local run = require "spec.support.run"
local windows = require "spec.support.windows"

local programs = { isLong = os.getenv "CLINFO_PROOF" == "long", isShort = os.getenv "CLINFO_PROOF" == "short" }

local LIBRARIES = { misuse = "-l:libOpenCL.so.1" }
local built = {}

function programs.run(name, arguments, options)
  built[name] = built[name] or compiler.program(("spec/proof/%s.c"):format(name), LIBRARIES[name])
  return run.command({ built[name], table.unpack(arguments) }, options)
end

-- The environment of the fake driver that the scenario runs on; `settings` go into its description. The device is
-- small, so that random sizes reach its limits. With no real driver in the process, every leak is the module's.
function programs.fakeEnv(settings)
  local machine = settings or {}
  local cpu = fake.cpu("3.0", { CL_DEVICE_GLOBAL_MEM_SIZE = 8 << 20, CL_DEVICE_MAX_MEM_ALLOC_SIZE = 2 << 20 })
  machine.platforms = { fake.platform("3.0", { devices = { cpu, fake.device "1.1" } }), fake.platform "1.1" }
  local env = run.windows and windows.env(machine) or fake.env(machine) -- Wine's own loader ends at OpenCL 1.2
  env.LSAN_OPTIONS = "detect_leaks=1"
  return env
end

-- Runs a script of this folder in the host.
function programs.host(threads, script, arguments, options)
  options.env[run.LUA_PATH] = run.root .. "/?.lua;" .. package.path
  options.timeout = programs.isLong and 3600 or nil
  local path = ("%s/spec/proof/%s.lua"):format(run.root, script)
  return programs.run("host", { threads, path, table.unpack(arguments) }, options)
end

return programs
