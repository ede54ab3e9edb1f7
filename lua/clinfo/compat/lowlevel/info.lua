-- The low-level clGet...Info calls.
local arguments = require "clinfo.compat.lowlevel.arguments"
local check = require "clinfo.compute.check"
local core = require "clinfo.core"
local errors = require "clinfo.errors"
local kernels = require "clinfo.compute.kernel"
local printing = require "clinfo.base.printing"
local queries = require "clinfo.compat.lowlevel.queries"

local open = arguments.open

---@class clinfo.ApiInfo
local info = {}

---@param answer any
---@return any answer
---@return any ... as they were given
local function marked(answer, ...)
  return printing.mark(answer), ...
end

---@param call string
---@param object any open, and of the call's type
---@param name string
---@param detail? clinfo.Device|integer
---@param input? any
---@return any
local function ask(call, object, name, detail, input)
  local query = check.oneOf(name, queries[call], call .. " query")
  if type(query) == "string" then
    return object[query](object, detail)
  elseif type(query) == "function" then
    return marked(query(object, detail, input))
  end
  local answer, code = core.info(object, query[1], query[2])
  return code and errors.raise("%s: %s", call, errors.status(code)) or printing.mark(answer)
end

---A platform's property, by its `CL_` name.
---@type fun(platform: clinfo.Platform, name: string): any
function info.clGetPlatformInfo(platform, name)
  return open(platform, "platform"):getInfo(name)
end

---A device's property, by its `CL_` name.
---@type fun(device: clinfo.Device, name: string): any
function info.clGetDeviceInfo(device, name)
  return open(device, "device"):getInfo(name)
end

---A context's property, such as "CL_CONTEXT_DEVICES".
---@type fun(context: clinfo.Context, name: string): any
function info.clGetContextInfo(context, name)
  return ask("clGetContextInfo", open(context, "context"), name)
end

---A queue's property, such as "CL_QUEUE_PROPERTIES".
---@type fun(queue: clinfo.Queue, name: string): any
function info.clGetCommandQueueInfo(queue, name)
  return ask("clGetCommandQueueInfo", open(queue, "queue"), name)
end

---A property of a buffer, an image or a pipe, such as "CL_MEM_SIZE".
---@type fun(memory: clinfo.Memory|clinfo.Pipe, name: string): any
function info.clGetMemObjectInfo(memory, name)
  arguments.memoryNotes(memory)
  return ask("clGetMemObjectInfo", memory, name)
end

---An image's property, such as "CL_IMAGE_WIDTH".
---@type fun(image: clinfo.Image, name: string): any
function info.clGetImageInfo(image, name)
  return ask("clGetImageInfo", open(image, "image"), name)
end

---A pipe's property, such as "CL_PIPE_MAX_PACKETS".
---@type fun(pipe: clinfo.Pipe, name: string): any
function info.clGetPipeInfo(pipe, name)
  return ask("clGetPipeInfo", open(pipe, "pipe"), name)
end

---A sampler's property, such as "CL_SAMPLER_FILTER_MODE".
---@type fun(sampler: clinfo.Sampler, name: string): any
function info.clGetSamplerInfo(sampler, name)
  return ask("clGetSamplerInfo", open(sampler, "sampler"), name)
end

---A program's property, such as "CL_PROGRAM_BINARIES".
---@type fun(program: clinfo.Program, name: string): any
function info.clGetProgramInfo(program, name)
  return ask("clGetProgramInfo", open(program, "program"), name)
end

---A property of a program's build on a device, such as "CL_PROGRAM_BUILD_LOG".
---@type fun(program: clinfo.Program, device: clinfo.Device, name: string): any
function info.clGetProgramBuildInfo(program, device, name)
  return ask("clGetProgramBuildInfo", open(program, "program"), name, check.device(device))
end

---A kernel's property, such as "CL_KERNEL_NUM_ARGS".
---@type fun(kernel: clinfo.Kernel, name: string): any
function info.clGetKernelInfo(kernel, name)
  return ask("clGetKernelInfo", open(kernel, "kernel"), name)
end

---A property of a kernel's parameter, such as "CL_KERNEL_ARG_NAME".
---@type fun(kernel: clinfo.Kernel, position: integer, name: string): any
function info.clGetKernelArgInfo(kernel, position, name)
  check.version(open(kernel, "kernel").program.context, "1.2", "clGetKernelArgInfo")
  if check.count(position, "the argument's position", 1) > kernel.numArgs then
    errors.raise("kernel '%s' has no argument %d: it has %d", kernel.name, position, kernel.numArgs)
  end
  return ask("clGetKernelArgInfo", kernel, name, position)
end

---A kernel's property on a device, such as "CL_KERNEL_WORK_GROUP_SIZE".
---@type fun(kernel: clinfo.Kernel, device: clinfo.Device?, name: string): any
function info.clGetKernelWorkGroupInfo(kernel, device, name)
  return ask("clGetKernelWorkGroupInfo", open(kernel, "kernel"), name, device)
end

---A property of a kernel's sub-groups, such as "CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE" for a local size.
---@type fun(kernel: clinfo.Kernel, device: clinfo.Device?, name: string, input: clinfo.Size?): any
function info.clGetKernelSubGroupInfo(kernel, device, name, input)
  return ask("clGetKernelSubGroupInfo", kernel, name, kernels.deviceMeant(kernel, device), input)
end

---An event's property, such as "CL_EVENT_COMMAND_TYPE".
---@type fun(event: clinfo.Event, name: string): any
function info.clGetEventInfo(event, name)
  return ask("clGetEventInfo", open(event, "event"), name)
end

---One of a command's timestamps, such as "CL_PROFILING_COMMAND_END".
---@type fun(event: clinfo.Event, name: string): integer?, string?
function info.clGetEventProfilingInfo(event, name)
  return ask("clGetEventProfilingInfo", open(event, "event"), name)
end

return info
