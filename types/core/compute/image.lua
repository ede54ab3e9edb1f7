---@meta _

---@class clinfo.core
---@field createImage fun(context: clinfo.Context, element: clinfo.Element, bytes: integer, flags: integer, host: clinfo.Array?, order: integer, channelType: integer, kind: integer, width: integer, height: integer, depth: integer): userdata
---@field viewAsImage fun(buffer: clinfo.Buffer, element: clinfo.Element, flags: integer, order: integer, channelType: integer, width: integer, isUnretained: boolean?): userdata
---@field imageFormats fun(context: clinfo.Context, flags: integer, kind: integer): string
---@field createSampler fun(context: clinfo.Context, normalized: boolean, addressing: integer, filtering: integer): userdata
