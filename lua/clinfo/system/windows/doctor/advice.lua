-- What the doctor tells a user of Windows.
local cures = require "clinfo.system.windows.doctor.cures"
local registrations = require "clinfo.system.windows.icd.registrations"
local shell = require "clinfo.system.windows.doctor.shell"

local LIST_CARDS = "Get-CimInstance Win32_VideoController | Format-Table Name, DriverVersion, Status"

---@type clinfo.SystemAdvice
return {
  shell = shell,
  listCards = LIST_CARDS,
  install = {
    "Install the graphics driver from your GPU's vendor, which brings OpenCL with it. PowerShell names the GPU",
    LIST_CARDS,
  },
  reach = { "The GPU may be disabled, or its graphics driver too old. PowerShell shows both", LIST_CARDS },
  drivers = {},
  checks = {},
  skipped = function()
    return "Have the loader say why, when it next starts", shell.export("OCL_ICD_ENABLE_TRACE", "1")
  end,
  disable = function(driver)
    if not driver.key then
      return ("Get-AppxPackage %s | Remove-AppxPackage"):format(registrations.PACKAGE), "; in PowerShell"
    end
    local isInVendors = driver.key == registrations.views().vendors
    return isInVendors and cures.register(driver.key, driver.library, false)
      or cures.setAside(driver.key, driver.value), cures.AS_ADMINISTRATOR
  end,
}
