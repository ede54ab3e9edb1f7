-- The lengths of an array's axes.
local check = require "clinfo.compute.check"
local errors = require "clinfo.errors"

local shape = {}

---@param lengths integer[]
---@return integer? count of elements; nil if no integer holds it
function shape.count(lengths)
  local count, overflows = 1, false
  for _, length in ipairs(lengths) do
    if length == 0 then
      return 0
    end
    overflows = overflows or count > math.maxinteger // length
    count = count * length
  end
  return not overflows and count or nil
end

---A copy of a script's shape; raises unless it is a list of at most `most` lengths.
---@param given any
---@param most integer
---@return integer[]
function shape.check(given, most)
  if errors.hasKeysOnly(errors.checkType(given, "table", "the shape")) then
    errors.raise "the shape is no list: it has no item 1"
  elseif rawlen(given) > most then
    errors.raise("the shape has %d axes, and the limit is %d", rawlen(given), most)
  end
  local lengths = {}
  for axis = 1, rawlen(given) do
    lengths[axis] = check.count(rawget(given, axis), ("axis %d of the shape"):format(axis))
  end
  return lengths
end

return shape
