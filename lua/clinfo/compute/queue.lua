-- Command queues, and the short ways to read and write.
local algorithms = require "clinfo.compute.algorithms"
local array = require "clinfo.compute.array"
local check = require "clinfo.compute.check"
local commands = require "clinfo.compute.commands"
local core = require "clinfo.core"
local errors = require "clinfo.errors"
local event = require "clinfo.compute.event"
local memory = require "clinfo.compute.memory"
local named = require "clinfo.compute.named"
local pixels = require "clinfo.compute.pixels"
local put = require "clinfo.compute.put"
local quirksOf = require "clinfo.model.quirks"
local refusal = require "clinfo.compute.refusal"
local resource = require "clinfo.compute.resource"
local transfer = require "clinfo.compute.transfer"

---@class clinfo.QueueNotes
---@field context clinfo.Context
---@field device clinfo.Device
---@field profiling boolean
---@field outOfOrder boolean
---@field runner? clinfo.Runner the algorithms' own

---Runs commands on one device. Each put method may end with the events to wait for, and a list that gets its own.
---@class clinfo.Queue: clinfo.OpenCLObject, clinfo.QueueTransfers, clinfo.QueueCommands, clinfo.QueueAlgorithms
---@field context clinfo.Context
---@field device clinfo.Device
---@field flush fun(self: clinfo.Queue): clinfo.Queue Hands the commands to the device without waiting.
---@field finish fun(self: clinfo.Queue): clinfo.Queue Waits for every command.
local Queue = {}

local queue = {}

---Checks and sets the arguments, and runs the kernel. Without arguments, those already set stand.
---A local size of nil leaves it to the driver.
---@type fun(self, kernel: clinfo.Kernel, globalSize: clinfo.Size, localSize: clinfo.Size?, ...: any): clinfo.Event
Queue.launch = core.launch

---Runs the kernel with its arguments by name. A missing or unknown name raises; `cl.null` is a null pointer.
---@param kernel clinfo.Kernel
---@param globalSize clinfo.Size
---@param localSize clinfo.Size?
---@param arguments table<string, any>
---@return clinfo.Event
function Queue:run(kernel, globalSize, localSize, arguments)
  core.check(self, "queue")
  if arguments == nil and type(localSize) == "table" and errors.hasKeysOnly(localSize) then
    errors.raise "run takes a local size before the arguments: pass nil to leave it to the driver"
  end
  return Queue.launch(self, kernel, globalSize, localSize, named.inOrder(kernel, arguments or {}))
end

local OUT_OF_ORDER, PROFILING = 1, 2
local MODES = { OUT_OF_ORDER_MODE = "outOfOrder", PROFILING_MODE = "profiling" }

---@param context clinfo.Context
---@param device clinfo.Device
---@param properties integer
---@param id? lightuserdata the host's own queue
---@return clinfo.Queue
function queue.open(context, device, properties, id)
  local made = core.createQueue(context, device, id or properties, quirksOf(check.device(device)).cannotDefer)
  return core.note(resource.withDirectMethods(made), {
    context = context,
    device = device,
    profiling = properties & PROFILING ~= 0,
    outOfOrder = properties & OUT_OF_ORDER ~= 0,
  })
end

---@param ... any a table of options, or JOCL's modes
---@return { profiling: boolean?, outOfOrder: boolean? }
local function readOptions(...)
  if type((...)) ~= "string" then
    return errors.checkOptions(..., { profiling = "boolean", outOfOrder = "boolean" })
  end
  local options = {}
  for _, mode in ipairs { ... } do
    options[check.oneOf(mode, MODES, "queue mode")] = true
  end
  return options
end

---@param context clinfo.Context
---@param device clinfo.Device
---@param ... table|string|nil
---@return clinfo.Queue
function queue.create(context, device, ...)
  local options = readOptions(...)
  local properties = (options.outOfOrder and OUT_OF_ORDER or 0) | (options.profiling == false and 0 or PROFILING)
  return refusal.explained(function()
    return queue.open(context, device, properties)
  end, function()
    if options.outOfOrder and not (device.queueProperties or {}).OUT_OF_ORDER_MODE then
      return ("%s has no out-of-order queues: it lacks CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE"):format(device)
    end
  end)
end

---@param turn clinfo.Turn
---@param isWrite boolean
---@param target clinfo.Buffer|clinfo.Image
---@param host clinfo.Array
---@param offset? integer
---@param count? integer
---@return clinfo.Event
local function move(turn, isWrite, target, host, offset, count)
  if core.typeOf(target) ~= "image" then
    return transfer.linear(turn, isWrite, target --[[@as clinfo.Buffer]], host, offset, count)
  elseif offset or count then
    errors.raise "an image is moved whole here; putReadImage and putWriteImage move a part"
  end
  return pixels.transfer(turn, isWrite, target --[[@as clinfo.Image]], host)
end

---@param turn clinfo.Turn
---@param source clinfo.Buffer|clinfo.Image
---@param into? clinfo.Array
---@param offset? integer
---@param count? integer
---@return clinfo.Event
---@return clinfo.Array
local function read(turn, source, into, offset, count)
  core.check(turn.queue, "queue")
  local notes = memory.notes(source)
  if into == nil then
    into = memory.newHostArray(source, select(2, check.range(offset, count, notes.count, "read", "buffer")))
  end
  local room = array.countAs(into, notes.element, core.typeOf(source) or "")
  if room < notes.count and not (offset or count) then
    local message = "the array has room for %d of the %d elements; give an offset or a count to read a part"
    errors.raise(message, room, notes.count)
  end
  return move(turn, false, source, into, offset, count), into
end

---@param turn clinfo.Turn
---@param target clinfo.Buffer|clinfo.Image
---@param data clinfo.Data
---@param offset? integer
---@return clinfo.Event
local function write(turn, target, data, offset)
  core.check(turn.queue, "queue")
  return array.using(memory.notes(target).element, data, function(host)
    return move(turn, true, target, host, offset)
  end)
end

---Reads and waits.
---@param source clinfo.Buffer|clinfo.Image
---@param into? clinfo.Array a new one by default
---@param offset? integer from 0
---@param count? integer by default the array's length, or the rest of the buffer
---@return clinfo.Array
function Queue:read(source, into, offset, count)
  local made, host = read({ queue = self, isUnseen = true }, source, into, offset, count)
  event.complete(made)
  return host
end

---Writes and waits.
---@param target clinfo.Buffer|clinfo.Image
---@param data clinfo.Data
---@param offset? integer from 0
---@return clinfo.Queue self
function Queue:write(target, data, offset)
  event.complete(write({ queue = self, isUnseen = true }, target, data, offset))
  return self
end

---Starts a read and returns at once; the array is ready when the event is complete.
---@param source clinfo.Buffer|clinfo.Image
---@param into? clinfo.Array a new one by default
---@param offset? integer from 0
---@param count? integer by default the array's length, or the rest of the buffer
---@return clinfo.Event
---@return clinfo.Array
function Queue:readAsync(source, into, offset, count)
  return read({ queue = self }, source, into, offset, count)
end

---Starts a write and returns at once. An array must stay unchanged until the event is complete.
---@param target clinfo.Buffer|clinfo.Image
---@param data clinfo.Data
---@param offset? integer from 0
---@return clinfo.Event
function Queue:writeAsync(target, data, offset)
  return write({ queue = self }, target, data, offset)
end

---The device that runs its commands.
---@return clinfo.Device
function Queue:getDevice()
  return core.check(self, "queue").device
end

---The context that it belongs to.
---@return clinfo.Context
function Queue:getContext()
  return core.check(self, "queue").context
end

---Whether its events have times.
---@return boolean
function Queue:isProfilingEnabled()
  return core.check(self, "queue").profiling
end

---Whether its commands may run in any order.
---@return boolean
function Queue:isOutOfOrderModeEnabled()
  return core.check(self, "queue").outOfOrder
end

---Runs the kernel many times, after a warm-up, and gives the times on the device.
---@param kernel clinfo.Kernel
---@param globalSize clinfo.Size
---@param localSize clinfo.Size?
---@param ... any the kernel's arguments
---@return clinfo.ProfilingInfo?
---@return string? reason
function Queue:profile(kernel, globalSize, localSize, ...)
  return require("clinfo.measure.profiling.profile").profile(self, kernel, globalSize, localSize, ...)
end

---Runs the kernel many times with each legal local size, and gives the fastest.
---@param kernel clinfo.Kernel
---@param globalSize clinfo.Size
---@param ... any the kernel's arguments
---@return clinfo.Size?
---@return clinfo.Sweep|string sweepOrReason
---@overload fun(self: clinfo.Queue, options: clinfo.TuneOptions): clinfo.Size?, clinfo.Sweep|string
function Queue:tune(kernel, globalSize, ...)
  return require("clinfo.measure.profiling.tune").tune(self, kernel, globalSize, ...)
end

---Builds and times a kernel with many combinations of defines, and gives the fastest.
---@param options clinfo.TuneProgramOptions
---@return clinfo.TunedKernel?
---@return clinfo.ProgramSweep|string sweepOrReason
function Queue:tuneProgram(options)
  return require("clinfo.measure.tuner").tune(self, options)
end

resource.define("queue", {
  methods = { Queue, put, commands, algorithms },
  fields = { ID = core.address, context = Queue.getContext, device = Queue.getDevice },
  describe = function(self)
    local order = self:isOutOfOrderModeEnabled() and "out-of-order" or "in-order"
    return ("%s queue%s on %s"):format(order, self:isProfilingEnabled() and " with profiling" or "", self.device)
  end,
})

return queue
