-- The file of the ICD loader in use.
-- No OpenCL call tells where a loader looks for drivers, and any call would start them. So its library is searched
-- for the names of the places and the variables that it reads.
local core = require "clinfo.core"
local child = require "clinfo.icd.isolate.child"
local neutral = require "clinfo.base.neutral"
local system = require "clinfo.system"

local loader = {}

local LOAD_SECONDS = 10

---Loads the loader's library into this process.
---@return string? path
function loader.load()
  return (core.loadLibrary(core.loaderName))
end

---Loading a library runs its code, so that is left to a child unless it has already happened.
---@return string?
local function findFile()
  if system.isAbsolute(core.loaderName) then
    return core.loaderName
  elseif core.isLibraryLoaded(core.loaderName) then
    return loader.load()
  end
  return child.run({ module = "clinfo.icd.loader", name = "load" }, { timeout = LOAD_SECONDS, isQuiet = true }).value
end

---@class clinfo.LoaderFile
---@field path string
---@field bytes string
---@field has fun(text: string): boolean whether one of its strings ends with this

---@return clinfo.LoaderFile? nil if there is no loader
function loader.read()
  local path = findFile()
  local file <close> = path and neutral.open(path, "rb")
  local bytes = file and file:read "a"
  local function has(text)
    return bytes:find(text .. "\0", 1, true) ~= nil
  end
  return bytes and { path = path, bytes = bytes, has = has } or nil
end

return loader
