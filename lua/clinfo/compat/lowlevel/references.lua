-- The low-level retains and releases. They are counted here and never reach the driver, so that a miscount can neither
-- leak an object nor free one that is in use.
local core = require "clinfo.core"

---@class clinfo.ApiReferences
---@field clRetainDevice fun(device: clinfo.Device) Adds a reference.
---@field clReleaseDevice fun(device: clinfo.Device) Drops a reference; the last one releases it.
---@field clRetainContext fun(context: clinfo.Context) Adds a reference.
---@field clReleaseContext fun(context: clinfo.Context) Drops a reference; the last one releases it.
---@field clRetainCommandQueue fun(queue: clinfo.Queue) Adds a reference.
---@field clReleaseCommandQueue fun(queue: clinfo.Queue) Drops a reference; the last one releases it.
---@field clRetainMemObject fun(memory: clinfo.Memory|clinfo.Pipe) Adds a reference.
---@field clReleaseMemObject fun(memory: clinfo.Memory|clinfo.Pipe) Drops a reference; the last one releases it.
---@field clRetainSampler fun(sampler: clinfo.Sampler) Adds a reference.
---@field clReleaseSampler fun(sampler: clinfo.Sampler) Drops a reference; the last one releases it.
---@field clRetainProgram fun(program: clinfo.Program) Adds a reference.
---@field clReleaseProgram fun(program: clinfo.Program) Drops a reference; the last one releases it.
---@field clRetainKernel fun(kernel: clinfo.Kernel) Adds a reference.
---@field clReleaseKernel fun(kernel: clinfo.Kernel) Drops a reference; the last one releases it.
---@field clRetainEvent fun(event: clinfo.Event) Adds a reference.
---@field clReleaseEvent fun(event: clinfo.Event) Drops a reference; the last one releases it.
local references = {}

---@type table<any, integer>
local retained = setmetatable({}, { __mode = "k" })

---@param typeName string
---@param others? table<string, true> more types that the pair takes
---@return fun(object: any) retain
---@return fun(object: any) release
local function pair(typeName, others)
  local function kindOf(object)
    return others and others[core.typeOf(object)] and core.typeOf(object) or typeName
  end
  local function count(object)
    core.check(object, kindOf(object))
    return retained[object] or 0
  end
  local function retain(object)
    retained[object] = count(object) + 1
  end
  local function release(object)
    -- C code releases in any order, and an object may already have gone with its parent.
    if core.typeOf(object) == kindOf(object) and core.isReleased(object) then
      return
    elseif count(object) > 0 then
      retained[object] = retained[object] - 1
    else
      object:release()
    end
  end
  return retain, release
end

references.clRetainDevice, references.clReleaseDevice = pair "device"
references.clRetainContext, references.clReleaseContext = pair "context"
references.clRetainCommandQueue, references.clReleaseCommandQueue = pair "queue"
references.clRetainMemObject, references.clReleaseMemObject = pair("buffer", { image = true, pipe = true })
references.clRetainSampler, references.clReleaseSampler = pair "sampler"
references.clRetainProgram, references.clReleaseProgram = pair "program"
references.clRetainKernel, references.clReleaseKernel = pair "kernel"
references.clRetainEvent, references.clReleaseEvent = pair "event"

return references
