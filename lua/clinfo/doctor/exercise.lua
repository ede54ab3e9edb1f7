-- Builds a small kernel for a device, runs it and checks every result.
local buildLog = require "clinfo.doctor.build_log"
local contexts = require "clinfo.compute.context"
local core = require "clinfo.core"
local errors = require "clinfo.errors"
local sources = require "clinfo.compute.sources"

-- Integers and floats both, with results that are exact on any device.
local SOURCE = [[
kernel void doctor(global const int *input, global int *output) {
  int i = get_global_id(0);
  output[i] = 3 * input[i] + (int)(0.5f * (float)(2 * i));
}]]

local COUNT = 256

---@param device clinfo.Device
---@param begin fun(kind: string, step: string)
---@return string? miscomputed
local function run(device, begin)
  begin("cannot-run", "making a context")
  local context <close> = contexts.onDevices { device }
  begin("cannot-build", "building a kernel")
  local kernel = sources.uncached(context, SOURCE):build():createCLKernel "doctor"
  begin("cannot-run", "running a kernel")
  local input = {}
  for position = 1, COUNT do
    input[position] = 1000 - 7 * position
  end
  local queue, output = context:createCommandQueue(), context:createBuffer("int", COUNT)
  queue:launch(kernel, COUNT, nil, context:createBuffer("int", input), output)
  local results = queue:read(output)
  for position, value in ipairs(input) do
    local right = 3 * value + position - 1
    if results[position] ~= right then
      return ("miscomputes a small kernel: element %d is %d, not %d"):format(position, results[position], right)
    end
  end
end

---@param device clinfo.Device
---@return string? kind of the finding, if the device fails
---@return string? failure in words
return function(device)
  local kind, step
  local finished, failure = pcall(run, device, function(newKind, newStep)
    kind, step = newKind, newStep
    core.markStep(("while %s on %s"):format(step, device.name or "a device"))
  end)
  if finished then
    return failure and "miscomputes", failure
  end
  local headline, log = errors.cause(failure):match "([^\n]*)(.*)"
  local reason = ("%s %s"):format(headline, buildLog.excerpt(log)):gsub(" $", "")
  return kind, ("failed while %s: %s"):format(step, reason)
end
