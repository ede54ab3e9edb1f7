---@meta _

---@class clinfo.core
---@field convertArray fun(target: clinfo.Array, source: clinfo.Array): integer?
