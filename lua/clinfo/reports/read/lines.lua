-- Reads a report that is written line by line, in any dialect. Lines that mean nothing in it are passed over, since
-- drivers and people put text of their own there, unless they are its own lines in a bad state.
local completeness = require "clinfo.reports.read.completeness"
local ending = require "clinfo.reports.read.ending"
local extensionLists = require "clinfo.reports.read.extension_lists"
local outline = require "clinfo.reports.read.outline"
local pasted = require "clinfo.reports.read.pasted"
local refusal = require "clinfo.reports.read.refusal"
local values = require "clinfo.reports.read.values"

-- A build log has no line end of its own, so the kernel probe's line may begin in the middle of the log's last.
local PROBE_LABELS = { "Preferred work group size multiple", "CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE" }
local LOG_HEADING = "=== CL_PROGRAM_BUILD_LOG ==="
local SHORTEST_TELLING_LABEL = 8
local LOOKAHEAD = 2
local LONGEST_FAREWELL = 40 -- lines between a report and the shell's word on how clinfo ended

---@class clinfo.LineReader: clinfo.Ending
---@field split fun(line: string, under: table?): string, string
---@field line integer the number of the line being read
---@field lines string[]
---@field index integer of the line being read
---@field strangers integer how many lines of other text have come since the report's latest
---@field under? table<string, clinfo.Entry> the labels that have a meaning just here
---@field isOver? boolean whether other text has taken over
---@field wrapped? string[] the pieces so far of the list in `entry`, if it is wrapped
---@field isWrapped? boolean whether any list of extensions is
---@field strayAt? integer the first line that may be the rest of any other
---@field told integer the bits that the lines under `entry` have told so far
---@field bits integer those of them that are set
local Reader = {}
Reader.__index = Reader

---Only a list of extensions shows where it goes on. Once one is wrapped, any stray line may be the rest of a value.
---@param line integer?
function Reader:checkWrapping(line)
  if self.isWrapped and line then
    refusal.raise("the long lines of the report were wrapped, as near line %d; save it with `clinfo > FILE`", line)
  end
end

---The longest lines of the report, at which it may have been clipped.
---@return table<string, true> values
---@return integer count
function Reader:widest()
  local width, widest, count = 0, {}, 0
  for _, line in ipairs(self.lines) do
    local label, value
    if #line >= width then
      label, value = self.split(pasted.bare(line))
    end
    if self.dialect.entries[label] then
      if #line > width then
        width, widest, count = #line, {}, 0
      end
      widest[value], count = true, count + 1
    end
  end
  return widest, count
end

---@param problem string
---@param line string
function Reader:damaged(problem, line)
  local isLast, widest, count = self.isUnterminated, self:widest()
  self:checkWrapping(not isLast and self.line or nil)
  local state = isLast and "cut off" or "damaged"
  if count > 1 and widest[select(2, self.split(line))] then
    state = "damaged, or its lines were clipped"
  end
  refusal.raise("the report is %s: line %d %s: %s", state, self.line, problem, refusal.quote((line:gsub("  +", " "))))
end

---Notes that lines were left out here.
function Reader:abridge()
  local block = self.block
  if block and not block.certain then
    block.certain = {}
    for name, answer in pairs(block.answers) do
      block.certain[name] = answer
    end
  end
end

---Stores what the lines below the latest property told: its bits, or the rest of its list.
function Reader:closeEntry()
  local entry = self.entry
  if entry and self.wrapped then
    self.block.answers[entry.name] = table.concat(self.wrapped)
  elseif entry and self.told == entry.mask then
    self.block.answers[entry.name] = self.bits
  elseif entry and self.told ~= 0 and not entry.optional then
    self:abridge()
  end
  self.told, self.bits, self.wrapped = 0, 0, nil
end

---@param entry clinfo.Entry
---@param value string
---@return boolean? readable
function Reader:take(entry, value)
  if entry.role == "bit" then
    local isSet = values.boolean(value)
    self.told, self.bits = self.told | entry.bit, isSet and self.bits | entry.bit or self.bits
    return isSet ~= nil
  elseif entry.role == "part" then
    return not (self.entry and self.block.answers[self.entry.name]) or entry.read(value, self.block.answers)
  end
  self:closeEntry()
  local block = self.outline:place(entry, value, self.line)
  self.block, self.entry = block or self.block, block and entry
  if not block or block.seen[entry] == value then
    return true
  elseif block.seen[entry] then
    refusal.raise("the report is damaged: line %d contradicts an earlier line of the same %s", self.line, entry.role)
  end
  block.seen[entry] = value
  if pasted.isEllipsis(value) or entry.isExtensions and extensionLists.isShortened(value) then
    self.entry, self.hasEllipsis = nil, true
    self:abridge()
    return true
  end
  return entry.read(value, block.answers)
end

---Whether a label is one of the dialect's with one character left out.
---@param dialect clinfo.Dialect
---@param label string
---@return boolean?
local function isGarbled(dialect, label)
  if not dialect.garbled then
    dialect.garbled = {}
    for known in pairs(dialect.entries) do
      for position = 1, #known >= SHORTEST_TELLING_LABEL and #known or 0 do
        dialect.garbled[known:sub(1, position - 1) .. known:sub(position + 1)] = true
      end
    end
  end
  return dialect.garbled[label]
end

---Takes a line without a label that adds to the latest property: an item, or the rest of a wrapped list.
---@param line string
---@return boolean?
function Reader:continue(line)
  local entry = self.entry
  local answer = entry and self.block.answers[entry.name]
  if entry and answer and entry.continue and self.strangers < 2 then
    return entry.continue(line, self.block.answers)
  end
  local rest = self.above and entry and extensionLists.continuation(entry, self.above, line)
  if entry and rest and type(answer) == "string" and (answer ~= "" or entry.isExtensions) then
    self.wrapped, self.isWrapped = self.wrapped or { answer }, self.isWrapped or entry.isExtensions
    table.insert(self.wrapped, rest)
    return true
  end
end

---How far a line with a known label stands from the report, as `Outline:admits` takes it.
---@param entry clinfo.Entry
---@return integer
function Reader:distance(entry)
  if self.strangers < 2 then
    return self.above and 0 or 1
  end
  for index = self.index + 1, math.min(self.index + LOOKAHEAD, #self.lines) do
    local label = self.split(pasted.bare(self.lines[index]), entry.under)
    if self.dialect.entries[label] or entry.under and entry.under[label] then
      return 1
    end
  end
  return 2
end

---Gives a failed probe the build log that clinfo has printed above it, since only that tells the cause.
---@param entry clinfo.Entry
function Reader:keepLog(entry)
  local failure = entry.isProbe and self.block and self.block.answers[entry.name]
  if type(failure) == "table" then
    failure.log = table.concat(self.following, "\n"):match(LOG_HEADING .. "\n(.+)")
  end
end

---@param line string without spaces at either end
---@return boolean? meant whether it was a line of the report
function Reader:read(line)
  local label, value = self.split(line, self.under)
  local inner = self.under and self.under[label]
  local entry = inner or self.dialect.entries[label]
  local isAdmitted = entry and (inner or self.outline:admits(entry, self:distance(entry)))
  if isAdmitted and self.strangers > 0 and self.outline:contradicts(entry, value) then
    self.isOver = true
  elseif isAdmitted then
    local isRead = self:take(entry, value == self.dialect.empty and "" or value)
    if not isRead and not (entry.isListOfNames and not self.isUnterminated) then
      self:damaged("has a value that cannot be read", line)
    end
    self:keepLog(entry)
    self.under = inner and self.under or not self.outline.ended and entry.under or nil
    return true
  elseif entry or self:continue(line) then
    return not entry
  elseif self.above and value ~= "" and not self.outline.ended and isGarbled(self.dialect, label) then
    self:damaged("has lost characters", line)
  end
  for _, probe in ipairs(PROBE_LABELS) do
    local rest = line:sub(line:find(probe, 2, true) or #line + 1)
    if rest ~= "" and self.dialect.entries[self.split(rest)] then
      local lastOfLog = line:sub(1, -#rest - 1):gsub("%[[^][]*/%d+%] *$", "") -- less the raw form's prefix
      table.insert(self.following, lastOfLog)
      return self:read(rest)
    end
  end
end

---Takes note of a line that is not the report's.
---@param line string
function Reader:pass(line)
  if self.strangers == 0 and values.boolean(line:match "  ([A-Za-z]+)$" or "") then
    return -- a flag that is not read
  end
  local isEllipsis = self.strangers < 2 and not self.outline.ended and pasted.isEllipsis(line)
  if isEllipsis then
    if self.entry and self.entry.continue then
      self.block.answers[self.entry.name] = nil -- the list may go on
    end
    self:abridge()
    self.isAbridged, self.hasEllipsis = true, true
  elseif self.above and not (self.outline.ended or line:find "^```") then
    self.strayAt = self.strayAt or self.line
  end
  self.strangers = isEllipsis and 0 or self.strangers + 1
  self.following[#self.following + 1] = #self.following < LONGEST_FAREWELL and line or nil
end

---@param firstLine integer
---@param isUnterminated boolean
---@return integer length of the text in which the report's devices stand
function Reader:readAll(firstLine, isUnterminated)
  local length, isPast = 0, nil
  for index, padded in ipairs(self.lines) do
    local line = pasted.bare(padded)
    self.line, self.index = firstLine + index - 1, index
    self.isUnterminated = index == #self.lines and isUnterminated
    local hadEnded = self.outline.ended
    local isMeant = line ~= "" and not self.isOver and self:read(line)
    local endsInProse = self.outline.ended and not hadEnded and self.strangers > 0
    isPast = isPast or self.isOver or self.outline.isClosed or endsInProse
    length = isPast and length or length + #padded + 1
    if isMeant then
      self.strangers, self.following, self.isAbridged = 0, {}, nil
    elseif line ~= "" then
      self:pass(line)
    end
    self.above = isMeant and line or nil
  end
  self:closeEntry()
  return length
end

---@param body string from where the report begins, or from before that if its start is lost
---@param dialect clinfo.Dialect
---@param firstLine integer
---@return clinfo.Description
---@return integer length as `Reader:readAll` gives it
local function read(body, dialect, firstLine)
  local isPadded = body:find("Platform Name  ", 1, true) or body:find("Platform Name\t", 1, true)
  local reader = setmetatable({ lines = {}, dialect = dialect, outline = outline.new(dialect.first) }, Reader)
  reader.split = not isPadded and dialect.splitCollapsed or dialect.split
  reader.strangers, reader.told, reader.bits, reader.following = 2, 0, 0, {}
  for line in body:gmatch "([^\n]*)\n?" do
    table.insert(reader.lines, line)
  end
  local length = reader:readAll(firstLine, body:sub(-1) ~= "\n")
  reader:checkWrapping(reader.strayAt)
  reader.outline:dropBareNames()
  local description = completeness.describe(reader.outline)
  ending.explain(reader, description)
  if not reader.isWrapped then -- wrapping, too, ends lines in one column
    extensionLists.unclip(description, (reader:widest()))
  end
  description.shownBits = dialect.shownBits
  return description, length
end

return { read = read }
