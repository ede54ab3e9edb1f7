-- Starts OpenCL in this process, after a child has shown which drivers can be started.
local core = require "clinfo.core"
local errors = require "clinfo.errors"
local isolate = require "clinfo.icd.isolate"
local lists = require "clinfo.model.lists"
local live = require "clinfo.model.live"
local registrations = require "clinfo.icd.registrations"
local view = require "clinfo.icd.isolate.view"

local startup = {}

---@type clinfo.Job
local REHEARSAL = { module = "clinfo.icd.isolate.startup", name = "rehearse" }

---What `initialize` has left out of this process.
---@type clinfo.Culprit[]
startup.leftOut = {}

---Whether drivers are running in this process, started by this module or by the host.
---@return boolean
function startup.isTooLate()
  if core.isLoaded() then
    return true
  end
  for _, driver in ipairs(core.isLibraryLoaded(core.loaderName) and registrations.list() or {}) do
    if driver.library and core.isLibraryLoaded(driver.library) then
      return true
    end
  end
  return false
end

---Starts the drivers and makes every query that they support.
---@return clinfo.Machine
function startup.askEverything()
  core.markStep "while starting"
  local machine = live.machine()
  for _, platform in ipairs(machine.platforms) do
    core.markStep "while listing its devices"
    local devices = platform:listCLDevices()
    core.markStep "in a query"
    platform:getProperties()
    for _, device in ipairs(devices) do
      device:getProperties()
    end
  end
  return machine
end

---The job of `initialize`. A machine is not plain data, so it stays in the child.
function startup.rehearse()
  startup.askEverything()
end

---Starts OpenCL in this process without the drivers that fail in a child.
---@param options { timeout?: number }
---@return clinfo.Culprit[] leftOut
function startup.initialize(options)
  local timeout = isolate.checkTimeout(options.timeout)
  if startup.isTooLate() then
    errors.raise "too late to isolate the drivers: cl.initialize{isolate = true} must be the first OpenCL call"
  end
  local _, leftOut, kept = isolate.survive(REHEARSAL, { timeout = timeout, isQuiet = true, runsExitHandlers = true })
  local shown <close> = kept and view.of(kept)
  if shown then
    view.enter(shown)
  end
  live.machine()
  startup.leftOut = leftOut
  return lists.filter(leftOut)
end

return startup
