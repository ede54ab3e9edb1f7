-- Shows the ICD loader only some of the drivers, through a temporary folder of .icd files.
local core = require "clinfo.core"
local errors = require "clinfo.errors"
local neutral = require "clinfo.base.neutral"
local printable = require("clinfo.base.text").printable

local view = {}

---@class clinfo.DriverView
---@field folder string
---@field before? table<string, string|false> the variables as they were
local View = {}
View.__index = View

---The environment variables that make any loader, when it starts, see only this view's drivers.
---@return table<string, string>
function View:variables()
  -- NVIDIA's loader puts no slash between the folder and a file's name.
  return { OCL_ICD_VENDORS = self.folder .. "/", OCL_ICD_FILENAMES = "" }
end

---Sets the view's variables in this process. Closing the view puts them back.
function View:enter()
  self.before = {}
  for name, value in pairs(self:variables()) do
    self.before[name] = os.getenv(name) or false
    core.setVariable(name, value)
  end
end

function View:__close()
  for name, value in pairs(self.before or {}) do
    core.setVariable(name, value or nil)
  end
  core.removeFolder(self.folder)
end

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

---A registration of just these drivers, in this order. Close it after use.
---@param drivers clinfo.Registration[]
---@return clinfo.DriverView
function view.of(drivers)
  local parent = (os.getenv "TMPDIR" or ""):match ".+" or "/tmp"
  local folder, reason = core.makeFolder(parent .. "/lua-clinfo-")
  if not folder then
    errors.raise("cannot make a temporary folder in %s (set TMPDIR): %s", printable(parent), reason)
  end
  local self = setmetatable({ folder = folder }, View)
  local written, failure = pcall(registerInOrder, self.folder, drivers)
  if not written then
    self:__close()
    error(failure, 0)
  end
  return self
end

return view
