-- cl.trace: a timeline of events in Chrome's trace format, with a process for each device and a thread for each queue.
local core = require "clinfo.core"
local errors = require "clinfo.errors"
local eventlist = require "clinfo.compute.eventlist"
local text = require "clinfo.base.text"

---@class clinfo.Span
---@field event clinfo.Event
---@field queue { device: clinfo.Device, outOfOrder: boolean } its notes, which outlast a release
---@field start integer nanoseconds
---@field duration integer

local trace = {}

-- These do no work, and some drivers keep no times for them.
local MAY_LACK_TIMES = { USER = true, MARKER = true, BARRIER = true }

---@param events clinfo.Event[]
---@return clinfo.Span[]?
---@return string? reason
local function spansOf(events)
  local spans, seen = {}, {}
  for position = 1, #events do
    local event = events[position]
    core.check(event, "event")
    local duration, reason = event:getDuration()
    if duration and not seen[event] then
      local queue, start = core.notesOf(event.queue), event:getProfilingInfo "START"
      spans[#spans + 1] = { event = event, queue = queue, start = start, duration = duration }
    elseif not duration and not MAY_LACK_TIMES[event:getType()] then
      return nil, ("event %d (%s): %s"):format(position, text.printable(event.name), reason)
    end
    seen[event] = true
  end
  return spans
end

---The groups stand in the order of their first spans.
---@param spans clinfo.Span[]
---@param keyOf fun(span: clinfo.Span): any
---@return clinfo.Span[][]
local function groupBy(spans, keyOf)
  local groups, byKey = {}, {}
  for _, span in ipairs(spans) do
    local key = keyOf(span)
    if not byKey[key] then
      byKey[key] = {}
      groups[#groups + 1] = byKey[key]
    end
    table.insert(byKey[key], span)
  end
  return groups
end

---Stamps are unsigned and may be too large for a float, so only their differences are used.
---@param a clinfo.Span
---@param b clinfo.Span
---@return boolean
local function startsBefore(a, b)
  return a.start - b.start < 0
end

---Viewers drop a command that partly overlaps another of its track, so those that ran side by side get more tracks.
---@param spans clinfo.Span[] of one queue, in the order of their starts
---@return clinfo.Span[][]
local function tracksOf(spans)
  if not spans[1].queue.outOfOrder then
    return { spans }
  end
  local tracks = {}
  for _, span in ipairs(spans) do
    local free = #tracks + 1
    for position, track in ipairs(tracks) do
      if span.start - track[#track].start >= track[#track].duration then
        free = position
        break
      end
    end
    tracks[free] = tracks[free] or {}
    table.insert(tracks[free], span)
  end
  return tracks
end

---@param nanoseconds integer
---@return string
local function microseconds(nanoseconds)
  return ("%d.%03d"):format(nanoseconds // 1000, nanoseconds % 1000)
end

---@param records string[]
---@param kind "process"|"thread"
---@param process integer
---@param thread integer
---@param name string
local function addName(records, kind, process, thread, name)
  local form = '{"name":"%s_name","ph":"M","pid":%d,"tid":%d,"args":{"name":%s}}'
  records[#records + 1] = form:format(kind, process, thread, text.jsonString(name))
end

---@param spans clinfo.Span[]
---@return string
local function render(spans)
  local records, thread, queues = {}, 0, 0
  for process, onDevice in ipairs(groupBy(spans, function(span) return span.queue.device end)) do
    addName(records, "process", process, 0, tostring(onDevice[1].queue.device))
    local byQueue = groupBy(onDevice, function(span) return span.queue end)
    -- Each device has a clock of its own, so each counts from its first command.
    table.sort(onDevice, startsBefore)
    for _, onQueue in ipairs(byQueue) do
      queues = queues + 1
      table.sort(onQueue, startsBefore)
      for position, track in ipairs(tracksOf(onQueue)) do
        thread = thread + 1
        addName(records, "thread", process, thread, ("queue %d%s"):format(queues, position > 1 and ", overlap" or ""))
        for _, span in ipairs(track) do
          records[#records + 1] = ('{"name":%s,"cat":"%s","ph":"X","pid":%d,"tid":%d,"ts":%s,"dur":%s}'):format(
            text.jsonString(span.event.name), span.event:getType(), process, thread,
            microseconds(span.start - onDevice[1].start), microseconds(span.duration))
        end
      end
    end
  end
  return '{"displayTimeUnit":"ns","traceEvents":[\n' .. table.concat(records, ",\n") .. "\n]}\n"
end

---Waits for the events. The file is replaced whole or not at all.
---@param path string
---@param events clinfo.Events|clinfo.Event
---@return true?
---@return string? reason
function trace.write(path, events)
  errors.checkType(path, "string", "the path")
  local spans, reason = spansOf(eventlist.check(events or false, "the events") --[[@as clinfo.Event[] ]])
  if not spans then
    return nil, reason
  end
  local written, message = core.replaceFile(path, render(spans))
  if not written then
    return nil, text.printable(message --[[@as string]])
  end
  return true
end

return trace
