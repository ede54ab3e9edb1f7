---@meta _

---@class clinfo.core
---@field writeArray fun(path: string, header: string, array: clinfo.Array): true?, string?
---@field readArray fun(file: file*, offset: integer, array: clinfo.Array): true?, string?
---@field swapBytes fun(array: clinfo.Array, scalarSize: integer)
---@field storeColumnMajor fun(array: clinfo.Array, shape: integer[], offset: integer, piece: clinfo.Array)
