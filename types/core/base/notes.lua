---@meta _
-- An object's notes are the one Lua value in which the Lua side keeps what it knows about that object. Each class of
-- notes is declared beside the code that makes the object. A launch's event notes its kernel's name, a typed argument
-- its printed form, and the handle of a platform or device the table that was bound to it.

---@class clinfo.core
local core = {}

---@alias clinfo.Notes clinfo.ContextNotes|clinfo.QueueNotes|clinfo.ProgramNotes|clinfo.KernelNotes|clinfo.BufferNotes|clinfo.ImageNotes|clinfo.MemoryNotes|clinfo.SamplerNotes|clinfo.Element|string

---Gives an object that the core has just made its notes.
---@param made userdata
---@param notes clinfo.Notes
---@return any object
function core.note(made, notes) end

---Raises unless the value is an open object of that type, and gives its notes.
---@param value any
---@param typeName string
---@overload fun(value: any, typeName: "context"): clinfo.ContextNotes
---@overload fun(value: any, typeName: "queue"): clinfo.QueueNotes
---@overload fun(value: any, typeName: "program"): clinfo.ProgramNotes
---@overload fun(value: any, typeName: "kernel"): clinfo.KernelNotes
---@overload fun(value: any, typeName: "buffer"): clinfo.BufferNotes
---@overload fun(value: any, typeName: "image"): clinfo.ImageNotes
---@overload fun(value: any, typeName: "pipe"): clinfo.MemoryNotes
---@overload fun(value: any, typeName: "sampler"): clinfo.SamplerNotes
---@overload fun(value: any, typeName: "array"): clinfo.Element
---@overload fun(value: any, typeName: "event"): string?
function core.check(value, typeName) end

---The notes of an object, also of a released one.
---@overload fun(object: clinfo.Context): clinfo.ContextNotes
---@overload fun(object: clinfo.Queue): clinfo.QueueNotes
---@overload fun(object: clinfo.Program): clinfo.ProgramNotes
---@overload fun(object: clinfo.Kernel): clinfo.KernelNotes
---@overload fun(object: clinfo.Buffer): clinfo.BufferNotes
---@overload fun(object: clinfo.Image): clinfo.ImageNotes
---@overload fun(object: clinfo.Sampler): clinfo.SamplerNotes
---@overload fun(object: clinfo.Array): clinfo.Element
---@overload fun(object: clinfo.TypedArgument): string
---@overload fun(handle: userdata): clinfo.Object?
function core.notesOf() end
