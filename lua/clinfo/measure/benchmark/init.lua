-- `device:benchmark()` and the text of `lua-clinfo --bench`: what a device really does, in a second or two.
local arithmetic = require "clinfo.measure.benchmark.arithmetic"
local check = require "clinfo.compute.check"
local context = require "clinfo.compute.context"
local errors = require "clinfo.errors"
local hardware = require "clinfo.choose.hardware"
local memory = require "clinfo.measure.benchmark.memory"
local neutral = require "clinfo.base.neutral"
local printable = require("clinfo.base.text").printable
local printing = require "clinfo.base.printing"
local progress = require "clinfo.measure.profiling.progress"
local rig = require "clinfo.measure.benchmark.rig"
local units = require "clinfo.base.units"

---What `device:benchmark` has measured.
---@class clinfo.Benchmark
---@field device clinfo.Device
---@field flops number in single precision
---@field doubleFlops number? nil on a device without double precision
---@field bandwidth number bytes a second that kernels read from global memory
---@field latency number seconds to launch a small kernel and wait for it
---@field pageLocked clinfo.TransferRates with an array from `context:createArray`
---@field ordinary clinfo.TransferRates with an array from `cl.array`
local Benchmark = {
  __name = "clinfo.Benchmark",
  __index = errors.onlyFields("benchmark", "device flops doubleFlops bandwidth latency pageLocked ordinary"),
}

local benchmark = {}

local STEPS = 6

---@param self clinfo.Benchmark
---@param measured number?
---@param precision "single"|"double"
---@return string
local function besideEstimate(self, measured, precision)
  if not measured then
    return "none"
  end
  local estimate = self.device:getPeakFlops(precision)
  local share = 100 * measured / estimate
  return ("%s, %.0f%% of the estimated %s"):format(units.formatFlops(measured), share, units.formatFlops(estimate))
end

---@param self clinfo.Benchmark
---@param direction "write"|"read"
---@return string
local function bothKinds(self, direction)
  local pageLocked, ordinary = units.formatRate(self.pageLocked[direction]), units.formatRate(self.ordinary[direction])
  return ("%s page-locked, %s ordinary"):format(pageLocked, ordinary)
end

---@param self clinfo.Benchmark
---@return string
function Benchmark.__tostring(self)
  return table.concat({
    tostring(self.device),
    "single precision  " .. besideEstimate(self, self.flops, "single"),
    "double precision  " .. besideEstimate(self, self.doubleFlops, "double"),
    "memory bandwidth  " .. units.formatRate(self.bandwidth),
    "host to device    " .. bothKinds(self, "write"),
    "device to host    " .. bothKinds(self, "read"),
    neutral.format("launch latency    %.1f us", self.latency * 1e6),
  }, "\n  ")
end

---Raises if the device cannot run the kernels, or gets a result wrong.
---@param device clinfo.Device
---@param options? { progress?: boolean } false keeps the progress line off a terminal
---@return clinfo.Benchmark
function benchmark.measure(device, options)
  options = errors.checkOptions(options, { progress = "boolean" })
  local hasDouble = hardware.hasDouble(check.device(device))
  local line <close> = progress.new()
  local function announce(done, step)
    if options.progress ~= false then
      line:show(("%s: %s"):format(device.address, step), done, STEPS)
    end
  end

  announce(0, "compiling")
  local own <close> = context.onDevices { device }
  local sources = { memory.source(device), arithmetic.source(device, "float") }
  sources[#sources + 1] = hasDouble and arithmetic.source(device, "double") or nil
  local bench, result = rig.new(own, sources), { device = device }
  announce(1, "single precision")
  result.flops = arithmetic.measure(bench, "float")
  announce(2, "double precision")
  result.doubleFlops = hasDouble and arithmetic.measure(bench, "double") or nil
  announce(3, "memory bandwidth")
  result.bandwidth = memory.bandwidth(bench)
  announce(4, "transfers")
  result.pageLocked = printing.mark(memory.transfers(bench, true))
  result.ordinary = printing.mark(memory.transfers(bench, false))
  announce(5, "launch latency")
  result.latency = memory.latency(bench)
  return setmetatable(result, Benchmark)
end

---A paragraph for each device: its figures, or why it has none.
---@param devices clinfo.Device[]
---@return string
function benchmark.render(devices)
  local paragraphs = {}
  for position, device in ipairs(devices) do
    local isMeasured, result = pcall(benchmark.measure, device)
    paragraphs[position] = isMeasured and ("%s\n"):format(result)
      or ("%s\n  not measured: %s\n"):format(device, printable(errors.cause(result):match "[^\n]*"))
  end
  return table.concat(paragraphs, "\n")
end

return benchmark
