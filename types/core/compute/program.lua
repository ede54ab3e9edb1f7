---@meta _

---@class clinfo.core
---@field programFromSource fun(context: clinfo.Context, source: string): userdata
---@field programFromBinaries fun(context: clinfo.Context, devices: clinfo.Device[], binaries: string[]): userdata
---@field programFromIL fun(context: clinfo.Context, module: string, extensionOf: clinfo.Platform?): userdata
---@field swapPrograms fun(program: clinfo.Program, other: clinfo.Program|userdata): boolean
---@field buildProgram fun(program: clinfo.Program, devices: clinfo.Device[], options: string): integer
---@field buildLog fun(program: clinfo.Program, device: clinfo.Device): string
---@field programBinaries fun(program: clinfo.Program, sizes: integer[]): string[]
