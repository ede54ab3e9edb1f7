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

local CL_MEM_HOST_NO_ACCESS = 1 << 9
local FLAGS = memory.FLAGS.READ_WRITE | CL_MEM_HOST_NO_ACCESS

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
  local quirks = core.notesOf(context).quirks
  -- Together, the packets' padding makes the room of one more.
  local padding = quirks.overrunsPipes and (element.size + packets - 1) // packets or 0
  local packetSize = element.size + padding
  local bytes = check.bytes(packets, element) + packets * padding
  if bytes > (quirks.largestPipe or bytes) then
    errors.raise("this pipe would take %d bytes, but this driver's are limited to %d", bytes, quirks.largestPipe)
  end
  ---@type clinfo.MemoryNotes
  local notes = { context = context, element = element, count = packets, flags = memory.FLAGS.READ_WRITE }
  return refusal.explained(function()
    return memory.allocate(context, function()
      return core.note(core.createPipe(context, element, bytes, FLAGS, nil, packetSize, packets), notes)
    end)
  end, function()
    local most = device.pipeMaxPacketSize
    if most and packetSize > most then
      local cause = element.size <= most and (", of which this driver needs %d spare"):format(padding) or ""
      return ("a %s has %d bytes, but a packet is limited to %d%s"):format(element.name, element.size, most, cause)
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
