---@meta _

---@class clinfo.Handle: userdata

---@class clinfo.core
---@field classes table<string, table> the metatable of each type; its `methods` are the type's methods
---@field bind fun(handle: any, object: table)
---@field specialize fun(handle: any, metatable: table): any gives the handle back
---@field handleOf fun(object: any): clinfo.Handle?
---@field ownerOf fun(handle: any): any
---@field typeOf fun(value: any): string?
---@field address fun(handle: any): integer
---@field release fun(handle: any)
---@field isReleased fun(handle: any): boolean
