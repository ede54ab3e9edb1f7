-- Where sources name a symbol. A linker's complaint gives at most the name, and never a file or a line.
local compiler = require "clinfo.compute.build.compiler"
local identifier = require "clinfo.compute.identifier"
local logs = require "clinfo.compute.build.logs"
local sortedKeys = require "clinfo.base.sorted_keys"

local symbols = {}

local MOST_PLACES, LONGEST_LINE = 20, 120

-- How linkers set off names: most of them by quotes; PoCL, AMD, and Intel in two ways.
local NAMES = {
  "'([0-9A-Za-z_]+)'", '"([0-9A-Za-z_]+)"',
  "find symbol ([^ \n]+)", "symbol: ([^ \n]+)", "not found: (%b[])", "\n([0-9A-Za-z_]+) %[",
}

---The source without its comments. Every line keeps its number, and ends in a line feed alone.
---@param source string
---@return string
local function withoutComments(source)
  source = source:gsub("\r\n?", "\n") .. "\n"
  local parts, from, first = {}, 1, source:find "/[/*]"
  while first do
    local _, last = source:find(source:find("^//", first) and "\n" or "*/", first + 2, true)
    last = last or #source
    parts[#parts + 1] = source:sub(from, first - 1) .. " " .. source:sub(first, last):gsub("[^\n]+", "")
    from, first = last + 1, source:find("/[/*]", last + 1)
  end
  return table.concat(parts) .. source:sub(from)
end

---@param unit clinfo.Unit one with source
---@return table<string|integer, string> texts its source and its headers
local function textsOf(unit)
  local texts = compiler.headersOf(unit.recipe) --[[@as table]]
  texts[1] = unit.source
  return texts
end

---Whether a pattern matches in a unit's source, options or headers, outside their comments.
---@param unit clinfo.Unit one with source
---@param pattern string
---@return boolean
function symbols.occurs(unit, pattern)
  local texts = textsOf(unit)
  texts[2] = table.concat(unit.recipe.words, " ")
  for _, text in pairs(texts) do
    if withoutComments(text):find(pattern) then
      return true
    end
  end
  return false
end

---@param log string
---@return table<string, true>
local function namedIn(log)
  local names = {}
  for _, pattern in ipairs(NAMES) do
    for found in log:gmatch(pattern) do
      for name in found:gmatch(identifier.PATTERN) do
        names[name] = true
      end
    end
  end
  return names
end

---@param notes string[] gains one for each line that has one of the names
---@param names table<string, true>
---@param source string
---@param pieces clinfo.SourcePiece[]
local function addPlaces(notes, names, source, pieces)
  local number = 0
  for line in withoutComments(source):gmatch "[ \t]*([^\n]*)\n" do
    number = number + 1
    for word in line:gmatch "[0-9A-Za-z_]+" do
      if names[word] and #notes < MOST_PLACES then
        local file, place = logs.locate(pieces, number)
        notes[#notes + 1] = ("%s:%d: note: '%s' is named here: %s"):format(file, place, word, line:sub(1, LONGEST_LINE))
        break
      end
    end
  end
end

---Notes the functions that a text declares, defines and calls, as far as that shows without a preprocessor.
---@param text string
---@param definitions table<string, integer> how many of each other sources can see; 0 if it is only declared
---@param called table<string, true>
local function addFunctions(text, definitions, called)
  local code = ("\n" .. withoutComments(text)):gsub("\\\n", ""):gsub("\n[ \t]*#[^\n]*", "")
  local outside = code:gsub("%b{}", function(body)
    for name in body:gmatch "%f[0-9A-Za-z_]([0-9A-Za-z_]+)[ \t\n]*%(" do
      called[name] = true
    end
    return "{"
  end)
  for heading, ending in outside:gsub("__attribute__[ \t]*%b()", ""):gmatch "([^;{]*)([;{]?)" do
    local before, name = heading:match "^([^(=]-)%f[0-9A-Za-z_]([0-9A-Za-z_]+)[ \t\n]*%b()[ \t\n]*$"
    if name and not (before:find "%f[a-z]static%f[^a-z]" or before:find "inline%f[^a-z]") then
      definitions[name] = (definitions[name] or 0) + (ending == "{" and 1 or 0)
    end
  end
end

---Stands in for the log of a linker that gives none.
---@param units clinfo.Unit[]
---@return string
local function guessLog(units)
  local definitions, called, lines = {}, {}, { "the driver does not say why" }
  for _, unit in ipairs(units) do
    for _, text in pairs(unit.recipe and textsOf(unit) or {}) do
      addFunctions(text, definitions, called)
    end
  end
  for _, name in ipairs(sortedKeys(definitions)) do
    local fault = definitions[name] > 1 and "defined more than once"
      or definitions[name] == 0 and called[name] and "called but not defined"
    lines[#lines + 1] = fault and #lines <= MOST_PLACES and ("'%s' seems to be %s"):format(name, fault) or nil
  end
  return table.concat(lines, "\n")
end

---A linker's log, followed by the lines that name what it complains of.
---@param log string
---@param units clinfo.Unit[]
---@return string
function symbols.annotate(log, units)
  log = log ~= "" and log or guessLog(units)
  local names, notes, seen = namedIn(log), {}, {}
  ---Several units may share a header or a source.
  local function addOnce(source, pieces)
    if not seen[pieces[1].name .. source] then
      seen[pieces[1].name .. source] = true
      addPlaces(notes, names, source, pieces)
    end
  end
  for _, unit in ipairs(units) do
    if unit.recipe then
      local headers = compiler.headersOf(unit.recipe)
      for _, name in ipairs(sortedKeys(headers)) do
        addOnce(headers[name], { { name = name, firstLine = 1 } })
      end
      addOnce(unit.source, unit.pieces)
    end
  end
  return table.concat({ log, table.unpack(notes) }, "\n")
end

return symbols
