-- Where the ICD loader in use looks for drivers.
-- No OpenCL call tells that, and any call would start the drivers. So the loader's library is searched for the names
-- of the folder and of the variables that it reads.
local core = require "clinfo.core"
local child = require "clinfo.icd.isolate.child"
local neutral = require "clinfo.base.neutral"

local loader = {}

loader.SYSTEM_FOLDER = "/etc/OpenCL/vendors"

local LOAD_SECONDS = 10

---@class clinfo.Loader
---@field path? string nil if there is none; the other fields then describe ocl-icd, which most systems offer
---@field folder string of .icd files, unless a variable names another; conda's ocl-icd has one of its own
---@field isOclIcd boolean it reads OPENCL_VENDOR_PATH, takes a file in OCL_ICD_VENDORS, and loads a driver twice
---@field readsFilenames boolean whether it loads the libraries in OCL_ICD_FILENAMES
---@field needsSlash boolean whether it puts nothing between the folder and a file's name, as NVIDIA's does

---Loads the loader's library into this process.
---@return string? path
function loader.load()
  return (core.loadLibrary(core.loaderName))
end

---Loading a library runs its code, so that is left to a child unless it has already happened.
---@return string?
local function findFile()
  if core.isLibraryLoaded(core.loaderName) then
    return loader.load()
  end
  return child.run({ module = "clinfo.icd.loader", name = "load" }, { timeout = LOAD_SECONDS, isQuiet = true }).value
end

---@param bytes string
---@return string?
local function folderIn(bytes)
  local _, last = bytes:find(loader.SYSTEM_FOLDER, 1, true)
  return last and bytes:sub(1, last):match "^.*\0[^/]*(.*)"
end

---@return clinfo.Loader
local function examine()
  local path = findFile()
  local file <close> = path and neutral.open(path, "rb")
  local bytes = file and file:read "a"
  if not bytes then
    return { folder = loader.SYSTEM_FOLDER, isOclIcd = true, readsFilenames = false, needsSlash = false }
  end
  local function has(text)
    return bytes:find(text .. "\0", 1, true) ~= nil
  end
  return {
    path = path,
    folder = folderIn(bytes) or loader.SYSTEM_FOLDER,
    isOclIcd = has "OPENCL_VENDOR_PATH",
    readsFilenames = has "OCL_ICD_FILENAMES",
    needsSlash = not has "%s/%s",
  }
end

---@type clinfo.Loader?
local current

---@return clinfo.Loader
function loader.inUse()
  current = current or examine()
  return current
end

return loader
