-- What a call of `tuneProgram` asks for.
local core = require "clinfo.core"
local errors = require "clinfo.errors"
local options = require "clinfo.compute.options"
local race = require "clinfo.measure.profiling.race"
local sources = require "clinfo.compute.sources"
local space = require "clinfo.measure.tuner.space"

---@class clinfo.TuneProgramOptions
---@field source? string|string[]
---@field files? string|string[] in place of `source`
---@field options? string|string[] for every build
---@field kernel string its name
---@field defines? table<string, (string|number|boolean)[]|string|number|boolean> the values to try for each
---@field where? fun(defines: clinfo.Defines): any whether a combination is worth trying
---@field globalSize clinfo.Size|fun(defines: clinfo.Defines): clinfo.Size
---@field localSize? clinfo.Size|fun(defines: clinfo.Defines): clinfo.Size? without one, it is tuned too
---@field arguments? table|fun(defines: clinfo.Defines): table by name or in order
---@field check? fun(defines: clinfo.Defines): any, string? whether the result of one run is right, and if not, why
---@field seconds? number after which no new variant is started; 60 by default
---@field cache? boolean whether to remember the winner

---@class clinfo.TuningJob
---@field queue clinfo.Queue
---@field given clinfo.TuneProgramOptions
---@field space clinfo.Space
---@field seconds number
local Job = {}
Job.__index = Job

local job = {}

local SECONDS = 60

local OPTIONS = {
  source = "string|table", files = "string|table", options = "string|table", kernel = "string", defines = "table",
  where = "function", globalSize = "number|table|function", localSize = "number|table|function",
  arguments = "table|function", check = "function", seconds = "number", cache = "boolean",
}

---How one variant is launched.
---@class clinfo.VariantLaunch
---@field globalSize clinfo.Size
---@field localSize? clinfo.Size
---@field arguments table

---@param option any a value, or a function that gives it
---@param defines clinfo.Defines
---@return any value a copy if it is a table, which the script may fill again for the next variant
local function valueFor(option, defines)
  if type(option) == "function" then
    option = option(defines)
  end
  if type(option) ~= "table" then
    return option
  end
  local copy = {}
  for key, value in pairs(option) do
    copy[key] = value
  end
  return copy
end

---@param defines clinfo.Defines
---@return clinfo.VariantLaunch
function Job:launchOf(defines)
  local given = self.given
  return {
    globalSize = valueFor(given.globalSize, defines),
    localSize = valueFor(given.localSize, defines),
    arguments = errors.checkType(valueFor(given.arguments or {}, defines), "table", "the result of 'arguments'"),
  }
end

---A new program that is not built.
---@return clinfo.Program?
---@return string? reason why a file cannot be read
function Job:createProgram()
  if self.given.files then
    return sources.fromFiles(self.queue.context, self.given.files)
  end
  return sources.create(self.queue.context, self.given.source)
end

---@param defines clinfo.Defines
---@return string[] words of the options, without the folders
---@return string[] folders
function Job:optionsFor(defines)
  return options.parse(options.read(self.given.options, defines), core.notesOf(self.queue.context).quirks)
end

---@param queue clinfo.Queue
---@param given clinfo.TuneProgramOptions
---@return clinfo.TuningJob
function job.new(queue, given)
  core.check(queue, "queue")
  given = errors.checkOptions(given, OPTIONS)
  if (given.source == nil) == (given.files == nil) then
    errors.raise "tuneProgram needs either the option 'source' or the option 'files'"
  end
  for _, name in ipairs { "kernel", "globalSize" } do
    if given[name] == nil then
      errors.raise("tuneProgram needs the option '%s'", name)
    end
  end
  local self = setmetatable({ queue = queue, given = given, seconds = race.checkSeconds(given.seconds, SECONDS) }, Job)
  self.space = space.new(given.defines or {}, given.where)
  self:optionsFor(self.space.fixed)
  return self
end

return job
