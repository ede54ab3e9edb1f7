-- What gives a device to a driver that has none.
local cures = require "clinfo.doctor.cures"
local names = require "clinfo.choose.hardware.names"

local hints = {}

hints.INSTALL_ADVICE = "Install your GPU vendor's OpenCL driver, or PoCL for the CPU; on Debian or Ubuntu"
hints.INSTALL_CURE = "apt-get install pocl-opencl-icd"

---A service's user, or a read-only container, has no cache. PoCL then offers no device, or builds nothing.
---@return string? advice
---@return string? cure
local function checkPoclCache()
  local home = os.getenv "HOME"
  local caches = (os.getenv "XDG_CACHE_HOME" or ""):match ".+" or home and home .. "/.cache" or "/tmp"
  local folder = os.getenv "POCL_CACHE_DIR" or caches .. "/pocl/kcache"
  if not cures.mayWrite(folder) then
    return ("It cannot write its cache, %s. Give it another folder"):format(cures.quote(folder)),
      'export POCL_CACHE_DIR="$(mktemp -d)"'
  end
end

-- By words in a platform's or a library's name. `hiding` lists the variables with which a user narrows its devices.
local DRIVERS = {
  {
    "rusticl", "librusticl",
    advice = "It shows only the drivers that you name; llvmpipe is the CPU, the others are GPUs",
    cure = "export RUSTICL_ENABLE=llvmpipe,radeonsi,iris,nouveau,panfrost,freedreno,v3d,asahi",
  },
  {
    "clover", "libmesaopencl",
    advice = "It serves older Radeons, and the CPU only if asked",
    cure = "export LP_CL=1",
  },
  { "portable computing language", "libpocl", hiding = { "POCL_DEVICES" }, check = checkPoclCache },
  {
    "nvidia", "libnvidia",
    hiding = { "CUDA_VISIBLE_DEVICES" },
    advice = "See whether the kernel's driver runs and has a GPU; a container must be given one",
    cure = "nvidia-smi",
  },
  {
    "amd accelerated", "libamdocl",
    hiding = { "ROCR_VISIBLE_DEVICES", "GPU_DEVICE_ORDINAL" },
    advice = "It needs a Radeon that it supports, and both of these; a container must be given them",
    cure = "ls -l /dev/kfd /dev/dri",
  },
}

---@param name string? of a platform or a library
---@return table
local function driverNamed(name)
  return names.lookUp(DRIVERS, name and name:gsub("^.*/", "")) or {}
end

---What keeps a driver from working for this process's user, if that is known.
---@param name string? of a platform or a library
---@return string? advice
---@return string? cure
function hints.forUser(name)
  local check = driverNamed(name).check
  if check then
    return check()
  end
end

---@param name string? of a platform or a library
---@param isLive boolean? whether this process's environment is the machine's
---@return string? advice
---@return string? cure
function hints.forDriver(name, isLive)
  if isLive and hints.forUser(name) then
    return hints.forUser(name)
  end
  local driver = driverNamed(name)
  for _, variable in ipairs(isLive and driver.hiding or {}) do
    local value = os.getenv(variable)
    if value then
      local advice = "%s=%s names no device that it can reach. Correct that, or drop it"
      return advice:format(variable, cures.quote(value)), "unset " .. variable
    end
  end
  return driver.advice, driver.cure
end

return hints
