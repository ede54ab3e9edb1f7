-- The saved reports that the command is given: files, the files of folders, and standard input.

local core = require "clinfo.core"
local errors = require "clinfo.errors"
local neutral = require "clinfo.base.neutral"
local printable = require("clinfo.base.text").printable
local progress = require "clinfo.measure.profiling.progress"
local reader = require "clinfo.reports.read"
local results = require "clinfo.cli.results"
local system = require "clinfo.system"

local STANDARD_INPUT = "standard input"

---@class clinfo.SavedReports
---@field isFleet boolean several paths were given, or a folder
---@field package paths string[]
---@field package troubles string[] why files or folders cannot be read
---@field package gaps string[] what the reports lack
---@field package hasReadInput? boolean
local Reports = {}
Reports.__index = Reports

---@param path string
---@param reason string?
function Reports:complain(path, reason)
  table.insert(self.troubles, ("%s: %s"):format(printable(path), reason))
end

---Folders within it are passed over. A pipe or a device is not opened, since it might never answer.
---@param folder string
function Reports:addFolder(folder)
  local names, reason = core.listFolder(folder)
  local prefix, before = system.join(folder, ""), #self.paths + #self.troubles
  neutral.sort(names or {})
  for _, name in ipairs(names or {}) do
    local facts, failure = core.examineFile(prefix .. name)
    if facts and facts.isRegular then
      table.insert(self.paths, prefix .. name)
    elseif not (facts and facts.isFolder) then
      self:complain(prefix .. name, failure or "not a regular file")
    end
  end
  if #self.paths + #self.troubles == before then
    self:complain(folder, reason or "the folder has no file")
  end
end

---@param path string
---@return clinfo.Machine?
---@return string? message
function Reports:read(path)
  if path ~= "-" then
    return reader.load(path)
  elseif self.hasReadInput then
    return nil, STANDARD_INPUT .. " can be read only once"
  end
  self.hasReadInput = true
  core.useBinaryMode(io.stdin)
  return reader.read(io.stdin, STANDARD_INPUT)
end

---The file is given only in a fleet. It may return a warning about the report.
---@alias clinfo.ReportUse fun(machine: clinfo.Machine, file: string?): string?

---@param use clinfo.ReportUse
---@param machine clinfo.Machine
---@param name string its file's
function Reports:apply(use, machine, name)
  local prefix = printable(name) .. ": "
  for _, gap in ipairs(machine.gaps) do
    table.insert(self.gaps, prefix .. gap.message)
  end
  local isDone, message = pcall(use, machine, self.isFleet and name or nil)
  if isDone then
    self.gaps[#self.gaps + 1] = message and prefix .. message
  elseif self.isFleet then
    self:complain(name, errors.cause(message))
  else
    error(message, 0)
  end
end

---Reads the reports one at a time, and keeps none. One that cannot be read or used raises, except in a fleet.
---@param use clinfo.ReportUse
function Reports:visit(use)
  local line <close> = progress.new()
  for position, path in ipairs(self.paths) do
    if self.isFleet then
      line:show("reports", position - 1, #self.paths)
    end
    local machine, message = self:read(path)
    if machine then
      self:apply(use, machine, path == "-" and STANDARD_INPUT or path)
    elseif self.isFleet then
      table.insert(self.troubles, message)
    else
      errors.raise("%s", message)
    end
  end
end

---Adds what could not be read, and what the reports lack, to an action's result.
---@param result clinfo.CommandResult
---@return clinfo.CommandResult
function Reports:conclude(result)
  local warnings = result.warnings or {}
  warnings = table.move(warnings, 1, #warnings, #self.gaps + 1, self.gaps)
  result.warnings = warnings
  if self.troubles[1] then
    result.warnings = table.move(warnings, 1, #warnings, #self.troubles + 1, self.troubles)
    result.status = results.TROUBLE
  end
  return result
end

local saved = {}

---@param paths string[] of files and folders; "-" is standard input
---@return clinfo.SavedReports
function saved.list(paths)
  local self = setmetatable({ paths = {}, troubles = {}, gaps = {}, isFleet = #paths > 1 }, Reports)
  for _, path in ipairs(paths) do
    local facts = path ~= "-" and core.examineFile(path)
    if facts and facts.isFolder then
      self.isFleet = true
      self:addFolder(path)
    else
      table.insert(self.paths, path)
    end
  end
  return self
end

---Reads reports that are all needed, or raises why one cannot be read.
---@param paths string[] of files; "-" is standard input
---@return clinfo.Machine[]
---@return string[] gaps what they lack
function saved.loadAll(paths)
  local machines, gaps = {}, {}
  setmetatable({ paths = paths, gaps = gaps, isFleet = false }, Reports):visit(function(machine)
    table.insert(machines, machine)
  end)
  return machines, gaps
end

return saved
