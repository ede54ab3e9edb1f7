-- The action of --diff: what changed between two saved reports.

local changes = require "clinfo.reports.diff.changes"
local diff = require "clinfo.reports.diff"
local json = require "clinfo.base.json"
local results = require "clinfo.cli.results"
local saved = require "clinfo.cli.saved"

local KEYS = { "kind", "subject", "address", "name", "property", "item", "old", "new" }

local actions = {}

---@param found clinfo.Changes
---@return string
local function changesJson(found)
  local records = {}
  for position, change in ipairs(found) do
    records[position] = changes.toPlain(change)
  end
  return json.object { json.member("changes", json.records(records, KEYS)) }
end

---@param settings clinfo.Settings
---@return clinfo.CommandResult
function actions.diff(settings)
  local machines, gaps = saved.loadAll(settings.diff)
  local found = diff.compare(table.unpack(machines))
  local output = settings.json and changesJson(found) or tostring(found)
  return { output = output .. "\n", warnings = gaps, status = found[1] and results.NO }
end

return actions
