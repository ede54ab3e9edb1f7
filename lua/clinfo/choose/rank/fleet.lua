-- Ranks the cards of several machines together.
local printable = require("clinfo.base.text").printable
local rules = require "clinfo.choose.rank.rules"
local surveys = require "clinfo.choose.rank.surveys"
local wording = require "clinfo.choose.rank.wording"

local fleet = {}

---@class clinfo.FleetMember
---@field machine clinfo.Machine
---@field label? string what to call it, when there are several

---@class clinfo.FleetCard
---@field card clinfo.Assessment[]
---@field survey clinfo.Survey
---@field order integer

---@param members clinfo.FleetMember[]
---@param ... clinfo.AnyFilter
---@return clinfo.Survey[]
function fleet.survey(members, ...)
  local request, all = surveys.request(...), {}
  for index, member in ipairs(members) do
    all[index] = surveys.take(member.machine, request)
    all[index].label = member.label
  end
  return all
end

---Best first; of equal cards, that of the machine named first.
---@param surveyed clinfo.Survey[]
---@return clinfo.FleetCard[]
function fleet.cards(surveyed)
  local all = {}
  for _, survey in ipairs(surveyed) do
    for _, card in ipairs(survey.cards) do
      all[#all + 1] = { card = card, survey = survey, order = #all + 1 }
    end
  end
  table.sort(all, function(a, b)
    return rules.isBetter(a.card[1], b.card[1]) or a.order < b.order and not rules.isBetter(b.card[1], a.card[1])
  end)
  return all
end

---The best device of all and its machine's label, or nil and why no machine has one.
---@param members clinfo.FleetMember[]
---@param ... clinfo.AnyFilter
---@return clinfo.Device?
---@return string? labelOrMessage
function fleet.select(members, ...)
  local surveyed = fleet.survey(members, ...)
  local best = fleet.cards(surveyed)[1]
  if best then
    return best.card[1].device, best.survey.label
  end
  local messages = {}
  for index, survey in ipairs(surveyed) do
    messages[index] = (survey.label and printable(survey.label) .. ": " or "") .. wording.failure(survey)
  end
  return nil, table.concat(messages, "\n")
end

return fleet
