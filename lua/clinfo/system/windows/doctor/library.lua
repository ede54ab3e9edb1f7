-- Why a DLL does not load. Windows gives the same error whether it is missing or one that it needs is.
local core = require "clinfo.core"
local neutral = require "clinfo.base.neutral"
local registrations = require "clinfo.system.windows.icd.registrations"
local registry = require "clinfo.system.windows.icd.registry"
local system = require "clinfo.system"

local library = {}

-- The PE format: where the header's offset is, the sizes of its parts, and by the optional header's magic number,
-- where in that the table of imports is named.
local HEADER_OFFSET, HEADER_BYTES, SECTION_BYTES, IMPORT_BYTES = 0x3C, 24, 40, 20
local IMPORTS_AT = { [0x10B] = 104, [0x20B] = 120 }
local MOST_IMPORTS, LONGEST_NAME = 256, 260

---Raises if the file is no DLL.
---@param file file*
---@return integer machine
---@return string[] imports
local function readHeaders(file)
  local function read(offset, format)
    file:seek("set", offset)
    return format:unpack(file:read(LONGEST_NAME))
  end
  local header = read(HEADER_OFFSET, "<I4")
  local signature, machine, sectionCount, optionalBytes, magic = read(header, "<c4I2I2xxxxxxxxxxxxI2xxI2")
  assert(signature == "PE\0\0")

  local function offsetOf(address)
    for section = 0, sectionCount - 1 do
      local start = header + HEADER_BYTES + optionalBytes + section * SECTION_BYTES
      local size, first, offset = read(start, "<xxxxxxxxI4I4xxxxI4")
      if address >= first and address < first + size then
        return offset + address - first
      end
    end
  end
  local imports, list = {}, offsetOf(read(header + HEADER_BYTES + IMPORTS_AT[magic], "<I4"))
  while list and #imports < MOST_IMPORTS do
    local name = read(list + #imports * IMPORT_BYTES, "<xxxxxxxxxxxxI4")
    if name == 0 then
      break
    end
    imports[#imports + 1] = read(offsetOf(name), "z")
  end
  return machine, imports
end

---@param name string
---@param beside? string the folder of the DLL that needs it
---@return string? path where Windows would find it
local function locate(name, beside)
  if system.isAbsolute(name) then
    return core.examineFile(name) and name
  end
  local folders = { system.splitPath(core.loaderName), core.getVariable "SystemRoot" or ".", beside or ".",
    table.unpack(system.pathsIn "PATH") }
  for _, folder in ipairs(folders) do
    if core.examineFile(system.join(folder, name)) then
      return system.join(folder, name)
    end
  end
end

---@param imports string[]
---@param folder string
---@return string[]
local function missingAmong(imports, folder)
  local missing = {}
  for _, name in ipairs(imports) do
    local isApiSet = neutral.lower(name):find "^api%-" or neutral.lower(name):find "^ext%-" -- no file has such a name
    missing[#missing + 1] = not (isApiSet or locate(name, folder) or core.isLibraryLoaded(name)) and name or nil
  end
  return missing
end

---@param name string a DLL that does not load
---@return string? cause nil if the files do not tell
function library.whyUnloadable(name)
  local path = locate(name)
  local file <close> = path and neutral.open(path, "rb")
  if not (path and file) then
    return not path and "there is no such file" or nil
  end
  local isDll, machine, imports = pcall(readHeaders, file)
  if not isDll then
    return "the file is damaged, or is no DLL"
  end
  local own, names = registry.process().machine, registrations.MACHINES
  if machine ~= own then
    return ("it is made for %s programs, and this one is %s"):format(names[machine] or "other", names[own])
  end
  local missing = missingAmong(imports, (system.splitPath(path)))
  return missing[1] and ("it needs %s, which Windows does not find"):format(table.concat(missing, " and "))
end

return library
