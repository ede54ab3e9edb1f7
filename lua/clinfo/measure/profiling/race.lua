-- How `tune` and `tuneProgram` find the fastest of many trials: each is timed briefly, and the best few at length.
-- Other work on the machine only ever adds time, so the least time is the fairest to compare.
local errors = require "clinfo.errors"
local trial = require "clinfo.measure.profiling.trial"

local race = {}

race.FINALISTS = 4

local FINAL = { least = 1, most = 20, seconds = 0.25 }

---In a message handler: whether a hook has raised the error.
---@return boolean?
local function isFromHook()
  for level = 1, math.huge do
    local frame = debug and debug.getinfo(level, "n")
    if not frame or frame.namewhat == "hook" then
      return frame ~= nil
    end
  end
end

---As `pcall`, for what may fail for one candidate and work for the next. An error from a hook, which is how Ctrl-C
---arrives, is no such failure and is raised again; so is one for lack of memory, which never reaches the handler.
---@param action function
---@param ... any its arguments
---@return string? refusal nil if it works
function race.refusalOf(action, ...)
  local isRefusal = false
  local isDone, caught = xpcall(action, function(raised)
    isRefusal = not isFromHook()
    return raised
  end, ...)
  if not (isDone or isRefusal) then
    error(caught, 0)
  end
  return isRefusal and errors.cause(caught) or nil
end

---Runs a trial once, untimed. A legal size can still be refused, for want of local memory or registers.
---@param candidate clinfo.Trial
---@return string? refusal
function race.warmUp(candidate)
  return race.refusalOf(function()
    candidate:launch():wait():release()
  end)
end

---Times a trial briefly, and stops as soon as it is clearly slower than the time to beat.
---@param candidate clinfo.Trial that has been warmed up
---@param toBeat? number
---@param beforeRun? fun()
---@return true?
---@return string? reason why the driver's times cannot be trusted
function race.screen(candidate, toBeat, beforeRun)
  return trial.measure({ candidate }, { least = 3, most = 10, seconds = 0.02, toBeat = toBeat }, beforeRun)
end

---Has the first few take turns, which adds to their times.
---@param trials clinfo.Trial[] fastest first
---@param beforeRun? fun()
---@return true?
---@return string? reason why the driver's times cannot be trusted
function race.final(trials, beforeRun)
  return trial.measure({ table.unpack(trials, 1, math.min(#trials, race.FINALISTS)) }, FINAL, beforeRun)
end

---@param seconds number? the option
---@param default number
---@return number
function race.checkSeconds(seconds, default)
  if seconds and (seconds < 0 or seconds ~= seconds) then
    errors.raise("option 'seconds' must be 0 or more, got %g", seconds)
  end
  return seconds or default
end

return race
