-- The loader reads the machine's registry, which no variable overrides. So the other drivers are hidden from it.
local core = require "clinfo.core"
local neutral = require "clinfo.base.neutral"
local registrations = require "clinfo.icd.registrations"

---One DLL may be registered in several spellings, and hiding it under one would hide it under all.
---@param library string
---@return string
local function identityOf(library)
  local file = core.examineFile(library)
  return neutral.lower(file and file.realPath or library)
end

---@param drivers clinfo.Registration[]
---@return clinfo.DriverView
return function(drivers)
  local isShown, hidden = {}, {}
  for _, driver in ipairs(drivers) do
    isShown[identityOf(driver.library)] = true
  end
  for _, driver in ipairs((registrations.list())) do
    if driver.library and not isShown[identityOf(driver.library)] then
      table.insert(hidden, driver.library)
    end
  end
  return { hidden = hidden }
end
