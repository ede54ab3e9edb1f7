---@meta _

---@class clinfo.core
local core = {}

---Replaces this process with a program, and so returns only on a failure.
---@param words string[] the program, which is looked for along PATH, and its arguments
---@param folder? string removed once the program has ended
---@return nil
---@return string reason
---@return integer errno
function core.becomeProgram(words, folder) end
