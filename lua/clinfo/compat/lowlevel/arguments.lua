-- Reads the low-level calls' arguments into the forms that the compute layer takes.
local check = require "clinfo.compute.check"
local core = require "clinfo.core"
local errors = require "clinfo.errors"
local eventlist = require "clinfo.compute.eventlist"
local memory = require "clinfo.compute.memory"
local object = require "clinfo.model.object"

local arguments = {}

---@generic T
---@param value T
---@param typeName string
---@return T value an open object of that type
function arguments.open(value, typeName)
  core.check(value, typeName)
  return value
end

---@param value any an open buffer, image or pipe
---@return clinfo.MemoryNotes
function arguments.memoryNotes(value)
  return core.typeOf(value) == "pipe" and core.check(value, "pipe") or memory.notes(value)
end

---A copy of a list; a single item is a list of one, and nil is empty.
---@param value any
---@return any[]
function arguments.list(value)
  if type(value) ~= "table" or object.kind(value) then
    return { value }
  elseif errors.hasKeysOnly(value) then
    errors.raise "expected a list, got a table with other keys"
  end
  return table.move(value, 1, #value, 1, {})
end

---The names in a bit field. C's 0 means none.
---@param flags string|string[]|0|nil
---@return string ...
function arguments.flags(flags)
  return table.unpack(arguments.list(flags ~= 0 and flags or nil))
end

---@param pitch any
---@return integer pitch 0 for the default
function arguments.pitch(pitch)
  return check.count(pitch or 0, "a pitch")
end

---@param list any
---@param what string
---@param rest integer what the missing dimensions count as
---@return integer[]
local function triple(list, what, rest)
  if #errors.checkType(list, "table", what) < 1 or #list > 3 then
    errors.raise("%s must be a list of 1 to 3 numbers, got %d", what, #list)
  end
  local numbers = { rest, rest, rest }
  for axis = 1, #list do
    numbers[axis] = check.count(list[axis], "each number of " .. what, rest)
  end
  return numbers
end

---@param list any
---@return integer[]
function arguments.origin(list)
  return triple(list, "an origin", 0)
end

---@param list any
---@return integer[]
function arguments.region(list)
  return triple(list, "the region", 1)
end

---@param origin any
---@param rowPitch any
---@param slicePitch any
---@return clinfo.Box
function arguments.box(origin, rowPitch, slicePitch)
  return {
    origin = arguments.origin(origin),
    rowPitch = arguments.pitch(rowPitch),
    slicePitch = arguments.pitch(slicePitch),
  }
end

---@param waitList any
---@return clinfo.Event[]?
function arguments.after(waitList)
  return eventlist.check(waitList, "the wait list")
end

---@param queue clinfo.Queue
---@param waitList clinfo.Events?
---@return clinfo.Turn
function arguments.turn(queue, waitList)
  return { queue = arguments.open(queue, "queue"), after = arguments.after(waitList) }
end

---Starts a command, and waits for it if the call blocks.
---@param blocking boolean
---@param start fun(...): clinfo.Event, ...
---@return clinfo.Event
---@return any ... the rest of what `start` returns
function arguments.run(blocking, start, ...)
  errors.checkType(blocking, "boolean", "'blocking'")
  local results = table.pack(start(...))
  if blocking then
    results[1]:wait()
  end
  return table.unpack(results, 1, results.n)
end

return arguments
