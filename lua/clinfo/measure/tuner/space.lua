-- The combinations of defines that `where` accepts. There may be billions, so they are walked and never listed.
local errors = require "clinfo.errors"
local neutral = require "clinfo.base.neutral"
local options = require "clinfo.compute.options"
local printable = require("clinfo.base.text").printable
local printing = require "clinfo.base.printing"
local sortedKeys = require "clinfo.base.sorted_keys"

---@alias clinfo.Defines table<string, any> each a number, a string or a boolean

---One combination: for each axis, the position of its value.
---@alias clinfo.Point integer[]

---@class clinfo.Axis
---@field name string
---@field values (string|number|boolean)[]

---@class clinfo.Space
---@field axes clinfo.Axis[] the defines that have a choice, by name
---@field fixed clinfo.Defines the others
---@field count number of the combinations that `where` accepts, if `isCounted`; else of all
---@field isCounted boolean
---@field package axisOf table<string, integer>
---@field package where fun(defines: clinfo.Defines): any
local Space = {}
Space.__index = Space

local space = {}

local MOST_COUNTED = 1 << 14

---@param point clinfo.Point
---@return clinfo.Defines
function Space:defines(point)
  local defines = {}
  for name, value in pairs(self.fixed) do
    defines[name] = value
  end
  for axis, each in ipairs(self.axes) do
    defines[each.name] = each.values[point[axis]]
  end
  return printing.mark(defines)
end

---The defines that have a choice: "TILE=8 UNROLL=4".
---@param defines clinfo.Defines
---@return string
function Space:spell(defines)
  local words = {}
  for axis, each in ipairs(self.axes) do
    words[axis] = each.name .. "=" .. neutral.tostring(defines[each.name])
  end
  return table.concat(words, " ")
end

---The defines of a point that keeps changing, as a table that reports each axis that is looked at.
---@param self clinfo.Space
---@param point clinfo.Point
---@param visit fun(axis: integer)
---@return clinfo.Defines
local function watched(self, point, visit)
  local function whole()
    for axis = 1, #point do
      visit(axis)
    end
    return self:defines(point)
  end
  return setmetatable({}, {
    __index = function(_, name)
      local axis = self.axisOf[name]
      if not axis then
        return self.fixed[name]
      end
      visit(axis)
      return self.axes[axis].values[point[axis]]
    end,
    __pairs = function()
      return pairs(whole())
    end,
    __tostring = function()
      return tostring(whole())
    end,
  })
end

---Goes once through the whole space. A refusal holds for every value of the defines that `where` did not look at, so
---the walk skips those and changes the one that it looked at last. That finds even a few combinations among billions,
---if `where` is a chain of conditions on a few defines each.
---@param start? clinfo.Point by default the first value of each define
---@return fun(): clinfo.Point|false|nil step asks `where` once: the point, false for a refusal, nil after the end
function Space:walk(start)
  local point, trail, remaining, isOver = {}, {}, {}, false
  for axis = 1, #self.axes do
    point[axis] = start and start[axis] or 1
  end
  local function visit(axis)
    if not remaining[axis] then
      trail[#trail + 1], remaining[axis] = axis, #self.axes[axis].values
    end
  end
  local function advance()
    while trail[1] do
      local axis = trail[#trail]
      point[axis], remaining[axis] = point[axis] % #self.axes[axis].values + 1, remaining[axis] - 1
      if remaining[axis] > 0 then
        return
      end
      trail[#trail], remaining[axis] = nil, nil
    end
    isOver = true
  end
  local defines = watched(self, point, visit)
  return function()
    if isOver then
      return nil
    end
    local accepted = self.where(defines) and table.move(point, 1, #point, 1, {}) or false
    for axis = 1, accepted and #point or 0 do
      visit(axis)
    end
    advance()
    return accepted
  end
end

---The first point that `where` accepts on a walk of at most so many steps.
---@param start clinfo.Point
---@param steps integer
---@return clinfo.Point?
function Space:near(start, steps)
  local step = self:walk(start)
  for _ = 1, steps do
    local point = step()
    if point ~= false then
      return point
    end
  end
end

---@param self clinfo.Space
local function tryToCount(self)
  local step, count = self:walk(), 0
  for _ = 0, MOST_COUNTED do
    local point = step()
    if point == nil then
      self.count, self.isCounted = count, true
      return
    end
    count = count + (point and 1 or 0)
  end
end

---@param name string
---@param given any a list of values, or the only one
---@return (string|number|boolean)[] values without repeats
local function checkValues(name, given)
  local list, values, seen = type(given) == "table" and given or { given }, {}, {}
  if errors.checkList(list, ("the values of '%s'"):format(printable(name)))[1] == nil then
    errors.raise("the define '%s' needs a list of one value or more", printable(name))
  end
  for _, value in ipairs(list) do
    local word = options.define(name, value)
    if not seen[word] then
      values[#values + 1], seen[word] = value, true
    end
  end
  return values
end

---@param defines table<string, any>
---@param where? fun(defines: clinfo.Defines): any
---@return clinfo.Space
function space.new(defines, where)
  local self = setmetatable({ axes = {}, axisOf = {}, fixed = {}, isCounted = not where }, Space)
  local lists, count = {}, 1.0
  for name, given in pairs(defines) do
    if type(name) ~= "string" then
      errors.raise "the defines go by name, as in { TILE = { 8, 16 } }"
    end
    lists[name] = checkValues(name, given)
  end
  for _, name in ipairs(sortedKeys(lists)) do
    if #lists[name] == 1 then
      self.fixed[name] = lists[name][1]
    else
      table.insert(self.axes, { name = name, values = lists[name] })
      self.axisOf[name], count = #self.axes, count * #lists[name]
    end
  end
  self.count = math.tointeger(count) or count
  self.where = where or function()
    return true
  end
  if where then
    tryToCount(self)
  end
  return self
end

return space
