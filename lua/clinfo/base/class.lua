-- Classes of plain tables that print well, and raise on a misspelt field or a method called with a dot.
local core = require "clinfo.core"
local errors = require "clinfo.errors"
local printable = require("clinfo.base.text").printable

local class = {}

---The functions of each public type that has been loaded, by which `cl.help` knows a function's name.
---@type table<string, table<string, function>>
class.methodsOf = {}

---An object must be born with all its fields, `false` standing for a missing value.
---@param title string
---@param methods table<string, function> `release`, if there is one, also serves `<close>`
---@param describe fun(self: any): string
---@return table metatable
function class.define(title, methods, describe)
  local metatable, checked = { __name = "clinfo." .. title, __close = methods.release }, {}
  for name, method in pairs(methods) do
    checked[name] = function(self, ...)
      if getmetatable(self) ~= metatable then
        errors.raise("%s must be called on a %s with a colon, got %s", name, title, core.describe(self))
      end
      return method(self, ...)
    end
  end
  class.methodsOf[title] = checked
  function metatable.__index(self, key)
    return checked[key] or errors.unknownField(title, key, methods, self)
  end
  function metatable.__newindex(self, key)
    errors.unknownField(title, key, self)
  end
  function metatable.__tostring(self)
    return printable(describe(self))
  end
  return metatable
end

return class
