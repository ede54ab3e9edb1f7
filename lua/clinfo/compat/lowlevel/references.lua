-- The low-level retains and releases. They are counted here and never reach the driver, so that a miscount can neither
-- leak an object nor free one that is in use.
local core = require "clinfo.core"

---@class clinfo.LowLevelReferences
local references = {}

---@type table<any, integer>
local retained = setmetatable({}, { __mode = "k" })

---@param typeName string
---@param other? string a second type that the pair takes
---@return fun(object: any) retain
---@return fun(object: any) release
local function pair(typeName, other)
  local function kindOf(object)
    return core.typeOf(object) == other and other or typeName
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
references.clRetainMemObject, references.clReleaseMemObject = pair("buffer", "image")
references.clRetainSampler, references.clReleaseSampler = pair "sampler"
references.clRetainProgram, references.clReleaseProgram = pair "program"
references.clRetainKernel, references.clReleaseKernel = pair "kernel"
references.clRetainEvent, references.clReleaseEvent = pair "event"

return references
