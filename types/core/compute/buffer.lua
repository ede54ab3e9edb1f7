---@meta _

---@class clinfo.core
---@field createBuffer fun(context: clinfo.Context, element: clinfo.Element, bytes: integer, flags: integer, host: clinfo.Array?): userdata
---@field createImage fun(context: clinfo.Context, element: clinfo.Element, bytes: integer, flags: integer, host: clinfo.Array?, order: integer, channelType: integer, width: integer, height: integer, depth: integer?): userdata
---@field viewBuffer fun(buffer: clinfo.Buffer, element: clinfo.Element, flags: integer?, offset: integer?, bytes: integer?): userdata
---@field adoptBuffer fun(context: clinfo.Context, element: clinfo.Element, id: lightuserdata): userdata
---@field imageFormats fun(context: clinfo.Context, flags: integer, dimensions: integer): string
---@field createSampler fun(context: clinfo.Context, normalized: boolean, addressing: integer, filtering: integer): userdata
