-- A guess at how good a combination of defines is, learned from those that were measured. It is a sum of weights: one
-- for each define's value, and one for each pair of values, since a tile's width is only good with the right height.

---@class clinfo.Model
---@field package firsts integer[] for each axis, the count of values on the axes before it
---@field package valueCount integer
---@field package weights table<integer, number>
local Model = {}
Model.__index = Model

local model = {}

-- On a scale from 0 for the slowest to 1 for the fastest. It is high, so that unknown values get their turn.
local FIRST_GUESS = 0.8
local LEARNING_RATE = 0.5

---@param self clinfo.Model
---@param point clinfo.Point
---@param change? number to spread over the point's weights
---@return number sum of those weights, before the change
local function sumOfWeights(self, point, change)
  local weights, firsts, axes, sum = self.weights, self.firsts, #point, 0
  local share = change and change / (axes * (axes + 1) / 2)
  for one = 1, axes do
    local row = (firsts[one] + point[one]) * self.valueCount
    for other = one, axes do
      local pair = row + firsts[other] + point[other]
      local weight = weights[pair] or 0
      sum = sum + weight
      if share then
        weights[pair] = weight + share
      end
    end
  end
  return sum
end

---@param point clinfo.Point
---@return number merit higher is faster
function Model:guess(point)
  return FIRST_GUESS + sumOfWeights(self, point)
end

---Moves the guess for a point towards its place. Places are learned rather than times, so that an outlier or a failure
---counts no more than any slow variant, and on a scale that tells the first few apart.
---@param point clinfo.Point
---@param place integer 1 for the fastest
---@param count integer of all that were measured
function Model:learn(point, place, count)
  local merit = 1 - math.log(place) / math.log(count + 1)
  sumOfWeights(self, point, LEARNING_RATE * (merit - self:guess(point)))
end

---@param space clinfo.Space
---@return clinfo.Model
function model.new(space)
  local firsts, valueCount = {}, 0
  for axis, each in ipairs(space.axes) do
    firsts[axis], valueCount = valueCount, valueCount + #each.values
  end
  return setmetatable({ firsts = firsts, valueCount = valueCount, weights = {} }, Model)
end

return model
