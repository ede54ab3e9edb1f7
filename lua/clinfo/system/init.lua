-- All that the Lua side knows about operating systems. This file has paths, variables and the user's folders. What
-- differs more is a part: a file of the same name in each of linux/, windows/ and macos/.
local core = require "clinfo.core"

local system = {}

---@class clinfo.SystemFacts
---@field slash string the pattern of what follows a folder's name
---@field joiner string the slash that users write
---@field drive? string the pattern of a drive at the start of a path
---@field listSeparator string between the paths in one variable
---@field caches [string, string][] where a user's caches are: a variable, and the path below its folder
---@field temporary string the variable that names the folder for temporary files
---@field defaultTemporary string

---@type table<string, clinfo.SystemFacts>
local SYSTEMS = {
  linux = {
    slash = "/", joiner = "/", listSeparator = ":", temporary = "TMPDIR", defaultTemporary = "/tmp",
    caches = { { "XDG_CACHE_HOME", "" }, { "HOME", "/.cache" } },
  },
  macos = {
    slash = "/", joiner = "/", listSeparator = ":", temporary = "TMPDIR", defaultTemporary = "/tmp",
    caches = { { "HOME", "/Library/Caches" } },
  },
  windows = {
    slash = "[/\\]", joiner = "\\", drive = "[A-Za-z]:", listSeparator = ";", temporary = "TEMP",
    defaultTemporary = "\\Windows\\Temp", caches = { { "LOCALAPPDATA", "" } },
  },
}

local FACTS = SYSTEMS[core.system]

system.LIST_SEPARATOR = FACTS.listSeparator
system.DEFAULT_TEMPORARY_FOLDER = FACTS.defaultTemporary

---This system's file of that name, such as "doctor.advice". It is in the layer that its name starts with.
---@param name string
---@return any
function system.part(name)
  return (require(("clinfo.system.%s.%s"):format(core.system, name)))
end

---A variable's value, unless it is empty.
---@param name string
---@return string?
function system.setting(name)
  local value = core.getVariable(name)
  return value ~= "" and value or nil
end

---The paths that a variable lists.
---@param name string
---@return string[]
function system.pathsIn(name)
  local paths = {}
  for path in (core.getVariable(name) or ""):gmatch("[^" .. FACTS.listSeparator .. "]+") do
    paths[#paths + 1] = path
  end
  return paths
end

---@param path string
---@return boolean
function system.isAbsolute(path)
  return (path:find("^" .. FACTS.slash) or FACTS.drive and path:find("^" .. FACTS.drive)) ~= nil
end

---@param path string
---@return string folder ready for a name to be appended
---@return string name
function system.splitPath(path)
  local folder, name = path:match("^(.*" .. FACTS.slash .. ")(.*)$")
  if not folder and FACTS.drive then
    folder, name = path:match("^(" .. FACTS.drive .. ")(.*)$")
  end
  return folder or "./", name or path
end

---@param folder string
---@param name string
---@return string
function system.join(folder, name)
  return folder:gsub(FACTS.slash .. "+$", "") .. FACTS.joiner .. name
end

---The folder of a module's file. Lua spells that in the system's code page, and the core takes UTF-8.
---@param file string what `require` gives a module as its second argument
---@return string folder ready for a name to be appended
function system.folderOfModule(file)
  return (system.splitPath(core.fromCodePage(file)))
end

---@return string? folder in which this user's programs keep their caches
function system.cacheFolder()
  for _, place in ipairs(FACTS.caches) do
    local folder = system.setting(place[1])
    if folder and system.isAbsolute(folder) then
      return folder .. place[2]
    end
  end
end

---@return string folder for temporary files
---@return string variable that chooses it
function system.temporaryFolder()
  return system.setting(FACTS.temporary) or FACTS.defaultTemporary, FACTS.temporary
end

return system
