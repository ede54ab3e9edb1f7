---@meta _

---@class clinfo.core
---@field busyFactor integer a child that only computes is given so many times its timeout
local core = {}

---@class clinfo.Child
local Child = {}

---More of the job's text or, if it failed, of its last call stack; nil at the end.
---@return string?
function Child:read() end

---@return string? ending "done", "hung" (asleep), "spun" (computing), "exited" or a crash's name
---@return string step or, without an ending, why the job never began
---@return string printed the start of its standard output
function Child:finish() end

---@param job string a chunk of Lua that returns a string
---@param timeout number how long any one call may sleep
---@param folder? string removed afterwards, even if this process is killed
---@param isQuiet? boolean discard its standard error
---@param runsExitHandlers? boolean
---@param launcher? string[] a program that calls `serveParent`, and its arguments; without one the child is forked
---@return clinfo.Child?
---@return string? reason
function core.startChild(job, timeout, folder, isQuiet, runsExitHandlers, launcher) end

---In a launcher: does the parent's job and ends the process.
function core.serveParent() end

---In a child, notes what it is about to do.
---@param step string
function core.markStep(step) end
