---@meta _

---@class clinfo.core
---@field createQueue fun(context: clinfo.Context, device: clinfo.Device, origin: integer|lightuserdata, cannotDefer: boolean?): userdata
---@field marker fun(queue: clinfo.Queue, after: clinfo.Event[]?): clinfo.Event
---@field barrier fun(queue: clinfo.Queue, after: clinfo.Event[]?): clinfo.Event
