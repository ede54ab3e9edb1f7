-- The commands that change a Linux installation.
local core = require "clinfo.core"
local shell = require "clinfo.system.posix.doctor.shell"

local cures = {}

cures.INSTALL_POCL = "apt-get install pocl-opencl-icd"

---@param path string
---@return string
local function parentOf(path)
  local parent = path:match "^(.*)/[^/]"
  return parent == "" and "/" or parent or "."
end

---Whether this user may change the file, or make it.
---@param path string
---@return boolean
function cures.mayWrite(path)
  local facts = core.examineFile(path)
  if not facts and parentOf(path) ~= path then
    return cures.mayWrite(parentOf(path))
  end
  return facts ~= nil and facts.isWritable
end

---Gives "sudo " only where it is needed, since a container often runs as root and has no sudo.
---@param path string
---@return string
local function sudoFor(path)
  return cures.mayWrite(path) and "" or "sudo "
end

---@param format string
---@param ... string
---@return string
function cures.asRoot(format, ...)
  return sudoFor "/etc" .. shell.command(format, ...)
end

---ocl-icd takes the library from OCL_ICD_VENDORS. The Khronos loader takes it from OCL_ICD_FILENAMES, and loads no
---other, since OCL_ICD_VENDORS then names no folder.
---@param library string
---@return string
function cures.useOnly(library)
  return shell.command("export OCL_ICD_VENDORS=%s OCL_ICD_FILENAMES=%s", library, library)
end

---@param folder string
---@return string
function cures.useFolder(folder)
  return shell.export("OCL_ICD_VENDORS", folder:gsub("/$", "") .. "/")
end

---@param file string
---@return string
function cures.disable(file)
  return sudoFor(parentOf(file)) .. shell.command("mv -- %s %s", file, file .. ".disabled")
end

---@param file string
---@param library string
---@return string
function cures.register(file, library)
  local sudo, folder = sudoFor(file), parentOf(file)
  local makeFolder = core.examineFile(folder) and "" or sudo .. shell.command("mkdir -p -- %s && ", folder)
  return makeFolder .. shell.command("printf '%%s\\n' %s | ", library) .. sudo .. shell.command("tee -- %s", file)
end

return cures
