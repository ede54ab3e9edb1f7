-- queue:sort: a radix sort that moves the keys between their buffer and a second one, a byte at a time.
local errors = require "clinfo.errors"
local runners = require "clinfo.algorithms.runner"
local scalars = require "clinfo.algorithms.scalars"
local scan = require "clinfo.algorithms.scan"
local sources = require "clinfo.algorithms.source"

local TYPES = scalars.byName
local DIGITS = 256
local INFINITY_BITS = { half = "0x7C00", float = "0x7F800000u", double = "0x7FF0000000000000ul" }

-- A link of the one-pass sort gives two of its bits to a flag.
local FLAGS = 4

---@param runner clinfo.Runner
---@param keys clinfo.Buffer
---@param key clinfo.Scalar
---@param value clinfo.Scalar?
---@param counter clinfo.Scalar
---@return clinfo.Recipe
local function recipe(runner, keys, key, value, counter)
  local algorithm = (key.isFloat or value) and "sort" or "sort integersAlone"
  local tuning = runner:tuning(algorithm, math.max(key.size, value and value.size or 0))
  local macros = { T = key.bits, TOTAL = counter.name }
  macros.VALUE, macros.INFINITY_BITS = value and value.bits, INFINITY_BITS[key.name]
  if tuning.GROUP == 1 then
    return { files = "digits sort_serial", macros = macros, tuning = tuning }
  end
  local files = "clear source pairwise sum group count digits sort_tile sort_groups"
  local bits = sources.ofBuffer(runner, keys:as(key.bits), "the keys")
  return { files = files, macros = macros, tuning = tuning, source = bits }
end

---The bits to invert so that keys compare as unsigned numbers; see kernels/digits.cl for floats.
---@param key clinfo.Scalar
---@param isDescending boolean?
---@return integer
local function flipOf(key, isDescending)
  local all = TYPES[key.bits].most --[[@as integer]]
  local sign = key.isSigned and not key.isFloat and all ~ all >> 1 or 0
  return isDescending and sign ~ all or sign
end

---@param runner clinfo.Runner
---@param keys clinfo.Buffer
---@param values any
---@return clinfo.Scalar?
local function inspectValues(runner, keys, values)
  if values == nil then
    return nil
  end
  local scalar, count = runner:inspect(values, "the values", "both")
  if count ~= #keys then
    errors.raise("the buffers must be equally long, but there are %d keys and %d values", #keys, count)
  end
  sources.checkApart(keys, values)
  return scalar
end

---@param queue clinfo.Queue
---@param keys clinfo.Buffer
---@param values? clinfo.Buffer
---@param options? { descending: boolean? }
---@return clinfo.Buffer keys
return function(queue, keys, values, options)
  if type(values) == "table" and options == nil then
    values, options = nil, values
  end
  local runner = runners.begin(queue)
  local key, count = runner:inspect(keys, "what is sorted", "both")
  local value = inspectValues(runner, keys, values)
  local flip = flipOf(key, errors.checkOptions(options, { descending = "boolean" }).descending)
  if count < 2 then
    return keys
  end
  local counter = scalars.counter(count * FLAGS)
  local name = ("sort %s %s %s"):format(key.name, value and value.bits, counter.name)
  local kernels = runner:kernels(name, recipe, keys, key, value, counter)
  local tuning = kernels.tuning
  local groups = runners.pieces(count, tuning.GROUP * tuning.ROUNDS * tuning.STEPS)
  local isOnePass = tuning.ONE_PASS == 1
  local otherKeys <close> = runner:allocate(key, count)
  local otherValues <close> = value and runner:allocate(value, count)
  local links <close> = isOnePass and runner:allocateZeros(kernels, counter, (1 + key.size + groups) * DIGITS)
    or runner:allocate(counter, groups * DIGITS)
  if isOnePass then
    runner:launch(kernels.count_digits, runner:sharingGroups(tuning, count), tuning.GROUP, links, count, flip, keys)
  end
  local from, to = { keys, values }, { otherKeys, otherValues }
  for pass = 0, key.size - 1 do
    if not isOnePass then
      runner:launch(kernels.count_digits, groups, tuning.GROUP, links, count, pass, flip, from[1])
      scan(queue, links, { exclusive = true, out = links })
    end
    runner:launch(kernels.scatter, groups, tuning.GROUP, links, count, pass, flip, from[1], to[1], from[2], to[2])
    from, to = to, from
  end
  if from[1] ~= keys then
    for position, sorted in ipairs(from) do
      runner:copy(sorted, to[position])
    end
  end
  return keys
end
