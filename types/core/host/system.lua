---@meta _

---@class clinfo.core
---@field loaderName string the ICD loader's library on this system, or the preloaded driver
---@field preloadedDriver string? the file of a driver that takes the loader's place, as under `oclgrind`
local core = {}

---@class clinfo.FileFacts
---@field isFolder boolean
---@field isRegular boolean
---@field isReadable boolean
---@field isWritable boolean
---@field size integer
---@field modified integer in seconds
---@field group? string the group that may read and write it
---@field realPath string

---@return number seconds monotonic
function core.clock() end

---@param file any
---@return boolean
function core.isTerminal(file) end

---Whether this module has started OpenCL in this process.
---@return boolean
function core.isLoaded() end

---@param name string
---@param value? string nil unsets the variable
function core.setVariable(name, value) end

---@return table<string, string> environment by name
function core.variables() end

---@param path string
---@return clinfo.FileFacts?
---@return string? reason
function core.examineFile(path) end

---The names in a folder, "." and ".." too, in the system's own order.
---@param path string
---@return string[]?
---@return string? reason
function core.listFolder(path) end

---Makes a private folder whose path starts with `prefix`.
---@param prefix string
---@return string? path
---@return string? reason
function core.makeFolder(prefix) end

---Removes a folder that holds only files.
---@param path string
function core.removeFolder(path) end

---Writes a file atomically.
---@param path string
---@param text string
---@return true?
---@return string? message
function core.replaceFile(path, text) end

---@param path string
---@param target string
---@return true?
---@return string? message
function core.makeLink(path, target) end

---Makes a folder, and those above it that are missing, for this user alone.
---@param path string
---@return true?
---@return string? message
function core.makePrivateFolders(path) end

---Replaces a file, in one step, with one for this user alone. After a power cut it may be damaged.
---@param path string
---@param text string
---@return true?
---@return string? message
function core.replacePrivateFile(path, text) end

---Whether it belongs to this user, and no other may write it.
---@param file file*
---@return boolean
function core.isOwnFile(file) end

---@param path string
function core.touchFile(path) end

---@param name string
---@return boolean
function core.isLibraryLoaded(name) end

---Loads a library for good, which runs its code.
---@param name string
---@return string? path
---@return string? reason the linker's
function core.loadLibrary(name) end
