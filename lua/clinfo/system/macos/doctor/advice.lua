-- What the doctor tells a user of macOS, whose OpenCL is part of the system: there is nothing to install or register.
local shell = require "clinfo.system.posix.doctor.shell"

local LIST_CARDS = "system_profiler SPDisplaysDataType"

---@type clinfo.SystemAdvice
return {
  shell = shell,
  listCards = LIST_CARDS,
  install = { "OpenCL is part of macOS, so only an update of the system can mend it", "softwareupdate --list" },
  reach = { "A virtual machine or a sandbox may be given no GPU. See whether macOS has one", LIST_CARDS },
  drivers = {},
  checks = {},
}
