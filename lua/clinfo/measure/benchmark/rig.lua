-- What the measurements share: one queue, one program, and the check of a kernel's results.
local errors = require "clinfo.errors"
local timing = require "clinfo.measure.benchmark.timing"
local uncachedProgram = require("clinfo.compute.sources").uncached

---@class clinfo.BenchmarkRig
---@field device clinfo.Device
---@field context clinfo.Context
---@field queue clinfo.Queue
---@field program clinfo.Program
local Rig = {}
Rig.__index = Rig

local rig = {}

local GROUP_SIZE = 256
local WIDEST_VECTOR = 16

-- A prime, so that the samples fall on every place in a work-group.
local SAMPLES = 1021

---@param context clinfo.Context
---@param sources string[]
---@return clinfo.BenchmarkRig
function rig.new(context, sources)
  return setmetatable({
    device = context.device,
    context = context,
    queue = context:createCommandQueue { profiling = false },
    program = uncachedProgram(context, sources):build(),
  }, Rig)
end

---A vector width that OpenCL C has, from the one that a driver names.
---@param preferred integer?
---@param least integer
---@return integer
function rig.vectorWidth(preferred, least)
  return timing.powerOfTwoUpTo(math.min(math.max(preferred or 0, least), WIDEST_VECTOR))
end

---Each kernel keeps to one local size, because some drivers compile it anew for each.
---@param name string
---@return clinfo.Kernel
---@return integer groupSize a power of two
function Rig:kernel(name)
  local kernel = self.program:createCLKernel(name)
  local limit = math.min(GROUP_SIZE, kernel:getWorkGroupSize(), (self.device.maxWorkItemSizes or {})[1] or GROUP_SIZE)
  return kernel, timing.powerOfTwoUpTo(math.max(limit, 1))
end

---Raises unless a sample of the work-items, from the first to the last, left what they should.
---@param what string
---@param results clinfo.Array
---@param expected fun(item: integer): integer items count from 0; only the low 32 bits matter
function Rig:check(what, results, expected)
  for sample = 0, SAMPLES do
    local item = (#results - 1) * sample // SAMPLES
    local got, wanted = results[item + 1], expected(item) & 0xFFFFFFFF
    if got ~= wanted then
      errors.raise("%s miscomputes: %s gave %d for item %d, not %d", self.device, what, got, item, wanted)
    end
  end
end

return rig
