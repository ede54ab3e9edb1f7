-- Registers some drivers in a temporary folder of .icd files, and points the loader at that.
local core = require "clinfo.core"
local errors = require "clinfo.errors"
local neutral = require "clinfo.base.neutral"
local printable = require("clinfo.base.text").printable
local system = require "clinfo.system"

---@param path string
---@param text string
local function write(path, text)
  local file <close>, reason = neutral.open(path, "wb")
  if file then
    reason = select(2, neutral.call(file.write, file, text)) or select(2, neutral.call(file.flush, file))
  end
  if reason then
    errors.raise("cannot register a driver in a temporary folder: %s", printable(reason))
  end
end

---The order of a folder's files cannot be chosen, so they are made first and filled in the order they come.
---@param folder string
---@param drivers clinfo.Registration[]
local function registerInOrder(folder, drivers)
  for position in ipairs(drivers) do
    write(("%s/%d.icd"):format(folder, position), "")
  end
  local position = 0
  for _, name in ipairs(core.listFolder(folder) or {}) do
    if name:find "%.icd$" then
      position = position + 1
      write(folder .. "/" .. name, drivers[position].library .. "\n")
    end
  end
end

---@param drivers clinfo.Registration[]
---@return clinfo.DriverView
return function(drivers)
  local parent, variable = system.temporaryFolder()
  local folder, reason = core.makeFolder(parent .. "/lua-clinfo-")
  if not folder then
    errors.raise("cannot make a temporary folder in %s (set %s): %s", printable(parent), variable, reason)
  end
  ---@cast folder string
  local written, failure = pcall(registerInOrder, folder, drivers)
  if not written then
    core.removeFolder(folder)
    error(failure, 0)
  end
  -- NVIDIA's loader puts no slash between the folder and a file's name.
  return { folder = folder, variables = { OCL_ICD_VENDORS = folder .. "/", OCL_ICD_FILENAMES = "" } }
end
