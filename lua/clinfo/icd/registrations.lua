-- The drivers that are registered with the ICD loader in use, and those that only another loader would find.
local core = require "clinfo.core"
local loader = require "clinfo.icd.loader"
local neutral = require "clinfo.base.neutral"
local printable = require("clinfo.base.text").printable

local registrations = {}

-- Far more than any path; it keeps a huge file that is named .icd out of memory.
local LONGEST_FILE = 8192

---@class clinfo.Registration
---@field file? string the .icd file that registers it
---@field variable? string or the variable that names its library
---@field isListed? boolean whether the file was found in a folder
---@field library? string as the loader passes it to the linker, stray characters included
---@field isSpecial? boolean the file is a pipe, a device or a folder
---@field unreadable? string why the file cannot be read

---@param name string
---@return string?
local function setting(name)
  local value = os.getenv(name)
  return value ~= "" and value or nil
end

---@param path string
---@return clinfo.Registration
local function readRegistration(path)
  local facts, reason = core.examineFile(path)
  if not (facts and facts.isRegular) then
    return { file = path, unreadable = reason or "Not a regular file", isSpecial = facts ~= nil }
  end
  local file <close>, failure = neutral.open(path, "rb")
  if not file then
    return { file = path, unreadable = tostring(failure):sub(#path + 3) }
  end
  -- ocl-icd reads the first line. Khronos's loader reads the whole file, and drops one final line end.
  local text = (file:read(LONGEST_FILE) or ""):gsub("\n$", "")
  return { file = path, library = text:match(loader.inUse().isOclIcd and "^[^\n\0]+" or "^[^\0]+") }
end

---@param folder string
---@param name string
---@return string
function registrations.fileIn(folder, name)
  return folder:gsub("/$", "") .. "/" .. name
end

---The drivers of a folder of .icd files. Loaders take them in the system's order, not by name.
---@param folder string
---@return clinfo.Registration[]
function registrations.inFolder(folder)
  local drivers = {}
  for _, name in ipairs(core.listFolder(folder) or {}) do
    if name:find ".%.icd$" then
      drivers[#drivers + 1] = readRegistration(registrations.fileIn(folder, name))
      drivers[#drivers].isListed = true
    end
  end
  return drivers
end

---Where the loader looks: a folder or, for ocl-icd, also an .icd file or a library.
---@return string place
---@return string? variable the one that says so
function registrations.place()
  local inUse = loader.inUse()
  if setting "OCL_ICD_VENDORS" or os.getenv "OCL_ICD_VENDORS" and not inUse.isOclIcd then
    return os.getenv "OCL_ICD_VENDORS" --[[@as string]], "OCL_ICD_VENDORS"
  elseif inUse.isOclIcd and setting "OPENCL_VENDOR_PATH" then
    return setting "OPENCL_VENDOR_PATH" --[[@as string]], "OPENCL_VENDOR_PATH"
  end
  return inUse.folder
end

---@param path string
---@return boolean
function registrations.isFolder(path)
  return (core.examineFile(path) or {}).isFolder == true
end

---The one driver of an OCL_ICD_VENDORS that names no folder.
---@param name string an .icd file or a library
---@return clinfo.Registration
local function byName(name)
  if not name:find ".%.icd$" then
    return { variable = "OCL_ICD_VENDORS", library = name }
  end
  local beside = registrations.fileIn(setting "OPENCL_VENDOR_PATH" or loader.inUse().folder, name)
  return readRegistration(not name:find "/" and core.examineFile(beside) and beside or name)
end

---Drivers that a setting names, and that this loader does not load.
---@class clinfo.Oversight
---@field drivers clinfo.Registration[]
---@field reason string completes "this loader ..."
---@field folder? string if they stand in one

---@return clinfo.Registration[]
---@return clinfo.Oversight?
local function inFilenames()
  local drivers = {}
  for library in (setting "OCL_ICD_FILENAMES" or ""):gmatch "[^:]+" do
    drivers[#drivers + 1] = { variable = "OCL_ICD_FILENAMES", library = library }
  end
  if loader.inUse().readsFilenames then
    return drivers
  end
  return {}, { drivers = drivers, reason = "does not read OCL_ICD_FILENAMES" }
end

---@return clinfo.Registration[]
---@return clinfo.Oversight?
local function inPlace()
  local inUse, place, variable = loader.inUse(), registrations.place()
  if variable == "OCL_ICD_VENDORS" and place ~= "" and not registrations.isFolder(place) then
    local drivers = { byName(place) }
    return inUse.isOclIcd and drivers or {},
      not inUse.isOclIcd and { drivers = drivers, reason = "takes only a folder in OCL_ICD_VENDORS" } or nil
  elseif variable and inUse.needsSlash and not place:find "/$" then
    local reason = "needs a final slash in OCL_ICD_VENDORS"
    return {}, { drivers = registrations.inFolder(place), reason = reason, folder = place }
  end
  local other, reason = not variable and setting "OPENCL_VENDOR_PATH", "does not read OPENCL_VENDOR_PATH"
  return registrations.inFolder(place),
    other and { drivers = registrations.inFolder(other), reason = reason, folder = other } or nil
end

---@return clinfo.Registration[] drivers all that the loader tries, in its order; none if a driver takes its place
---@return clinfo.Oversight[]
function registrations.list()
  local drivers, oversights = {}, {}
  if core.preloadedDriver then
    return drivers, oversights
  end
  for _, source in ipairs { inFilenames, inPlace } do
    local found, oversight = source()
    table.move(found, 1, #found, #drivers + 1, drivers)
    oversights[#oversights + 1] = oversight
  end
  return drivers, oversights
end

---The driver in words that are safe to print.
---@param driver clinfo.Registration|clinfo.Culprit
---@return string
function registrations.name(driver)
  local origin = driver.file or driver.variable
  return printable(driver.library and ("%s (%s)"):format(origin, driver.library) or tostring(origin))
end

return registrations
