-- One run of a job in a child process, and what became of it.
local core = require "clinfo.core"
local errors = require "clinfo.errors"
local job = require "clinfo.icd.isolate.job"
local launcher = require "clinfo.icd.isolate.launcher"
local neutral = require "clinfo.base.neutral"
local printable = require("clinfo.base.text").printable
local view = require "clinfo.icd.isolate.view"

local child = {}

---@class clinfo.IsolationOptions
---@field timeout? number how long any one call may take, in seconds
---@field hasNoGarbage? boolean nothing in this process waits for its finalizer, so a collection can be saved
---@field isQuiet? boolean discard standard error
---@field runsExitHandlers? boolean
---@field search? clinfo.Job run instead in the search for a culprit, if the job depends on the drivers' order

---@class clinfo.ChildOptions: clinfo.IsolationOptions
---@field timeout number
---@field drivers? clinfo.Registration[] the only ones that the loader is to see

---@class clinfo.Outcome
---@field failure? string how the process failed, in words
---@field hasHung? boolean
---@field step? string the last step that it marked
---@field stack? string where it failed: a line a frame, each with its library
---@field returned? boolean true if the job returned, false if it raised
---@field value? any what it returned or raised
---@field printed? string the start of its standard output

---@param ending string
---@param step string
---@param timeout number
---@return string
local function describeFailure(ending, step, timeout)
  local words = ending == "hung" and neutral.format("hung (no answer in %g s)", timeout)
    or ending == "spun" and neutral.format("hung (still computing after %g s)", timeout * core.busyFactor)
    or ending == "exited" and "called exit"
    or ("crashed (%s)"):format(ending)
  return words .. (step ~= "" and " " .. step or "")
end

---@param words string[]?
---@param reason string?
---@return any never
local function failToStart(words, reason)
  local program = words and printable(words[1]) or "a process"
  return errors.raise("cannot start %s to try the OpenCL drivers in: %s", program, reason)
end

---@param work clinfo.Job
---@param options clinfo.ChildOptions
---@return clinfo.Outcome
function child.run(work, options)
  local shown <close> = options.drivers and view.of(options.drivers)
  local chunk, words = job.encode(work, shown or {}), launcher.words()
  -- Garbage copied into a fork would be finalized twice: a file flushed, a temporary one removed.
  if not words and not options.hasNoGarbage then
    collectgarbage()
  end
  local process <close>, reason =
    core.startChild(chunk, options.timeout, shown and shown.folder, options.isQuiet, options.runsExitHandlers, words)
  if not process then
    return failToStart(words, reason)
  end
  local pieces = {}
  for piece in process.read, process do
    pieces[#pieces + 1] = piece
  end
  local ending, step, printed = process:finish()
  if not ending then
    return failToStart(words, step)
  elseif ending ~= "done" then
    local failure = describeFailure(ending, step, options.timeout)
    local hasHung = ending == "hung" or ending == "spun"
    return { failure = failure, hasHung = hasHung, step = step, stack = table.concat(pieces) }
  end
  local returned, value = job.decode(table.concat(pieces))
  return { returned = returned, value = value, printed = printed ~= "" and printed or nil }
end

return child
