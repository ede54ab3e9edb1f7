-- Finds the drivers to blame after a job has failed, or printed, with all of them loaded.
local core = require "clinfo.core"
local errors = require "clinfo.errors"
local printable = require("clinfo.base.text").printable
local child = require "clinfo.icd.isolate.child"
local registrations = require "clinfo.icd.registrations"

local culprits = {}

---A driver that was left out, or that prints. As text it is its message.
---@class clinfo.Culprit
---@field file? string its .icd file
---@field variable? string or the variable that names it
---@field key? string or the key of the registry that does
---@field value? string the name of its value in that key
---@field library? string nil if its file is no regular one
---@field reason string what it did
---@field hasHung? boolean
---@field message string
---@field step? string what the job was about to do, if it said so
local Culprit = {
  __index = errors.onlyFields("driver", "file variable key value library reason hasHung message step"),
  __tostring = function(self)
    return self.message
  end,
}

---@param driver clinfo.Registration
---@param reason string
---@param format string takes the driver's name and the reason
---@return clinfo.Culprit
local function blame(driver, reason, format)
  local culprit = { file = driver.file, variable = driver.variable, library = driver.library }
  culprit.key, culprit.value = driver.key, driver.value
  culprit.reason = printable(reason)
  culprit.message = format:format(registrations.name(driver), culprit.reason)
  return setmetatable(culprit, Culprit) --[[@as clinfo.Culprit]]
end

---The loader starts all the drivers within one call, so the timeout is multiplied by their number.
---@param job clinfo.Job
---@param options clinfo.ChildOptions
---@param drivers clinfo.Registration[]
---@param isQuiet boolean
---@return clinfo.Outcome
local function try(job, options, drivers, isQuiet)
  return child.run(job, {
    drivers = drivers,
    timeout = options.timeout * math.max(#drivers, 1),
    isQuiet = isQuiet or options.isQuiet,
    runsExitHandlers = options.runsExitHandlers,
  })
end

---The position of the driver whose code was running, innermost first.
---@param stack string
---@param drivers clinfo.Registration[]
---@return integer?
local function positionOnStack(stack, drivers)
  for path in stack:gmatch "([^\n]*)%([^\n]*" do
    for position, driver in ipairs(drivers) do
      if path == driver.library or path:match "[^/]*$" == driver.library then
        return position
      end
    end
  end
end

---The position of the first driver with which the job fails when they are added one by one.
---@param job clinfo.Job
---@param options clinfo.ChildOptions
---@param drivers clinfo.Registration[] each passes alone, and together they fail
---@return integer
local function positionByAdding(job, options, drivers)
  for count = 2, #drivers - 1 do
    if try(job, options, table.move(drivers, 1, count, 1, {}), true).failure then
      return count
    end
  end
  return #drivers
end

---@param drivers clinfo.Registration[]
---@return string
local function company(drivers)
  local libraries = {}
  for position, driver in ipairs(drivers) do
    libraries[position] = driver.library
  end
  return #libraries > 0 and ", though not alone: only beside " .. table.concat(libraries, " or ") or ""
end

---A loader that opens a pipe or a device in place of an .icd file may wait for ever, so those are blamed untried.
---@return clinfo.Registration[] drivers those that name a library
---@return clinfo.Culprit[] specialFiles
local function candidates()
  local drivers, specialFiles = {}, {}
  for _, driver in ipairs((registrations.list())) do
    if driver.library then
      table.insert(drivers, driver)
    elseif driver.isSpecial then
      local reason = "is not a regular file, which can stop the loader"
      table.insert(specialFiles, blame(driver, reason, "left out %s: it %s"))
    end
  end
  return drivers, specialFiles
end

---@param driver clinfo.Registration
---@param outcome clinfo.Outcome
---@param others clinfo.Registration[] those beside which it fails; none if it does so alone
---@return clinfo.Culprit
local function leave(driver, outcome, others)
  local culprit = blame(driver, outcome.failure .. company(others), "left out the driver %s: it %s")
  culprit.hasHung, culprit.step = outcome.hasHung, outcome.step
  return culprit
end

---Runs the job again without the drivers that make it fail.
---@param job clinfo.Job
---@param options clinfo.ChildOptions
---@param failed clinfo.Outcome of the run with every driver
---@return clinfo.Outcome
---@return clinfo.Culprit[] leftOut
---@return clinfo.Registration[] kept
function culprits.leaveOut(job, options, failed)
  if core.preloadedDriver then
    errors.raise("the preloaded driver %s %s", printable(core.preloadedDriver), printable(failed.failure))
  end
  local drivers, leftOut = candidates()
  local kept, search, hasOneSuspect = {}, options.search or job, #drivers == 1 and #leftOut == 0
  for _, driver in ipairs(drivers) do
    local alone = hasOneSuspect and failed or try(search, options, { driver }, true)
    if alone.failure then
      leftOut[#leftOut + 1] = leave(driver, alone, {})
    else
      kept[#kept + 1] = driver
    end
  end
  local outcome = try(job, options, kept, false)
  while outcome.failure do
    if #kept == 0 then
      errors.raise("OpenCL %s, and leaving drivers out does not help: check %s", printable(outcome.failure),
        printable(core.loaderName))
    end
    local driver = table.remove(kept, positionOnStack(outcome.stack, kept) or positionByAdding(search, options, kept))
    leftOut[#leftOut + 1] = leave(driver, outcome, kept)
    outcome = try(job, options, kept, false)
  end
  return outcome, leftOut, kept
end

---The drivers that print to standard output during the job.
---@param job clinfo.Job
---@param options clinfo.ChildOptions
---@param outcome clinfo.Outcome of a run in which something was printed
---@param drivers? clinfo.Registration[] those of that run, if not all
---@return clinfo.Culprit[]
function culprits.noisy(job, options, outcome, drivers)
  drivers = drivers or candidates()
  local noisy = {}
  for _, driver in ipairs(drivers) do
    local printed = (#drivers == 1 and outcome or try(options.search or job, options, { driver }, true)).printed
    if printed then
      local reason = ('printed "%s" to standard output'):format(printed:match "^%s*([^\r\n]*)")
      noisy[#noisy + 1] = blame(driver, reason, "the driver %s %s; that was discarded")
    end
  end
  return noisy
end

return culprits
