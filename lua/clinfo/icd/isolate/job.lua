-- The work of a child process: a function's name and plain data, sent as Lua source and answered as Lua source.
-- A child needs nothing else of its parent but the environment, so it may be forked or spawned.
local neutral = require "clinfo.base.neutral"
local serialize = require("clinfo.base.plain").serialize
local view = require "clinfo.icd.isolate.view"

local job = {}

---@class clinfo.Job
---@field module string as `require` takes it
---@field name string a function of that module; it returns, or raises, plain data
---@field arguments? any[] plain data: strings, numbers, booleans and tables of those

---Does the job in this process.
---@param work clinfo.Job
---@return any
function job.call(work)
  return require(work.module)[work.name](table.unpack(work.arguments or {}))
end

---In the parent: the chunk that a child is to run. It returns the text for `job.decode`.
---@param work clinfo.Job
---@param shown clinfo.DriverView the drivers that the child is to see
---@return string
function job.encode(work, shown)
  return neutral.format("package.path, package.cpath = %q, %q; return require(%q).serve(%s, %s)",
    package.path, package.cpath, "clinfo.icd.isolate.job", serialize(work), serialize(shown))
end

---In the child: does the job, and spells what became of it.
---@param work clinfo.Job
---@param shown clinfo.DriverView
---@return string
function job.serve(work, shown)
  local returned, value = pcall(function()
    view.enter(shown)
    return job.call(work)
  end)
  local isPlain, text = pcall(serialize, value)
  return ("return %s,%s"):format(returned and isPlain, isPlain and text or serialize(text))
end

---In the parent: reads what `job.serve` gave.
---@param text string
---@return boolean returned false if the job raised
---@return any value what it returned or raised
function job.decode(text)
  return assert(load(text, "=a child's result", "t", {}))()
end

return job
