-- Shows the ICD loader only some of the drivers.
local core = require "clinfo.core"
local errors = require "clinfo.errors"
local printable = require("clinfo.base.text").printable
local system = require "clinfo.system"

local view = {}

---What it takes, as plain data.
---@class clinfo.DriverView
---@field folder? string a temporary one, which goes when the view is closed
---@field variables? table<string, string> to set in the environment
---@field hidden? string[] libraries to hide. Unlike variables, that does not reach a program that the process starts
---@field package before? table<string, string|false> the variables as they were
local View = {}

function View:__close()
  for name, value in pairs(self.before or {}) do
    core.setVariable(name, value or nil)
  end
  if self.folder then
    core.removeFolder(self.folder)
  end
end

---Makes the view hold for this process, if its loader has not started. Closing the view puts the variables back.
---@param shown clinfo.DriverView
function view.enter(shown)
  shown.before = {}
  for name, value in pairs(shown.variables or {}) do
    shown.before[name] = core.getVariable(name) or false
    core.setVariable(name, value)
  end
  for _, library in ipairs(shown.hidden or {}) do
    if not core.hideDriver(library) then
      errors.raise("%s cannot be kept from loading the driver %s", printable(core.loaderName), printable(library))
    end
  end
end

---A view of just these drivers, which are in the loader's order. Close it after use.
---@param drivers clinfo.Registration[]
---@return clinfo.DriverView
function view.of(drivers)
  return setmetatable(system.part "icd.view"(drivers), View)
end

return view
