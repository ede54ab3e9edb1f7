---@meta _

---@class clinfo.core
---@field inspectContext fun(id: lightuserdata): lightuserdata[]
---@field inspectQueue fun(id: lightuserdata): lightuserdata, lightuserdata, integer
---@field inspectBuffer fun(id: lightuserdata): lightuserdata, integer, integer
---@field parentDevice fun(id: lightuserdata): lightuserdata
---@field adoptDevice fun(parent: clinfo.Device, id: lightuserdata): userdata
---@field pointer fun(handle: any): lightuserdata
