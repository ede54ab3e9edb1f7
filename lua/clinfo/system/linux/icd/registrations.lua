-- The drivers that are registered on Linux: in .icd files, or in the variables that stand for them.
local core = require "clinfo.core"
local filenames = require "clinfo.icd.filenames"
local loader = require "clinfo.system.linux.icd.loader"
local neutral = require "clinfo.base.neutral"
local system = require "clinfo.system"

local registrations = {}

local setting = system.setting

-- Far more than any path; it keeps a huge file that is named .icd out of memory.
local LONGEST_FILE = 8192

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

---The drivers of a folder of .icd files. Loaders take them in the system's order, not by name.
---@param folder string
---@return clinfo.Registration[]
function registrations.inFolder(folder)
  local drivers = {}
  for _, name in ipairs(core.listFolder(folder) or {}) do
    if name:find ".%.icd$" then
      drivers[#drivers + 1] = readRegistration(system.join(folder, name))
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
  if setting "OCL_ICD_VENDORS" or core.getVariable "OCL_ICD_VENDORS" and not inUse.isOclIcd then
    return core.getVariable "OCL_ICD_VENDORS" --[[@as string]], "OCL_ICD_VENDORS"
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
  local beside = system.join(setting "OPENCL_VENDOR_PATH" or loader.inUse().folder, name)
  return readRegistration(not name:find "/" and core.examineFile(beside) and beside or name)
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

---@type clinfo.DriverSource[]
registrations.SOURCES = {
  function()
    return filenames.list(not loader.inUse().readsFilenames and filenames.UNREAD or nil)
  end,
  inPlace,
}

return registrations
