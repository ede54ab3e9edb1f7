---@meta _

---@class clinfo.core
---@field info fun(handle: any, code: integer, layout: string, count?: integer): any, integer?
---@field loaderInfo fun(code: integer): string?
