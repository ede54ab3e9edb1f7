-- Repeating one element over a range of a buffer.
local array = require "clinfo.compute.array"
local check = require "clinfo.compute.check"
local core = require "clinfo.core"
local event = require "clinfo.compute.event"

local fill = {}

-- OpenCL fills only with a pattern whose size is a power of two up to this, which a struct's need not be.
local WIDEST_PATTERN = 128

-- How far into an allocation a driver that fails on long fills is trusted to reach.
local TRUSTED_ELEMENTS, TRUSTED_BYTES = 1 << 30, 1 << 32

local STENCIL_BYTES = 64 << 20

---@param pattern string
---@return boolean
function fill.takesPattern(pattern)
  return #pattern <= WIDEST_PATTERN and #pattern & (#pattern - 1) == 0
end

---Whether the driver can fill that many bytes into an allocation.
---@param context clinfo.Context
---@param pattern string
---@param reach integer
---@return boolean
function fill.isTrusted(context, pattern, reach)
  local isFar = reach > math.min(TRUSTED_ELEMENTS * #pattern, TRUSTED_BYTES)
  return not (isFar and core.notesOf(context).quirks.failsOnLongFills)
end

---Fills a small buffer, and copies that over the range piece by piece.
---@param turn clinfo.Turn
---@param buffer clinfo.Buffer
---@param pattern string
---@param offset integer
---@param bytes integer
---@return clinfo.Event
local function byCopies(turn, buffer, pattern, offset, bytes)
  local piece = math.min(bytes, STENCIL_BYTES)
  local stencil <close> = core.createBuffer(turn.queue.context, check.element "uchar", piece, 0) --[[@as clinfo.Buffer]]
  local first = core.fill(turn.queue, turn.after, stencil, pattern, 0, piece)
  local last = first
  for done = 0, bytes - 1, piece do
    last = core.copy(turn.queue, { last }, stencil, buffer, { 0 }, { offset + done }, { math.min(piece, bytes - done) })
  end
  return event.spanning(first, last)
end

---Repeats a pattern that OpenCL takes over a range that is not empty.
---@param turn clinfo.Turn
---@param buffer clinfo.Buffer
---@param pattern string
---@param offset integer in bytes
---@param bytes integer
---@return clinfo.Event
function fill.bytes(turn, buffer, pattern, offset, bytes)
  local notes = core.check(buffer, "buffer")
  if not fill.isTrusted(notes.context, pattern, (notes.start or 0) + offset + bytes) then
    return byCopies(turn, buffer, pattern, offset, bytes)
  end
  return core.fill(turn.queue, turn.after, buffer, pattern, offset, bytes)
end

---@param turn clinfo.Turn
---@param buffer clinfo.Buffer
---@param value number|table
---@param offset? integer
---@param count? integer
---@return clinfo.Event
function fill.elements(turn, buffer, value, offset, count)
  local notes = core.check(buffer, "buffer")
  check.version(core.check(turn.queue, "queue").context, "1.2", "filling a buffer")
  local pattern = core.packElement(notes.element, value)
  offset, count = check.range(offset, count, notes.count, "fill", "buffer")
  if count == 0 then
    return core.marker(turn.queue, turn.after)
  elseif not fill.takesPattern(pattern) then
    local copies <close> = array.zeros(notes.element, count):fill(value)
    return core.transfer(turn.queue, turn.after, true, buffer, copies, offset * #pattern, count * #pattern)
  end
  return fill.bytes(turn, buffer, pattern, offset * #pattern, count * #pattern)
end

return fill
