-- The machines that the command works on: saved reports, or this one in a child process.

local errors = require "clinfo.errors"
local results = require "clinfo.cli.results"

local LISTING = "while listing its devices"
local MOVED = "without it, an address from -l may mean another device: leave the address out, or select by name"

local machines = {}

---Reads saved reports, or raises why one cannot be read.
---@param paths string[] "-" is standard input
---@return clinfo.FleetMember[]
function machines.load(paths)
  local saved, members, hasReadInput = require "clinfo.reports.read", {}, false
  for position, path in ipairs(paths) do
    local machine, message
    if path ~= "-" then
      machine, message = saved.load(path)
    elseif hasReadInput then
      message = "standard input can be read only once"
    else
      path, hasReadInput = "standard input", true
      machine, message = saved.read(io.stdin, path)
    end
    local label = paths[2] and require("clinfo.base.text").printable(path)
    members[position] = { machine = machine or errors.raise("%s", message), label = label }
  end
  return members
end

---The line that says whose text follows, if there are several machines.
---@param member clinfo.FleetMember
---@return string
function machines.heading(member)
  return member.label and ("==> %s <==\n"):format(member.label) or ""
end

---A job that first does what `-l` does, so that a driver's failure shows whether it has a place in that list.
---@param work fun(): clinfo.CommandResult
---@return fun(): clinfo.CommandResult
local function afterListing(work)
  return function()
    local core = require "clinfo.core"
    core.markStep(LISTING)
    require("clinfo.reports.gather.names").describe()
    core.markStep ""
    return results.of(work)
  end
end

---Whether one of these drivers got through `afterListing`'s list, so that `-l` counts its platforms.
---@param leftOut clinfo.Culprit[]
---@return boolean
local function hasMovedAddresses(leftOut)
  for _, driver in ipairs(leftOut) do
    if driver.step ~= LISTING then
      return true
    end
  end
  return false
end

---Does `work` in a child process, without the drivers that crash or hang, and warns of those.
---@param settings clinfo.Settings
---@param work fun(): clinfo.CommandResult
---@param everywhere? fun(): clinfo.CommandResult if `work` names devices by address, the same work on all of them
---@return clinfo.CommandResult
function machines.isolated(settings, work, everywhere)
  local job = everywhere and afterListing(work) or function()
    return results.of(work)
  end
  local options = { timeout = settings.timeout, search = everywhere and afterListing(everywhere) }
  local result, leftOut, noisy = require("clinfo.icd.isolate").run(job, options)
  if everywhere and hasMovedAddresses(leftOut) then
    result = { warnings = { MOVED }, status = results.TROUBLE }
  end
  local warnings = {}
  for _, messages in ipairs { leftOut, noisy, result.warnings } do
    for _, message in ipairs(messages) do
      table.insert(warnings, tostring(message))
    end
  end
  result.warnings = warnings
  return result
end

---Gives `work` the machines of `--from`, or else this one.
---@param settings clinfo.Settings
---@param work fun(members: clinfo.FleetMember[]): clinfo.CommandResult
---@param everywhere? fun(members: clinfo.FleetMember[]): clinfo.CommandResult as for `isolated`
---@return clinfo.CommandResult
function machines.with(settings, work, everywhere)
  if settings.from then
    return work(machines.load(settings.from))
  end
  local function here(task)
    return function()
      return task { { machine = require("clinfo.model.live").machine() } }
    end
  end
  return machines.isolated(settings, here(work), everywhere and here(everywhere))
end

return machines
