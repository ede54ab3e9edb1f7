-- Finds which platform or device of one machine is which of another, whatever their order.
local identity = require "clinfo.choose.hardware.identity"

local match = {}

---@alias clinfo.Trait fun(object: any): any nil if the object does not tell

---@param name string
---@return clinfo.Trait
local function field(name)
  return function(object)
    return object[name]
  end
end

local name, vendor, uuid, slot = field "name", field "vendor", identity.uuid, identity.pci

---Mesa puts the versions of the kernel and of LLVM in brackets at the end of the name.
---@type clinfo.Trait
local function model(device)
  return device.name and (device.name:match "^(.-) %(" or device.name)
end

---@type clinfo.Trait
local function firstModel(platform)
  local device = platform:listCLDevices()[1]
  return device and model(device)
end

---@type clinfo.Trait
local function nameless(object)
  return object.name == nil or nil
end

-- Each entry is a set of traits that proves identity; the surest come first.
local PROOFS = {
  platform = {
    { name, field "version", firstModel },
    { name, firstModel },
    { name, field "version" },
    { name },
    { vendor, firstModel },
    { nameless },
  },
  device = {
    { uuid, name },
    { uuid, slot },
    { slot, model },
    { name, field "globalMemSize", field "maxComputeUnits" },
    { name },
    { uuid },
    { model },
    { vendor, field "type", field "maxComputeUnits", field "maxClockFrequency" },
    { nameless },
  },
}

---@param object clinfo.Object
---@param proof clinfo.Trait[]
---@return string?
local function keyOf(object, proof)
  local parts = {}
  for index, trait in ipairs(proof) do
    local value = trait(object)
    if value == nil then
      return nil
    end
    parts[index] = tostring(value):gsub("%s+", " ")
  end
  return table.concat(parts, "\n")
end

---Pairs the objects of two lists. Those that nothing tells apart are paired in their order.
---@param kind "platform"|"device"
---@param olds clinfo.Object[]
---@param news clinfo.Object[]
---@return table<clinfo.Object, clinfo.Object> oldOf
---@return table<clinfo.Object, clinfo.Object> newOf
function match.pair(kind, olds, news)
  local oldOf, newOf = {}, {}
  for _, proof in ipairs(PROOFS[kind]) do
    local waiting = {}
    for index = #olds, 1, -1 do
      local key = not newOf[olds[index]] and keyOf(olds[index], proof)
      if key then
        waiting[key] = waiting[key] or {}
        table.insert(waiting[key], olds[index])
      end
    end
    for _, new in ipairs(news) do
      local candidates = not oldOf[new] and waiting[keyOf(new, proof)]
      local old = candidates and table.remove(candidates)
      if old then
        oldOf[new], newOf[old] = old, new
      end
    end
  end
  return oldOf, newOf
end

return match
