-- The doctor's findings about the loader, the registry and the display adapters.
local advice = require "clinfo.system.windows.doctor.advice"
local common = require "clinfo.doctor.cures"
local core = require "clinfo.core"
local cures = require "clinfo.system.windows.doctor.cures"
local finding = require "clinfo.doctor.finding"
local library = require "clinfo.system.windows.doctor.library"
local nameOf = require("clinfo.icd.registrations").name
local neutral = require "clinfo.base.neutral"
local registrations = require "clinfo.system.windows.icd.registrations"
local registry = require "clinfo.system.windows.icd.registry"

local INSTALL_ADVICE, INSTALL_CURE = table.unpack(advice.install)
local AS_ADMINISTRATOR = cures.AS_ADMINISTRATOR

---@type clinfo.InstallationCheck
local function checkLoader(survey, add)
  if not survey.census.hasLoader then
    add(finding.new("no-loader", true, survey.census.reason, INSTALL_ADVICE, INSTALL_CURE))
  end
end

---@type clinfo.InstallationCheck
local function checkOversights(survey, add)
  for _, oversight in ipairs(survey.census.hasLoader and survey.oversights or {}) do
    for _, driver in ipairs(oversight.drivers) do
      local message = ("%s is not loaded, since %s %s"):format(nameOf(driver), core.loaderName, oversight.reason)
      local vendors, isFault = registrations.views().vendors, not survey.census.hasDevice
      if driver.variable then
        add(finding.new("unregistered", isFault, message, "Register it" .. AS_ADMINISTRATOR,
          cures.register(vendors, driver.library, true)))
      else
        add(finding.new("unregistered", isFault, message, "Get a newer loader. " .. INSTALL_ADVICE, INSTALL_CURE))
      end
    end
  end
end

---@param entries clinfo.VendorEntry[]
---@param position integer of one that is no DWORD
---@param census clinfo.Census
---@return clinfo.Finding?
local function examineMistyped(entries, position, census)
  local entry, missed = entries[position], {}
  for later = position + 1, entry.endsList and #entries or 0 do
    missed[#missed + 1] = entries[later].state == "unreached" and entries[later].library or nil
  end
  local effect = missed[1] and "stops there and misses " .. table.concat(missed, ", ") or "passes it over"
  local message = ("the value '%s' of %s is no DWORD, so the loader %s"):format(entry.value, entry.key, effect)
  if neutral.lower(entry.value):find "%.dll$" then
    return finding.new("bad-key", missed[1] or not census.hasDevice, message, "Make it the DWORD 0" .. AS_ADMINISTRATOR,
      cures.register(entry.key, entry.value, true))
  end
  return missed[1] and finding.new("bad-key", true, message, "Delete it" .. AS_ADMINISTRATOR,
    cures.delete(entry.key, entry.value))
end

---@type clinfo.InstallationCheck
local function checkVendors(survey, add)
  local view = registrations.views()
  local entries, reason = registrations.vendorEntries(view)
  if reason then
    add(finding.new("bad-key", true, ("%s cannot be read: %s"):format(view.vendors, reason),
      "Let all users read that key", "regedit"))
  end
  for position, entry in ipairs(entries) do
    if entry.state == "mistyped" then
      add(examineMistyped(entries, position, survey.census))
    elseif entry.state == "disabled" then
      add(finding.new("hidden", not survey.census.hasDevice, nameOf(entry) .. " is turned off: its value is not 0",
        "If you want that driver, turn it on" .. AS_ADMINISTRATOR, cures.register(entry.key, entry.value, true)))
    end
  end
end

---@param adapter clinfo.WindowsDevice
---@return boolean
local function awaitsRestart(adapter)
  local awaits = adapter.awaitsRestart
  for _, component in ipairs(adapter.components) do
    awaits = awaits or component.awaitsRestart
  end
  return awaits
end

---@type clinfo.InstallationCheck
local function checkAdapters(survey, add)
  for _, adapter in ipairs(registry.adapters()) do
    local name, isFault = "the display adapter " .. adapter.name, not survey.census.hasGpu
    if awaitsRestart(adapter) then
      add(finding.new("adapter", isFault, name .. " waits for a restart to finish installing its driver",
        "Save your work, and restart Windows", "Restart-Computer"))
    elseif adapter.problem ~= 0 then
      add(finding.new("adapter", isFault, ("%s does not run: it has problem code %d"):format(name, adapter.problem),
        "Device Manager explains the code, and can enable the adapter or replace its driver", "devmgmt.msc"))
    end
  end
end

---@type clinfo.InstallationCheck
local function checkOtherWidth(survey, add)
  local own, other = registrations.views()
  local drivers = not registrations.inVendors(own)[1] and registrations.inVendors(other) or {}
  for _, adapter in ipairs(registry.adapters()) do
    drivers[#drivers + 1] = not registrations.ofAdapter(adapter, own) and registrations.ofAdapter(adapter, other) or nil
  end
  local bits = registry.process().isWow and 64 or 32
  for _, driver in ipairs(survey.census.hasGpu and {} or drivers) do
    local message = ("%s is registered only for %d-bit programs, which this one is not"):format(nameOf(driver), bits)
    add(finding.new("wrong-width", not survey.census.hasDevice, message,
      ("Use a %d-bit Lua, or a driver for both widths. %s"):format(bits, INSTALL_ADVICE), INSTALL_CURE))
  end
end

---@type clinfo.Installation
return {
  checks = { checkLoader, checkOversights, checkVendors, checkAdapters, checkOtherWidth },
  explain = function(driver, survey)
    local cause = library.whyUnloadable(driver.library)
    return cause and finding.new("unloadable", true, ("%s cannot be loaded: %s"):format(nameOf(driver), cause),
      common.unregister(common.REINSTALL, driver, survey))
  end,
}
