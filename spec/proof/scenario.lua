-- One pass over every kind of compute object, which each proof disturbs in its own way.
-- Every step goes through `call(object, "method", ...)` or `call(table, "function", ...)`. That may give nothing when
-- the step fails, so results are only ever passed on. The kernels touch no memory, so no argument can make them
-- stray.
local api = require "clinfo.compat.lowlevel.svm" -- the whole interface would add many allocations to each pass
local cl = require "clinfo"
local linking = require "spec.proof.linking"

local SOURCE = [[
  kernel void scale(float factor, global const float *input, global float *output) {}
  kernel void mixed(int4 corner, local float *scratch, ulong count, global uchar *bytes) {}
  kernel void sample(read_only image2d_t picture, sampler_t sampler) {}
]]
local PIPE_SOURCE = "kernel void send(write_only pipe int packets) {}"
-- Only the fake driver takes this for a module.
local SPIRV = ("<I4"):pack(0x07230203) .. "kernel void il() {} "
local NUMBERS = { 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16 }

local function arrays(call, context)
  local plain = call(cl, "array", "float", NUMBERS)
  call(call(plain, "slice", 4, 8), "fill", 0.5, 1, 2)
  call(plain, "set", { 5, 6, 7 }, 4)
  call(call(cl, "array", "short3", { { 1, 2, 3 }, { 4, 5, 6 } }), "toTable")
  call(cl, "array", "half", call(plain, "toString"))
  return plain, call(context, "createArray", "float", NUMBERS)
end

local function buffers(call, context, queue)
  local plain, pinned = arrays(call, context)
  local source = call(context, "createBuffer", "float", plain, "USE_BUFFER")
  local target = call(context, "createFloatBuffer", 256)
  local part = call(target, "createSubBuffer", 32, 16, "READ_ONLY")
  local events = call(cl, "CLEventList", 4)
  call(queue, "writeAsync", part, pinned)
  call(queue, "putWriteBuffer", target, plain, 0, 16, false, events)
  call(queue, "putFillBuffer", target, 7, 64, 16, events, nil)
  call(queue, "putCopyBuffer", source, target, 0, 128, 16)
  call(queue, "putWriteBufferRect", target, plain, { 0, 40 }, { 0, 0 }, { 4, 2 }, 4, 0, 4, 0, false)
  call(queue, "putCopyBufferRect", source, target, { 0, 0, 0 }, { 0, 1, 3 }, { 2, 2, 2 }, 2, 4, 8, 32)
  call(queue, "putReadBufferRect", target, pinned, { 0, 8 }, { 0, 0 }, { 4, 4 }, false, events)
  call(queue, "putReadBuffer", call(target, "as", "uint"), false)
  call(events, "waitForEvents", 1, 2)
  local mapped = call(queue, "putMapBuffer", target, "READ_WRITE", 0, 8, true)
  call(mapped, "fill", 3, 0, 2)
  call(queue, "putUnmapMemory", target, mapped)
  call(queue, "putMapBuffer", source, "READ", false)
  call(queue, "write", call(part, "cloneWith", plain), { 1, 2 }, 2)
  call(call(context, "createBuffer", "int", { 1, 2, 3 }), "getBuffer")
  return source, target
end

local function images(call, context, queue, buffer, isFake)
  local format = call(cl, "CLImageFormat", "RGBA", "FLOAT")
  local flat = call(context, "createImage2d", NUMBERS, 2, 2, format)
  local deep = call(context, "createImage3d", 4, 4, 2, format)
  call(queue, "putWriteImage", deep, 4, 16, { 1, 1, 0 }, { 2, 2, 2 }, false)
  call(queue, "putCopyImage", flat, deep, { 0, 0, 0 }, { 1, 1, 1 }, { 2, 2, 1 })
  call(queue, "putCopyImageToBuffer", flat, buffer, { 0, 0 }, { 2, 2 }, 200)
  call(queue, "putCopyBufferToImage", buffer, flat, 200, { 0, 0 }, { 2, 1 })
  call(queue, "putReadImage", flat, false)
  call(queue, "putUnmapMemory", deep, (call(queue, "putMapImage", deep, "WRITE", { 1, 1, 0 }, { 2, 2, 2 }, true)))
  call(queue, "putFillImage", flat, { 1, 2, 3, 4 }, { 0, 1 }, { 2, 1 })
  call(context, "createImage2dArray", 2, 2, 2, isFake and { "DEPTH", "FLOAT" } or format)
  call(flat, "getRowPitch")
  return flat, call(context, "createSampler", "CLAMP", "NEAREST", false)
end

local function otherImages(call, context, queue, buffer)
  local format = call(cl, "CLImageFormat", "RGBA", "FLOAT")
  local row = call(context, "createImage1d", NUMBERS, 4, format)
  local rows = call(context, "createImage1dArray", NUMBERS, 2, 2, format)
  local layers = call(context, "createImage2dArray", 2, 2, 2, format)
  local view = call(context, "createImage1dBuffer", call(context, "createBuffer", "float", NUMBERS), format)
  call(queue, "putCopyImage", row, view, { 1 }, { 0 }, { 2 })
  call(queue, "putCopyImageToBuffer", view, buffer, { 0 }, { 2 }, 200)
  call(queue, "putWriteImage", rows, 2, { 0, 1 }, { 2, 1 }, false)
  call(queue, "readAsync", layers)
  call(queue, "putUnmapMemory", view, (call(queue, "putMapImage", view, "WRITE", { 1 }, { 2 }, true)))
  call(queue, "putUnmapMemory", rows, (call(queue, "putMapImage", rows, "READ", true)))
end

local function programs(call, context, device, isFake)
  local program = call(call(context, "createProgram", { SOURCE }), "build", "-w", { SIZE = 4 })
  call(program, "getBuildLog", device)
  call(call(call(context, "createProgram", call(program, "getBinaries")), "build"), "createCLKernels")
  if isFake then
    call(context, "createProgramWithIL", SPIRV)
  end
  linking(call, context, isFake)
  return program
end

local function launches(call, queue, program, source, target)
  local scale, mixed = call(program, "createCLKernel", "scale"), call(program, "createCLKernel", "mixed")
  local event = call(queue, "launch", scale, 16, 4, 2, source, target)
  call(event, "registerCallback", function() end)
  call(event, "isComplete")
  call(event, "getDuration")
  call(event, "getProfilingInfo", "QUEUED")
  call(mixed, "putArgs", { 1, 2, 3, 4 }, call(cl, "localMemory", "float", 8), call(cl, "scalar", "ulong", -1), nil)
  call(mixed, "setNullArg", 2, 64)
  call(mixed, "getWorkGroupSize", call(queue, "getDevice"))
  call(queue, "putNDRangeKernel", mixed, 2, { 0, 1 }, { 4, 4 }, { 2, 2 }, { event }, {})
  call(queue, "run", scale, call(cl, "roundUp", 15, 4), 4, { factor = 2, input = cl.null, output = target })
  call(queue, "put1DRangeKernel", scale, 0, 16, 0)
  call(queue, "putBarrier")
  return scale
end

local function sharing(call, context, queue, program, buffer)
  local kernel = call(program, "createCLKernel", "scale")
  local coarse = call(context, "createSharedArray", "float", NUMBERS)
  local fine = call(context, "createSharedArray", "float", 8, { fineGrained = true })
  call(queue, "launch", kernel, 4, nil, 2, call(coarse, "slice", 4, 8), fine)
  call(fine, "set", { 1, 2 }, 3)
  call(queue, "writeAsync", buffer, coarse, 16)
  call(kernel, "setIndirectArrays", { coarse, fine })
  call(queue, "putTask", kernel)
  call(queue, "readAsync", buffer, fine, 8)
  call(coarse, "toTable")
  local filled = call(api, "clEnqueueSVMMemFill", queue, coarse, 1, 8)
  call(api, "clEnqueueSVMMemcpy", queue, false, fine, coarse, 8, filled)
  call(api, "clEnqueueSVMMemcpy", queue, false, call(cl, "array", "float", 4), fine, 4)
  return kernel
end

-- PoCL 3.1 has neither.
local function pipesAndSubGroups(call, context, queue)
  local send = call(call(call(context, "createProgram", PIPE_SOURCE), "build"), "createCLKernel", "send")
  call(queue, "launch", send, 4, nil, call(context, "createPipe", "int", 16))
  call(send, "getSubGroupSize", { 8, 8 })
end

-- Comes last: while a user event is not set, a step that blocks takes seconds to give up.
local function blocked(call, context, queue, kernels, buffer)
  local other, blocker = call(context, "createCommandQueue"), call(context, "createUserEvent")
  local events = {}
  call(queue, "putMarker", blocker, events)
  call(other, "putWaitForEvents", events, false)
  call(other, "readAsync", buffer)
  call(queue, "putTask", kernels[1])
  call(queue, "putTask", kernels[2])
  call(other, "release")
  call(blocker, "setComplete")
  call(queue, "finish")
end

-- Returns the context, and numbers read back from the device, which are {3, 3, 3, 4} if all went well.
return function(call, isFake)
  local device = call(cl, "select", "cpu")
  local parts = call(device, "createSubDevices", { counts = { 1 } })
  call(cl, "createContext", parts)
  local context = call(cl, "createContext", device)
  local queue = call(context, "createCommandQueue", device, { profiling = true })
  local source, target = buffers(call, context, queue)
  local picture, sampler = images(call, context, queue, target, isFake)
  otherImages(call, context, queue, target)
  local program = programs(call, context, device, isFake)
  local kernel = launches(call, queue, program, source, target)
  call(queue, "launch", call(program, "createCLKernel", "sample"), { 2, 2 }, nil, picture, sampler)
  local sharer = sharing(call, context, queue, program, target)
  if isFake then
    pipesAndSubGroups(call, context, queue)
  end
  local numbers = call(call(queue, "read", target, nil, 0, 4), "toTable")
  blocked(call, context, queue, { kernel, sharer }, source)
  return context, numbers
end
