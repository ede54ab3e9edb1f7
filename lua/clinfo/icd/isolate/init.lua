-- Keeps a driver that crashes or hangs from taking the process, or the other drivers, with it.
local child = require "clinfo.icd.isolate.child"
local errors = require "clinfo.errors"

local isolate = {}

local DEFAULT_TIMEOUT = 10

---The search for a driver to blame, which a healthy machine never loads.
local function culprits()
  return require "clinfo.icd.isolate.culprits"
end

---@param timeout? number
---@return number
function isolate.checkTimeout(timeout)
  if timeout and not (timeout > 0 and timeout < math.huge) then
    errors.raise("the timeout must be a positive number of seconds, got %s", timeout)
  end
  return timeout or DEFAULT_TIMEOUT
end

---As `run`, but does not look for drivers that print. A healthy machine pays for one child process.
---@param job clinfo.Job
---@param options clinfo.ChildOptions
---@return clinfo.Outcome
---@return clinfo.Culprit[] leftOut
---@return clinfo.Registration[]? kept nil if the first run passed
function isolate.survive(job, options)
  local outcome, leftOut, kept = child.run(job, options), {}, nil
  if outcome.failure then
    outcome, leftOut, kept = culprits().leaveOut(job, options, outcome)
  end
  if not outcome.returned then
    error(outcome.value, 0)
  end
  return outcome, leftOut, kept
end

---Runs `job` in a child process, and again without any driver that makes it fail. OpenCL must not have started here.
---@param job clinfo.Job what it raises is raised again
---@param options? clinfo.IsolationOptions
---@return any value
---@return clinfo.Culprit[] leftOut
---@return clinfo.Culprit[] noisy drivers that work, and whose standard output was discarded
---@return clinfo.Registration[]? kept nil if the first run passed
function isolate.run(job, options)
  options = options or {}
  local settings = {
    timeout = isolate.checkTimeout(options.timeout),
    isQuiet = options.isQuiet,
    runsExitHandlers = options.runsExitHandlers,
    hasNoGarbage = options.hasNoGarbage,
    search = options.search,
  }
  local outcome, leftOut, kept = isolate.survive(job, settings)
  local noisy = outcome.printed and culprits().noisy(job, settings, outcome, kept) or {}
  return outcome.value, leftOut, noisy, kept
end

return isolate
