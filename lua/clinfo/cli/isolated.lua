-- Runs an action's work on this machine in a child process, and warns of the drivers that were left out.
--
-- An address such as 1:0 counts platforms as `lua-clinfo -l` does. A driver that gets through `-l` and fails later has
-- a place in that count, so leaving it out would give the address to another device. The command then refuses.

local core = require "clinfo.core"
local isolate = require "clinfo.icd.isolate"
local job = require "clinfo.icd.isolate.job"
local names = require "clinfo.reports.gather.names"
local results = require "clinfo.cli.results"

local LIST_STEP = "while listing its devices"
local MOVED = "without it, an address from -l may mean another device: leave the address out, or select by name"

local isolated = {}

---The child's side of `isolated.run`.
---@param work clinfo.Job
---@param listsFirst boolean first make the calls of `-l`, so that the step of a failure tells whether `-l` meets it too
---@return clinfo.CommandResult
function isolated.perform(work, listsFirst)
  if listsFirst then
    core.markStep(LIST_STEP)
    names.describe()
    core.markStep ""
  end
  return results.of(job.call, work)
end

---@param work clinfo.Job
---@param listsFirst boolean
---@return clinfo.Job
local function performing(work, listsFirst)
  return { module = "clinfo.cli.isolated", name = "perform", arguments = { work, listsFirst } }
end

---Whether `-l` counts the platforms of a driver that was left out.
---@param leftOut clinfo.Culprit[]
---@return boolean
local function hasMovedAddresses(leftOut)
  for _, driver in ipairs(leftOut) do
    if driver.library and driver.step ~= LIST_STEP then
      return true
    end
  end
  return false
end

---Does `work` in a child process, without the drivers that crash or hang.
---The search for such a driver runs each alone, where an address names another device or none. So work that has an
---address comes with `unaddressed`, which the search runs instead.
---@param settings clinfo.Settings
---@param work clinfo.Job it returns a clinfo.CommandResult
---@param unaddressed? clinfo.Job the same work on every device
---@return clinfo.CommandResult
---@return clinfo.Registration[]? kept the drivers that the work saw, if its first run failed
function isolated.run(settings, work, unaddressed)
  local search = unaddressed and performing(unaddressed, true)
  local options = { timeout = settings.timeout, search = search, hasNoGarbage = true }
  local result, leftOut, noisy, kept = isolate.run(performing(work, unaddressed ~= nil), options)
  if unaddressed and hasMovedAddresses(leftOut) then
    result = { warnings = { MOVED }, status = results.TROUBLE }
  end
  local warnings = {}
  for _, messages in ipairs { leftOut, noisy, result.warnings } do
    for _, message in ipairs(messages) do
      table.insert(warnings, tostring(message))
    end
  end
  result.warnings = warnings
  return result, kept
end

return isolated
