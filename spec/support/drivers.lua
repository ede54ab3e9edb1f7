-- The environments that show a process exactly one real driver.
local run = require "spec.support.run"

local drivers = {}

local VENDORS = "/etc/OpenCL/vendors/"
-- On other systems, scripts/ports offers PoCL alone.
local OTHER_POCL = os.getenv "CLINFO_TEST_POCL"
local POCL = OTHER_POCL or VENDORS .. "pocl.icd"

local known = {
  pocl = { icd = POCL, env = { POCL_DEVICES = "pthread" } },
  pocl2 = { icd = POCL, env = { POCL_DEVICES = "pthread basic" } },
  pocl7 = { icd = run.tools .. "/pocl7" .. VENDORS .. "pocl.icd", env = { POCL_DEVICES = "pthread" } },
  intel = { icd = run.tools .. "/intel" .. VENDORS .. "intel-ocl-cpu.icd" },
  rusticl = { icd = VENDORS .. "rusticl.icd", env = { RUSTICL_ENABLE = "llvmpipe" } },
  clover = { icd = VENDORS .. "mesa.icd", env = { LP_CL = "1" } },
  oclgrind = { library = "/usr/lib/oclgrind/liboclgrind-rt-icd.so" },
  none = {},
}

-- A fresh table of variables; its OCL_ICD_VENDORS is a folder of its own, with the slash that NVIDIA's loader needs.
-- "current" is the driver that the specs themselves run on. The spec is pending where the driver is absent.
function drivers.env(name)
  if name == "current" then
    return {}
  end
  local driver = assert(known[name], name)
  if name == "intel" and os.getenv "ASAN_OPTIONS" then
    run.skip "Intel's runtime needs a newer C++ library than the one that is preloaded for AddressSanitizer"
  end
  local env = { OCL_ICD_VENDORS = run.tempdir() .. "/", OCL_ICD_FILENAMES = false, OPENCL_VENDOR_PATH = false }
  local proof = driver.icd or driver.library
  if proof then
    local file <close> = io.open(proof)
    if proof ~= POCL and os.getenv "CLINFO_TEST_ONLY_POCL" then
      run.skip("`scripts/test --all-drivers` runs it on " .. name)
    elseif not file then
      run.skip(name .. " is not installed")
    elseif OTHER_POCL and proof ~= POCL then
      run.skip(("left out on %s: PoCL is the only real driver there"):format(run.target))
    end
    run.write(("%s%s.icd"):format(env.OCL_ICD_VENDORS, name), driver.library or run.read(driver.icd))
  end
  for variable, value in pairs(driver.env or {}) do
    env[variable] = value
  end
  return env
end

return drivers
