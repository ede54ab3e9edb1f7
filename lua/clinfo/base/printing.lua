-- The lists, sets and records that scripts get. They are ordinary tables, whose metatable only makes them print.
local core = require "clinfo.core"
local neutral = require "clinfo.base.neutral"
local printable = require("clinfo.base.text").printable

local printing = {}

-- The core has it too, for what it reads from arrays.
local metatable = core.plainMetatable

-- A script may put anything into such a table, itself included.
local MOST_ITEMS, DEEPEST = 300, 8
local WIDEST_LINE, LONGEST_TEXT = 100, 1000

---Makes a table print, and those in it. Any other value, and a table that has a metatable, stays as it is.
---@generic T
---@param value T
---@return T
function printing.mark(value)
  if type(value) == "table" and getmetatable(value) == nil then
    setmetatable(value, metatable)
    for _, item in next, value do
      printing.mark(item)
    end
  end
  return value
end

---Whether it is a table of data, the script's or the module's, rather than an object.
---@param value any
---@return boolean
function printing.isPlain(value)
  return type(value) == "table" and (getmetatable(value) or metatable) == metatable
end

---@param value any no plain table
---@return string
local function spell(value)
  if type(value) == "string" then
    return #value > LONGEST_TEXT and ("(%d bytes)"):format(#value) or ('"%s"'):format(printable(value))
  end
  return printable(neutral.tostring(value))
end

---The list's items in order and then the others by name; a set's members are only names.
---@param data table
---@param show fun(value: any): string
---@return string[]
local function itemsOf(data, show)
  local items, named, isSet = {}, {}, true
  for position = 1, math.min(#data, MOST_ITEMS) do
    items[position] = show(data[position])
  end
  items[#items + 1] = #data > MOST_ITEMS and ("... %d more"):format(#data - MOST_ITEMS) or nil
  for key, value in next, data do
    if math.type(key) ~= "integer" or key < 1 or key > #data then
      named[key] = type(key) == "string" and printable(key) or ("[%s]"):format(spell(key))
      isSet = isSet and value == true
    end
  end
  local members = {}
  for key, name in pairs(named) do
    members[#members + 1] = isSet and name or name .. " = " .. show(data[key])
  end
  neutral.sort(members)
  return table.move(members, 1, #members, #items + 1, items)
end

---@param open table<table, true> the tables that this value is inside
---@param depth integer
---@return fun(value: any): string
local function inline(open, depth)
  return function(value)
    if not printing.isPlain(value) then
      return spell(value)
    elseif open[value] or depth > DEEPEST then
      return "{...}"
    end
    open[value] = true
    local items = itemsOf(value, inline(open, depth + 1))
    open[value] = nil
    return "{" .. table.concat(items, ", ") .. "}"
  end
end

---Numbers stay on one line and objects get one each; other items do if they would not fit one.
function metatable:__tostring()
  local items, first = itemsOf(self, inline({ [self] = true }, 1)), self[1]
  local line = "{" .. table.concat(items, ", ") .. "}"
  local listsObjects = type(first) == "userdata" or type(first) == "table" and not printing.isPlain(first)
  if not items[1] then
    return "(none)"
  elseif type(first) == "number" or #line <= WIDEST_LINE and not listsObjects then
    return line
  end
  return table.concat(items, "\n")
end

return printing
