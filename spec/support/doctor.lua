-- Runs the doctor in a process of its own, on a machine whose /dev, /etc/OpenCL and CPUs are the spec's.
local assert = require "luassert"
local broken = require "spec.support.broken"
local fake = require "spec.support.fake"
local json = require "dkjson"
local run = require "spec.support.run"

local doctor = {}

local SCRIPT = [[
  local cl = require "clinfo"
  %s
  print(require("dkjson").encode(cl.doctor { timeout = %q, required = %q }))
]]

-- What the doctor's kernel computes, for a fake device to give.
local results = {}
for position = 1, 256 do
  results[position] = string.pack("i4", 3 * (1000 - 7 * position) + position - 1)
end
doctor.RESULTS = { doctor = table.concat(results) }

-- A fake driver whose GPU gets the doctor's kernel right, and one with a CPU that any system could have.
function doctor.working(name, ...)
  local driver = broken.driver(name, ...)
  driver.results = doctor.RESULTS
  return driver
end

doctor.CPU = { results = doctor.RESULTS, platforms = { fake.platform("3.0", { devices = {
  fake.cpu("3.0", { CL_DEVICE_MAX_COMPUTE_UNITS = 1, CL_DEVICE_GLOBAL_MEM_CACHE_SIZE = 0 }) } }) } }

-- Shell commands that register a library, or a new fake driver, with the system.
function doctor.registered(file, driver)
  local library = type(driver) == "string" and driver or fake.library(driver)
  return ("mkdir -p /etc/OpenCL/vendors; echo %s >/etc/OpenCL/vendors/%s\n"):format(library, file)
end

-- A mount namespace in which /dev has only null, /etc/OpenCL is empty and the linker finds no installed driver: it
-- stops at an empty file of the same name. Its root user is bound by file permissions.
local BARE = [[
  set -e
  scratch=$1 host_path=$2 && shift 2
  : >"$scratch/null" && mount --bind /dev/null "$scratch/null"
  mount -t tmpfs none /dev && : >/dev/null && mount --bind "$scratch/null" /dev/null
  for folder in /etc/OpenCL /opt/rocm /opt/intel /usr/lib/*/intel-opencl /usr/lib64/intel-opencl; do
    [ ! -d "$folder" ] || mount -t tmpfs none "$folder"
  done
  for library in nvidia-opencl.so.1 amdocl64.so igdrcl.so intelocl.so mali.so.1 mali.so pocl.so.2 RusticlOpenCL.so.1; do
    : >"$scratch/lib$library"
  done
  export LD_LIBRARY_PATH="${LD_LIBRARY_PATH:+$LD_LIBRARY_PATH:}$scratch${host_path:+:$host_path}"
  %s
  exec setpriv --bounding-set=-all "$@"
]]

local mayMount

-- The findings. options: env, timeout, required, before (Lua code), bare (shell commands that furnish a bare machine).
function doctor.examine(options)
  local code = SCRIPT:format(options.before or "", options.timeout or 60, options.required)
  local script = run.write(run.tempdir() .. "/doctor.lua", code)
  local argv, env = { run.lua, script }, { OCL_ICD_FILENAMES = false, OPENCL_VENDOR_PATH = false }
  if options.bare then
    mayMount = mayMount or run.command({ "unshare", "-rm", "mount", "-t", "tmpfs", "none", "/dev" }).status == 0
    if not mayMount then
      run.skip "mount namespaces are not allowed here"
    end
    env.OCL_ICD_VENDORS, env.LD_LIBRARY_PATH = false, false
    argv = { "unshare", "-rm", "sh", "-c", BARE:format(options.bare), "sh", run.tempdir(),
      os.getenv "LD_LIBRARY_PATH" or "", run.lua, script }
  end
  for name, value in pairs(options.env) do
    env[name] = value
  end
  local result = run.command(argv, { env = env })
  assert(result.status == 0 and result.stderr == "", result.stderr)
  return json.decode(result.stdout)
end

-- "fault crash, note hidden": the findings in short.
function doctor.summary(findings)
  local parts = {}
  for position, finding in ipairs(findings) do
    parts[position] = finding.severity .. " " .. finding.kind
  end
  return table.concat(parts, ", ")
end

-- Checks what is found on a bare machine, applies the first cure as a user would, and checks what is left.
function doctor.assertCured(expected, env, bare, left)
  local findings = doctor.examine { env = env, bare = bare or "" }
  assert.equal(expected, doctor.summary(findings))
  local cure = ("%s\n{ %s; } >/dev/null"):format(bare or "", findings[1].cure)
  assert.equal(left or "", doctor.summary(doctor.examine { env = env, bare = cure }))
  return findings[1]
end

return doctor
