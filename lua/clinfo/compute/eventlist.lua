-- JOCL's event lists, and the `[[condition,] events]` that ends each put call.
local check = require "clinfo.compute.check"
local class = require "clinfo.base.class"
local core = require "clinfo.core"
local errors = require "clinfo.errors"

---A list of events. A plain Lua list serves as well wherever one is taken.
---@class clinfo.EventList
---@field [integer] clinfo.Event
---@field package reserved integer
local EventList = {}

---@alias clinfo.Events clinfo.EventList|clinfo.Event[]

local eventlist = {}

---How many events it has; also `#self`.
---@return integer
function EventList:size()
  return #self
end

---The larger of its size and what it was made for, since the list grows as needed.
---@return integer
function EventList:capacity()
  return math.max(self.reserved, #self)
end

---The event at a position.
---@param position integer from 1
---@return clinfo.Event
function EventList:getEvent(position)
  local found = math.type(position) and self[position]
  if not found then
    errors.raise("the list has no event at %s: its positions are 1 to %d", core.describe(position), #self)
  end
  return found
end

---Waits for the event at a position.
---@param position integer from 1
---@return clinfo.EventList self
function EventList:waitForEvent(position)
  self:getEvent(position):wait()
  return self
end

---Waits for all its events, or for a range of them.
---@param first? integer 1 by default
---@param count? integer the rest by default
---@return clinfo.EventList self
function EventList:waitForEvents(first, count)
  local offset = first == nil and 0 or check.count(first, "the first position", 1) - 1
  offset, count = check.range(offset, count, #self, "wait for", "list")
  for position = offset + 1, offset + count do
    self:waitForEvent(position)
  end
  return self
end

---Releases the events and empties the list for reuse.
function EventList:release()
  for position = #self, 1, -1 do
    core.release(table.remove(self, position))
  end
end

eventlist.getEvent = EventList.getEvent
class.methodsOf.eventList = EventList

local metatable = {
  __name = "clinfo.eventList",
  __index = function(_, key)
    return type(key) == "string" and check.oneOf(key, EventList, "event list field") or nil
  end,
  __close = EventList.release,
  __pairs = ipairs,
  __tostring = function(self)
    local lines = { ("list of %d event%s"):format(#self, #self == 1 and "" or "s") }
    for position, listed in ipairs(self) do
      lines[position + 1] = ("  %d. %s"):format(position, listed)
    end
    return table.concat(lines, "\n")
  end,
}

---@param ... integer|clinfo.Event a capacity, or events
---@return clinfo.EventList
function eventlist.new(...)
  if type((...)) == "number" then
    return setmetatable({ reserved = check.count(..., "the capacity") }, metatable)
  end
  local self = { reserved = 0, ... }
  for position = 1, select("#", ...) do
    core.check(self[position], "event")
  end
  return setmetatable(self, metatable)
end

---A list of events, from a list, one event or nil.
---@param events any
---@param what string
---@return clinfo.Event[]?
function eventlist.check(events, what)
  if core.typeOf(events) == "event" then
    return { events }
  elseif events == nil or getmetatable(events) == metatable then
    return events
  elseif type(events) ~= "table" or core.typeOf(events) then
    errors.raise("%s must be a list of events, got %s", what, core.describe(events))
  elseif errors.hasKeysOnly(events) then
    local _, value = next(events)
    errors.raise("%s must be a list of events, got a table with %s under a key", what, core.describe(value))
  end
  return events
end

---Reads `[[condition,] events]`.
---@param ... clinfo.Events?
---@return clinfo.Event[]? condition what the command waits for
---@return clinfo.Event[]? events where its event goes
function eventlist.trailing(...)
  local count, condition, events = select("#", ...), ...
  if count > 2 then
    errors.raise("too many arguments: only a list to wait for and a list to add to may follow, got %d more", count)
  elseif count == 1 then
    condition, events = nil, condition
  end
  if core.typeOf(events) == "event" then
    errors.raise "the last argument is the list that gets the new event; to wait for one, pass (condition, nil)"
  end
  return eventlist.check(condition, "the condition"), eventlist.check(events, "the last argument")
end

---Ends a put call: hands the event to the list, and waits for it if the call blocks.
---@param made clinfo.Event
---@param events clinfo.Event[]?
---@param blocking? boolean
function eventlist.deliver(made, events, blocking)
  local _ <close> = not events and made or nil
  if events then
    rawset(events, rawlen(events) + 1, made)
  end
  if blocking then
    made:wait()
  end
end

return eventlist
