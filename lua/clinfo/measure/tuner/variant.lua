-- One combination of defines: its kernel, and the fastest of the local sizes that it has been tried with.
local core = require "clinfo.core"
local errors = require "clinfo.errors"
local neutral = require "clinfo.base.neutral"
local race = require "clinfo.measure.profiling.race"
local sizes = require "clinfo.measure.profiling.sizes"
local snapshot = require "clinfo.measure.tuner.snapshot"
local trial = require "clinfo.measure.profiling.trial"

---@class clinfo.Variant
---@field defines clinfo.Defines
---@field untried? clinfo.Size[] the local sizes that are left, the most promising first; nil before the first build
---@field localSize? clinfo.Size the fastest so far
---@field times? clinfo.ProfilingInfo with that size; nil unless it works
---@field reason? string why it last failed
---@field misuse? string that reason, if it is the kernel's name or arguments that are wrong
---@field isBuilt? boolean whether it has ever built
---@field package job clinfo.TuningJob
---@field package program? clinfo.Program while it is open, as are the next three
---@field package kernel? clinfo.Kernel
---@field package globalSize clinfo.Size
---@field package arguments? { n: integer, [integer]: any }
local Variant = {}
Variant.__index = Variant

local variant = {}

local NO_BUILD, NO_LAUNCH, WRONG = "does not build", "cannot launch", "fails the check"

---Calls `action`, and keeps an error in it as the variant's reason.
---@param self clinfo.Variant
---@param stage string
---@param action fun()
---@return boolean isDone
local function passes(self, stage, action)
  local refusal = race.refusalOf(action)
  self.reason = refusal and stage .. ": " .. refusal or self.reason
  return not refusal
end

---As `passes`, for a step that fails only if the kernel's name or arguments are wrong.
---@param self clinfo.Variant
---@param action fun()
---@return boolean isDone
local function isUsedRightly(self, action)
  local isDone = passes(self, NO_LAUNCH, action)
  self.misuse = not isDone and self.reason or nil
  return isDone
end

---Frees the driver's objects and lets go of the arguments. The results stay.
function Variant:close()
  if self.program then
    self.program:release()
  end
  self.program, self.kernel, self.arguments = nil, nil, nil
end

---@param self clinfo.Variant
---@param mayCache? boolean
local function build(self, mayCache)
  local job = self.job
  local program, reason = job:createProgram()
  self.program = program or errors.raise("%s", reason)
  core.notesOf(self.program).needsCompiler = not mayCache
  self.program:build(job.given.options, self.defines, job.queue.device)
  self.isBuilt = true
end

---Builds it, unless it is open. The script is asked for the arguments each time, so that a `check` which reads the
---buffers that it made last reads this variant's.
---@param mayCache? boolean whether the program cache is read and written
---@return boolean isOpen
function Variant:open(mayCache)
  local launch = self.job:launchOf(self.defines)
  local isBuilt = self.kernel ~= nil or passes(self, NO_BUILD, function()
    build(self, mayCache)
  end)
  local hasKernel = isBuilt and isUsedRightly(self, function()
    self.kernel = self.kernel or self.program:createCLKernel(self.job.given.kernel)
    self.arguments = trial.arguments(self.kernel, launch.arguments)
  end)
  local isOpen = hasKernel and passes(self, NO_LAUNCH, function()
    -- A global size of 0 would launch, and win by doing nothing.
    sizes.checkGlobal(launch.globalSize)
    self.globalSize = launch.globalSize
    self.untried = self.untried
      or launch.localSize and { launch.localSize }
      or sizes.legal(self.kernel, self.job.queue.device, launch.globalSize)
  end)
  if not isOpen then
    self:close()
    self.untried, self.times = {}, nil
  end
  return isOpen
end

---@param localSize clinfo.Size
---@return clinfo.Trial? trial nil if an argument's function rules the size out
function Variant:trial(localSize)
  return trial.new(self.job.queue, self.kernel, self.globalSize, localSize, self.arguments)
end

---Runs it once and has the script check the result.
---@param self clinfo.Variant
---@param candidate clinfo.Trial
---@param saved clinfo.Snapshot
---@return string? reason why it cannot win
local function objection(self, candidate, saved)
  local refusal = race.warmUp(candidate)
  if refusal and race.refusalOf(saved.restore, saved) then
    errors.raise("the variant %s has left the device unusable: %s", self.job.space:spell(self.defines), refusal)
  elseif refusal then
    return NO_LAUNCH .. ": " .. refusal
  end
  local check = self.job.given.check
  if check then
    local isRight, why = check(self.defines)
    return not isRight and (why and WRONG .. ": " .. neutral.tostring(why) or WRONG) or nil
  end
end

---Moves a local size to the front of the untried ones, if it is among them.
---@param localSize clinfo.Size
function Variant:prefer(localSize)
  for place, each in ipairs(self.untried) do
    if sizes.spell(each) == sizes.spell(localSize) then
      table.insert(self.untried, 1, table.remove(self.untried, place))
      return
    end
  end
end

---Tries the next local size. The arguments' memory ends as it began.
---@param toBeat? number the least time of any variant
---@return string? distrust why the driver's times cannot be trusted
function Variant:tryNext(toBeat)
  local candidate = self:trial(table.remove(self.untried, 1))
  if not candidate then
    self.reason = self.reason or NO_LAUNCH .. ": an argument's function gave no value for the local size"
    return nil
  elseif not isUsedRightly(self, function() candidate:setArguments() end) then
    return nil
  end
  local saved <close> = snapshot.take(self.job.queue, { candidate })
  local reason = objection(self, candidate, saved)
  if reason then
    self.reason = reason
    return nil
  end
  local trusted, distrust = race.screen(candidate, toBeat, function()
    saved:restore()
  end)
  if trusted and (not self.times or candidate.times:min() < self.times:min()) then
    self.localSize, self.times = candidate.localSize, candidate.times
  end
  return distrust
end

---@param job clinfo.TuningJob
---@param defines clinfo.Defines
---@return clinfo.Variant
function variant.new(job, defines)
  return setmetatable({ job = job, defines = defines }, Variant)
end

return variant
