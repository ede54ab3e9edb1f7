---@meta _

---@class clinfo.core
---@field platforms fun(): userdata[]?, string?
---@field devices fun(platform: userdata): userdata[], integer?
---@field unloadCompiler fun()
