-- The text of the module's own Lua files, which the help is read from. The static library has no files, and puts a
-- function of its own in this one's place (csrc/host/static/preload.c).
local core = require "clinfo.core"
local errors = require "clinfo.errors"
local neutral = require "clinfo.base.neutral"
local system = require "clinfo.system"

local _, ownPath = ...

---@param folder string
---@param texts string[]
---@return string[] texts
local function readFolder(folder, texts)
  local names, reason = core.listFolder(folder)
  if not names then
    return errors.raise("the help is read from the module's own files: %s", reason)
  end
  neutral.sort(names)
  for _, name in ipairs(names) do
    local path = folder .. "/" .. name
    if name:find "^[^.]+%.lua$" then
      local file <close> = assert(neutral.open(path, "rb"))
      texts[#texts + 1] = assert(file:read "a")
    elseif not name:find "%." and (core.examineFile(path) or {}).isFolder then
      readFolder(path, texts)
    end
  end
  return texts
end

---@return string[]
local function sources()
  return readFolder(system.folderOfModule(ownPath) .. "..", {})
end

return sources
