-- The cures that every system has, in this system's words.
local filenames = require "clinfo.icd.filenames"
local system = require "clinfo.system"

---@class clinfo.Shell
---@field quote fun(word: string): string
---@field export fun(name: string, value: string): string
---@field unset fun(name: string): string
---@field isExport fun(command: string): boolean

---@alias clinfo.Remedy fun(): advice: string?, cure: string?

---What the doctor tells the users of one system.
---@class clinfo.SystemAdvice
---@field shell clinfo.Shell
---@field listCards string the command that shows the graphics cards, whatever their drivers do
---@field install [string, string] advice and cure for a machine with no driver
---@field reach [string, string] for a driver that finds no device
---@field twins? [string, string] for a driver that a report lists twice
---@field drivers table<string, [string, string]> for a particular one that finds no device, by its id in hints.lua
---@field checks table<string, clinfo.Remedy> what may keep such a driver from working for this user
---@field skipped? fun(library: string): string, string for a driver that works only by itself
---@field disable? fun(driver: clinfo.Registration|clinfo.Culprit): string, string? the command, and how to run it

local cures = {}

---@type clinfo.SystemAdvice
cures.advice = system.part "doctor.advice"

cures.REINSTALL = "Reinstall that driver, or take it from the loader"

local shell = cures.advice.shell

---Adds terms to CLINFO_DEVICE, and keeps those that it has.
---@param terms string[]
---@param current string
---@return string
function cures.narrowChoice(terms, current)
  local all = { current:find "%S" and current or nil }
  for _, term in ipairs(terms) do
    all[#all + 1] = not (",%s,"):format(current):find((",%s,"):format(term), 1, true) and term or nil
  end
  return shell.export("CLINFO_DEVICE", table.concat(all, ","))
end

---The libraries that leave a variable together, since one cure would otherwise undo another.
---@param survey clinfo.InstallationSurvey
---@return table<string, true>
local function faultyIn(survey)
  local isFaulty = {}
  for _, culprit in ipairs(survey.leftOut) do
    isFaulty[culprit.library or culprit.file] = true
  end
  for _, other in ipairs(survey.drivers) do
    if other.linkerReason or other.census and #other.census.platforms == 0 and not survey.census.hasDevice then
      isFaulty[other.library] = true
    end
  end
  return isFaulty
end

---Takes a driver from the loader, in a way that can be undone.
---@param advice string
---@param driver clinfo.Registration|clinfo.Culprit
---@param survey clinfo.InstallationSurvey
---@return string advice
---@return string cure
function cures.unregister(advice, driver, survey)
  local variable = driver.variable
  if not variable then
    local cure, manner = cures.advice.disable(driver)
    return advice .. (manner or ""), cure
  end
  local others, isFaulty = {}, faultyIn(survey)
  for _, library in ipairs(variable == filenames.VARIABLE and system.pathsIn(variable) or {}) do
    others[#others + 1] = library ~= driver.library and not isFaulty[library] and library or nil
  end
  return advice, others[1] and shell.export(variable, table.concat(others, system.LIST_SEPARATOR))
    or shell.unset(variable)
end

return cures
