---@meta _

---@class clinfo.core
---@field createSubDevices fun(device: clinfo.Device, properties: integer[]): any[]
