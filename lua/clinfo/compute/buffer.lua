-- Buffers, sub-buffers and page-locked arrays.
local array = require "clinfo.compute.array"
local check = require "clinfo.compute.check"
local core = require "clinfo.core"
local errors = require "clinfo.errors"
local event = require "clinfo.compute.event"
local fill = require "clinfo.compute.fill"
local lineage = require "clinfo.compute.lineage"
local memory = require "clinfo.compute.memory"
local refusal = require "clinfo.compute.refusal"
local resource = require "clinfo.compute.resource"
local staging = require "clinfo.compute.staging"
local transfer = require "clinfo.compute.transfer"
local units = require "clinfo.base.units"

---@class clinfo.BufferNotes: clinfo.MemoryNotes
---@field parent clinfo.Buffer? of a sub-buffer
---@field start integer? of a sub-buffer: its distance in bytes from the start of the whole allocation

---Device memory of one type. `#buffer` is its count of elements.
---@class clinfo.Buffer: clinfo.Memory
---@operator len: integer
local Buffer = {}

local buffer = {}

local FLAGS = memory.FLAGS
local WIDEST_PATTERN = 16

---OpenCL has no empty buffer, so one of those gets storage for one element, which no call can reach.
---@param notes clinfo.BufferNotes
---@param flags integer
---@param host clinfo.Array?
---@return clinfo.Buffer
local function newBuffer(notes, flags, host)
  local bytes = check.bytes(math.max(notes.count, 1), notes.element)
  if notes.count == 0 then
    flags, host = flags & memory.ACCESS, nil
  end
  return core.note(core.createBuffer(notes.context, notes.element, bytes, flags, host), notes)
end

---Some drivers allocate more than the limit that they report, so that only explains a failure.
---@generic T
---@param notes clinfo.BufferNotes
---@param create fun(): T
---@return T
local function allocate(notes, create)
  return refusal.explained(function()
    return memory.allocate(notes.context, create)
  end, function()
    return memory.excess(notes.context, notes.element, notes.count)
  end)
end

---Calls `prepare`, and releases the buffer at once if that fails, so that its memory is free for the next try.
---@generic T
---@param self clinfo.Buffer
---@param prepare fun(queue: clinfo.Queue): T
---@return T
local function prepared(self, prepare)
  local ok, result = pcall(prepare, core.check(self.context, "context").ownQueue())
  if not ok then
    self:release()
    error(result, 0)
  end
  return result
end

---@param notes clinfo.BufferNotes
---@return clinfo.Buffer
local function newZeroed(notes)
  local self = newBuffer(notes, notes.flags & ~FLAGS.COPY_BUFFER)
  return prepared(self, function(queue)
    local bytes = self:getCLSize()
    local zeros = ("\0"):rep(math.min(bytes & -bytes, WIDEST_PATTERN))
    event.complete(fill.bytes({ queue = queue }, self, zeros, 0, bytes))
    return self
  end)
end

---NVIDIA's driver would first copy the data into host memory of its own, and upload that at the first use.
---@param notes clinfo.BufferNotes
---@param flags integer
---@param host clinfo.Array
---@return clinfo.Buffer
local function newFilled(notes, flags, host)
  local bytes = check.bytes(notes.count, notes.element)
  if notes.flags & ~memory.ACCESS ~= 0 or not staging.mayHelp(notes.context, host, bytes) then
    return newBuffer(notes, flags, host)
  end
  local self = newBuffer(notes, notes.flags)
  return prepared(self, function(queue)
    staging.move(queue, true, self, host, 0, bytes)
    return self
  end)
end

---@param context clinfo.Context
---@param typeName clinfo.TypeName
---@param contents integer|clinfo.Data
---@param ... clinfo.MemoryFlag
---@return clinfo.Buffer
function buffer.create(context, typeName, contents, ...)
  local canFill = check.hasVersion(context, "1.2")
  local notes = { context = context, element = check.element(typeName), flags = memory.flags(...), count = 0 }
  local zeros ---@type clinfo.Array?
  if type(contents) == "number" then
    notes.count, notes.isBlank = check.count(contents, "a buffer's length"), true
    if canFill and notes.count > 0 and notes.flags & FLAGS.USE_BUFFER == 0 then
      return allocate(notes, function()
        return newZeroed(notes)
      end)
    end
    zeros = array.zeros(notes.element, notes.count)
  end
  return memory.createFrom(notes, zeros or contents --[[@as clinfo.Data]], function(flags, host)
    notes.count = array.countAs(host, notes.element, "buffer")
    return allocate(notes, function()
      return newFilled(notes, flags, host)
    end)
  end)
end

---An array in memory that the driver allocates for fast transfers.
---@param context clinfo.Context
---@param typeName clinfo.TypeName
---@param contents integer|clinfo.Data
---@return clinfo.Array
function buffer.createArray(context, typeName, contents, ...)
  core.check(context, "context")
  array.refuseInitialValue(contents, ...)
  local element = check.element(typeName)
  return array.filled(element, contents, function(count)
    local notes = { context = context, element = element, flags = FLAGS.ALLOCATE_BUFFER, count = math.max(count, 1) }
    local whole = allocate(notes, function()
      local storage = newBuffer(notes, notes.flags)
      return prepared(storage, function(queue)
        local made, mapped = transfer.map({ queue = queue }, storage, "READ_WRITE", 0, nil, true)
        event.complete(made)
        return mapped
      end)
    end)
    return count > 0 and whole or whole:slice(0, 0)
  end)
end

---OpenCL has drivers refuse this. NVIDIA's does not, and a kernel's vector loads would then end the whole context.
---@param notes clinfo.BufferNotes
---@param offset integer in elements
local function checkAligned(notes, offset)
  local size, alignment = notes.element.size, core.notesOf(notes.context).alignment
  if offset * size % alignment ~= 0 then
    local message = "a sub-buffer's offset must be a multiple of %d elements (%d bytes) here, got %d"
    errors.raise(message, math.max(alignment // (size & -size), 1), alignment, offset)
  end
end

---A buffer over part of this one's memory. Its host side is that part of this one's.
---@param offset integer in elements; most drivers need one that suits the device's `memBaseAddrAlign`
---@param count integer
---@param ... clinfo.MemoryFlag
---@return clinfo.Buffer
function Buffer:createSubBuffer(offset, count, ...)
  local notes = core.check(self, "buffer")
  check.version(notes.context, "1.1", "a sub-buffer")
  offset, count = check.range(offset, check.count(count, "a buffer's length"), notes.count, "take", "buffer")
  local size, access = notes.element.size, memory.flags(...)
  if access & ~memory.ACCESS ~= 0 then
    errors.raise "a sub-buffer takes only READ_WRITE, READ_ONLY or WRITE_ONLY"
  end
  checkAligned(notes, count > 0 and offset or 0)
  access = access > 0 and access or notes.flags & memory.ACCESS
  local start, flags = (notes.start or 0) + offset * size, access | notes.flags & ~memory.ACCESS
  local part = core.note(core.viewBuffer(self, notes.element, access, start, count * size),
    { context = notes.context, element = notes.element, count = count, flags = flags, parent = self, start = start })
  core.notesOf(part).sliceOfParent = function()
    local host = self:getBuffer()
    local step = array.element(host).size
    local fits = offset * size % step == 0 and count * size % step == 0 and (offset + count) * size <= #host * step
    return fits and host:slice(offset * size // step, count * size // step) or nil
  end
  return lineage.adopt(self, part)
end

---The same memory as another type, for a kernel that means to reinterpret it.
---@param typeName clinfo.TypeName
---@return clinfo.Buffer
function Buffer:as(typeName)
  local notes, element = core.check(self, "buffer"), check.element(typeName)
  local bytes = self:getCLSize()
  if bytes % element.size ~= 0 then
    errors.raise("the buffer has %d bytes, not a multiple of the %d of a %s", bytes, element.size, element.name)
  end
  local view = { context = notes.context, flags = notes.flags, parent = notes.parent, start = notes.start }
  view.element, view.count = element, bytes // element.size
  return core.note(core.viewBuffer(self, element), view)
end

---The same memory with another host side.
---@param host clinfo.Array
---@return clinfo.Buffer
function Buffer:cloneWith(host)
  core.check(host, "array")
  return Buffer.as(self, host.type):use(host)
end

---Its sub-buffers that are not released, oldest first.
---@return clinfo.Buffer[]
function Buffer:getSubBuffers()
  core.check(self, "buffer")
  return lineage.childrenOf(self, { buffer = true })
end

---Whether it lies in another buffer's memory.
---@return boolean
function Buffer:isSubBuffer()
  return core.check(self, "buffer").parent ~= nil
end

---The buffer that a sub-buffer was made from.
---@return clinfo.Buffer? parent nil unless this is a sub-buffer
function Buffer:getParent()
  return core.check(self, "buffer").parent
end

---A sub-buffer's distance from the start of its parent, in bytes.
---@return integer
function Buffer:getCLOffset()
  local notes = core.check(self, "buffer")
  return notes.parent and notes.start - (core.notesOf(notes.parent).start or 0) or 0
end

---A sub-buffer's distance from the start of its parent, in elements.
---@return integer
function Buffer:getOffset()
  return Buffer.getCLOffset(self) // self:getElementSize()
end

resource.define("buffer", {
  methods = { memory.methods, Buffer },
  fields = memory.fields,
  length = memory.methods.getCLCapacity,
  describe = function(self)
    local size = units.formatSize(self:getCLSize())
    return ("%sbuffer of %d %s (%s)"):format(self:isSubBuffer() and "sub-" or "", #self, self.type, size)
  end,
})

return buffer
