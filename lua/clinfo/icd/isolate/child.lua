-- One run of a function in a child process, and what became of it.
local core = require "clinfo.core"

local child = {}

---@class clinfo.ChildOptions
---@field timeout number how long any one call may take, in seconds
---@field drivers? clinfo.Registration[] the only ones that the loader is to see
---@field isQuiet? boolean discard standard error
---@field runsExitHandlers? boolean
---@field search? fun() stands for the job in the search for a culprit, if the job itself depends on the drivers' order

---@class clinfo.Outcome
---@field failure? string how the process failed, in words
---@field hasHung? boolean
---@field step? string the last step that it marked
---@field stack? string where it failed: a line a frame, each with its library
---@field returned? boolean whether the function returned, or raised
---@field value? any what it returned or raised
---@field printed? string the start of its standard output

---Plain data as a Lua expression.
---@param value any
---@return string
local function serialize(value)
  if type(value) ~= "table" then
    return ("%q"):format(value)
  end
  local fields = {}
  for key, item in pairs(value) do
    fields[#fields + 1] = ("[%s]=%s"):format(serialize(key), serialize(item))
  end
  return "{" .. table.concat(fields, ",") .. "}"
end

---@param ending string
---@param step string
---@param timeout number
---@return string
local function describeFailure(ending, step, timeout)
  local words = { hung = ("hung (no answer in %g s)"):format(timeout), exited = "called exit" }
  return (words[ending] or ("crashed (%s)"):format(ending)) .. (step ~= "" and " " .. step or "")
end

---@param job fun(): any it returns, or raises, plain data
---@param options clinfo.ChildOptions
---@return clinfo.Outcome
function child.run(job, options)
  local view <close> = options.drivers and require("clinfo.icd.isolate.view").of(options.drivers)
  local function work()
    if view then
      view:enter()
    end
    local returned, value = pcall(job)
    local isPlain, text = pcall(serialize, value)
    return ("return %s,%s"):format(returned and isPlain, isPlain and text or serialize(text))
  end
  -- Garbage copied into the child would be finalized twice: a file flushed, a temporary one removed.
  collectgarbage()
  local folder = view and view.folder
  local process <close> = core.startChild(work, options.timeout, folder, options.isQuiet, options.runsExitHandlers)
  local pieces = {}
  for piece in process.read, process do
    pieces[#pieces + 1] = piece
  end
  local ending, step, printed = process:finish()
  if ending ~= "done" then
    local failure = describeFailure(ending, step, options.timeout)
    return { failure = failure, hasHung = ending == "hung", step = step, stack = table.concat(pieces) }
  end
  local returned, value = assert(load(table.concat(pieces), "=a child's result", "t", {}))()
  return { returned = returned, value = value, printed = printed ~= "" and printed or nil }
end

return child
