-- Applies the filters and the rules to one machine's devices.
local cards = require "clinfo.choose.rank.cards"
local errors = require "clinfo.errors"
local filter = require "clinfo.choose.selector.filter"
local peak = require "clinfo.choose.peak"
local rules = require "clinfo.choose.rank.rules"
local selector = require "clinfo.choose.selector"

local surveys = {}

---@class clinfo.RankOptions
---@field measure? boolean go by `device:benchmark()` instead of the estimate
---@field precision? "single"|"double" which FLOP/s to go by

---@class clinfo.Request
---@field accepts clinfo.Filter
---@field measure boolean?
---@field precision "single"|"double"

---All that ranking found out about a machine.
---@class clinfo.Survey
---@field machine clinfo.Machine
---@field request clinfo.Request
---@field cards clinfo.Assessment[][] best first, and each card's best view first
---@field refusals {device: clinfo.Device, reason: string}[]

---Sorts a call's arguments into filters and options.
---@param ... clinfo.AnyFilter
---@return clinfo.Request
function surveys.request(...)
  local given, options = table.pack(...), {}
  for index = 1, given.n do
    local value = given[index]
    if type(value) == "table" and not getmetatable(value) then
      errors.checkOptions(value, { measure = "boolean", precision = "string" })
      options.measure, options.precision = value.measure or options.measure, value.precision or options.precision
      given[index] = nil
    end
  end
  return {
    accepts = selector.compile(table.unpack(given, 1, given.n)),
    measure = options.measure,
    precision = peak.checkPrecision(options.precision),
  }
end

---@param machine clinfo.Machine
---@param request clinfo.Request
---@return clinfo.Survey
function surveys.take(machine, request)
  if request.measure and not machine.live then
    errors.raise "a saved report cannot be measured; leave out 'measure' to go by the estimates"
  end
  local devices = machine:listCLDevices()
  local cardOf = cards.identify(devices)
  local ranked, views, refusals = {}, {}, {}
  for _, device in ipairs(devices) do
    local objection = filter.objection(request.accepts, device)
    local card = cardOf[device]
    if objection then
      table.insert(refusals, { device = device, reason = objection })
    else
      local assessment = rules.assess(device, request.precision)
      if request.measure then
        rules.measure(assessment, request.precision)
      end
      if not views[card] then
        views[card] = {}
        table.insert(ranked, views[card])
      end
      table.insert(views[card], assessment)
    end
  end
  for _, card in ipairs(ranked) do
    table.sort(card, rules.isBetterView)
  end
  table.sort(ranked, function(a, b)
    return rules.isBetter(a[1], b[1])
  end)
  return { machine = machine, request = request, cards = ranked, refusals = refusals }
end

return surveys
