-- What the algorithms do on one queue: keeping kernels, taking memory from the context's pool, and launching.
local array = require "clinfo.compute.array"
local check = require "clinfo.compute.check"
local core = require "clinfo.core"
local errors = require "clinfo.errors"
local event = require "clinfo.compute.event"
local generator = require "clinfo.algorithms.generator"
local memory = require "clinfo.compute.memory"
local paths = require "clinfo.algorithms.paths"
local scalars = require "clinfo.algorithms.scalars"
local transfer = require "clinfo.compute.transfer"

---What a context remembers for one of its devices, by a key that starts with the algorithm's name.
---@class clinfo.AlgorithmCache
---@field entries table<string, any>
---@field count integer
---@field inbox clinfo.Array? for `Runner:fetch`

---@class clinfo.Runner
---@field queue clinfo.Queue
---@field context clinfo.Context
---@field device clinfo.Device
---@field path clinfo.Path
---@field cache clinfo.AlgorithmCache
---@field isOutOfOrder boolean
---@field hasDoubles boolean
---@field units integer
---@field poolBytes integer
---@field zeros clinfo.Buffer?
---@field scratch clinfo.Buffer? see `borrow`
---@field links { buffer: clinfo.Buffer, stamp: integer }? see prefix.lua
local Runner = {}
Runner.__index = Runner

local runner = {}

-- A script that makes up expressions without end must not fill the memory with programs.
local MOST_ENTRIES = 256

-- The pool keeps at most this part of the device's memory.
local POOL_SHARE = 8

-- The most that is fetched at once.
local INBOX_BYTES = 32

-- The most that a queue keeps outside the pool for its reductions.
local MOST_SCRATCH_BYTES = 256 << 10

local ULONG = scalars.byName.ulong

---@param queue clinfo.Queue
---@param notes clinfo.QueueNotes
---@return clinfo.Runner
local function newRunner(queue, notes)
  local device, shared = notes.device, core.check(notes.context, "context")
  check.version(notes.context, "1.2", "an algorithm")
  shared.algorithms = shared.algorithms or {}
  shared.algorithms[device] = shared.algorithms[device] or { entries = {}, count = 0 }
  return setmetatable({
    queue = queue,
    context = notes.context,
    device = device,
    path = paths.choose(device),
    cache = shared.algorithms[device],
    isOutOfOrder = notes.outOfOrder,
    hasDoubles = device:isDoubleFPAvailable(),
    units = math.max(device.maxComputeUnits or 1, 1),
    poolBytes = (device.globalMemSize or 0) // POOL_SHARE,
  }, Runner)
end

---Starts an algorithm, after all that the queue has.
---@param queue clinfo.Queue
---@return clinfo.Runner
function runner.begin(queue)
  local notes = core.check(queue, "queue")
  notes.runner = notes.runner or newRunner(queue, notes)
  notes.runner:keepOrder()
  return notes.runner
end

---For tests and tuning: makes the queue take a path that its device would not get.
---@param queue clinfo.Queue
---@param path clinfo.Path
function runner.force(queue, path)
  local self = runner.begin(queue)
  self.path, self.cache = path, { entries = {}, count = 0 }
end

function Runner:keepOrder()
  if self.isOutOfOrder then
    core.barrier(self.queue)
  end
end

function Runner:checkDoubles()
  if not self.hasDoubles then
    errors.raise("%s has no double precision (cl_khr_fp64), so it cannot work with double", self.device)
  end
end

---@param name any
---@return clinfo.Scalar
function Runner:scalar(name)
  local scalar = scalars.byElement[name] or scalars.named(name)
  if scalar.name == "double" then
    self:checkDoubles()
  end
  return scalar
end

---Checks a script's buffer.
---@param buffer any
---@param what string
---@param access "read"|"write"|"both"
---@return clinfo.Scalar
---@return integer count
function Runner:inspect(buffer, what, access)
  if core.typeOf(buffer) ~= "buffer" then
    errors.raise("%s must be a buffer, got %s", what, core.describe(buffer))
  end
  local notes = core.check(buffer, "buffer")
  if notes.context ~= self.context then
    errors.raise("%s belongs to another context", what)
  elseif access ~= "write" and notes.flags & memory.FLAGS.WRITE_ONLY ~= 0 then
    errors.raise("%s is read, but was made WRITE_ONLY", what)
  elseif access ~= "read" and notes.flags & memory.FLAGS.READ_ONLY ~= 0 then
    errors.raise("%s is written, but was made READ_ONLY", what)
  end
  return self:scalar(notes.element), notes.count
end

---@generic T
---@param key string
---@param value T
---@return T
function Runner:remember(key, value)
  local cache = self.cache
  if cache.count >= MOST_ENTRIES then
    cache.entries, cache.count = {}, 0
  end
  cache.entries[key], cache.count = value, cache.count + 1
  return value
end

---Whether the device can run each kernel in groups of the size that it needs. One with many registers may not.
---@param self clinfo.Runner
---@param kernels clinfo.Kernels
---@return boolean
local function fitsDevice(self, kernels)
  for name, kernel in pairs(kernels.program:createCLKernels()) do
    kernels[name] = kernel
    if kernel:getWorkGroupSize(self.device) < kernel:getCompileWorkGroupSize(self.device)[1] then
      return false
    end
  end
  return true
end

---The kernels for a key, built on first use. A script may have released them through `context:getPrograms()`.
---@param key string all that the recipe depends on
---@param recipe fun(runner: clinfo.Runner, ...): clinfo.Recipe
---@param ... any for `recipe`
---@return clinfo.Kernels
function Runner:kernels(key, recipe, ...)
  local kernels = self.cache.entries[key]
  if kernels and not core.isReleased(kernels.program) then
    return kernels
  end
  kernels = generator.build(self, recipe(self, ...))
  if self.path == paths.portable and not fitsDevice(self, kernels) then
    kernels.program:release()
    kernels = generator.build(self, recipe(setmetatable({ path = paths.cpu }, { __index = self }), ...))
  end
  return self:remember(key, kernels)
end

---@param algorithm string
---@param widest? integer the bytes of the largest element that a tile holds
---@return clinfo.Tuning
function Runner:tuning(algorithm, widest)
  return paths.tuning(self.path, algorithm, widest)
end

---A buffer from the pool, with any contents. Its memory goes back when it is released or collected.
---@param scalar clinfo.Scalar
---@param count integer
---@return clinfo.Buffer
function Runner:allocate(scalar, count)
  local context = self.context
  local bytes = memory.checkSize(context, scalar.element, math.max(count, 1))
  local made = memory.allocate(context, core.pooledBuffer, context, scalar.element, bytes, self.queue, self.poolBytes)
  return core.note(made, { context = context, element = scalar.element, count = count, flags = 0 })
end

---Scratch for a result that `fetchFrom` will read. The queue keeps a small one, since allocating delays the launch.
---@param count integer of `ulong`s
---@return clinfo.Buffer
function Runner:borrow(count)
  local scratch = self.scratch
  self.scratch = nil
  if scratch and not core.isReleased(scratch) and core.notesOf(scratch).count >= count then
    return scratch
  end
  local _ <close> = scratch
  return self:allocate(ULONG, count)
end

---@param kernels clinfo.Kernels with kernels/clear.cl
---@param scalar clinfo.Scalar of four or eight bytes
---@param count integer
---@return clinfo.Buffer
function Runner:allocateZeros(kernels, scalar, count)
  local made, words, groupSize = self:allocate(scalar, count), count * scalar.size // 4, kernels.tuning.GROUP
  self:launch(kernels.clear, runner.pieces(words, groupSize), groupSize, made, words)
  return made
end

---Zeros that the queue's kernels share: a counter for kernels/last.cl, and one for each of a histogram's local
---bins. Each kernel leaves them as it found them, so no command has to fill them. Only the one-pass path has any.
---@return clinfo.Buffer?
function Runner:getZeros()
  if self.path.all.ONE_PASS == 1 and (not self.zeros or core.isReleased(self.zeros)) then
    self.zeros = self.context:createBuffer(array.zeros(ULONG.element, 1 + self.path.histogram.LOCAL_BINS))
  end
  return self.zeros
end

---Fills `target` from the start of `source`.
---@param source clinfo.Buffer
---@param target clinfo.Buffer
function Runner:copy(source, target)
  memory.retrying(self.context, transfer.copy, { queue = self.queue }, source, target, 0, 0, #target)
  self:keepOrder()
end

---@param kernel clinfo.Kernel
---@param position integer
---@param value any the argument there
---@param ... any the later ones
local function forgetBuffers(kernel, position, value, ...)
  if core.typeOf(value) == "buffer" then
    kernel:setArg(position, nil)
  end
  if select("#", ...) > 0 then
    return forgetBuffers(kernel, position + 1, ...)
  end
end

---Launches, and leaves the kernel without its buffers, which it would otherwise keep alive. Some drivers
---allocate a buffer only when a kernel uses it, so memory can run out here.
---@param kernel clinfo.Kernel
---@param groups integer
---@param groupSize integer
---@param ... any
function Runner:launch(kernel, groups, groupSize, ...)
  local ok, problem =
    pcall(memory.retrying, self.context, core.launchUnseen, self.queue, kernel, groups * groupSize, groupSize, ...)
  forgetBuffers(kernel, 1, ...)
  if not ok then
    error(problem, 0)
  end
  self:keepOrder()
end

---Launches a kernel in which each work-item has one run of the `count` elements, and no need of its group.
---@param kernel clinfo.Kernel
---@param tuning clinfo.Tuning
---@param count integer
---@param ... any
function Runner:launchRuns(kernel, tuning, count, ...)
  tuning.groupSize = tuning.groupSize or math.min(tuning.GROUP, kernel:getWorkGroupSize(self.device))
  self:launch(kernel, runner.pieces(count, tuning.groupSize * tuning.RUN), tuning.groupSize, ...)
end

---How many groups should share `count` elements with FOR_SHARE: enough to fill the device, and to keep each one's
---loop short.
---@param tuning clinfo.Tuning
---@param count integer
---@return integer
function Runner:sharingGroups(tuning, count)
  local tiles = runner.pieces(count, tuning.GROUP * tuning.LOADS * tuning.RUN)
  return math.min(tiles, math.max(self.units * tuning.GROUPS_PER_UNIT, tiles // 64))
end

---Behind a long kernel, NVIDIA's driver takes about 0.1 ms more to read into ordinary memory than into page-locked.
---@param self clinfo.Runner
---@return clinfo.Array
local function newInbox(self)
  if self.device.type == "CPU" then
    return array.zeros(scalars.byName.uchar.element, INBOX_BYTES)
  end
  return self.context:createArray("uchar", INBOX_BYTES)
end

---Waits for the values that a kernel has left.
---@param buffer clinfo.Buffer
---@param format string for `string.unpack`
---@param offset? integer in bytes
---@return any ...
function Runner:fetch(buffer, format, offset)
  local cache = self.cache
  local inbox = cache.inbox
  if not inbox or core.isReleased(inbox) then
    inbox = newInbox(self)
  end
  -- Put back only at the end: a listener may fetch during the wait, and after an error the read may still come.
  cache.inbox = nil
  event.complete(core.transfer(self.queue, nil, false, buffer, inbox, offset or 0, format:packsize()))
  local bytes = inbox:toString()
  cache.inbox = inbox
  return format:unpack(bytes)
end

---Fetches from borrowed scratch, and takes that back.
---@param scratch clinfo.Buffer
---@param format string
---@return any ...
function Runner:fetchFrom(scratch, format)
  local values = table.pack(self:fetch(scratch, format))
  if #scratch * ULONG.size > MOST_SCRATCH_BYTES then
    scratch:release()
  else
    self.scratch = scratch
  end
  return table.unpack(values, 1, values.n)
end

---@param count integer
---@param size integer
---@return integer pieces of that size that hold `count` things
function runner.pieces(count, size)
  return (count + size - 1) // size
end

return runner
