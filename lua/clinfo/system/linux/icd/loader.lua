-- Where the ICD loader in use looks for drivers on Linux.
local loaderFile = require "clinfo.icd.loader"

local loader = {}

loader.SYSTEM_FOLDER = "/etc/OpenCL/vendors"

---@class clinfo.Loader
---@field path? string nil if there is none; the other fields then describe ocl-icd, which most systems offer
---@field folder string of .icd files, unless a variable names another; conda's ocl-icd has one of its own
---@field isOclIcd boolean it reads OPENCL_VENDOR_PATH, takes a file in OCL_ICD_VENDORS, and loads a driver twice
---@field readsFilenames boolean whether it loads the libraries in OCL_ICD_FILENAMES
---@field needsSlash boolean whether it puts nothing between the folder and a file's name, as NVIDIA's does

---@param bytes string
---@return string?
local function folderIn(bytes)
  local _, last = bytes:find(loader.SYSTEM_FOLDER, 1, true)
  return last and bytes:sub(1, last):match "^.*\0[^/]*(.*)"
end

---@return clinfo.Loader
local function examine()
  local library = loaderFile.read()
  if not library then
    return { folder = loader.SYSTEM_FOLDER, isOclIcd = true, readsFilenames = false, needsSlash = false }
  end
  return {
    path = library.path,
    folder = folderIn(library.bytes) or loader.SYSTEM_FOLDER,
    isOclIcd = library.has "OPENCL_VENDOR_PATH",
    readsFilenames = library.has "OCL_ICD_FILENAMES",
    needsSlash = not library.has "%s/%s",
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
