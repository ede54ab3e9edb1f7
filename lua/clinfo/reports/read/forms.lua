-- Finds the report in a text as people save or paste it, and hands it to the reader of its form.
local amd = require "clinfo.reports.read.amd"
local human = require "clinfo.reports.read.human"
local json = require "clinfo.reports.read.json"
local lines = require "clinfo.reports.read.lines"
local list = require "clinfo.reports.read.list"
local raw = require "clinfo.reports.read.raw"
local refusal = require "clinfo.reports.read.refusal"

---@alias clinfo.FormReader fun(report: string, start: integer): clinfo.Description

---@param dialect clinfo.Dialect
---@param start? integer where to begin, if not at the sign
---@return clinfo.FormReader
local function byLine(dialect, start)
  return function(report, sign)
    return lines.read(report, start or sign, dialect)
  end
end

-- The signs of each form: literal text, a pattern that must match where it stands, and the reader. A sign of a later
-- group counts only if there is none of an earlier; within a group, the first in the text does.
---@type [string, string, clinfo.FormReader][][]
local SIGNS = {
  {
    { "{", '^{%s*"platforms"', json.read },
    { "{", '^{%s*"devices"%s*:%s*%[', json.read }, -- with its keys in another order
    { "{", '^{%s*"icd_loader"', json.read },
    { "#PLATFORMS", "^#PLATFORMS[^%w\n]+%d", byLine(raw) },
    { "Number of platforms", "^Number of platforms:[^%w\n]*%d", byLine(amd) },
    { "Number of platforms", "^Number of platforms[^%w:\n]+%d", byLine(human) },
  },
  { -- what `-d` prints, or what is left of a report without its start
    { "\n[", "^\n%[[^\n]-%]%s+CL_[PD]", byLine(raw, 1) },
    { "\nDevice Name", "^\nDevice Name[ \t]", byLine(human, 1) },
    { "\nDevice Extensions", "^\nDevice Extensions[ \t]", byLine(human, 1) },
    { "\nNumber of devices:", "", byLine(amd, 1) },
    { "\nDevice endianess:", "", byLine(amd, 1) },
  },
  {
    { "Platform #", "^Platform #%d+: ", list.read },
    { "0: ", "^%f[^\n\0]0: [^\n]*\n[01]%.?%d?: ", list.read },
  },
}

-- Indentation, by non-breaking spaces too, and Markdown's quote marks.
local MARGIN = "[ \t\u{A0}>]+"
local LONGEST_FRAME = 80

---Undoes what terminals, editors and Markdown do to a text.
---@param text string
---@return string
local function clean(text)
  text = text:gsub("^\u{FEFF}", "")
  if text:find("\r", 1, true) then
    text = text:gsub("\r\n?", "\n")
  end
  if text:find("\27", 1, true) then
    text = text:gsub("\27%[[%d;?]*%a", "")
  end
  return (text:gsub("^" .. MARGIN, ""):gsub("\n" .. MARGIN, "\n"))
end

---@param text string
---@param signs [string, string, clinfo.FormReader][]
---@return integer? position
---@return clinfo.FormReader? read
local function firstSign(text, signs)
  local first, read
  for _, sign in ipairs(signs) do
    local position = text:find(sign[1], 1, true)
    while position and position < (first or math.huge) do
      if text:find(sign[2], position) then
        first, read = position, sign[3]
      end
      position = text:find(sign[1], position + 1, true)
    end
  end
  return first, read
end

---Takes away what the text before the report's first word shows to be a frame: Markdown's inline code, or a time stamp,
---line number or comment mark on every line.
---@param text string
---@param start integer
---@return string text
---@return integer start
local function unframed(text, start)
  local before = ("\n" .. text:sub(math.max(start - LONGEST_FRAME, 1), start - 1)):match "^.*\n(.-) *$"
  if before:sub(-1) == "`" then
    return text:sub(1, start - 1) .. (text:sub(start) .. "\n"):gsub("``?`?\n", "\n"), start
  end
  local frame = "\n" .. before:gsub("%p", "%%%0"):gsub("%d+", "%%d+")
  if before ~= "" and text:find("^[^\n]*" .. frame, start) then
    return text:sub(1, start - 1) .. text:sub(start):gsub(frame .. "[ \t]*", "\n"), start
  end
  return text, start
end

---@param text string in which no form was found
---@return string
local function whatItIs(text)
  if text:find "^\xFF\xFE" or text:find "^\xFE\xFF" or text:find "^\0?[^\0]\0[^\0]\0" then
    return "the text is in UTF-16, as Windows PowerShell saves it; save it again as UTF-8"
  elseif text:find("\0", 1, true) then
    return "this is binary data, not a clinfo report"
  elseif not text:find "%S" then
    return "the report is empty"
  end
  return "this is not a clinfo report, or its start is missing: it has no count of platforms and no JSON list of them"
end

---@param text string
---@return clinfo.Description
local function describe(text)
  local report = clean(text)
  for _, signs in ipairs(SIGNS) do
    local position, read = firstSign(report, signs)
    if position and read then
      return read(unframed(report, position))
    end
  end
  return refusal.raise("%s", whatItIs(report))
end

return { describe = describe }
