---@meta _

---@class clinfo.core
---@field callInCLocale fun(action: function, ...: any): ... only this thread's locale changes, and only for the call
