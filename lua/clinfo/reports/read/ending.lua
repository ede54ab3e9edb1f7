-- Tells why a report in a text form stops early: clinfo died or hung, someone abridged it, or the file is cut off.
local extensionLists = require "clinfo.reports.read.extension_lists"
local gaps = require "clinfo.model.gaps"
local refusal = require "clinfo.reports.read.refusal"

-- What shells, C++ and AMD's clinfo print when a program ends early.
local LAST_WORDS = { "core dumped", "[Ss]egmentation", "^Abort", "^Killed", "^%^[CZ]", "^terminate ", "^ERROR: cl" }

---@class clinfo.Ending
---@field dialect clinfo.Dialect
---@field outline clinfo.Outline
---@field block? clinfo.Block that took the latest property
---@field entry? clinfo.Entry the meaning of the report's latest line, if that holds a property
---@field above? string the line above, if it was a line of the report
---@field following string[] the first lines of other text after the report's latest
---@field isUnterminated? boolean the text stops on the line being read, with no line end
---@field hasEllipsis? boolean something such as "..." stands in the report
---@field isAbridged? boolean such a line follows the report's latest

---@param lines string[]
---@return string?
local function lastWordsIn(lines)
  for _, line in ipairs(lines) do
    if line:find "^```" then
      return nil -- prose follows
    end
    for _, pattern in ipairs(LAST_WORDS) do
      if line:find(pattern) then
        return line
      end
    end
  end
end

---Old versions print the probe's label first, and then whatever the driver says.
---@param ending clinfo.Ending
---@return boolean?
local function isAtProbe(ending)
  local entry, answers = ending.entry, ending.block and ending.block.answers
  if not (entry and answers) or ending.isAbridged then
    return false
  elseif entry.isProbe then
    return type(answers[entry.name]) == "table" and not answers[entry.name].step
  end
  local isEarly = entry.name == "CL_DEVICE_COMPILER_AVAILABLE" and not answers.CL_DEVICE_MAX_WORK_GROUP_SIZE
  return ending.dialect.beforeProbe[entry.name] and not isEarly and not answers[gaps.PROBE]
end

---@param ending clinfo.Ending
---@param description clinfo.Description
local function explain(ending, description)
  local outline, following, entry = ending.outline, ending.following, ending.entry
  local lastWords, answers = lastWordsIn(following), entry and ending.block.answers or {}
  local isWhole = outline.ended and not entry or outline:isComplete()
  if isAtProbe(ending) then
    return gaps.addBuild(description, answers, lastWords)
  elseif lastWords and not isWhole and not ending.isAbridged then
    return gaps.add(description, "crash", nil, "clinfo ended early, with " .. refusal.quote(lastWords))
  end
  -- A lone line with no line end is most likely the beginning of the report's next.
  local goesOn = following[2] or following[1] and not (ending.isUnterminated and following[1]:find "^[0-9A-Za-z[#]")
  local isMeant = goesOn or outline.ended or outline.gaveUp or ending.hasEllipsis
  local isOpen = ending.above or following[1] and not goesOn
  local isCut = entry and extensionLists.isCut(entry, answers, ending.isUnterminated and not following[1])
  if isCut and isOpen then
    refusal.raise "the report is cut off in the last device's list of extensions"
  elseif description.gaps and outline.count and not (isWhole or isMeant) then
    refusal.raise("the report is cut off: %s", description.gaps[#description.gaps].message)
  elseif isCut and answers.CL_DEVICE_EXTENSIONS_WITH_VERSION then
    answers.CL_DEVICE_EXTENSIONS_WITH_VERSION = nil
    gaps.add(description, "properties", nil, "the report stops in the last device's list of extensions with versions")
  elseif entry and entry.role == "loader" and ending.above and ending.isUnterminated then
    answers[entry.name] = tostring(answers[entry.name]):match "^OpenCL %d%.%d.*" -- any other may be cut short
  end
end

return { explain = explain }
