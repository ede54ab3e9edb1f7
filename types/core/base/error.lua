---@meta _

---@class clinfo.core
---@field plainMetatable table of the tables that scripts get; base/printing.lua fills it
---@field raise fun(message: string): any
---@field markOwnFolder fun()
---@field failedCall fun(caught: any): status: integer?, call: string? if that is the error of the last failed OpenCL call
---@field errorName fun(code: integer): string?
---@field describe fun(value: any): string
