-- `cl.null`: a null pointer as a kernel's argument, for where nil would mean that the argument is missing.
local core = require "clinfo.core"
local resource = require "clinfo.compute.resource"

local metatable = resource.define("null", {
  describe = function()
    return "null pointer"
  end,
})
-- Every script shares the one value, so none may release it.
metatable.methods.release, metatable.methods.isReleased, metatable.__close = nil, nil, nil

return core.null()
