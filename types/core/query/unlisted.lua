---@meta _

---@class clinfo.core
---@field nullPlatform fun(): userdata
---@field tryContext fun(device: clinfo.Device): integer
---@field listByContext fun(platform: clinfo.Platform, type: integer): scratchContext: any, devicesOrCode: any
