-- Runs a process under one ICD loader or the other, whichever the specs themselves run under.
local run = require "spec.support.run"

local loaders = {}

-- Where each may be, and words that stand only in its file. NVIDIA's package brings conda's ocl-icd along.
local KNOWN = {
  ["ocl-icd"] = { "/usr/lib/*/libOpenCL.so.1 /usr/lib*/libOpenCL.so.1", "OCL Icd free software" },
  conda = { run.quote(run.tools) .. "/nvidia-loader/lib/libOpenCL.so.1", "OCL Icd free software" },
  NVIDIA = { run.quote(run.tools) .. "/nvidia-loader/targets/*/lib/libOpenCL.so.1", "OCL_ICD_FILENAMES" },
}

-- Another processor has only the loader among its own libraries.
local OWN_LIBRARIES = os.getenv "CLINFO_TEST_LIBRARIES"

loaders.NAMES = { "ocl-icd", "NVIDIA" }

local folders = {}

-- The loader's file, alone in a folder. The spec is pending where it is absent.
function loaders.file(name)
  if not folders[name] then
    local places = OWN_LIBRARIES and (name == "ocl-icd" and run.quote(OWN_LIBRARIES) .. "/libOpenCL.so.1" or "")
    local search = ("grep -ls %s %s"):format(run.quote(KNOWN[name][2]), places or KNOWN[name][1])
    local file = run.command({ "sh", "-c", search }).stdout:match "[^\n]+"
    if not file then
      run.skip(name .. "'s loader is not installed")
    end
    folders[name] = run.tempdir()
    run.link(file, folders[name] .. "/libOpenCL.so.1")
  end
  return folders[name] .. "/libOpenCL.so.1"
end

-- Adds the loader to a table of variables, and takes away the host's settings for it.
function loaders.use(name, env)
  local folder = loaders.file(name):match "(.*)/"
  env.LD_LIBRARY_PATH = env.LD_LIBRARY_PATH and env.LD_LIBRARY_PATH .. ":" .. folder or folder
  for _, variable in ipairs { "OCL_ICD_VENDORS", "OCL_ICD_FILENAMES", "OPENCL_VENDOR_PATH" } do
    env[variable] = env[variable] or false
  end
  return env
end

return loaders
