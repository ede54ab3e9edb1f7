---@meta _

---@class clinfo.core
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

---@param file any
---@return boolean
function core.isTerminal(file) end

---Writes and flushes. A terminal shows the UTF-8 text; anything else gets exactly these bytes.
---@param file file*
---@param text string
---@return true?
---@return string? reason
---@return integer? errno
function core.writeText(file, text) end

---Has a stream that is no terminal give its bytes as they are.
---@param file file*
function core.useBinaryMode(file) end

---As io.open, but the path is UTF-8 on every system and the message is never translated.
---@param path string
---@param mode? string "rb" unless given
---@return file*?
---@return string? message
---@return integer? errno
function core.openFile(path, mode) end

---@param path string
---@return true?
---@return string? message
function core.removeFile(path) end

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
