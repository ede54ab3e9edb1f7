-- How each query of the low-level clGet...Info calls is answered, by call and `CL_` name: by the method of that name,
-- by a function of the object, or by the driver itself for `{code, layout}`.
local arguments = require "clinfo.compat.lowlevel.arguments"
local check = require "clinfo.compute.check"
local core = require "clinfo.core"
local errors = require "clinfo.errors"
local memory = require "clinfo.compute.memory"
local signatures = require "clinfo.compute.signatures"
local subgroups = require "clinfo.compute.subgroups"

---@alias clinfo.Query string|{[1]: integer, [2]: string}|fun(object: any, detail: any, input: any): any

---@param name string
---@return fun(object: any): any
local function field(name)
  return function(object)
    return object[name]
  end
end

---A sub-buffer inherits where its memory lies.
---@param object clinfo.Buffer|clinfo.Image
---@return integer
local function flagsOf(object)
  local notes = arguments.memoryNotes(object) --[[@as clinfo.BufferNotes]]
  return notes.flags | (notes.parent and flagsOf(notes.parent) & ~memory.ACCESS or 0)
end

---@param program clinfo.Program
---@return string[] binaries in the order of its devices; empty where it was not built
local function binariesOf(program)
  local byDevice, binaries = program:getBinaries(), {}
  for position, device in ipairs(program:getCLDevices()) do
    binaries[position] = byDevice[device] or ""
  end
  return binaries
end

---@type table<string, table<string, clinfo.Query>>
local queries = {}

queries.clGetContextInfo = {
  CL_CONTEXT_REFERENCE_COUNT = { 0x1080, "uint" },
  CL_CONTEXT_DEVICES = "getDevices",
  CL_CONTEXT_PROPERTIES = { 0x1082, "pointer[]" },
  CL_CONTEXT_NUM_DEVICES = { 0x1083, "uint" },
}

queries.clGetCommandQueueInfo = {
  CL_QUEUE_CONTEXT = "getContext",
  CL_QUEUE_DEVICE = "getDevice",
  CL_QUEUE_REFERENCE_COUNT = { 0x1092, "uint" },
  CL_QUEUE_PROPERTIES = function(queue)
    return {
      OUT_OF_ORDER_MODE = queue:isOutOfOrderModeEnabled() or nil,
      PROFILING_MODE = queue:isProfilingEnabled() or nil,
    }
  end,
}

queries.clGetMemObjectInfo = {
  CL_MEM_TYPE = function(object)
    local kind = core.notesOf(object).kind
    return kind and kind.name or core.typeOf(object) == "pipe" and "PIPE" or "BUFFER"
  end,
  CL_MEM_FLAGS = function(object)
    local set = {}
    for name, bit in pairs(memory.FLAGS) do
      set[name] = flagsOf(object) & bit ~= 0 or nil
    end
    return set
  end,
  CL_MEM_SIZE = { 0x1102, "size" },
  CL_MEM_HOST_PTR = function(object)
    return flagsOf(object) & memory.FLAGS.USE_BUFFER ~= 0 and object:getBuffer() or nil
  end,
  CL_MEM_MAP_COUNT = { 0x1104, "uint" },
  CL_MEM_REFERENCE_COUNT = { 0x1105, "uint" },
  CL_MEM_CONTEXT = field "context",
  CL_MEM_ASSOCIATED_MEMOBJECT = function(object)
    return core.notesOf(object).parent
  end,
  CL_MEM_OFFSET = function(object)
    return core.typeOf(object) == "buffer" and object:getCLOffset() or 0
  end,
}

queries.clGetImageInfo = {
  CL_IMAGE_FORMAT = "getFormat",
  CL_IMAGE_ELEMENT_SIZE = { 0x1111, "size" },
  CL_IMAGE_ROW_PITCH = "getRowPitch",
  CL_IMAGE_SLICE_PITCH = "getSlicePitch",
  CL_IMAGE_WIDTH = { 0x1114, "size" },
  CL_IMAGE_HEIGHT = { 0x1115, "size" },
  CL_IMAGE_DEPTH = { 0x1116, "size" },
  CL_IMAGE_ARRAY_SIZE = function(image)
    return core.notesOf(image).kind.isArray and image:getArraySize() or 0
  end,
  CL_IMAGE_BUFFER = queries.clGetMemObjectInfo.CL_MEM_ASSOCIATED_MEMOBJECT,
}

queries.clGetPipeInfo = {
  CL_PIPE_PACKET_SIZE = function(pipe)
    return core.notesOf(pipe).element.size
  end,
  CL_PIPE_MAX_PACKETS = function(pipe)
    return #pipe
  end,
}

queries.clGetSamplerInfo = {
  CL_SAMPLER_REFERENCE_COUNT = { 0x1150, "uint" },
  CL_SAMPLER_CONTEXT = core.ownerOf,
  CL_SAMPLER_NORMALIZED_COORDS = "hasNormalizedCoords",
  CL_SAMPLER_ADDRESSING_MODE = "getAddressingMode",
  CL_SAMPLER_FILTER_MODE = "getFilteringMode",
}

queries.clGetProgramInfo = {
  CL_PROGRAM_REFERENCE_COUNT = { 0x1160, "uint" },
  CL_PROGRAM_CONTEXT = field "context",
  CL_PROGRAM_NUM_DEVICES = function(program)
    return #program:getCLDevices()
  end,
  CL_PROGRAM_DEVICES = "getCLDevices",
  CL_PROGRAM_SOURCE = "getSource",
  CL_PROGRAM_BINARY_SIZES = function(program)
    local sizes = {}
    for position, binary in ipairs(binariesOf(program)) do
      sizes[position] = #binary
    end
    return sizes
  end,
  CL_PROGRAM_BINARIES = binariesOf,
  CL_PROGRAM_NUM_KERNELS = function(program)
    return #program:getKernelNames()
  end,
  CL_PROGRAM_KERNEL_NAMES = "getKernelNames",
}

queries.clGetProgramBuildInfo = {
  CL_PROGRAM_BUILD_STATUS = "getBuildStatus",
  CL_PROGRAM_BUILD_LOG = "getBuildLog",
  CL_PROGRAM_BINARY_TYPE = function(program, device)
    return program:getBuildStatus(device) == "BUILD_SUCCESS" and core.notesOf(program).binaryType or "NONE"
  end,
}

queries.clGetKernelInfo = {
  CL_KERNEL_FUNCTION_NAME = field "name",
  CL_KERNEL_NUM_ARGS = field "numArgs",
  CL_KERNEL_REFERENCE_COUNT = { 0x1192, "uint" },
  CL_KERNEL_CONTEXT = function(kernel)
    return kernel.program.context
  end,
  CL_KERNEL_PROGRAM = field "program",
}

---@param kernel clinfo.Kernel
---@param position integer
---@return clinfo.Parameter
local function parameterOf(kernel, position)
  local signature, status = signatures.ofKernel(kernel.program, core.notesOf(kernel).symbol, kernel, kernel.numArgs)
  return signature and signature[position] or errors.raise("clGetKernelArgInfo: %s", errors.status(status or 0))
end

queries.clGetKernelArgInfo = {
  CL_KERNEL_ARG_ADDRESS_QUALIFIER = function(kernel, position)
    return ({ "GLOBAL", "LOCAL", "CONSTANT", "PRIVATE" })[parameterOf(kernel, position).space - 0x119A]
  end,
  CL_KERNEL_ARG_ACCESS_QUALIFIER = function(kernel, position)
    return ({ "READ_ONLY", "WRITE_ONLY", "READ_WRITE", "NONE" })[parameterOf(kernel, position).access - 0x119F]
  end,
  CL_KERNEL_ARG_TYPE_NAME = function(kernel, position)
    return parameterOf(kernel, position).typeName
  end,
  CL_KERNEL_ARG_TYPE_QUALIFIER = function(kernel, position)
    local bits, set = parameterOf(kernel, position).qualifiers, {}
    for place, name in ipairs { "CONST", "RESTRICT", "VOLATILE", "PIPE" } do
      set[name] = bits >> place - 1 & 1 == 1 or nil
    end
    return set
  end,
  CL_KERNEL_ARG_NAME = function(kernel, position)
    return parameterOf(kernel, position).name
  end,
}

queries.clGetKernelWorkGroupInfo = {
  CL_KERNEL_WORK_GROUP_SIZE = "getWorkGroupSize",
  CL_KERNEL_COMPILE_WORK_GROUP_SIZE = "getCompileWorkGroupSize",
  CL_KERNEL_LOCAL_MEM_SIZE = "getLocalMemorySize",
  CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE = "getPreferredWorkGroupSizeMultiple",
  CL_KERNEL_PRIVATE_MEM_SIZE = "getPrivateMemSize",
}

queries.clGetKernelSubGroupInfo = {
  CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE = function(kernel, device, localSize)
    return kernel:getSubGroupSize(localSize, device)
  end,
  CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE = function(kernel, device, localSize)
    return subgroups.ask(kernel, device, 0x2034, subgroups.checkLocalSize(localSize), 1)
  end,
  CL_KERNEL_LOCAL_SIZE_FOR_SUB_GROUP_COUNT = function(kernel, device, count)
    return { subgroups.ask(kernel, device, 0x11B8, { check.count(count, "the count of sub-groups", 1) }, 3) }
  end,
  CL_KERNEL_MAX_NUM_SUB_GROUPS = function(kernel, device)
    return subgroups.ask(kernel, device, 0x11B9, {}, 1)
  end,
  CL_KERNEL_COMPILE_NUM_SUB_GROUPS = function(kernel, device)
    return subgroups.ask(kernel, device, 0x11BA, {}, 1)
  end,
}

queries.clGetEventInfo = {
  CL_EVENT_COMMAND_QUEUE = field "queue",
  CL_EVENT_COMMAND_TYPE = "getType",
  CL_EVENT_REFERENCE_COUNT = { 0x11D2, "uint" },
  CL_EVENT_COMMAND_EXECUTION_STATUS = "getStatus",
  CL_EVENT_CONTEXT = function(event)
    return core.ownerOf(event.queue or event)
  end,
}

queries.clGetEventProfilingInfo = {}
for _, stamp in ipairs { "QUEUED", "SUBMIT", "START", "END" } do
  queries.clGetEventProfilingInfo["CL_PROFILING_COMMAND_" .. stamp] = function(event)
    return event:getProfilingInfo(stamp)
  end
end

return queries
