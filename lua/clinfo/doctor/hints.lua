-- What gives a device to a driver that has none.
local core = require "clinfo.core"
local cures = require "clinfo.doctor.cures"
local names = require "clinfo.choose.hardware.names"
local system = require "clinfo.system"

local hints = {}

local shell = cures.advice.shell

-- By words in a platform's or a library's name. `hiding` lists the variables with which a user narrows its devices.
local DRIVERS = {
  {
    "rusticl", "librusticl",
    advice = "It shows only the drivers that you name; llvmpipe is the CPU, the others are GPUs",
    cure = shell.export("RUSTICL_ENABLE", "llvmpipe,radeonsi,iris,nouveau,panfrost,freedreno,v3d,asahi"),
  },
  {
    "clover", "libmesaopencl",
    advice = "It serves older Radeons, and the CPU only if asked",
    cure = shell.export("LP_CL", "1"),
  },
  { "portable computing language", "libpocl", "pocl%.dll", id = "pocl", hiding = { "POCL_DEVICES" } },
  {
    "nvidia", "libnvidia", "nvopencl",
    hiding = { "CUDA_VISIBLE_DEVICES" },
    advice = "See whether the kernel's driver runs and has a GPU; a container must be given one",
    cure = "nvidia-smi",
  },
  { "amd accelerated", "libamdocl", "amdocl", id = "amd", hiding = { "ROCR_VISIBLE_DEVICES", "GPU_DEVICE_ORDINAL" } },
}

---@param name string? of a platform or a library
---@return table
local function driverNamed(name)
  return names.lookUp(DRIVERS, name and select(2, system.splitPath(name))) or {}
end

---What keeps a driver from working for this process's user, if that is known.
---@param name string? of a platform or a library
---@return string? advice
---@return string? cure
function hints.forUser(name)
  local check = cures.advice.checks[driverNamed(name).id]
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
    local value = core.getVariable(variable)
    if value then
      local advice = "%s=%s names no device that it can reach. Correct that, or drop it"
      return advice:format(variable, shell.quote(value)), shell.unset(variable)
    end
  end
  local remedy = cures.advice.drivers[driver.id] or { driver.advice, driver.cure }
  return remedy[1], remedy[2]
end

return hints
