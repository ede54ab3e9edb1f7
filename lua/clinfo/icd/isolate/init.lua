-- Keeps a driver that crashes or hangs from taking the process, or the other drivers, with it.
local core = require "clinfo.core"
local errors = require "clinfo.errors"
local child = require "clinfo.icd.isolate.child"

local isolate = {}

local DEFAULT_TIMEOUT = 10

---What `initialize` has left out of this process.
---@type clinfo.Culprit[]
isolate.leftOut = {}

---@param timeout? number
---@return number
function isolate.checkTimeout(timeout)
  if timeout and not (timeout > 0 and timeout < math.huge) then
    errors.raise("the timeout must be a positive number of seconds, got %s", timeout)
  end
  return timeout or DEFAULT_TIMEOUT
end

---A healthy machine pays for one child process; the search for a culprit is not even loaded.
---@param job fun(): any
---@param options clinfo.ChildOptions
---@return clinfo.Outcome
---@return clinfo.Culprit[] leftOut
---@return clinfo.Registration[]? kept nil if the first run passed
local function survive(job, options)
  local outcome, leftOut, kept = child.run(job, options), {}, nil
  if outcome.failure then
    outcome, leftOut, kept = require("clinfo.icd.isolate.culprits").leaveOut(job, options, outcome)
  end
  if not outcome.returned then
    error(outcome.value, 0)
  end
  return outcome, leftOut, kept
end

---Runs `job` in a child process, and again without any driver that makes it fail. OpenCL must not have started here.
---@generic T
---@param job fun(): T it returns plain data; what it raises is raised again
---@param options? { timeout?: number, isQuiet?: boolean, runsExitHandlers?: boolean, search?: fun() }
---@return T
---@return clinfo.Culprit[] leftOut
---@return clinfo.Culprit[] noisy drivers that work, and whose standard output was discarded
function isolate.run(job, options)
  options = options or {}
  local settings = {
    timeout = isolate.checkTimeout(options.timeout),
    isQuiet = options.isQuiet,
    runsExitHandlers = options.runsExitHandlers,
    search = options.search,
  }
  local outcome, leftOut, kept = survive(job, settings)
  local noisy = outcome.printed and require("clinfo.icd.isolate.culprits").noisy(job, settings, outcome, kept) or {}
  return outcome.value, leftOut, noisy
end

---Whether drivers are running in this process, started by this module or by the host.
---@return boolean
function isolate.isTooLate()
  if core.isLoaded() then
    return true
  end
  for _, driver in ipairs(core.isLibraryLoaded(core.loaderName) and require("clinfo.icd.registrations").list() or {}) do
    if driver.library and core.isLibraryLoaded(driver.library) then
      return true
    end
  end
  return false
end

---Starts the drivers and makes every query that they support.
---@return clinfo.Machine
function isolate.askEverything()
  core.markStep "while starting"
  local machine = require("clinfo.model.live").machine()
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

---Starts OpenCL in this process without the drivers that fail in a child.
---@param options { timeout?: number }
---@return clinfo.Culprit[] leftOut
function isolate.initialize(options)
  local timeout = isolate.checkTimeout(options.timeout)
  if isolate.isTooLate() then
    errors.raise "too late to isolate the drivers: cl.initialize{isolate = true} must be the first OpenCL call"
  end
  local _, leftOut, kept = survive(function()
    isolate.askEverything()
  end, { timeout = timeout, isQuiet = true, runsExitHandlers = true })
  local view <close> = kept and require("clinfo.icd.isolate.view").of(kept)
  if view then
    view:enter()
  end
  require("clinfo.model.live").machine()
  isolate.leftOut = leftOut
  return require("clinfo.model.lists").filter(leftOut)
end

return isolate
