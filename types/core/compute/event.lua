---@meta _

---@class clinfo.core
---@field createUserEvent fun(context: clinfo.Context): clinfo.Event
---@field setUserEventStatus fun(event: clinfo.Event, status: integer)
---@field eventStatus fun(event: clinfo.Event, quietly: boolean?): integer
---@field eventTurn fun(event: clinfo.Event): integer
---@field onProgress fun() set by the Lua side
---@field listen fun(context: clinfo.Context, enabled: boolean)
