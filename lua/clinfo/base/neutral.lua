-- The functions of Lua's library that heed the locale, as they are in the C locale. A host may have chosen one in
-- which 1.5 is "1,5", "I" is not the capital of "i", "a" sorts before "B" and the system's messages are translated.
-- `..` and table.concat of a float, `<` on strings and the pattern classes of letters heed it too:
-- use `tostring`, `less` and ranges such as [A-Za-z]. scripts/check-locale finds most slips.
local core = require "clinfo.core"

local neutral = {}

---Calls a function in the C locale. It cannot yield.
neutral.call = core.callInCLocale

---@generic Action: function
---@param action Action
---@return Action
local function inCLocale(action)
  return function(...)
    return neutral.call(action, ...)
  end
end

neutral.format = inCLocale(string.format)
neutral.tostring = inCLocale(tostring)
neutral.tonumber = inCLocale(tonumber)
neutral.lower = inCLocale(string.lower)
neutral.upper = inCLocale(string.upper)
neutral.sort = inCLocale(table.sort)
neutral.date = inCLocale(os.date)
neutral.open = core.openFile

---@type fun(a: string|number, b: string|number): boolean
neutral.less = inCLocale(function(a, b)
  return a < b
end)

return neutral
