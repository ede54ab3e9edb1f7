-- Pipes: queues of packets from one kernel to another.
local check = require "clinfo.compute.check"
local core = require "clinfo.core"
local elements = require "clinfo.compute.elements"
local errors = require "clinfo.errors"
local memory = require "clinfo.compute.memory"
local object = require "clinfo.model.object"
local refusal = require "clinfo.compute.refusal"
local resource = require "clinfo.compute.resource"

---Packets that one kernel writes and another reads; the host can do neither. `#pipe` is how many it can hold.
---@class clinfo.Pipe: clinfo.OpenCLObject
---@field context clinfo.Context
---@field type clinfo.TypeName of a packet
---@operator len: integer

local pipe = {}

local READ_WRITE_AND_NO_HOST_ACCESS = memory.FLAGS.READ_WRITE | 1 << 9
local CL_MEM_SIZE = 0x1102

---@param context clinfo.Context
---@return clinfo.Device device the first that has pipes
local function checkSupport(context)
  check.version(context, "2.0", "a pipe")
  local devices = core.notesOf(context).devices
  for _, device in ipairs(devices) do
    if device.pipeSupport or not object.isAtLeast(device, 3, 0) then
      return device
    end
  end
  return errors.raise("a pipe needs OpenCL 2.x, or 3.0's CL_DEVICE_PIPE_SUPPORT, which %s lacks", devices[1])
end

---Intel's CPU runtime works out the size in 32 bits, and so may make a pipe far too small.
---@param notes clinfo.MemoryNotes
---@return clinfo.Pipe
local function allocate(notes)
  local bytes = check.bytes(notes.count, notes.element)
  local made = core.createPipe(notes.context, notes.element, bytes, READ_WRITE_AND_NO_HOST_ACCESS, nil, notes.count)
  local self, given = core.note(made, notes), core.info(made, CL_MEM_SIZE, "size") or 0
  if given > 0 and given < bytes then
    self:release()
    errors.raise("the driver gave only %d bytes to a pipe of %d, so it cannot make one that large", given, bytes)
  end
  return self
end

---@param context clinfo.Context
---@param typeName clinfo.TypeName
---@param packets integer
---@return clinfo.Pipe
function pipe.create(context, typeName, packets)
  local device, element = checkSupport(context), check.element(typeName)
  packets = check.count(packets, "the number of packets", 1)
  if packets > 0xFFFFFFFF then
    errors.raise("OpenCL limits a pipe to %d packets, got %d", 0xFFFFFFFF, packets)
  end
  ---@type clinfo.MemoryNotes
  local notes = { context = context, element = element, count = packets, flags = memory.FLAGS.READ_WRITE }
  return refusal.explained(function()
    return memory.allocate(context, allocate, notes)
  end, function()
    local most = device.pipeMaxPacketSize
    if most and element.size > most then
      return ("a %s has %d bytes, but a packet is limited to %d"):format(element.name, element.size, most)
    end
    return memory.excess(context, element, packets)
  end)
end

resource.define("pipe", {
  fields = {
    ID = core.address,
    context = resource.noted("pipe", "context"),
    type = function(self)
      return elements.typeName(core.check(self, "pipe").element)
    end,
  },
  length = resource.noted("pipe", "count"),
  describe = function(self)
    return ("pipe of %d %s"):format(#self, self.type)
  end,
})

return pipe
