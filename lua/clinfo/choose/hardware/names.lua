-- Finds the row of a table whose patterns occur in a driver's text.
local neutral = require "clinfo.base.neutral"

local names = {}

-- Longer than any real name, and short enough that no pattern can take noticeable time.
local MAX_LENGTH = 300

---Lower case, single spaces and no trade marks, so that "Iris(R)  Xe" is "iris xe".
---@param text any
---@return string
function names.plain(text)
  local short = neutral.lower(tostring(text or ""):sub(1, MAX_LENGTH))
  return (short:gsub("%(r%)", " "):gsub("%(tm%)", " "):gsub("%s+", " "))
end

---Whether a pattern matches from the start of a word. A pattern that ends in ">" must also end with the word.
---@param plain string
---@param patterns string[]
---@return boolean
function names.occur(plain, patterns)
  for _, pattern in ipairs(patterns) do
    if plain:find("%f[0-9a-z]" .. pattern:gsub(">$", "%%f[^0-9a-z]")) then
      return true
    end
  end
  return false
end

---The first row that matches the first text that any row matches. A row's patterns are its list part.
---@generic Row
---@param rows Row[]
---@param ... any texts, the most telling first; nil is skipped
---@return Row?
function names.lookUp(rows, ...)
  for position = 1, select("#", ...) do
    local plain = names.plain((select(position, ...)))
    for _, row in ipairs(plain == "" and {} or rows) do
      if names.occur(plain, row) then
        return row
      end
    end
  end
  return nil
end

return names
