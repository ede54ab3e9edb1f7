-- cl.rank and cl.select: what a script gets from the survey of a machine.
local errors = require "clinfo.errors"
local fleet = require "clinfo.choose.rank.fleet"
local printing = require "clinfo.base.printing"
local rankTable = require "clinfo.choose.rank.table"
local rules = require "clinfo.choose.rank.rules"
local selector = require "clinfo.choose.selector"
local surveys = require "clinfo.choose.rank.surveys"
local wording = require "clinfo.choose.rank.wording"

local rank = {}

---One card of a ranking.
---@class clinfo.RankEntry
---@field device clinfo.Device
---@field flops number
---@field reason string
---@field alternatives clinfo.Device[] the same card under its other drivers, best first

---The devices that pass the filters, best first. It prints as a table.
---@alias clinfo.Ranking clinfo.RankEntry[]

local entryMetatable = {
  __name = "clinfo.RankEntry",
  __index = errors.onlyFields("rank entry", "device flops reason alternatives"),
  __tostring = wording.entry,
}

---The cards that pass every filter, best first. The list prints as the table of `lua-clinfo --rank`.
---@param machine clinfo.Machine
---@param ... clinfo.AnyFilter
---@return clinfo.Ranking
function rank.rank(machine, ...)
  local survey, entries = surveys.take(machine, surveys.request(...)), {}
  for place, card in ipairs(survey.cards) do
    local reason = table.concat(wording.remarks(card), "; ")
    local entry = { device = card[1].device, flops = card[1].flops, reason = reason, alternatives = printing.mark {} }
    for index = 2, #card do
      entry.alternatives[index - 1] = card[index].device
    end
    entries[place] = setmetatable(entry, entryMetatable)
  end
  return setmetatable(entries, {
    __name = "clinfo.Ranking",
    __tostring = function()
      return rankTable.format { fleet.summarize(survey) }
    end,
  })
end

---Every acceptable device in the order in which to try them: a card's other drivers come before the next card,
---unless they stand worse than it.
---@param machine clinfo.Machine
---@param ... clinfo.AnyFilter
---@return clinfo.Device[]?
---@return string? message
function rank.candidates(machine, ...)
  local request = surveys.request(...)
  request.accepts = selector.compile(request.accepts, machine.live and selector.environment() or nil)
  local survey = surveys.take(machine, request)
  if #survey.cards == 0 then
    return nil, wording.failure(survey)
  end
  local devices = {}
  for standing = 1, rules.STANDINGS do
    for _, card in ipairs(survey.cards) do
      for _, view in ipairs(card) do
        devices[#devices + 1] = view.standing == standing and view.device or nil
      end
    end
  end
  return devices
end

---The best device that passes every filter, or nil and why each was turned down.
---@param machine clinfo.Machine
---@param ... clinfo.AnyFilter
---@return clinfo.Device?
---@return string? message
function rank.select(machine, ...)
  local devices, message = rank.candidates(machine, ...)
  if not devices then
    return nil, message
  end
  return devices[1]
end

return rank
