---@meta _

---@class clinfo.core
---@field system "linux"|"macos"|"windows" any other Unix counts as Linux
---@field loaderName string the ICD loader's library on this system, or the preloaded driver
---@field preloadedDriver string? the file of a driver that takes the loader's place, as under `oclgrind`
local core = {}

---@return number seconds monotonic
function core.clock() end

---Whether this module has started OpenCL in this process.
---@return boolean
function core.isLoaded() end

---@param name string
---@param value? string nil unsets the variable
function core.setVariable(name, value) end

---As os.getenv, but in UTF-8 on every system.
---@param name string
---@return string?
function core.getVariable(name) end

---@return table<string, string> environment by name
function core.variables() end

---All the words of the command line, the program first; nil where Lua's own `arg` loses no letters.
---@return string[]?
function core.commandLine() end

---The file of this process's program; nil where a child can be forked.
---@return string?
function core.programPath() end

---The UTF-8 of a text that Lua itself got from the system, such as package.path or a chunk's source.
---@param text string
---@return string
function core.fromCodePage(text) end

---@param name string
---@return boolean
function core.isLibraryLoaded(name) end

---Loads a library for good, which runs its code.
---@param name string
---@return string? path
---@return string? reason the linker's
function core.loadLibrary(name) end

---Has the loader fail to load a driver in this process, for good. It works only on Windows.
---@param library string as the loader finds it registered
---@return boolean
function core.hideDriver(library) end
