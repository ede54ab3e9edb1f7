-- The loader reads the machine's registry, which no variable overrides. So the other drivers are hidden from it.
local registrations = require "clinfo.icd.registrations"

---@param drivers clinfo.Registration[]
---@return clinfo.DriverView
return function(drivers)
  local isShown, hidden = {}, {}
  for _, driver in ipairs(drivers) do
    isShown[driver.library] = true
  end
  for _, driver in ipairs((registrations.list())) do
    if driver.library and not isShown[driver.library] then
      table.insert(hidden, driver.library)
    end
  end
  return { hidden = hidden }
end
