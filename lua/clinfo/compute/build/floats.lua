-- Floats among the defines. They are double literals, so that they lose nothing, unless the program then does not
-- build: `clamp(x, LOW, HIGH)` of a float and two doubles is ambiguous, and a float4 cannot be multiplied by a double.
local neutral = require "clinfo.base.neutral"

local floats = {}

-- INFINITY and NAN are always floats, which would be as ambiguous among doubles.
local NOT_FINITE = { [math.huge] = "(1.0/0.0)", [-math.huge] = "(-1.0/0.0)" }
local NAN = "(0.0/0.0)"

local LEAST_FLOAT, MOST_FLOAT = 0x1p-149, 0x1.fffffep127

---A floating literal of OpenCL C with exactly this value.
---@param value number
---@return string
function floats.literal(value)
  if value ~= value or NOT_FINITE[value] then
    return NOT_FINITE[value] or NAN
  end
  local text = neutral.format("%.14g", value)
  if neutral.tonumber(text) ~= value then
    text = neutral.format("%.17g", value)
  end
  return text:find "[.e]" and text or text .. ".0"
end

---@param word string one of the options, such as "LOW=0.5" or "-DLOW=0.5"
---@return string? word with a float literal, if it defines a double literal within a float's range
local function narrow(word)
  local value = word:match "^[-0-9A-Za-z_]+=(.*)$" or ""
  if value:find "^%(%-?[01]%.0/0%.0%)$" then
    return (word:gsub("%.0", ".0f"))
  end
  local size = value:find "^[-+0-9.eE]+$" and value:find "[.eE]" and neutral.tonumber(value)
  size = size and math.abs(size)
  return size and (size == 0 or size >= LEAST_FLOAT and size <= MOST_FLOAT) and word .. "f" or nil
end

---@param words string[]
---@return string[] words in which every define is a float that can be
---@return integer[] positions of those that changed
function floats.narrowAll(words)
  local narrowed, positions = {}, {}
  for position, word in ipairs(words) do
    local float = (word:find "^%-D" or words[position - 1] == "-D") and narrow(word) or nil
    narrowed[position], positions[#positions + 1] = float or word, float and position
  end
  return narrowed, positions
end

---Makes doubles again of as many defines as the program still builds with, trying half of them at a time.
---@param original string[] words with which it does not build
---@param narrowed string[] words with which it does
---@param positions integer[] where they differ
---@param builds fun(words: string[]): boolean the last words that it accepts are the best
function floats.widen(original, narrowed, positions, builds)
  local function split(first, last)
    local middle = (first + last) // 2
    for _, half in ipairs(first < last and { { first, middle }, { middle + 1, last } } or {}) do
      local words = table.move(narrowed, 1, #narrowed, 1, {})
      for place = half[1], half[2] do
        words[positions[place]] = original[positions[place]]
      end
      if builds(words) then
        narrowed = words
      else
        split(half[1], half[2])
      end
    end
  end
  split(1, #positions)
end

return floats
