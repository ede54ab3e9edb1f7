---@meta clinfo.core
-- The C core, which is private to the module. The folders here mirror csrc/, and add to this class.

---@class clinfo.core
local core = {}

return core
