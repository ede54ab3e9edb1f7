-- The Filter value: a test of a device or platform that combines with others, prints as a selector and explains a no.
local object = require "clinfo.model.object"

---A test of a device or platform. Call it on one, or combine it with `&`, `|` and `~`.
---@class clinfo.Filter
---@operator band(clinfo.FilterLike): clinfo.Filter
---@operator bor(clinfo.FilterLike): clinfo.Filter
---@operator bnot: clinfo.Filter
---@overload fun(subject: clinfo.Object): boolean
---@field hasAddress? boolean a term of it names a device by its place in the loader's order
---@field package selector string
---@field package binding integer how tightly the selector holds together
---@field package test fun(subject: clinfo.Object): boolean
---@field package explain fun(device: clinfo.Device): string
---@field package negated? clinfo.Filter

---A filter, a function of the device or platform, or a selector.
---@alias clinfo.FilterLike clinfo.Filter|string|(fun(subject: any): any)|nil

---What `cl.select` and its kin take: a filter, or the options of a ranking.
---@alias clinfo.AnyFilter clinfo.FilterLike|clinfo.RankOptions

local ALL_OF, ANY_OF, TERM = 1, 2, 3

local metatable = { __name = "clinfo.Filter" }

local filter = {}

---`&` and `|` take a selector as an operand, so clinfo.choose.selector, which has the parser, adds them to this.
filter.metatable = metatable

---@param fields table
---@param parts? clinfo.Filter[] what it is made of
---@return clinfo.Filter
local function new(fields, parts)
  for _, part in ipairs(parts or {}) do
    fields.hasAddress = fields.hasAddress or part.hasAddress
  end
  fields.explain = fields.explain or function()
    return "fails " .. fields.selector
  end
  return (setmetatable(fields, metatable))
end

---@param value any
---@return boolean
function filter.is(value)
  return getmetatable(value) == metatable
end

---A term that tests whichever it is given, a device or a platform.
---@param selector string
---@param test fun(subject: any): any
---@param observe? fun(device: clinfo.Device): string? what a device that fails has instead
---@return clinfo.Filter
function filter.term(selector, test, observe)
  return new {
    selector = selector,
    binding = TERM,
    test = function(subject)
      return not not test(subject)
    end,
    explain = function(device)
      local seen = observe and observe(device)
      return seen and ("fails %s (%s)"):format(selector, seen) or "fails " .. selector
    end,
  }
end

---A term about devices. A platform passes when it has such a device.
---@param selector string
---@param test fun(device: clinfo.Device): any
---@param observe? fun(device: clinfo.Device): string?
---@return clinfo.Filter
function filter.deviceTerm(selector, test, observe)
  return filter.term(selector, function(subject)
    if object.kind(subject) == "device" then
      return test(subject)
    end
    return #subject:listCLDevices(test) > 0
  end, observe)
end

---@param part clinfo.Filter
---@param binding integer
---@return string
local function operand(part, binding)
  return part.binding < binding and "(" .. part.selector .. ")" or part.selector
end

---@param parts clinfo.Filter[]
---@param binding integer
---@param separator string
---@return string
local function join(parts, binding, separator)
  local selectors = {}
  for index, part in ipairs(parts) do
    selectors[index] = operand(part, binding)
  end
  return table.concat(selectors, separator)
end

---@param parts clinfo.Filter[]
---@param subject clinfo.Object
---@param result boolean
---@return clinfo.Filter?
local function firstGiving(parts, subject, result)
  for _, part in ipairs(parts) do
    if part.test(subject) == result then
      return part
    end
  end
  return nil
end

filter.all = filter.term("all", function()
  return true
end)

---@param given clinfo.Filter[]
---@return clinfo.Filter
function filter.allOf(given)
  local parts = {}
  for _, part in ipairs(given) do
    parts[#parts + 1] = part ~= filter.all and part or nil
  end
  if #parts <= 1 then
    return parts[1] or filter.all
  end
  return new({
    selector = join(parts, ALL_OF, ", "),
    binding = ALL_OF,
    test = function(subject)
      return not firstGiving(parts, subject, false)
    end,
    explain = function(device)
      -- A function may answer differently the second time.
      return (firstGiving(parts, device, false) or parts[1]).explain(device)
    end,
  }, parts)
end

---@param parts clinfo.Filter[] at least one
---@return clinfo.Filter
function filter.anyOf(parts)
  if #parts == 1 then
    return parts[1]
  end
  return new({
    selector = join(parts, ANY_OF, "|"),
    binding = ANY_OF,
    test = function(subject)
      return firstGiving(parts, subject, true) ~= nil
    end,
  }, parts)
end

---@param part clinfo.Filter
---@return clinfo.Filter
function filter.negate(part)
  return part.negated or new({
    selector = "!" .. operand(part, TERM),
    binding = TERM,
    negated = part,
    test = function(subject)
      return not part.test(subject)
    end,
  }, { part })
end

---The same filter, whose objections say where it comes from.
---@param part clinfo.Filter
---@param origin string
---@return clinfo.Filter
function filter.from(part, origin)
  return part == filter.all and part or new({
    selector = part.selector,
    binding = part.binding,
    test = part.test,
    explain = function(device)
      return ("%s, from %s"):format(part.explain(device), origin)
    end,
  }, { part })
end

---Why a device does not pass, in words; nil if it does.
---@param self clinfo.Filter
---@param device clinfo.Device
---@return string?
function filter.objection(self, device)
  return not self.test(device) and self.explain(device) or nil
end

metatable.__bnot = filter.negate

function metatable:__call(subject)
  object.source(subject)
  return self.test(subject)
end

function metatable:__tostring()
  return self.selector
end

return filter
