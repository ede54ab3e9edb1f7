-- `cl.roundUp`: a global size that whole work-groups cover.
local check = require "clinfo.compute.check"
local errors = require "clinfo.errors"
local printing = require "clinfo.base.printing"

local rounding = {}

---@param size any
---@param multiple any
---@return integer
local function roundNumber(size, multiple)
  size, multiple = check.count(size, "the size"), check.count(multiple, "the multiple", 1)
  local missing = -size % multiple
  if size > math.maxinteger - missing then
    errors.raise("%d rounded up to a multiple of %d is too large", size, multiple)
  end
  return size + missing
end

---@param size clinfo.Size
---@param multiple clinfo.Size a number serves every dimension
---@return clinfo.Size
function rounding.up(size, multiple)
  if type(size) ~= "table" then
    return roundNumber(size, multiple)
  elseif errors.hasKeysOnly(size) then
    errors.raise "the size must be a number or a list of them, got a table with other keys"
  elseif type(multiple) == "table" and #multiple ~= #size then
    errors.raise("the size has %d dimension(s) but the multiple has %d", #size, #multiple)
  end
  local rounded = {}
  for dimension = 1, #size do
    rounded[dimension] = roundNumber(size[dimension], type(multiple) == "table" and multiple[dimension] or multiple)
  end
  return printing.mark(rounded)
end

return rounding
