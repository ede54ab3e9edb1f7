-- Shell commands for the doctor's cures. Whatever bytes a path holds, it stays one word and is safe to print.
local core = require "clinfo.core"
local printable = require("clinfo.base.text").printable

local cures = {}

---@param word string
---@return string
function cures.quote(word)
  if word:find "^[A-Za-z0-9_./:,@+-]+$" then
    return word
  elseif printable(word) == word then
    return "'" .. word:gsub("'", [['\'']]) .. "'"
  end
  local octal = word:gsub("[^A-Za-z0-9_./]", function(byte)
    return ("\\%03o"):format(byte:byte())
  end)
  return ([["$(printf '%s')"]]):format(octal)
end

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
function cures.command(format, ...)
  local words = { ... }
  for position, word in ipairs(words) do
    words[position] = cures.quote(word)
  end
  return format:format(table.unpack(words))
end

---@param format string
---@param ... string
---@return string
function cures.asRoot(format, ...)
  return sudoFor "/etc" .. cures.command(format, ...)
end

---@param name string
---@param value string
---@return string
function cures.export(name, value)
  return cures.command("export %s=%s", name, value)
end

---Adds terms to CLINFO_DEVICE, and keeps those that it has.
---@param terms string[]
---@param current string
---@return string
function cures.narrowChoice(terms, current)
  local all = { current:find "%S" and current or nil }
  for _, term in ipairs(terms) do
    all[#all + 1] = not (",%s,"):format(current):find((",%s,"):format(term), 1, true) and term or nil
  end
  return cures.export("CLINFO_DEVICE", table.concat(all, ","))
end

---ocl-icd takes the library from OCL_ICD_VENDORS. The Khronos loader takes it from OCL_ICD_FILENAMES, and loads no
---other, since OCL_ICD_VENDORS then names no folder.
---@param library string
---@return string
function cures.useOnly(library)
  return cures.command("export OCL_ICD_VENDORS=%s OCL_ICD_FILENAMES=%s", library, library)
end

---@param folder string
---@return string
function cures.useFolder(folder)
  return cures.export("OCL_ICD_VENDORS", folder:gsub("/$", "") .. "/")
end

---@param driver clinfo.Registration|clinfo.Culprit
---@param isFaulty table<string, true>
---@return string
local function dropFromVariable(driver, isFaulty)
  local others, listed = {}, driver.variable == "OCL_ICD_FILENAMES" and os.getenv "OCL_ICD_FILENAMES" or ""
  for library in listed:gmatch "[^:]+" do
    others[#others + 1] = library ~= driver.library and not isFaulty[library] and library or nil
  end
  return #others > 0 and cures.export(driver.variable, table.concat(others, ":")) or "unset " .. driver.variable
end

---Takes a driver from the loader, in a way that can be undone.
---@param driver clinfo.Registration|clinfo.Culprit
---@param isFaulty table<string, true> libraries that leave a variable with it, or one cure would undo another
---@return string
function cures.unregister(driver, isFaulty)
  if not driver.file then
    return dropFromVariable(driver, isFaulty)
  end
  return sudoFor(parentOf(driver.file)) .. cures.command("mv -- %s %s", driver.file, driver.file .. ".disabled")
end

---@param file string
---@param library string
---@return string
function cures.register(file, library)
  local sudo, folder = sudoFor(file), parentOf(file)
  local makeFolder = core.examineFile(folder) and "" or sudo .. cures.command("mkdir -p -- %s && ", folder)
  return makeFolder .. cures.command("printf '%%s\\n' %s | ", library) .. sudo .. cures.command("tee -- %s", file)
end

return cures
