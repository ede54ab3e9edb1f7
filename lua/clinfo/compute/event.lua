-- Events: their status, their times on the device, and user events.
local check = require "clinfo.compute.check"
local core = require "clinfo.core"
local errors = require "clinfo.errors"
local listeners = require "clinfo.compute.listeners"
local neutral = require "clinfo.base.neutral"
local quirksOf = require "clinfo.model.quirks"
local resource = require "clinfo.compute.resource"

---One command: its status and its times.
---@class clinfo.Event: clinfo.OpenCLObject
---@field name string the kernel's name, or the kind of command
---@field queue clinfo.Queue? nil for a user event
---@field wait fun(self: clinfo.Event): clinfo.Event Blocks until the command is over; raises if it failed.
local Event = {}

local event = {}

local CL_EVENT_COMMAND_TYPE = 0x11D1
local STAMPS = { QUEUED = 0x1280, SUBMIT = 0x1281, START = 0x1282, END = 0x1283 }
local STATUS_NAMES = { [0] = "COMPLETE", "RUNNING", "SUBMITTED", "QUEUED" }
local CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST = -14
local SETTABLE = { COMPLETE = 0, ERROR = CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST }

-- rusticl gives every command the stamps 0, 1, 2, 3.
local LAST_FAKE_STAMP = 3

local FIRST_TYPE = 0x11F0
local TYPES = {
  "NDRANGE_KERNEL", "TASK", "NATIVE_KERNEL", "READ_BUFFER", "WRITE_BUFFER", "COPY_BUFFER", "READ_IMAGE",
  "WRITE_IMAGE", "COPY_IMAGE", "COPY_IMAGE_TO_BUFFER", "COPY_BUFFER_TO_IMAGE", "MAP_BUFFER", "MAP_IMAGE",
  "UNMAP_MEM_OBJECT", "MARKER", "ACQUIRE_GL_OBJECTS", "RELEASE_GL_OBJECTS", "READ_BUFFER_RECT", "WRITE_BUFFER_RECT",
  "COPY_BUFFER_RECT", "USER", "BARRIER", "MIGRATE_MEM_OBJECTS", "FILL_BUFFER", "FILL_IMAGE", "SVM_FREE",
  "SVM_MEMCPY", "SVM_MEMFILL",
}

---The first event of a command that ran in pieces, by the last, which stands for the whole.
---@type table<clinfo.Event, clinfo.Event>
local firstPieces = setmetatable({}, { __mode = "k" })

---@param self clinfo.Event
---@return clinfo.Queue?
local function queueOf(self)
  core.check(self, "event")
  local owner = core.ownerOf(self)
  return core.typeOf(owner) == "queue" and owner or nil
end

---The kind of command: "NDRANGE_KERNEL", "READ_BUFFER", "USER", ...
---@return string
function Event:getType()
  core.check(self, "event")
  return TYPES[(core.info(self, CL_EVENT_COMMAND_TYPE, "uint") or 0) - FIRST_TYPE + 1] or "UNKNOWN"
end

---Its status as OpenCL numbers it. Never blocks.
---@return integer code 3 (queued) down to 0 (complete), or an error code
function Event:getStatusCode()
  return core.eventStatus(self)
end

---Its status by name. Never blocks.
---@return "QUEUED"|"SUBMITTED"|"RUNNING"|"COMPLETE"|"ERROR"
function Event:getStatus()
  return STATUS_NAMES[core.eventStatus(self)] or "ERROR"
end

---Whether the command is over. Never blocks. Raises if the command failed, so that a loop which polls always ends.
---@return boolean
function Event:isComplete()
  local code = core.eventStatus(self)
  if code < 0 then
    errors.raise("the command failed: %s", errors.status(code))
  end
  return code == 0
end

---@param self clinfo.Event
---@param name string
---@return integer?
---@return string? reason
local function stamp(self, name)
  local count, code = core.info(name ~= "END" and firstPieces[self] or self, STAMPS[name], "ulong")
  if code then
    return nil, ("the driver has no %s time for this command: %s"):format(name, errors.status(code))
  end
  local tick = quirksOf(core.notesOf(core.ownerOf(self)).device).stampsInTicks
  return tick and count * tick[1] // tick[2] or count
end

---Waits, and gives START and END if they can be believed.
---@param self clinfo.Event
---@return integer? start
---@return integer|string finishOrReason
local function believableSpan(self)
  local queue = queueOf(self)
  if not queue then
    return nil, "a user event has no times"
  end
  self:wait()
  if not core.notesOf(queue).profiling then
    return nil, "the queue was made without profiling"
  end
  local start, startReason = stamp(self, "START")
  local finish, finishReason = stamp(self, "END")
  if not (start and finish) then
    return nil, (startReason or finishReason) --[[@as string]]
  elseif start == 0 or math.ult(finish, LAST_FAKE_STAMP + 1) then
    return nil, ("the driver has no real clock: it gave the times %d and %d"):format(start, finish)
  elseif finish - start < 0 then
    return nil, ("the driver's times are reversed: the command ended %d ns before it started"):format(start - finish)
  end
  return start, finish
end

---Nanoseconds on the device, after waiting; nil and the reason where the driver's clock cannot be trusted.
---@return integer?
---@return string? reason
function Event:getDuration()
  local start, finish = believableSpan(self)
  if not start then
    return nil, finish --[[@as string]]
  end
  return finish - start
end

---A timestamp in nanoseconds, after waiting; nil and the reason where the driver's clock cannot be trusted.
---@param name "QUEUED"|"SUBMIT"|"START"|"END"
---@return integer?
---@return string? reason
function Event:getProfilingInfo(name)
  check.oneOf(name, STAMPS, "timestamp")
  local start, reason = believableSpan(self)
  if not start then
    return nil, reason --[[@as string]]
  end
  return stamp(self, name)
end

---Ends a user event. The commands that wait for it run after "COMPLETE", and fail after "ERROR" or a negative code.
---@param status "COMPLETE"|"ERROR"|integer
---@return clinfo.Event self
function Event:setStatus(status)
  local code = math.type(status) == "integer" and status or check.oneOf(status, SETTABLE, "status")
  if code > 0 or code < -0x7FFFFFFF then
    errors.raise("a user event's status must be 0 or a negative error code, got %d", code)
  end
  core.setUserEventStatus(self, code --[[@as integer]])
  return self
end

---Ends a user event, so that the commands which wait for it run.
---@return clinfo.Event self
function Event:setComplete()
  return Event.setStatus(self, "COMPLETE")
end

---Has `listener(event, statusCode)` called once the command is over. Drivers never call into Lua, so the call comes
---from the first `wait`, `finish` or poll in this context that finds it over.
---@param listener fun(event: clinfo.Event, status: integer)
---@return clinfo.Event self
function Event:registerCallback(listener)
  listeners.add(self, queueOf(self), errors.checkType(listener, "function", "the listener"))
  return self
end

---@param context clinfo.Context
---@return clinfo.Event
function event.createUserEvent(context)
  check.version(context, "1.1", "a user event")
  return core.createUserEvent(context)
end

---Makes `last` the event of all the commands from `first` on, each of which waits for the one before.
---@param first clinfo.Event
---@param last clinfo.Event
---@return clinfo.Event last
function event.spanning(first, last)
  firstPieces[last] = first ~= last and first or nil
  return last
end

---Waits for a command whose event the script never sees.
---@param self clinfo.Event
function event.complete(self)
  local _ <close> = self
  self:wait()
end

---@param self clinfo.Event
---@return string
local function nameOf(self)
  return core.check(self, "event") or self:getType()
end

resource.define("event", {
  methods = { Event },
  fields = { ID = core.address, name = nameOf, queue = queueOf },
  describe = function(self)
    local status = STATUS_NAMES[core.eventStatus(self, true)] or "ERROR"
    local duration = status == "COMPLETE" and self:getDuration()
    local time = duration and neutral.format(" in %.3f ms", duration / 1e6) or ""
    return ("event %s: %s%s"):format(nameOf(self), neutral.lower(status), time)
  end,
})

return event
