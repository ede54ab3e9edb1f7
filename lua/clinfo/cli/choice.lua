-- What --select and --rank print, for this machine and for saved ones alike.

local fleet = require "clinfo.choose.rank.fleet"
local json = require "clinfo.base.json"
local printable = require("clinfo.base.text").printable
local rankTable = require "clinfo.choose.rank.table"
local results = require "clinfo.cli.results"

local KEYS = { "address", "name", "platform", "type", "pci", "uuid", "flops", "reason" }
local FLEET_KEYS = { "file", table.unpack(KEYS) }

local choice = {}

---@param entry clinfo.FleetEntry
---@return string
local function entryJson(entry)
  local fields = setmetatable({ reason = table.concat(entry.remarks, "; ") }, { __index = entry })
  return json.record(fields, entry.file and FLEET_KEYS or KEYS)
end

---@param summaries clinfo.Summary[]
---@return string
local function rankingJson(summaries)
  local ranking, refused = {}, {}
  for place, card in ipairs(fleet.cards(summaries)) do
    ranking[place] = entryJson(card)
  end
  for _, summary in ipairs(summaries) do
    for _, refusal in ipairs(summary.refusals) do
      table.insert(refused, entryJson(refusal))
    end
  end
  return json.object { json.member("ranking", json.array(ranking)), json.member("refused", json.array(refused)) }
end

---@param search clinfo.FleetSearch
---@param settings clinfo.Settings
---@return clinfo.CommandResult
function choice.ofBest(search, settings)
  local best = search.best
  if not best then
    local warnings = search.failures[1] and { table.concat(search.failures, "\n") }
    return { output = settings.json and "null\n", warnings = warnings, status = results.NO }
  elseif settings.json then
    return { output = entryJson(best) .. "\n" }
  end
  local columns = { best.address, printable(best.name or ""), best.file and printable(best.file) }
  return { output = table.concat(columns, "\t") .. "\n" }
end

---@param summaries clinfo.Summary[]
---@param settings clinfo.Settings
---@return clinfo.CommandResult
function choice.ofRanking(summaries, settings)
  local result = { status = results.NO }
  for _, summary in ipairs(summaries) do
    if summary.cards[1] then
      result.status = nil
    end
  end
  if settings.json then
    result.output = rankingJson(summaries) .. "\n"
  elseif summaries[1] then
    result.output = rankTable.format(summaries, settings.color) .. "\n"
  end
  return result
end

return choice
