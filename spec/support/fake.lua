-- Installs fake OpenCL drivers for one process. Each is a real ICD (spec/support/fake/) that answers from a
-- description, `{ platforms = { { CL_PLATFORM_NAME = ..., devices = { { CL_DEVICE_NAME = ... } } } } }`.
--
-- A platform may also have `offline` (more devices) and `deviceError` (what clGetDeviceIDs returns).
-- A query that is not mentioned fails with CL_INVALID_VALUE. In place of a plain answer there may be:
--   { error = -30 }            the query fails; -11 for the kernel probe fails every build, with `log` if given
--   { bytes = "abc" }          exactly these bytes: any size, no terminator added
--   { answer = 8, probe = 0 }  asked for the size alone, the driver says `probe`; also with `bytes`
--
-- These settings may stand in the description, in a platform or in a device, and hold for all that is in it:
--   faults = { fault, ... }    see below
--   buildError = "log"         every build fails
--   emptySignatureError = "log" a build with -cl-kernel-arg-info fails if its source has "()"
--   results = { name = bytes } no kernel runs, but a launch of `name` writes these to its first non-const buffer
--   stamps = "reversed" | "unwritten" | "counting" | "unavailable"; otherwise every command takes 1000 ns
--   argumentInfo = "typeless" (as Clover) | "none"; otherwise as PoCL, with -cl-kernel-arg-info and not for binaries
--   keepsSharedArguments = true as on NVIDIA, no launch works with a buffer where shared memory was set before
--   functions = { "clNameKHR" } extension functions that have an address (not in a device)
--   deviceCount = 1000         clGetDeviceIDs claims so many, but writes only its real ids (not in a device)
-- and these in the description alone:
--   name = "vendor"            the library is libvendor.so
--   log = path                 every call is written there; `fake.calls` reads it
--   mayLeak = true             see below
--
-- A fault says when, with any of `call` ("clCreateContext", ..., or "load", "clIcdGetPlatformIDsKHR", "unload"),
-- `query` (a CL_ name), `nth` (only the nth call that matches) and `beside` (only if that library is loaded); and what,
-- with `error = code` and/or one of `crash`, `abort`, `hang`, `spawn` (a child that hangs) `= true`, `exit = status`,
-- `sleep = seconds`, `compute = seconds` (of processor time), `shell = command` (which it waits for),
-- `print = text` (through stdio) and `write = text` (straight to the descriptor).
--
-- The driver holds every program to the rules. It aborts on a dead or wrong handle, on a call newer than its platform
-- and on a wait that could never end; and unless `mayLeak`, a process that ends with an object not released exits
-- with 97. Each time it says why on standard error, after "fake driver:". Device memory is real, and limited to
-- CL_DEVICE_GLOBAL_MEM_SIZE. Coarse-grained shared memory has one copy for the host and one for the device; the driver
-- aborts on a launch with such memory while it is mapped, and on freeing shared memory that a command still uses.
-- A GL context handle of N, with any display, is driven by the platform's Nth device.

local describe = require "spec.support.fake.describe"
local drivers = require "spec.support.drivers"
local encode = require "spec.support.fake.encode"
local run = require "spec.support.run"

local fake = { device = describe.device, cpu = describe.cpu, platform = describe.platform, machine = describe.machine }

-- The path of a new driver library that answers from the description.
function fake.library(description)
  local path = ("%s/lib%s.so"):format(run.tempdir(), description.name or "fake")
  return run.write(path, run.read(run.build .. "/fake.so") .. encode(description))
end

local function realLibrary(name, env)
  local real = drivers.env(name)
  for variable, value in pairs(real) do
    env[variable] = env[variable] or value
  end
  return run.read(("%s/%s.icd"):format(real.OCL_ICD_VENDORS, name)):match "[^\n]*"
end

-- The environment in which the loader finds these drivers, in this order. Each is a description, or the name of a
-- real driver in drivers.lua. The second result lists each one's `icd` file and `library`.
function fake.env(...)
  local folder = run.tempdir() .. "/"
  local env = { OCL_ICD_VENDORS = folder, OCL_ICD_PLATFORM_SORT = "none", CLINFO_CACHE = "off" }
  env.OCL_ICD_FILENAMES, env.OPENCL_VENDOR_PATH = false, false
  local installed = {}
  for index = 1, select("#", ...) do
    run.write(("%sdriver%d.icd"):format(folder, index), "")
  end
  -- The loader takes the files as the file system lists them, which has nothing to do with their names.
  -- Under Wine, lfs.dir would sort them.
  for file in run.command({ "ls", "-U", folder }).stdout:gmatch "[^\n]+" do
    local driver = select(#installed + 1, ...)
    local library = type(driver) == "string" and realLibrary(driver, env) or fake.library(driver)
    table.insert(installed, { icd = run.write(folder .. file, library .. "\n"), library = library })
  end
  return env, installed
end

-- Runs `code` as run.script does, on these drivers; raises unless it ends well and balanced. Returns its output.
function fake.run(code, ...)
  local result = run.script(code, { env = fake.env(...) })
  if result.status ~= 0 then
    error(("the script ended with status %d\n%s%s"):format(result.status, result.stdout, result.stderr), 2)
  end
  return result.stdout, result.stderr
end

-- The calls in a driver's `log`, as a list of names; beside it, each call's query code, or 0.
function fake.calls(path)
  local names, queries = {}, {}
  for name, query in run.read(path):gmatch "(%S+) (%d+)\n" do
    names[#names + 1], queries[#names + 1] = name, tonumber(query)
  end
  return names, queries
end

return fake
