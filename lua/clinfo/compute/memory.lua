-- What buffers and images share: flags, allocation, and the host side that JOCL's put calls move.
local array = require "clinfo.compute.array"
local check = require "clinfo.compute.check"
local core = require "clinfo.core"
local elements = require "clinfo.compute.elements"
local errors = require "clinfo.errors"
local lineage = require "clinfo.compute.lineage"

---@alias clinfo.MemoryFlag "READ_WRITE"|"READ_ONLY"|"WRITE_ONLY"|"USE_BUFFER"|"ALLOCATE_BUFFER"|"COPY_BUFFER"

---@class clinfo.MemoryNotes
---@field context clinfo.Context
---@field element clinfo.Element of an image, the pixel
---@field count integer
---@field flags integer
---@field host clinfo.Array?
---@field sliceOfParent (fun(): clinfo.Array?)? of a sub-buffer: its part of the parent's host side
---@field isBlank boolean? it was made from a count, so its host side starts as zeros

---@class clinfo.Memory: clinfo.OpenCLObject
---@field context clinfo.Context
---@field type clinfo.TypeName of an element or a pixel
---@operator len: integer
local Memory = {}

local memory = { methods = Memory }

local FLAGS = { READ_WRITE = 1, WRITE_ONLY = 2, READ_ONLY = 4, USE_BUFFER = 8, ALLOCATE_BUFFER = 16, COPY_BUFFER = 32 }
local WIDEST_ELEMENT = 128

-- CL_MEM_OBJECT_ALLOCATION_FAILURE, CL_OUT_OF_RESOURCES and CL_OUT_OF_HOST_MEMORY.
local OUT_OF_MEMORY = { [-4] = true, [-5] = true, [-6] = true }

memory.FLAGS = FLAGS
memory.ACCESS = FLAGS.READ_WRITE | FLAGS.WRITE_ONLY | FLAGS.READ_ONLY

---@param ... clinfo.MemoryFlag
---@return integer
function memory.flags(...)
  local flags = 0
  for position = 1, select("#", ...) do
    flags = flags | check.oneOf((select(position, ...)), FLAGS, "memory flag")
  end
  local access = flags & memory.ACCESS
  if access & (access - 1) ~= 0 then
    errors.raise "only one of READ_WRITE, READ_ONLY and WRITE_ONLY may be given"
  elseif flags & FLAGS.USE_BUFFER ~= 0 and flags & (FLAGS.ALLOCATE_BUFFER | FLAGS.COPY_BUFFER) ~= 0 then
    errors.raise "USE_BUFFER cannot go with ALLOCATE_BUFFER or COPY_BUFFER"
  end
  return flags
end

---@param self clinfo.Memory
---@return clinfo.MemoryNotes
function memory.notes(self)
  return core.typeOf(self) == "image" and core.check(self, "image") or core.check(self, "buffer")
end

---Says so if `count` elements are more than the devices promise to allocate at once.
---@param context clinfo.Context
---@param element clinfo.Element
---@param count integer
---@return string?
function memory.excess(context, element, count)
  local bytes, most = check.bytes(count, element), core.check(context, "context").largestAllocation
  if bytes > most then
    local message = "%d elements of %s are %d bytes, but one allocation is limited to %d (%d elements)"
    return message:format(count, element.name, bytes, most, most // element.size)
  end
end

---The size of `count` elements or pixels, which must fit one allocation.
---@param context clinfo.Context
---@param element clinfo.Element
---@param count integer
---@return integer
function memory.checkSize(context, element, count)
  local excess = memory.excess(context, element, count)
  if excess then
    errors.raise("%s", excess)
  end
  return check.bytes(count, element)
end

---Calls `attempt`; if memory has run out, frees all garbage and the pool, and calls it once more.
---@generic T
---@param context clinfo.Context
---@param attempt fun(...): T
---@param ... any its arguments
---@return T
function memory.retrying(context, attempt, ...)
  local ok, result = pcall(attempt, ...)
  if not ok and OUT_OF_MEMORY[core.failedCall(result) or 0] then
    collectgarbage()
    core.settle(context)
    core.emptyPool(context)
    ok, result = pcall(attempt, ...)
  end
  if not ok then
    error(result, 0)
  end
  return result
end

---Makes a buffer or an image of the context.
---@generic T
---@param context clinfo.Context
---@param allocate fun(...): T
---@param ... any its arguments
---@return T
function memory.allocate(context, allocate, ...)
  return lineage.adopt(context, memory.retrying(context, allocate, ...))
end

---Creates the storage with the host's data, which is kept as the host side if the script or the driver has it.
---@param notes clinfo.MemoryNotes
---@param data clinfo.Data
---@param create fun(flags: integer, host: clinfo.Array): any
---@return any
function memory.createFrom(notes, data, create)
  local isUsed = notes.flags & FLAGS.USE_BUFFER ~= 0
  if core.typeOf(data) == "array" then
    notes.host = data --[[@as clinfo.Array]]
  elseif isUsed then
    notes.host = array.new(notes.element, data)
  end
  if isUsed and notes.host:isShared() then
    errors.raise "a shared array cannot be a USE_BUFFER's storage: pass the array itself to the kernel"
  end
  local contextNotes = core.notesOf(notes.context)
  local alignment = math.min(contextNotes.alignment, WIDEST_ELEMENT)
  if isUsed and contextNotes.quirks.needsAlignedHostMemory and core.address(notes.host) % alignment ~= 0 then
    errors.raise("with USE_BUFFER the array must start at a multiple of %d bytes, which this slice does not", alignment)
  end
  return array.using(notes.element, notes.host or data, function(host)
    return create(isUsed and notes.flags or notes.flags | FLAGS.COPY_BUFFER, host)
  end)
end

---Zeros for `count` elements; an image's pixels are spelt out channel by channel.
---@param self clinfo.Memory
---@param count integer
---@return clinfo.Array
function memory.newHostArray(self, count)
  local element = memory.notes(self).element
  if core.typeOf(self) == "image" then
    return array.zeros(check.element(element.scalar), count * element.width)
  end
  return array.zeros(element, count)
end

---The host side, made on first use: zeros for memory made from a count, else a copy of what the device holds.
---@param self any
---@param typeName "buffer"|"image"
---@param willBeOverwritten? boolean
---@return clinfo.Array
function memory.hostSide(self, typeName, willBeOverwritten)
  core.check(self, typeName)
  local notes = memory.notes(self)
  if not notes.host and notes.sliceOfParent then
    notes.host = notes.sliceOfParent()
  end
  if not notes.host and (notes.isBlank or willBeOverwritten) then
    notes.host = memory.newHostArray(self, notes.count)
  elseif not notes.host then
    core.settle(notes.context)
    notes.host = core.check(notes.context, "context").ownQueue():read(self)
  end
  return notes.host
end

---The array that the put calls move to and from the device.
---@return clinfo.Array
function Memory:getBuffer()
  return memory.hostSide(self, core.typeOf(self) == "image" and "image" or "buffer")
end

---Makes `host` the array that the put calls move.
---@generic T: clinfo.Memory
---@param self T
---@param host clinfo.Array
---@return T self
function Memory.use(self, host)
  local notes = memory.notes(self)
  array.countAs(host, notes.element, core.typeOf(self) or "")
  notes.host = host
  return self
end

---The context that it belongs to.
---@return clinfo.Context
function Memory:getContext()
  return memory.notes(self).context
end

---Bytes of one element or pixel.
---@return integer
function Memory:getElementSize()
  return memory.notes(self).element.size
end

---Elements or pixels on the device; also `#self`.
---@return integer
function Memory:getCLCapacity()
  return memory.notes(self).count
end

---Bytes on the device.
---@return integer
function Memory:getCLSize()
  return Memory.getCLCapacity(self) * Memory.getElementSize(self)
end

---Elements or pixels of the host side.
---@return integer
function Memory:getNIOCapacity()
  local notes = memory.notes(self)
  return notes.host and array.countAs(notes.host, notes.element, "") or notes.count
end

---Bytes of the host side.
---@return integer
function Memory:getNIOSize()
  return Memory.getNIOCapacity(self) * Memory.getElementSize(self)
end

---Whether kernels may only read it.
---@return boolean
function Memory:isReadOnly()
  return memory.notes(self).flags & FLAGS.READ_ONLY ~= 0
end

---Whether kernels may only write it.
---@return boolean
function Memory:isWriteOnly()
  return memory.notes(self).flags & FLAGS.WRITE_ONLY ~= 0
end

---Whether kernels may both read and write it.
---@return boolean
function Memory:isReadWrite()
  return not (Memory.isReadOnly(self) or Memory.isWriteOnly(self))
end

memory.fields = {
  ID = core.address,
  context = Memory.getContext,
  type = function(self)
    return elements.typeName(memory.notes(self).element)
  end,
}

return memory
