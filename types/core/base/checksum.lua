---@meta _

---@class clinfo.core
---@field checksum fun(bytes: string): string 16 hexadecimal digits
