-- Ranks the cards of several machines together. It keeps a summary of each machine and never the machine, which is
-- many times as large.
local identity = require "clinfo.choose.hardware.identity"
local printable = require("clinfo.base.text").printable
local rules = require "clinfo.choose.rank.rules"
local wording = require "clinfo.choose.rank.wording"

local fleet = {}

---What names a device to another program.
---@class clinfo.DeviceTag
---@field address string
---@field name? string
---@field platform? string its name
---@field type? string
---@field pci? string
---@field uuid? string

---A ranked card or a refused device, as plain data.
---@class clinfo.FleetEntry: clinfo.DeviceTag
---@field file? string its machine's name in a fleet
---@field title string
---@field remarks string[]
---@field flops? number nil if it was refused
---@field isFlawed? boolean
---@field keys? (number|string)[] what the rules order it by

---@class clinfo.Summary
---@field file? string
---@field isMeasured? boolean
---@field cards clinfo.FleetEntry[] best first
---@field refusals clinfo.FleetEntry[]
---@field absences string[]

---@param device clinfo.Device
---@return clinfo.DeviceTag
function fleet.tag(device)
  return {
    address = device.address,
    name = identity.name(device),
    platform = device.platform.name,
    type = device.type,
    pci = device.pci,
    uuid = identity.uuid(device),
  }
end

---@param device clinfo.Device
---@param remarks string[]
---@param file string?
---@return clinfo.FleetEntry
local function entryOf(device, remarks, file)
  local entry = fleet.tag(device) --[[@as clinfo.FleetEntry]]
  entry.file, entry.title, entry.remarks = file, wording.title(device), remarks
  return entry
end

---@param survey clinfo.Survey
---@param file? string what to call the machine, when there are several
---@return clinfo.Summary
function fleet.summarize(survey, file)
  local cards, refusals = {}, {}
  for place, card in ipairs(survey.cards) do
    local best = card[1]
    local entry = entryOf(best.device, wording.remarks(card), file)
    entry.flops, entry.isFlawed, entry.keys = best.flops, best.flaw ~= nil, rules.keysOf(best)
    cards[place] = entry
  end
  for place, refusal in ipairs(survey.refusals) do
    refusals[place] = entryOf(refusal.device, { printable(refusal.reason) }, file)
  end
  local absences = wording.absences(survey.machine)
  return { file = file, isMeasured = survey.request.measure, cards = cards, refusals = refusals, absences = absences }
end

---Best first; of equal cards, that of the machine named first.
---@param summaries clinfo.Summary[]
---@return clinfo.FleetEntry[]
function fleet.cards(summaries)
  local all, order = {}, {}
  for _, summary in ipairs(summaries) do
    for _, card in ipairs(summary.cards) do
      table.insert(all, card)
      order[card] = #all
    end
  end
  table.sort(all, function(a, b)
    return rules.isBetter(a, b) or order[a] < order[b] and not rules.isBetter(b, a)
  end)
  return all
end

---The search for a fleet's best device.
---@class clinfo.FleetSearch
---@field best? clinfo.FleetEntry
---@field failures string[] why each machine has no device, as long as none has one
local Search = {}
Search.__index = Search

---@param survey clinfo.Survey
---@param file? string
function Search:add(survey, file)
  local card = fleet.summarize(survey, file).cards[1]
  if card and (not self.best or rules.isBetter(card, self.best)) then
    self.best, self.failures = card, {}
  elseif not self.best then
    table.insert(self.failures, (file and printable(file) .. ": " or "") .. wording.failure(survey))
  end
end

---@return clinfo.FleetSearch
function fleet.search()
  return setmetatable({ failures = {} }, Search)
end

return fleet
