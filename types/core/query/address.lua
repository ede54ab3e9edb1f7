---@meta _

---@class clinfo.core
---@field platformFunction fun(platform: userdata, name: string): integer?
---@field extensionFunction fun(name: string): integer?
---@field exportedFunction fun(name: string): integer?
