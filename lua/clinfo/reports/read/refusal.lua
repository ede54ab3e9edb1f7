-- How a reader gives up on a report: from any depth, with a message that the caller gets as `nil, message`.
local neutral = require "clinfo.base.neutral"
local text = require "clinfo.base.text"

local refusal = {}

local Refusal = {}
local LONGEST_QUOTE = 60

---@param format string
---@param ... any
---@return any never # so that a call can stand where a value is due
function refusal.raise(format, ...)
  error(setmetatable({ message = neutral.format(format, ...) }, Refusal))
end

---A short piece of the report, fit for a message.
---@param excerpt string
---@return string
function refusal.quote(excerpt)
  return ("'%s%s'"):format(text.printable(excerpt:sub(1, LONGEST_QUOTE)), #excerpt > LONGEST_QUOTE and "..." or "")
end

---@param report string as `pasted.clean` gives it
---@param position integer
---@return integer
function refusal.lineAt(report, position)
  return select(2, report:sub(1, position):gsub("\n", ""))
end

---Calls `read`. Any error but a refusal is a bug, and passes through.
---@param read fun(...): clinfo.Description, integer?
---@return clinfo.Description?
---@return string? message
---@return integer? after the second result of `read`
function refusal.catch(read, ...)
  local succeeded, result, after = pcall(read, ...)
  if succeeded then
    return result, nil, after
  elseif getmetatable(result) == Refusal then
    return nil, (result --[[@as table]]).message
  end
  error(result, 0)
end

return refusal
