-- CLUtils' ProfilingInfo: the times of repeated runs, their statistics and a printed report.
local check = require "clinfo.compute.check"
local class = require "clinfo.base.class"
local core = require "clinfo.core"
local errors = require "clinfo.errors"
local neutral = require "clinfo.base.neutral"
local printable = require("clinfo.base.text").printable
local printing = require "clinfo.base.printing"
local time = require "clinfo.measure.profiling.time"

---A list of times: `info[i]` reads or replaces one, and `info[#info + 1] = time` adds one.
---@class clinfo.ProfilingInfo
---@field [integer] number
---@field label string
---@field unit string
---@field package samples number[]
---@operator len: integer
local ProfilingInfo = {}

local statistics = {}

local metatable

local MOST_ZEROS = 1 << 24

---@param self clinfo.ProfilingInfo
---@return number[]
local function someSamples(self)
  return self.samples[1] and self.samples or errors.raise("ProfilingInfo '%s' has no samples", printable(self.label))
end

---@param self clinfo.ProfilingInfo
---@return number[]
local function sorted(self)
  local copy = table.move(someSamples(self), 1, #self, 1, {})
  neutral.sort(copy)
  return copy
end

---The sum of the samples.
---@param initial? number
---@return number
function ProfilingInfo:total(initial)
  local sum = errors.checkType(initial or 0, "number", "the initial value") + 0.0
  for _, sample in ipairs(self.samples) do
    sum = sum + sample
  end
  return sum
end

---The mean of the samples.
---@return number
function ProfilingInfo:mean()
  return self:total() / #someSamples(self)
end

---The least sample.
---@return number
function ProfilingInfo:min()
  return sorted(self)[1]
end

---The greatest sample.
---@return number
function ProfilingInfo:max()
  return sorted(self)[#self]
end

---The median of the samples.
---@return number
function ProfilingInfo:median()
  local samples = sorted(self)
  return (samples[(#self + 1) // 2] + samples[#self // 2 + 1]) / 2
end

---The sample standard deviation, which divides by n - 1; 0 for one sample.
---@return number
function ProfilingInfo:deviation()
  local mean, squares = self:mean(), 0
  for _, sample in ipairs(self.samples) do
    squares = squares + (sample - mean) ^ 2
  end
  return math.sqrt(squares / math.max(#self - 1, 1))
end

---The reference's mean divided by this one's, in the same unit.
---@param reference clinfo.ProfilingInfo
---@return number
function ProfilingInfo:speedup(reference)
  if getmetatable(reference) ~= metatable then
    errors.raise("the reference must be a ProfilingInfo, got %s", core.describe(reference))
  end
  return time.convert(reference:mean(), reference.unit, self.unit) / self:mean()
end

---@param self clinfo.ProfilingInfo
---@return string
local function block(self)
  local label = printable(self.label)
  local lines = { "", " " .. label, " " .. ("-"):rep(utf8.len(label) --[[@as integer]]) }
  local row = ("   %%-7s: %%%d.3f %%s"):format(math.floor(4 + math.log(#someSamples(self), 10)))
  for _, name in ipairs { "Mean", "Min", "Max", "Total" } do
    lines[#lines + 1] = neutral.format(row, name, self[neutral.lower(name)](self), printable(self.unit))
  end
  return table.concat(lines, "\n") .. "\n"
end

---@param title? string
---@return string
local function heading(title)
  return title and ("\n%s\n"):format(printable(errors.checkType(title, "string", "the title"))) or ""
end

---The text that `print` writes.
---@param title? string
---@param blankLine? boolean false leaves out the blank line at the end
---@return string
---@overload fun(self: clinfo.ProfilingInfo, reference: clinfo.ProfilingInfo, title?: string): string
function ProfilingInfo:report(title, blankLine)
  if type(title) ~= "table" then
    return heading(title) .. block(self) .. (blankLine == false and "" or "\n")
  end
  local reference, comparisonTitle = title, blankLine --[[@as string?]]
  local benchmark = neutral.format("\n Benchmark\n ---------\n   Speedup: %.3g\n\n", self:speedup(reference))
  return heading(comparisonTitle) .. block(reference) .. block(self) .. benchmark
end

---Writes the mean, least, greatest and total time; given a reference, those of both and the speedup.
---@param title? string
---@param blankLine? boolean false leaves out the blank line at the end
---@overload fun(self: clinfo.ProfilingInfo, reference: clinfo.ProfilingInfo, title?: string)
function ProfilingInfo:print(title, blankLine)
  io.write(self:report(title, blankLine))
end

metatable = class.define("ProfilingInfo", ProfilingInfo, function(self)
  local label = self.label == "" and "ProfilingInfo" or self.label
  if #self == 0 then
    return label .. ": no samples"
  end
  return neutral.format("%s: median %.4g %s, mean %.4g, deviation %.2g, min %.4g, max %.4g, n = %d",
    label, self:median(), self.unit, self:mean(), self:deviation(), self:min(), self:max(), #self)
end)

local member, refuse = metatable.__index, metatable.__newindex

function metatable.__index(self, key)
  if type(key) == "number" then
    return self.samples[key]
  end
  return member(self, key)
end

function metatable.__newindex(self, key, sample)
  if type(key) ~= "number" then
    refuse(self, key)
  elseif check.count(key, "a sample's position", 1) > #self + 1 then
    errors.raise("cannot set sample %d: there are %d, so the next is %d", key, #self, #self + 1)
  elseif type(sample) ~= "number" or sample ~= sample then
    errors.raise("a sample must be a number, got %s", core.describe(sample))
  end
  self.samples[key] = sample
end

function metatable.__len(self)
  return #self.samples
end

metatable.__pairs = ipairs

---@param label? string
---@param unit? string
---@param count? integer it starts with so many samples of 0
---@return clinfo.ProfilingInfo
function statistics.new(label, unit, count)
  if check.count(count or 0, "the count") > MOST_ZEROS then
    errors.raise("a ProfilingInfo starts with at most %d samples, got %d", MOST_ZEROS, count)
  end
  local samples = printing.mark {}
  for position = 1, count or 0 do
    samples[position] = 0
  end
  return setmetatable({
    label = errors.checkType(label or "", "string", "the label"),
    unit = errors.checkType(unit or time.DEFAULT_UNIT, "string", "the unit"),
    samples = samples,
  }, metatable)
end

return statistics
