-- Asks the driver about a kernel's sub-groups.
local check = require "clinfo.compute.check"
local core = require "clinfo.core"
local errors = require "clinfo.errors"

local subgroups = {}

---@param device clinfo.Device
---@return boolean
local function hasSubGroups(device)
  return (device.maxNumSubGroups or 0) > 0
    or device:isExtensionAvailable "cl_khr_subgroups"
    or device:isExtensionAvailable "cl_intel_subgroups"
end

---@param localSize any
---@return integer[]
function subgroups.checkLocalSize(localSize)
  local given, sizes = type(localSize) == "table" and localSize or { localSize }, {}
  if rawlen(given) < 1 or rawlen(given) > 3 then
    errors.raise("the local size must be a number or a list of 1 to 3 of them, got %s", core.describe(localSize))
  end
  for axis = 1, rawlen(given) do
    sizes[axis] = check.count(given[axis], "the local size", 1)
  end
  return sizes
end

---@param kernel clinfo.Kernel
---@param device clinfo.Device
---@param code integer a `cl_kernel_sub_group_info`
---@param input integer[]
---@param count integer of the sizes in the answer
---@return integer ... the answer
function subgroups.ask(kernel, device, code, input, count)
  local context = core.check(kernel, "kernel").program.context
  if not (hasSubGroups(check.device(device)) and check.hasVersion(context, "1.2")) then
    errors.raise("%s has no sub-groups, which need cl_khr_subgroups, or OpenCL 2.1 and a driver with them", device)
  end
  return core.subGroupInfo(kernel, device, code, input, count, check.hasVersion(context, "2.1"))
end

return subgroups
