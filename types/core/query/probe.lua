---@meta _

---@class clinfo.core
---@field startProbe fun(platform: clinfo.Platform, device: clinfo.Device, inBackground?: boolean): userdata
---@field finishProbe fun(probe: userdata): multiple: integer?, code: integer?, step: string?, log: string?
