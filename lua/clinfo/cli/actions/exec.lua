-- The action of --select with --exec: this process becomes another program, which is told the device.

local choosing = require "clinfo.cli.choosing"
local core = require "clinfo.core"
local handover = require "clinfo.cli.handover"
local printable = require("clinfo.base.text").printable
local results = require "clinfo.cli.results"
local view = require "clinfo.icd.isolate.view"
local wording = require "clinfo.choose.rank.wording"

local ENOENT = 2

-- As a shell and `env` end.
local CANNOT_RUN, NOT_FOUND = 126, 127

local CANNOT_HIDE = "did not run '%s': this system cannot hide a driver from another program, which would fail in it "
  .. "or count the devices differently; lua-clinfo --doctor says how to turn the driver off"

local actions = {}

---The child's work.
---@param settings clinfo.Settings
---@return { variables: table<string, string|false>?, warnings: string[], status: integer? }
function actions.choose(settings)
  local survey = choosing.survey(settings)
  if not survey.cards[1] then
    return { warnings = { wording.failure(survey) }, status = results.NO }
  end
  local device = survey.cards[1][1].device
  return { variables = handover.variables(device), warnings = { handover.caveat(device, survey.machine) } }
end

---Returns only if the program cannot be run. It must not load a driver that was left out: that could crash it, and
---would move the addresses.
---@param words string[] the program and its arguments
---@param variables table<string, string|false>
---@param drivers? clinfo.Registration[] the only ones that it is to see
---@return clinfo.CommandResult
local function become(words, variables, drivers)
  local shown <close> = drivers and view.of(drivers)
  if shown and shown.hidden and shown.hidden[1] then
    return { warnings = { CANNOT_HIDE:format(printable(words[1])) }, status = results.TROUBLE }
  elseif shown then
    view.enter(shown)
  end
  for name, value in pairs(variables) do
    core.setVariable(name, value or nil)
  end
  local _, reason, code = core.becomeProgram(words, shown and shown.folder)
  local message = ("cannot run '%s': %s"):format(printable(words[1]), reason)
  return { warnings = { message }, status = code == ENOENT and NOT_FOUND or CANNOT_RUN }
end

---@param settings clinfo.Settings
---@return clinfo.CommandResult
function actions.select(settings)
  local result, kept = choosing.run("clinfo.cli.actions.exec", "choose", settings)
  if result.variables then
    result.sequel = function()
      return become(settings.exec, result.variables, kept)
    end
  end
  return result
end

return actions
