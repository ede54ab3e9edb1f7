---@meta _

---@class clinfo.core
---@field transfer fun(queue: clinfo.Queue, after: clinfo.Event[]?, isWrite: boolean, buffer: clinfo.Buffer, host: clinfo.Array, offset: integer, bytes: integer): clinfo.Event
---@field transferRect fun(queue: clinfo.Queue, after: clinfo.Event[]?, isWrite: boolean, buffer: clinfo.Buffer, host: clinfo.Array, bufferPlace: integer[], hostPlace: integer[], region: integer[]): clinfo.Event
---@field transferImage fun(queue: clinfo.Queue, after: clinfo.Event[]?, isWrite: boolean, image: clinfo.Image, host: clinfo.Array, place: integer[], region: integer[]): clinfo.Event
---@field copy fun(queue: clinfo.Queue, after: clinfo.Event[]?, source: clinfo.Memory, target: clinfo.Memory, from: integer[], to: integer[], region: integer[]): clinfo.Event
---@field fill fun(queue: clinfo.Queue, after: clinfo.Event[]?, buffer: clinfo.Buffer, pattern: string, offset: integer, bytes: integer): clinfo.Event
---@field map fun(queue: clinfo.Queue, after: clinfo.Event[]?, memory: clinfo.Memory, flags: integer, origin: integer[], region: integer[], element: clinfo.Element, ownsBuffer: boolean?): clinfo.Event, userdata, integer, integer
---@field unmap fun(queue: clinfo.Queue, after: clinfo.Event[]?, memory: clinfo.Memory, mapped: clinfo.Array): clinfo.Event
