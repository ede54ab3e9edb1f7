-- CLUtils' CLEnv: contexts, queues, programs and kernels, found again by the order in which they were made.
local check = require "clinfo.compute.check"
local class = require "clinfo.base.class"
local context = require "clinfo.compute.context"
local errors = require "clinfo.errors"
local gl = require "clinfo.compat.clutils.gl"
local live = require "clinfo.model.live"
local printing = require "clinfo.base.printing"

---Keeps contexts, queues and programs by index.
---@class clinfo.CLEnv
---@field platforms clinfo.Platform[]
---@field devices clinfo.Device[][] by context
---@field initGLMemObjects fun(self: clinfo.CLEnv)|false set it to be called after each GL-shared context is added
---@field package contexts { context: clinfo.Context, queues: clinfo.Queue[], glProperties: integer[]? }[]
---@field package programs { program: clinfo.Program, kernels: table<string, clinfo.Kernel> }[]
local CLEnv = {}

---@alias clinfo.QueueProperties integer|{ profiling: boolean?, outOfOrder: boolean? }

local environment = {}

local OUT_OF_ORDER, PROFILING = 1, 2

---@generic T
---@param list T[]
---@param index integer? 1 by default
---@param noun string
---@return T
local function at(list, index, noun)
  index = index == nil and 1 or check.count(index, ("the %s's index"):format(noun), 1)
  if not list[index] then
    errors.raise("there is no %s %d: %s", noun, index, list[1] and "the last is " .. #list or "there is none yet")
  end
  return list[index]
end

---@param self clinfo.CLEnv
---@param made clinfo.Context
---@param glProperties? integer[]
---@return clinfo.Context
local function keepContext(self, made, glProperties)
  table.insert(self.contexts, { context = made, queues = {}, glProperties = glProperties })
  table.insert(self.devices, made:getDevices())
  return made
end

---Adds a context over all of a platform's devices; with `glHandles`, over those that can share with GL.
---@param platformIndex integer in `platforms`
---@param glHandles? clinfo.GLHandles|false
---@return clinfo.Context
function CLEnv:addContext(platformIndex, glHandles)
  local platform = at(self.platforms, platformIndex, "platform")
  if not glHandles then
    return keepContext(self, context.onDevices(platform:listCLDevices()))
  end
  local shared = keepContext(self, gl.createContext(platform, glHandles))
  if self.initGLMemObjects then
    self:initGLMemObjects()
  end
  return shared
end

---@param properties? clinfo.QueueProperties
---@return table? options for `createCommandQueue`
local function queueOptions(properties)
  if type(properties) ~= "number" then
    return properties --[[@as table?]]
  elseif check.count(properties, "the queue's properties") > OUT_OF_ORDER | PROFILING then
    errors.raise("the queue's properties may have the bits 1 (out of order) and 2 (profiling), got %d", properties)
  end
  return { outOfOrder = properties & OUT_OF_ORDER ~= 0, profiling = properties & PROFILING ~= 0 }
end

---@param entry { context: clinfo.Context, queues: clinfo.Queue[] }
---@param device clinfo.Device
---@param properties? clinfo.QueueProperties
---@return clinfo.Queue
local function keepQueue(entry, device, properties)
  table.insert(entry.queues, entry.context:createCommandQueue(device, queueOptions(properties)))
  return entry.queues[#entry.queues]
end

---Adds a queue on one of a context's devices.
---@param contextIndex integer
---@param deviceIndex integer in that context's `devices`
---@param properties? clinfo.QueueProperties the options of `createCommandQueue`, or OpenCL's bits
---@return clinfo.Queue
function CLEnv:addQueue(contextIndex, deviceIndex, properties)
  local entry = at(self.contexts, contextIndex, "context")
  return keepQueue(entry, at(entry.context:getDevices(), deviceIndex, "device"), properties)
end

---Adds a queue on the device that drives the GL context.
---@param contextIndex integer
---@param properties? clinfo.QueueProperties
---@return clinfo.Queue
function CLEnv:addQueueGL(contextIndex, properties)
  local entry = at(self.contexts, contextIndex, "context")
  if not entry.glProperties then
    errors.raise "that context does not share with GL (cl_khr_gl_sharing): give addContext the GL handles"
  end
  return keepQueue(entry, gl.currentDevice(entry.context, entry.glProperties), properties)
end

---Builds a program for all of a context's devices. If that fails, nothing is added.
---@param contextIndex integer
---@param files string|string[]
---@param kernelName? string
---@param options? string|table as for `program:build`
---@return clinfo.Kernel? kernel the named one, else the first
---@return string? reason why a file cannot be read
function CLEnv:addProgram(contextIndex, files, kernelName, options)
  local program, reason = self:getContext(contextIndex):createProgramFromFiles(files)
  if not program then
    return nil, reason
  end
  program:build(options)
  kernelName = kernelName or program:getKernelNames()[1] or errors.raise "the program has no kernel"
  local kernel = program:createCLKernel(kernelName)
  table.insert(self.programs, { program = program, kernels = { [kernelName] = kernel } })
  return kernel
end

---A context, the first by default.
---@param contextIndex? integer
---@return clinfo.Context
function CLEnv:getContext(contextIndex)
  return at(self.contexts, contextIndex, "context").context
end

---A queue, by default the first of the first context.
---@param contextIndex? integer
---@param queueIndex? integer among that context's queues
---@return clinfo.Queue
function CLEnv:getQueue(contextIndex, queueIndex)
  return at(at(self.contexts, contextIndex, "context").queues, queueIndex, "queue")
end

---A program, the first by default.
---@param programIndex? integer among the programs of all contexts
---@return clinfo.Program
function CLEnv:getProgram(programIndex)
  return at(self.programs, programIndex, "program").program
end

---The kernel of that name. It is the same object each time, so that its arguments stay set.
---@param name string
---@param programIndex? integer
---@return clinfo.Kernel
function CLEnv:getKernel(name, programIndex)
  local entry = at(self.programs, programIndex, "program")
  local kernel = entry.kernels[name] or entry.program:createCLKernel(name)
  entry.kernels[name] = kernel
  return kernel
end

---Releases every context, and so all that was made from them.
function CLEnv:release()
  for _, entry in ipairs(self.contexts) do
    entry.context:release()
  end
end

local metatable = class.define("CLEnv", CLEnv, function(self)
  local queues = 0
  for _, entry in ipairs(self.contexts) do
    queues = queues + #entry.queues
  end
  local form = "CLEnv {platforms: %d, contexts: %d, queues: %d, programs: %d}"
  return form:format(#self.platforms, #self.contexts, queues, #self.programs)
end)

---The chosen device, then those of its platform that would not spoil the context or the build.
---@param chosen clinfo.Device
---@return clinfo.Device[]
local function withSiblings(chosen)
  return { chosen, table.unpack(chosen.platform:listCLDevices(function(device)
    return device.available and device.compilerAvailable
  end)) }
end

---With files, it starts with a context, a queue on the best device, and their program.
---@param files? string|string[]
---@param options? string|table as for `program:build`
---@return clinfo.CLEnv?
---@return string? reason why there is no device, or a file cannot be read
function environment.new(files, options)
  local machine = live.machine()
  local self = setmetatable({
    platforms = machine:listCLPlatforms(), devices = printing.mark {}, initGLMemObjects = false,
    contexts = printing.mark {}, programs = printing.mark {},
  }, metatable)
  if files == nil or type(files) == "table" and next(files) == nil then
    return self
  end
  local chosen, whyNoDevice = machine:select()
  if not chosen then
    return nil, whyNoDevice
  end
  keepContext(self, context.onDevices(withSiblings(chosen)))
  self:addQueue(1, 1)
  local kernel, whyNoProgram = self:addProgram(1, files, nil, options)
  if not kernel then
    self:release()
    return nil, whyNoProgram
  end
  return self
end

return environment
