-- OpenCL C's identifiers: the only names from a script that may stand in generated source.
local identifier = {}

identifier.PATTERN = "[A-Za-z_][A-Za-z0-9_]*"

local WHOLE = "^" .. identifier.PATTERN .. "$"

---@param text any
---@return boolean
function identifier.is(text)
  return type(text) == "string" and text:find(WHOLE) ~= nil
end

return identifier
