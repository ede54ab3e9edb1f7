-- The drivers that are registered with the ICD loader in use, and those that only another loader would find.
local core = require "clinfo.core"
local printable = require("clinfo.base.text").printable
local system = require "clinfo.system"

local registrations = {}

---@class clinfo.Registration
---@field file? string the .icd file that registers it
---@field variable? string or the variable that names its library
---@field key? string or the key of the registry that does
---@field value? string the name of its value in that key
---@field isListed? boolean whether the file was found in a folder
---@field library? string as the loader passes it to the linker, stray characters included
---@field isSpecial? boolean the file is a pipe, a device or a folder
---@field unreadable? string why the file cannot be read

---Drivers that a setting names, and that this loader does not load.
---@class clinfo.Oversight
---@field drivers clinfo.Registration[]
---@field reason string completes "this loader ..."
---@field folder? string if they stand in one

---One of the places where a system's loaders look.
---@alias clinfo.DriverSource fun(): clinfo.Registration[], clinfo.Oversight?

---@type clinfo.DriverSource[]
local SOURCES = system.part("icd.registrations").SOURCES

---@return clinfo.Registration[] drivers all that the loader tries, in its order; none if a driver takes its place
---@return clinfo.Oversight[]
function registrations.list()
  local drivers, oversights = {}, {}
  for _, source in ipairs(core.preloadedDriver and {} or SOURCES) do
    local found, oversight = source()
    table.move(found, 1, #found, #drivers + 1, drivers)
    oversights[#oversights + 1] = oversight
  end
  return drivers, oversights
end

---The driver in words that are safe to print.
---@param driver clinfo.Registration|clinfo.Culprit
---@return string
function registrations.name(driver)
  local origin = driver.file or driver.variable or driver.key
  local both = origin and driver.library and ("%s (%s)"):format(origin, driver.library)
  return printable(both or tostring(origin or driver.library))
end

return registrations
