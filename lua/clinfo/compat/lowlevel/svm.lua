-- The low-level calls of shared virtual memory. A pointer is a shared array, or a slice of one.
local arguments = require "clinfo.compat.lowlevel.arguments"
local check = require "clinfo.compute.check"
local core = require "clinfo.core"
local shared = require "clinfo.compute.shared"
local transfer = require "clinfo.compute.transfer"

local after, open, run, turn = arguments.after, arguments.open, arguments.run, arguments.turn

---@class clinfo.ApiSVM
local svm = {}

-- Whether each asks for fine-grained memory.
local FLAGS = { READ_WRITE = false, READ_ONLY = false, WRITE_ONLY = false, SVM_FINE_GRAIN_BUFFER = true }

---A shared array: zeros for a count, else a copy of the data.
---@param context clinfo.Context
---@param flags string|string[]|0|nil
---@param typeName clinfo.TypeName
---@param contents integer|clinfo.Data
---@return clinfo.Array
function svm.clSVMAlloc(context, flags, typeName, contents)
  local isFineGrained = false
  for _, name in ipairs { arguments.flags(flags) } do
    isFineGrained = check.oneOf(name, FLAGS, "flag of shared memory") or isFineGrained
  end
  return shared.create(context, typeName, contents, { fineGrained = isFineGrained })
end

---Releases a shared array. Its memory goes when no command uses it.
---@type fun(context: clinfo.Context, array: clinfo.Array?)
function svm.clSVMFree(context, array)
  -- C code frees NULL, and the array may already have gone with its context.
  if array ~= nil and not (core.typeOf(array) == "array" and array:isReleased()) then
    open(context, "context")
    shared.check(array):release()
  end
end

---Releases shared arrays, as `clSVMFree` does, and gives a marker.
---@type fun(queue: clinfo.Queue, arrays: clinfo.Array|clinfo.Array[], waitList: clinfo.Events?): clinfo.Event
function svm.clEnqueueSVMFree(queue, arrays, waitList)
  arrays = arguments.list(arrays)
  for _, array in ipairs(arrays) do
    shared.check(array)
  end
  local event = core.marker(queue, after(waitList))
  for _, array in ipairs(arrays) do
    array:release()
  end
  return event
end

---Gives a marker: the module maps a shared array when Lua uses it.
---@param queue clinfo.Queue
---@param blocking boolean
---@param mode "READ"|"WRITE"|"READ_WRITE"
---@param array clinfo.Array
---@param waitList clinfo.Events?
---@return clinfo.Event
function svm.clEnqueueSVMMap(queue, blocking, mode, array, waitList)
  check.oneOf(mode, transfer.MAP_FLAGS, "map mode")
  shared.check(array)
  return (run(blocking, core.marker, queue, after(waitList)))
end

---Gives a marker: the module unmaps a shared array when a device needs it.
---@type fun(queue: clinfo.Queue, array: clinfo.Array, waitList: clinfo.Events?): clinfo.Event
function svm.clEnqueueSVMUnmap(queue, array, waitList)
  shared.check(array)
  return core.marker(queue, after(waitList))
end

---Copies elements between two arrays, of which at least one is shared.
---@param queue clinfo.Queue
---@param blocking boolean
---@param target clinfo.Array
---@param source clinfo.Array
---@param count integer?
---@param waitList clinfo.Events?
---@return clinfo.Event
function svm.clEnqueueSVMMemcpy(queue, blocking, target, source, count, waitList)
  return (run(blocking, shared.copy, turn(queue, waitList), source, target, count))
end

---Sets the first elements of a shared array to one value.
---@param queue clinfo.Queue
---@param array clinfo.Array
---@param value number|table
---@param count integer?
---@param waitList clinfo.Events?
---@return clinfo.Event
function svm.clEnqueueSVMMemFill(queue, array, value, count, waitList)
  return shared.fill(turn(queue, waitList), array, value, count)
end

---Sets a pointer argument to a shared array, or to a null pointer for nil. Positions start at 1.
---@type fun(kernel: clinfo.Kernel, position: integer, array: clinfo.Array?)
function svm.clSetKernelArgSVMPointer(kernel, position, array)
  open(kernel, "kernel"):setArg(position, array ~= nil and shared.check(array) or nil)
end

---Names the shared arrays that a kernel reaches through pointers in memory.
---@type fun(kernel: clinfo.Kernel, name: "CL_KERNEL_EXEC_INFO_SVM_PTRS", arrays: clinfo.Array|clinfo.Array[])
function svm.clSetKernelExecInfo(kernel, name, arrays)
  check.oneOf(name, { CL_KERNEL_EXEC_INFO_SVM_PTRS = true }, "clSetKernelExecInfo setting")
  open(kernel, "kernel"):setIndirectArrays(arguments.list(arrays))
end

return svm
