---@meta _

---@class clinfo.core
---@field createBuffer fun(context: clinfo.Context, element: clinfo.Element, bytes: integer, flags: integer, host: clinfo.Array?): userdata
---@field createPipe fun(context: clinfo.Context, element: clinfo.Element, bytes: integer, flags: integer, host: nil, packetSize: integer, packets: integer): userdata
---@field pooledBuffer fun(context: clinfo.Context, element: clinfo.Element, bytes: integer, queue: clinfo.Queue, mostPooledBytes: integer): userdata
---@field emptyPool fun(context: clinfo.Context): integer
---@field viewBuffer fun(buffer: clinfo.Buffer, element: clinfo.Element, flags: integer?, offset: integer?, bytes: integer?): userdata
---@field adoptBuffer fun(context: clinfo.Context, element: clinfo.Element, id: lightuserdata): userdata
