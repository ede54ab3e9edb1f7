-- Programs into the cache, and out of it again.
local binaries = require "clinfo.compute.build.binaries"
local cache = require "clinfo.compute.build.cache"
local compiler = require "clinfo.compute.build.compiler"
local core = require "clinfo.core"
local signatures = require "clinfo.compute.signatures"

local cached = {}

-- Where binaries cost a compilation for each kernel, a program with more is stored only when it is built a second time:
-- one that is being edited never is.
local FEW_KERNELS = 8

---Its blobs are the binaries, in the order of the devices.
---@class clinfo.CacheEntry
---@field words string[] the options with which it built
---@field logs string[] by the position of the device
---@field links table<string, string>
---@field facts clinfo.ProgramFacts

---@param notes clinfo.ProgramNotes
---@param key string
---@param entry clinfo.CacheEntry
---@param list string[] binaries
local function keepFactsIn(notes, key, entry, list)
  function notes.keepFacts()
    entry.facts = notes.facts
    cache.store(key, entry, list)
  end
end

---Makes the program that the cache has under the key, and fills the notes with what was kept of it.
---@param notes clinfo.ProgramNotes
---@param key string
---@param binaryType clinfo.BinaryType
---@return clinfo.Program? program without notes; nil if there is none, or the driver refuses it
---@return string[]? words the options with which it built
function cached.load(notes, key, binaryType)
  local entry, list = cache.load(key)
  if not (entry and list and #list == #notes.devices) then
    return nil
  end
  local isMade, made = pcall(core.programFromBinaries, notes.context, notes.devices, list)
  local loaded = isMade and made --[[@as clinfo.Program]] or nil
  local options = compiler.revealingTypes(notes.context, entry.words)
  if not loaded or binaryType == "EXECUTABLE" and core.buildProgram(loaded, notes.devices, options) ~= 0 then
    local _ <close> = loaded
    cache.remove(key)
    return nil
  end
  notes.facts, notes.links, notes.cachedLogs = entry.facts, entry.links, {}
  for position, device in ipairs(notes.devices) do
    notes.cachedLogs[device] = entry.logs[position]
  end
  keepFactsIn(notes, key, entry, list)
  return loaded, entry.words
end

---@param program clinfo.Program
---@param key string
---@return boolean
local function isWorthStoring(program, key)
  local quirks, names = core.notesOf(program.context).quirks, program:getKernelNames()
  for _, name in ipairs(names) do
    if #name > (quirks.longestKernelName or math.huge) then
      return false
    end
  end
  if quirks.compilesForBinaries and #names > FEW_KERNELS and not cache.load(key) then
    cache.store(key, {})
    return false
  end
  return true
end

---@param program clinfo.Program just built, compiled or linked, for all its devices
---@param key string
---@param words string[] the options with which it was
function cached.store(program, key, words)
  local notes, hasKernels = core.notesOf(program), program:isExecutable()
  if not cache.isWritable() or hasKernels and not isWorthStoring(program, key) then
    return
  elseif hasKernels then
    signatures.ofProgram(program)
  end
  local byDevice, list = binaries.of(program), {}
  ---@type clinfo.CacheEntry
  local entry = { words = words, logs = {}, links = notes.links, facts = notes.facts }
  for position, device in ipairs(notes.devices) do
    if not byDevice[device] then
      return
    end
    list[position], entry.logs[position] = byDevice[device], core.buildLog(program, device)
  end
  keepFactsIn(notes, key, entry, list)
  notes.keepFacts()
end

return cached
