-- The objects of an embedding host's OpenCL ids, and the ids of objects. Hosts that were compiled against
-- include/clinfo.h call these functions by name, so the names and arguments must stay.
local array = require "clinfo.compute.array"
local check = require "clinfo.compute.check"
local context = require "clinfo.compute.context"
local core = require "clinfo.core"
local errors = require "clinfo.errors"
local lineage = require "clinfo.compute.lineage"
local live = require "clinfo.model.live"
local memory = require "clinfo.compute.memory"
local queue = require "clinfo.compute.queue"

local host = { array = array.at }

---@type table<lightuserdata, any>
local crossed = setmetatable({}, { __mode = "v" })

---The open object that came in or went out under this id. Once it is released, the driver may use the id again.
---@param id lightuserdata
---@return any
local function known(id)
  return not core.isReleased(crossed[id]) and crossed[id] or nil
end

---@generic T
---@param made T
---@return T
local function remember(made)
  crossed[core.pointer(made)] = made
  return made
end

---@param list any[]
---@param id lightuserdata
---@return any
local function findById(list, id)
  for _, each in ipairs(list) do
    if core.pointer(each) == id then
      return each
    end
  end
end

---@param id lightuserdata
---@return clinfo.Device
local function deviceOf(id)
  local found = known(id) or findById(live.machine():listCLDevices(), id)
  if found then
    return found
  end
  local parent = deviceOf(core.parentDevice(id))
  return remember(live.device(core.adoptDevice(parent, id), parent.platform, parent))
end

---@param id lightuserdata a `cl_context`
---@return clinfo.Context
function host.context(id)
  local self = known(id)
  if not self then
    local devices = {}
    for position, deviceId in ipairs(core.inspectContext(id)) do
      devices[position] = deviceOf(deviceId)
    end
    self = findById(lineage.childrenOf(devices[1], { context = true }), id) or context.onDevices(devices, id)
  end
  core.check(self, "context")
  return remember(self)
end

---@param id lightuserdata a `cl_command_queue`
---@return clinfo.Queue
function host.queue(id)
  local self = known(id)
  if not self then
    local contextId, deviceId, properties = core.inspectQueue(id)
    local owner = host.context(contextId)
    local device = findById(owner:getDevices(), deviceId)
    self = queue.open(owner, device, properties, id)
  end
  core.check(self, "queue")
  return remember(self)
end

---A buffer that is known under another type gives a view of the same memory.
---@param typeName clinfo.TypeName
---@param id lightuserdata a `cl_mem`
---@return clinfo.Buffer
function host.buffer(typeName, id)
  local element, self = check.element(typeName), known(id)
  if self then
    return core.check(self, "buffer").element == element and self or self:as(typeName)
  end
  local contextId, bytes, flags = core.inspectBuffer(id)
  if bytes % element.size ~= 0 then
    errors.raise("the cl_mem has %d bytes, not a multiple of the %d of a %s", bytes, element.size, element.name)
  end
  local owner = host.context(contextId)
  local notes = { context = owner, element = element, count = bytes // element.size, flags = flags }
  return remember(lineage.adopt(owner, core.note(core.adoptBuffer(owner, element, id), notes)))
end

---@param self clinfo.Context
---@return lightuserdata
function host.contextId(self)
  for _, device in ipairs(core.check(self, "context").devices) do
    remember(device)
  end
  return core.pointer(remember(self))
end

---@param self clinfo.Queue
---@return lightuserdata
function host.queueId(self)
  host.contextId(core.check(self, "queue").context)
  return core.pointer(remember(self))
end

---@param self clinfo.Buffer|clinfo.Image
---@return lightuserdata
function host.memoryId(self)
  host.contextId(memory.notes(self).context)
  -- A view as another type shares its id with the buffer that it was made from, and that one stands for the id.
  while core.pointer(core.ownerOf(self)) == core.pointer(self) do
    self = core.ownerOf(self)
  end
  return core.pointer(remember(self))
end

return host
