-- Reads a report that is written line by line, in any dialect. Lines that mean nothing in it are passed over, since
-- drivers and people put text of their own there, unless they are its own lines in a bad state.
local extensionLists = require "clinfo.reports.read.extension_lists"
local outline = require "clinfo.reports.read.outline"
local refusal = require "clinfo.reports.read.refusal"
local values = require "clinfo.reports.read.values"
local completeness = require "clinfo.reports.read.completeness"

-- A build log has no line end of its own, so the kernel probe's line may begin in the middle of the log's last.
local PROBE_LABELS = { "Preferred work group size multiple", "CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE" }
local SHORTEST_TELLING_LABEL = 8
-- What people write in place of the lines or words that they leave out.
local ELLIPSES = { "%.%.%.+", "\u{2026}", "snip" }
local BLANKS = { ["\t"] = "  ", ["\u{A0}"] = " ", ["\0"] = "" }

---@class clinfo.LineReader
---@field dialect clinfo.Dialect
---@field split fun(line: string, under: table?): string, string
---@field outline clinfo.Outline
---@field number integer of the line being read
---@field hasLineEnd? boolean whether that line is finished
---@field block? clinfo.Block that took the latest property
---@field entry? clinfo.Entry of the latest property
---@field entryLine? integer where it stands
---@field under? table<string, clinfo.Entry> the labels that have a meaning just here
---@field abridgedAt? integer the latest line that stands for lines left out
---@field above? string the line above, if it was a line of the report
---@field wrapped? string[] the pieces so far of the list of extensions in `entry`, if it is wrapped
---@field wrappedAt? integer the latest line that is the rest of a list of extensions
---@field strayAt? integer the first line that may be the rest of any other
---@field told integer the bits that the lines under `entry` have told so far
---@field bits integer those of them that are set
local Reader = {}
Reader.__index = Reader

---@param problem string
---@param line string
function Reader:damaged(problem, line)
  self:checkWrapping(self.hasLineEnd and self.number or nil)
  local state, quoted = self.hasLineEnd and "damaged" or "cut off", refusal.quote((line:gsub("  +", " ")))
  refusal.raise("the report is %s: line %d %s: %s", state, self.number, problem, quoted)
end

---Only a list of extensions shows where it goes on. Once one is wrapped, any stray line may be the rest of a value.
---@param line integer?
function Reader:checkWrapping(line)
  if self.wrappedAt and line then
    refusal.raise("the long lines of the report were wrapped, as near line %d; save it with `clinfo > FILE`", line)
  end
end

---Stores what the lines below the latest property told: its bits, or the rest of its list.
function Reader:closeEntry()
  local entry = self.entry
  if entry and self.wrapped then
    self.block.answers[entry.name] = table.concat(self.wrapped)
  elseif entry and self.told ~= 0 then
    if self.told == entry.mask then
      self.block.answers[entry.name] = self.bits
    elseif not entry.optional and (self.abridgedAt or 0) < self.entryLine then
      refusal.raise("the report is cut off or damaged: the list below line %d lacks a line", self.entryLine)
    end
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
    return entry.read(value, self.block.answers)
  end
  self:closeEntry()
  local block = entry.role ~= "heading" and self.outline:place(entry, value, self.number) or nil
  self.block, self.entry, self.entryLine = block or self.block, block and entry, self.number
  if not block then
    return true
  elseif (block.seen[entry] or value) ~= value then
    refusal.raise("the report is damaged: line %d contradicts an earlier line of the same %s", self.number, entry.role)
  end
  local isRepeated = block.seen[entry] ~= nil
  block.seen[entry] = value
  return isRepeated or entry.read(value, block.answers)
end

---Every label of a dialect with one character left out.
---@type table<clinfo.Dialect, table<string, true>>
local garbledLabels = {}

---@param dialect clinfo.Dialect
---@param label string
---@return boolean
local function isGarbled(dialect, label)
  if not garbledLabels[dialect] then
    local garbled = {}
    for known in pairs(dialect.entries) do
      for position = 1, #known >= SHORTEST_TELLING_LABEL and #known or 0 do
        garbled[known:sub(1, position - 1) .. known:sub(position + 1)] = true
      end
    end
    garbledLabels[dialect] = garbled
  end
  return garbledLabels[dialect][label] == true
end

---Takes a line that is the rest of the list of extensions above it.
---@param line string
---@return boolean
function Reader:rejoin(line)
  local name = self.above and self.entry and self.entry.name:match ".*_EXTENSIONS$"
  local rest = name and type(self.block.answers[name]) == "string" and extensionLists.continuation(self.above, line)
  if rest then
    self.wrapped, self.wrappedAt = self.wrapped or { self.block.answers[name] }, self.number
    table.insert(self.wrapped, rest)
  end
  return rest and true or false
end

---Whether a line that means nothing is plainly not the rest of another: a Markdown fence, or a flag that is not read.
---@param line string
---@return boolean
local function standsAlone(line)
  return line:find "^```" ~= nil or values.boolean(line:match "  (%a+)$" or "") ~= nil
end

---@param word string
---@return boolean
local function isEllipsis(word)
  for _, ellipsis in ipairs(ELLIPSES) do
    if word:find("^[[(<]? ?" .. ellipsis .. " ?[])>]?$") then
      return true
    end
  end
  return false
end

---@param line string
---@return string? rest
local function probeInside(line)
  for _, label in ipairs(PROBE_LABELS) do
    local start = line:find(label, 2, true)
    if start then
      return line:sub(start)
    end
  end
end

---@param line string without spaces at either end
---@return boolean meant whether it was a line of the report
function Reader:read(line)
  local label, value = self.split(line, self.under)
  local inner = self.under and self.under[label]
  local entry = inner or self.dialect.entries[label]
  if entry then
    if (entry.name or ""):find "_EXTENSIONS$" and isEllipsis(("%s "):format(value):match "[ %w_]*(.*) ") then
      refusal.raise("the report is abridged: the list of extensions on line %d is not whole", self.number)
    end
    local isRead = self:take(entry, value == self.dialect.empty and "" or value)
    if not isRead and not (entry.isListOfNames and self.hasLineEnd) then
      self:damaged("has a value that cannot be read", line)
    end
    if not inner then
      self.under = not self.outline.ended and entry.under or nil
    end
    return true
  elseif isEllipsis(line) then
    self.abridgedAt = self.number
  elseif self.entry and self.entry.continue and self.entry.continue(line, self.block.answers) then
    return true
  elseif self:rejoin(line) then
    return true
  elseif value ~= "" and isGarbled(self.dialect, label) then
    self:damaged("has lost characters", line)
  end
  local probe = probeInside(line)
  return probe ~= nil and self.dialect.entries[self.split(probe)] ~= nil and self:read(probe)
end

---@param report string with "\n" for line ends and no indentation
---@param start integer where the report begins
---@param dialect clinfo.Dialect
---@return clinfo.Description
local function read(report, start, dialect)
  local skipped = select(2, report:sub(1, start - 1):gsub("\n", ""))
  local body = report:sub(start)
  for character, spaces in pairs(BLANKS) do
    body = body:find(character, 1, true) and body:gsub(character, spaces) or body
  end
  local reader = setmetatable({
    dialect = dialect,
    split = not body:find("Platform Name  ", 1, true) and dialect.splitCollapsed or dialect.split,
    outline = outline.new(dialect.firstOfDevice),
    number = skipped,
    told = 0,
    bits = 0,
  }, Reader)
  local isOpen, unterminated = false, false
  for padded, lineEnd in body:gmatch " *([^\n]*)(\n?)" do
    reader.number, reader.hasLineEnd = reader.number + 1, lineEnd ~= ""
    local line = padded:match "^.*%S"
    local isMeant = line and reader:read(line)
    if isMeant then
      isOpen, unterminated = true, not reader.hasLineEnd
    elseif not line and reader.hasLineEnd then
      isOpen = false
    elseif line and reader.above and not reader.outline.ended and not standsAlone(line) then
      reader.strayAt = reader.strayAt or reader.number
    end
    reader.above = isMeant and line or nil
  end
  reader:closeEntry()
  reader:checkWrapping(reader.strayAt)
  local ending = isOpen and { block = reader.block, entry = reader.entry, unterminated = unterminated } or {}
  ending.isAbridged = reader.abridgedAt ~= nil
  local description = completeness.describe(reader.outline, ending)
  description.shownBits = dialect.shownBits
  return description
end

return { read = read }
