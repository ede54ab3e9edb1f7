-- Finds which devices are one physical card seen through several drivers.
local drivers = require "clinfo.choose.hardware.drivers"
local identity = require "clinfo.choose.hardware.identity"

local cards = {}

---@class clinfo.Card
---@field pci string?
---@field shownBy table<string, true> the drivers that show it

---@class clinfo.Sighting
---@field device clinfo.Device
---@field driver string
---@field pci string?
---@field uuid string?
---@field order string

---No driver shows a card twice: two of its devices with one address are partitions, and with one UUID, twins from a
---driver that makes UUIDs from the model. For the same reason, different addresses outweigh equal UUIDs.
---@param sighting clinfo.Sighting
---@param candidates clinfo.Card[]?
---@return clinfo.Card?
local function match(sighting, candidates)
  for _, card in ipairs(candidates or {}) do
    if not card.shownBy[sighting.driver] and (not card.pci or not sighting.pci or card.pci == sighting.pci) then
      return card
    end
  end
  return nil
end

---Devices with both an address and a UUID come first, since they link devices that have only one of the two. Where keys
---conflict the earliest sighting wins, so ties go by platform name: the loader's order must not change the result.
---@param devices clinfo.Device[]
---@return clinfo.Sighting[]
local function sightingsOf(devices)
  local sightings = {}
  for index, device in ipairs(devices) do
    local pci, uuid, platform = identity.pci(device), identity.uuid(device), device.platform
    sightings[index] = {
      device = device,
      driver = platform.index .. drivers.of(device).name,
      pci = pci,
      uuid = uuid,
      order = ("%d %s %s %09d"):format(pci and uuid and 1 or 2, platform.name, platform.version, index),
    }
  end
  table.sort(sightings, function(a, b)
    return a.order < b.order
  end)
  return sightings
end

---For each device, a value that it shares with the other views of its card.
---@param devices clinfo.Device[] of one machine
---@return table<clinfo.Device, clinfo.Card>
function cards.identify(devices)
  local cardOf, byKey = {}, {}
  for _, sighting in ipairs(sightingsOf(devices)) do
    local card = match(sighting, byKey[sighting.pci]) or match(sighting, byKey[sighting.uuid])
    card = card or { pci = sighting.pci, shownBy = {} }
    card.shownBy[sighting.driver], cardOf[sighting.device] = true, card
    for _, key in pairs { sighting.pci, sighting.uuid } do
      byKey[key] = byKey[key] or {}
      table.insert(byKey[key], card)
    end
  end
  return cardOf
end

return cards
