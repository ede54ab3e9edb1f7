-- What changed from one machine to another.
local changes = require "clinfo.reports.diff.changes"
local core = require "clinfo.core"
local errors = require "clinfo.errors"
local gaps = require "clinfo.model.gaps"
local machine = require "clinfo.model.machine"
local match = require "clinfo.reports.diff.match"
local object = require "clinfo.model.object"
local properties = require "clinfo.model.properties"
local sortedKeys = require "clinfo.base.sorted_keys"

local diff = {}

-- These are new with every start of the machine, and NVIDIA's LUID holds garbage.
local PER_BOOT = { CL_DEVICE_LUID_KHR = true, CL_DEVICE_PROFILING_TIMER_OFFSET_AMD = true }
local HANDLES = { pointer = true, pointers = true }

---@class clinfo.Comparison
---@field changes clinfo.Changes
---@field old clinfo.Description
---@field new clinfo.Description
local Comparison = {}
Comparison.__index = Comparison

---@param change clinfo.Change
function Comparison:add(change)
  self.changes[#self.changes + 1] = changes.change(change)
end

---Lists the members that only one of two sets has.
---@param subject clinfo.Object
---@param row clinfo.Property
---@param old table<string, true>
---@param new table<string, true>
function Comparison:sets(subject, row, old, new)
  for _, side in ipairs { { "removed", old, new }, { "added", new, old } } do
    for _, item in ipairs(sortedKeys(side[2])) do
      if not side[3][item] then
        self:add { kind = side[1], subject = subject, property = row.name, item = item }
      end
    end
  end
end

---@param subject clinfo.Object
---@param row clinfo.Property
---@param old {name: string, version: integer}[]
---@param new {name: string, version: integer}[]
function Comparison:versionedLists(subject, row, old, new)
  -- That an extension came or went is told by the plain list; here only its version counts.
  local isOfExtensions = row.field == "extensionsWithVersion"
  local function setOf(list, other)
    local set, inOther = {}, {}
    for _, item in ipairs(other) do
      inOther[item.name] = true
    end
    for _, item in ipairs(list) do
      set[changes.spell(item, row.type.element)] = not isOfExtensions or inOther[item.name] or nil
    end
    return set
  end
  self:sets(subject, row, setOf(old, new), setOf(new, old))
end

---clinfo prints each queue family's properties in place of its capabilities.
---@param families table[]
---@return boolean
local function hidesCapabilities(families)
  for _, family in ipairs(families) do
    if family.capabilities ~= family.properties then
      return false
    end
  end
  return true
end

---@param families table[]
---@return table[]
local function withoutCapabilities(families)
  local copies = {}
  for position, family in ipairs(families) do
    copies[position] = { name = family.name, count = family.count, properties = family.properties }
  end
  return copies
end

---Cuts two answers down to what both their forms can hold.
---@param row clinfo.Property
---@param old any
---@param new any
---@return any old
---@return any new
function Comparison:inCommon(row, old, new)
  if row.type.kind == "bits" then
    local shown = ((self.old.shownBits or {})[row.name] or -1) & ((self.new.shownBits or {})[row.name] or -1)
    return old & shown, new & shown
  elseif row.type.name == "queueFamiliesIntel" and (hidesCapabilities(old) or hidesCapabilities(new)) then
    return withoutCapabilities(old), withoutCapabilities(new)
  end
  return old, new
end

---Compares two answers; one is nil if its query failed.
---@param subject clinfo.Object?
---@param row clinfo.Property
---@param old any
---@param new any
function Comparison:answers(subject, row, old, new)
  local type = row.type
  if old and new then
    old, new = self:inCommon(row, old, new)
  end
  if old ~= nil then
    old = type.digest(old)
  end
  if new ~= nil then
    new = type.digest(new)
  end
  if subject and old and new and type.name == "nameVersions" then
    self:versionedLists(subject, row, old, new)
  elseif subject and old and new and changes.isSet(type) then
    self:sets(subject, row, old, new)
  elseif changes.spell(old, type) ~= changes.spell(new, type) then
    self:add { kind = "changed", subject = subject, property = row.name, old = old, new = new }
  end
end

---A property that one of the reports does not hold is not compared.
---@param old clinfo.Object
---@param new clinfo.Object
function Comparison:properties(old, new)
  for _, row in ipairs(properties[object.kind(new)]) do
    if not (row.volatile or PER_BOOT[row.name] or HANDLES[row.type.name]) then
      local before, failedBefore = object.answer(old, row.name)
      local after, failedAfter = object.answer(new, row.name)
      local isHeld = (before ~= nil or failedBefore) and (after ~= nil or failedAfter)
      if isHeld and before ~= after and (object.supports(old, row) or object.supports(new, row)) then
        self:answers(new, row, before, after)
      end
    end
  end
end

---Whether a report is too partial to show that something is not among these objects.
---@param description clinfo.Description
---@param objects clinfo.Object[]
---@param platform? clinfo.Platform whose devices they are
---@return boolean
local function mayHide(description, objects, platform)
  for _, listed in ipairs(description.gaps and objects or {}) do
    if listed.name == nil then
      return true
    end
  end
  return gaps.has(description, "platforms") or platform ~= nil and gaps.has(description, "devices", platform.index)
end

---@param kind "platform"|"device"
---@param olds clinfo.Object[]
---@param news clinfo.Object[]
---@param oldPlatform? clinfo.Platform
---@param newPlatform? clinfo.Platform
function Comparison:objects(kind, olds, news, oldPlatform, newPlatform)
  local isOldUnsure, isNewUnsure = mayHide(self.old, olds, oldPlatform), mayHide(self.new, news, newPlatform)
  local oldOf, newOf = match.pair(kind, olds, news)
  local function visit(old, new)
    if old and new then
      self:properties(old, new)
    elseif new and isOldUnsure or old and isNewUnsure or (old or new).name == nil and (isOldUnsure or isNewUnsure) then
      return
    else
      self:add { kind = new and "added" or "removed", subject = old or new }
    end
    if kind == "platform" then
      self:objects("device", old and old:listCLDevices() or {}, new and new:listCLDevices() or {}, old, new)
    end
  end
  for _, old in ipairs(olds) do
    if not newOf[old] then
      visit(old, nil)
    end
  end
  for _, new in ipairs(news) do
    visit(oldOf[new], new)
  end
end

function Comparison:loaders()
  for _, row in ipairs(self.old.loader and self.new.loader and properties.loader or {}) do
    local before, after = self.old.loader[row.name], self.new.loader[row.name]
    if type(before) == "string" and type(after) == "string" then
      self:answers(nil, row, before, after)
    end
  end
end

---@param value any
---@return clinfo.Description
local function descriptionOf(value)
  if not (machine.is(value) and value.description) then
    errors.raise("diff compares two machines from cl.load, cl.parse or cl.snapshot, got %s", core.describe(value))
  end
  return value.description
end

---@param old clinfo.Machine
---@param new clinfo.Machine
---@return clinfo.Changes
function diff.compare(old, new)
  local comparison = { changes = changes.list(), old = descriptionOf(old), new = descriptionOf(new) }
  setmetatable(comparison, Comparison)
  for _, side in ipairs { "old", "new" } do
    for _, gap in ipairs(comparison[side].gaps or {}) do
      changes.caution(comparison.changes, ("%s: %s"):format(side, gap.message))
    end
  end
  comparison:objects("platform", old.platforms, new.platforms)
  comparison:loaders()
  return comparison.changes
end

return diff
