---@meta _

---@class clinfo.core
---@field hasType fun(device: any, mask: integer): boolean
---@field hasExtension fun(handle: any, name: string): boolean
---@field isAtLeast fun(handle: any, major: integer, minor: integer): boolean
