-- What the doctor tells a user of Linux.
local core = require "clinfo.core"
local cures = require "clinfo.system.linux.doctor.cures"
local shell = require "clinfo.system.posix.doctor.shell"
local system = require "clinfo.system"

---A service's user, or a read-only container, has no cache. PoCL then offers no device, or builds nothing.
---@return string? advice
---@return string? cure
local function checkPoclCache()
  local home = core.getVariable "HOME"
  local caches = system.setting "XDG_CACHE_HOME" or home and home .. "/.cache" or "/tmp"
  local folder = core.getVariable "POCL_CACHE_DIR" or caches .. "/pocl/kcache"
  if not cures.mayWrite(folder) then
    return ("It cannot write its cache, %s. Give it another folder"):format(shell.quote(folder)),
      'export POCL_CACHE_DIR="$(mktemp -d)"'
  end
end

---@type clinfo.SystemAdvice
return {
  shell = shell,
  listCards = "lspci -k | grep -E -A3 'VGA|3D|Display|accelerator'",
  install = {
    "Install your GPU vendor's OpenCL driver, or PoCL for the CPU; on Debian or Ubuntu",
    "sudo " .. cures.INSTALL_POCL,
  },
  reach = {
    "The driver may not match the kernel's, or lack permission on a device node: compare the nodes' groups with yours",
    "id; ls -l /dev/dri /dev/kfd /dev/mali* /dev/nvidia*",
  },
  twins = { "Find the two files that name it, and remove one", "grep . /etc/OpenCL/vendors/*.icd" },
  drivers = {
    amd = {
      "It needs a Radeon that it supports, and both of these; a container must be given them",
      "ls -l /dev/kfd /dev/dri",
    },
  },
  checks = { pocl = checkPoclCache },
  skipped = function(library)
    return "Use it by itself", cures.useOnly(library)
  end,
  disable = function(driver)
    return cures.disable(driver.file)
  end,
}
