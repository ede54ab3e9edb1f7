-- Shared arrays: making them, and the commands that copy and fill them on a device. The core moves them between the
-- host and the devices.
local array = require "clinfo.compute.array"
local check = require "clinfo.compute.check"
local core = require "clinfo.core"
local errors = require "clinfo.errors"
local fill = require "clinfo.compute.fill"
local memory = require "clinfo.compute.memory"
local refusal = require "clinfo.compute.refusal"

local shared = {}

---@param context clinfo.Context
---@param capability "COARSE_GRAIN_BUFFER"|"FINE_GRAIN_BUFFER"
local function checkSupport(context, capability)
  check.version(context, "2.0", "a shared array")
  for _, device in ipairs(core.notesOf(context).devices) do
    if not (device.svmCapabilities or {})[capability] then
      errors.raise("this shared array needs OpenCL 2.0's CL_DEVICE_SVM_%s, which %s lacks", capability, device)
    end
  end
end

---@param context clinfo.Context
---@param typeName clinfo.TypeName
---@param contents integer|clinfo.Data
---@param options? { fineGrained: boolean? }
---@return clinfo.Array
function shared.create(context, typeName, contents, options)
  local isFineGrained = errors.checkOptions(options, { fineGrained = "boolean" }).fineGrained
  checkSupport(context, isFineGrained and "FINE_GRAIN_BUFFER" or "COARSE_GRAIN_BUFFER")
  local element = check.element(typeName)
  return array.filled(element, contents, function(count)
    return refusal.explained(function()
      local mapper = core.check(context, "context").ownQueue()
      local made = memory.retrying(context, core.newSharedArray, context, element, count, mapper, isFineGrained)
      return core.note(made, element)
    end, function()
      return memory.excess(context, element, count)
    end)
  end)
end

---@param value any
---@return clinfo.Array value
function shared.check(value)
  array.element(value)
  if not value:isShared() then
    errors.raise "expected an array from context:createSharedArray, got an ordinary one"
  end
  return value
end

---Copies the first elements of one array over those of another. At least one of the two must be shared.
---@param turn clinfo.Turn
---@param source clinfo.Array
---@param target clinfo.Array
---@param count? integer in elements of the source; all of them by default
---@return clinfo.Event
function shared.copy(turn, source, target, count)
  local element = array.element(source)
  count = select(2, check.range(0, count, #source, "copy", "source"))
  check.range(0, count, array.countAs(target, element, "source"), "copy", "target")
  local bytes = count * element.size
  if count == 0 then
    return core.marker(turn.queue, turn.after)
  elseif math.abs(core.address(source) - core.address(target)) < bytes then
    errors.raise("cannot copy %d elements: the ranges overlap", count)
  end
  return core.copyShared(turn.queue, turn.after, source, target, bytes)
end

---Sets the first elements of a shared array to one value.
---@param turn clinfo.Turn
---@param target clinfo.Array
---@param value number|table
---@param count? integer all of them by default
---@return clinfo.Event
function shared.fill(turn, target, value, count)
  local element = array.element(shared.check(target))
  local pattern = core.packElement(element, value)
  count = select(2, check.range(0, count, #target, "fill", "array"))
  local bytes = count * #pattern
  local reach = core.address(target) - core.address(core.ownerOf(target)) + bytes
  if count > 0 and fill.takesPattern(pattern) and fill.isTrusted(turn.queue.context, pattern, reach) then
    return core.fillShared(turn.queue, turn.after, target, pattern, bytes)
  end
  local copies <close> = array.zeros(element, count):fill(value)
  return shared.copy(turn, copies, target)
end

return shared
