-- The folder of compiled programs: plain data under a key. Whatever goes wrong here is only a miss.
--
-- A file is named by its key's checksum. It holds the checksum of its own rest, the whole key, and the data. Files are
-- replaced in one step and never changed, so processes need no lock.
local core = require "clinfo.core"
local neutral = require "clinfo.base.neutral"
local plain = require "clinfo.base.plain"
local system = require "clinfo.system"

local cache = {}

local MOST_BYTES, MOST_ENTRIES, LARGEST_ENTRY = 256 << 20, 1024, 64 << 20
local CHECKSUM_BYTES = 16

-- CLINFO_CACHE may name a folder with other files in it. The longer name is of a file whose writer was killed.
local ENTRY_NAME = "^" .. ("[0-9a-f]"):rep(CHECKSUM_BYTES) .. "%.program"
local UNFINISHED_NAME = ENTRY_NAME .. "%-......$"

---@return string? folder nil if there is to be no cache
function cache.folder()
  local chosen, base = system.setting "CLINFO_CACHE", system.cacheFolder()
  if chosen then
    return chosen ~= "off" and chosen or nil
  end
  return base and base .. "/lua-clinfo/programs"
end

---@param key string
---@return string? path
local function pathOf(key)
  local folder = cache.folder()
  return folder and ("%s/%s.program"):format(folder, core.checksum(key))
end

---@param path string
---@return string? contents unless another user could have written them
local function readOwn(path)
  local facts = core.examineFile(path)
  local file <close> = facts and facts.isRegular and facts.size <= LARGEST_ENTRY and neutral.open(path, "rb") or nil
  return file and core.isOwnFile(file) and file:read "a" or nil
end

---@param key string
---@return table? data
---@return string[]? blobs
function cache.load(key)
  local path = pathOf(key)
  local contents = path and readOwn(path) or ""
  local body, start = contents:sub(CHECKSUM_BYTES + 1), ("<s4"):pack(key)
  if not path or body:sub(1, #start) ~= start or core.checksum(body) ~= contents:sub(1, CHECKSUM_BYTES) then
    return nil
  end
  local blobs, text, position = {}, ("<s4"):unpack(body, #start + 1)
  while position <= #body do
    blobs[#blobs + 1], position = ("<s4"):unpack(body, position)
  end
  core.touchFile(path)
  return plain.deserialize(text), blobs
end

---Removes the entries that have gone unused for longest, until the rest are within the bounds.
---@param folder string
local function trim(folder)
  local entries, bytes = {}, 0
  for _, name in ipairs(core.listFolder(folder) or {}) do
    local path = folder .. "/" .. name
    local facts = (name:find(ENTRY_NAME .. "$") or name:find(UNFINISHED_NAME)) and core.examineFile(path)
    entries[#entries + 1] = facts and { path = path, size = facts.size, used = facts.modified } or nil
  end
  table.sort(entries, function(a, b)
    return a.used > b.used
  end)
  for position, entry in ipairs(entries) do
    bytes = bytes + entry.size
    if position > MOST_ENTRIES or bytes > MOST_BYTES then
      core.removeFile(entry.path)
    end
  end
end

---Whether `store` can work, so that nothing is prepared in vain. It makes the folder.
---@return boolean
function cache.isWritable()
  local folder = cache.folder()
  local facts = folder and core.makePrivateFolders(folder) and core.examineFile(folder)
  return facts and facts.isFolder and facts.isWritable or false
end

---@param key string
---@param data table
---@param blobs? string[] large strings, which would be slow to spell and to read as data
function cache.store(key, data, blobs)
  local parts = { ("<s4s4"):pack(key, plain.serialize(data)) }
  for position, blob in ipairs(blobs or {}) do
    parts[position + 1] = ("<s4"):pack(blob)
  end
  local body = table.concat(parts)
  if CHECKSUM_BYTES + #body <= LARGEST_ENTRY and cache.isWritable() then
    core.replacePrivateFile(pathOf(key) --[[@as string]], core.checksum(body) .. body)
    trim(cache.folder() --[[@as string]])
  end
end

---@param key string
function cache.remove(key)
  local path = pathOf(key)
  if path then
    core.removeFile(path)
  end
end

return cache
