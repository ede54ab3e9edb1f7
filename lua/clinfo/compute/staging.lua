-- Large blocking transfers of ordinary memory, piece by piece through page-locked memory. The driver would do the
-- same on one thread; here several copy one piece while the device moves the other.
local core = require "clinfo.core"

local staging = {}

local PIECE_BYTES = 16 << 20
local LEAST_BYTES = 4 * PIECE_BYTES
local LEAST_THREADS = 4

---@param host clinfo.Array
---@return boolean
local function isMapped(host)
  local owner = core.ownerOf(host)
  return owner ~= nil and (core.typeOf(owner) ~= "array" or isMapped(owner))
end

---Whether staging is faster than leaving it to the driver, on some queue of the context.
---@param context clinfo.Context
---@param host clinfo.Array
---@param bytes integer
---@return boolean
function staging.mayHelp(context, host, bytes)
  return bytes >= LEAST_BYTES
    and bytes % core.notesOf(host).size == 0
    and core.notesOf(context).quirks.stagesOnOneThread == true
    and not (context.device.hostUnifiedMemory or isMapped(host))
    and core.copyThreads() >= LEAST_THREADS
end

---@param queue clinfo.Queue
---@param host clinfo.Array
---@param bytes integer
---@return boolean
function staging.suits(queue, host, bytes)
  return staging.mayHelp(queue.context, host, bytes) and not queue:isOutOfOrderModeEnabled()
end

---Moves `bytes` between the buffer, from `offset` on, and the start of the array.
---@param queue clinfo.Queue
---@param isWrite boolean
---@param buffer clinfo.Buffer
---@param host clinfo.Array
---@param offset integer in bytes
---@param bytes integer
function staging.move(queue, isWrite, buffer, host, offset, bytes)
  local notes, size = core.notesOf(queue.context), core.notesOf(host).size
  -- Put back only at the end: after an error, a command may still be using them.
  local stages = notes.stages
    or { [0] = queue.context:createArray("uchar", PIECE_BYTES), queue.context:createArray("uchar", PIECE_BYTES) }
  notes.stages = nil
  local pieces, events = (bytes + PIECE_BYTES - 1) // PIECE_BYTES, {}

  local function start(piece)
    local at, stage = piece * PIECE_BYTES, stages[piece % 2]
    local length = math.min(PIECE_BYTES, bytes - at)
    if isWrite then
      core.storeBytes(stage, 0, host:slice(at // size, length // size))
    end
    events[piece] = core.transfer(queue, nil, isWrite, buffer, stage, offset + at, length)
    queue:flush()
  end

  local function finish(piece)
    local at = piece * PIECE_BYTES
    events[piece]:wait():release()
    if not isWrite then
      core.storeBytes(host, at // size, stages[piece % 2]:slice(0, math.min(PIECE_BYTES, bytes - at)))
    end
  end

  start(0)
  for piece = 1, pieces - 1 do
    start(piece)
    finish(piece - 1)
  end
  finish(pieces - 1)
  notes.stages = stages
end

return staging
