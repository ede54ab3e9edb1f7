---@meta _

---@alias clinfo.ParameterKind "buffer"|"local"|"value"|"struct"|"image"|"multisample"|"sampler"|"hidden"|"unsupported"

---@class clinfo.core
---@field createKernel fun(program: clinfo.Program, name: string): userdata
---@field createKernels fun(program: clinfo.Program): userdata[]
---@field substituteKernel fun(kernel: any, program: clinfo.Program, name: string)
---@field describeKernel fun(kernel: userdata, name: string, builtFor: clinfo.Device[]): integer
---@field workGroupInfo fun(kernel: clinfo.Kernel, device: clinfo.Device, code: integer, size: integer): string
---@field readParameter fun(kernel: any, position: integer): clinfo.Parameter?, integer?
---@field describeParameter fun(kernel: any, position: integer, kind: clinfo.ParameterKind?, name: string?, typeName: string?, element: clinfo.Element?, isAlias: boolean?, access: integer?, imageKind: integer?, wantsDepth: boolean?)
---@field learnStructs fun(kernel: clinfo.Kernel, first: integer, ...: any) set by the Lua side
---@field null fun(): userdata
---@field scalar fun(element: clinfo.Element, value: any): userdata
---@field localMemory fun(element: clinfo.Element?, bytes: integer): userdata
---@field launch function
---@field launchUnseen fun(queue: clinfo.Queue, kernel: clinfo.Kernel, globalSize: clinfo.Size, localSize: clinfo.Size?, ...: any)
---@field enqueueKernel fun(queue: clinfo.Queue, kernel: clinfo.Kernel, globalSize: clinfo.Size, localSize: clinfo.Size?, offset: clinfo.Size?, after: clinfo.Event[]?, wantsEvent: boolean?): clinfo.Event?
