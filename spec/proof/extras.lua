-- Steps for the random test alone, taken as in scenario.lua: they only rearrange what the scenario does in C, and some
-- take hundreds of calls or write a file.
local cl = require "clinfo"
local queries = require "clinfo.compat.lowlevel.queries"
local tablex = require "pl.tablex"

local function utilities(call, context, queue, kernel)
  local timer, events = call(cl, "GPUTimer", call(queue, "getDevice")), {}
  call(queue, "profile", kernel, 8, 2, 1.5, nil, call(context, "createBuffer", "float", 8))
  call(queue, "tune", kernel, 4)
  call(queue, "tuneProgram", {
    source = "kernel void k(global float *x) {}", kernel = "k", defines = { V = { 1, 2 } },
    globalSize = 2, localSize = 1, arguments = { call(context, "createBuffer", "float", 2) },
  })
  call(queue, "putTask", kernel, call(timer, "event"))
  call(timer, "duration")
  call(queue, "putTask", kernel, events)
  call(cl, "trace", "trace.json", events)
  local environment = call(cl, "CLEnv")
  call(environment, "addContext", 1)
  call(environment, "addQueue", 1, 1, 2)
end

local function transfers(low, context, queue)
  local host, format = cl.array("float", 64), cl.CLImageFormat("R", "FLOAT")
  local buffer = low("CreateBuffer", context, { "READ_WRITE" }, "float", 64)
  local part = low("CreateSubBuffer", buffer, nil, 32, 16)
  local flat = low("CreateImage2D", context, "READ_ONLY", format, 4, 4, 16, host)
  local deep = low("CreateImage3D", context, 0, format, 4, 4, 4, 0, 0, nil)
  low("CreateImage", context, 0, format, { type = "IMAGE2D_ARRAY", width = 4, height = 4, arraySize = 4 }, host)
  low("CreateImage", context, 0, format, { type = "IMAGE1D_BUFFER", width = 8, buffer = buffer })
  local corner, box = { 1, 1, 0 }, { 2, 2, 1 }
  local written = low("EnqueueWriteBuffer", queue, buffer, false, 4, 16, host)
  low("EnqueueReadBuffer", queue, part, true, 0, 8, host, { written })
  low("EnqueueCopyBuffer", queue, buffer, part, 0, 4, 8, written)
  low("EnqueueFillBuffer", queue, buffer, 1, 8, 8)
  low("EnqueueWriteBufferRect", queue, buffer, false, corner, corner, box, 4, 16, 4, 16, host)
  low("EnqueueReadBufferRect", queue, part, false, corner, corner, box, 4, 16, 4, 16, host)
  low("EnqueueCopyBufferRect", queue, buffer, part, corner, corner, box, 4, 16, 4, 16)
  low("EnqueueWriteImage", queue, deep, false, corner, box, 4, 16, host)
  low("EnqueueReadImage", queue, flat, false, corner, box, 4, 0, host)
  low("EnqueueFillImage", queue, deep, { 1, 0, 0, 0 }, corner, box)
  low("EnqueueCopyImage", queue, flat, deep, corner, corner, box)
  low("EnqueueCopyImageToBuffer", queue, flat, part, corner, box, 2)
  low("EnqueueCopyBufferToImage", queue, part, deep, 2, corner, box)
  low("EnqueueUnmapMemObject", queue, part, (low("EnqueueMapBuffer", queue, part, true, "WRITE", 2, 4)))
  low("EnqueueUnmapMemObject", queue, deep, (low("EnqueueMapImage", queue, deep, false, "READ", corner, box)))
  low("RetainMemObject", part)
  low("ReleaseMemObject", part)
  return part, flat
end

local function sharing(low, context, queue, kernel)
  local coarse = low("SVMAlloc", context, 0, "float", 16)
  local fine = low("SVMAlloc", context, { "READ_WRITE", "SVM_FINE_GRAIN_BUFFER" }, "float", 16)
  low("SetKernelArgSVMPointer", kernel, 1, coarse)
  low("SetKernelExecInfo", kernel, "CL_KERNEL_EXEC_INFO_SVM_PTRS", { fine })
  low("EnqueueTask", queue, kernel)
  low("EnqueueSVMMap", queue, true, "READ", coarse)
  low("EnqueueSVMUnmap", queue, coarse)
  low("EnqueueSVMFree", queue, { fine })
  low("SVMFree", context, coarse)
end

-- Asks each object one of its questions.
local function ask(low, subjects)
  for name, arguments in tablex.sort(subjects) do
    local names = tablex.keys(queries["cl" .. name])
    table.sort(names)
    local query = names[math.random(#names)]
    low(name, arguments[1], table.unpack(arguments[2] and { arguments[2], query } or { query }))
  end
end

local function lowLevel(call, device)
  local api = call(cl, "getLowLevelCLInterfaceForDevice", device)
  local function low(name, ...)
    return call(api, "cl" .. name, ...)
  end
  local context = low("CreateContext", nil, { device })
  local queue = low("CreateCommandQueue", context, device, { "PROFILING_MODE" })
  local program = low("CreateProgramWithSource", context, { "kernel void take(global float *x) {}" })
  low("BuildProgram", program, { device }, "-w")
  local part = low("CreateProgramWithSource", context, '#include "a.h"')
  low("CompileProgram", part, { device }, "-w", { program }, { "a.h" })
  low("LinkProgram", context, { device }, "-create-library", { part })
  local kernel, buffer, image = low("CreateKernel", program, "take"), transfers(low, context, queue)
  low("SetKernelArg", kernel, 1, buffer)
  local event = low("EnqueueNDRangeKernel", queue, kernel, { 1 }, { 8 }, { 2 }, low("EnqueueMarker", queue))
  low("EnqueueBarrierWithWaitList", queue, { event })
  low("WaitForEvents", { event })
  ask(low, {
    GetContextInfo = { context }, GetCommandQueueInfo = { queue }, GetMemObjectInfo = { buffer },
    GetImageInfo = { image }, GetSamplerInfo = { low("CreateSampler", context, true, "REPEAT", "LINEAR") },
    GetProgramInfo = { program }, GetProgramBuildInfo = { program, device }, GetKernelInfo = { kernel },
    GetKernelArgInfo = { kernel, 1 }, GetKernelWorkGroupInfo = { kernel, device }, GetEventInfo = { event },
    GetEventProfilingInfo = { event }, GetPipeInfo = { low("CreatePipe", context, 0, "int", 4) },
  })
  low("GetKernelSubGroupInfo", kernel, device, "CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE", { 8, 2 })
  sharing(low, context, queue, kernel)
end

return function(call, context)
  local queue, programs = call(context, "createCommandQueue"), call(context, "getPrograms")
  utilities(call, context, queue, call(programs and programs[1], "createCLKernel", "scale"))
  lowLevel(call, call(queue, "getDevice"))
end
