---@meta _

---@class clinfo.core
---@field createContext fun(devices: clinfo.Device[], origin: any, has1_2: boolean, quirks: clinfo.Quirks): any
---@field glDevice fun(platform: clinfo.Platform, properties: integer[], has1_2: boolean): integer
---@field settle fun(context: clinfo.Context)
