-- Build logs in the user's own files and lines. `#line` would not do: NVIDIA and Oclgrind ignore it.
local neutral = require "clinfo.base.neutral"

local logs = {}

-- What drivers call the joined text: Mesa and Oclgrind, Intel, NVIDIA, Apple, Arm, PoCL, and AMD's two.
local JOINED_TEXT = {
  "^input%.cl$", "^[0-9]+$", "^<kernel>$", "^<program source>$", "^<source>$",
  "[/\\]tempfile[-_][0-9A-Za-z]+%.cl$", "[/\\]CompileSource$", "[/\\]OCL[0-9A-Za-z]+%.cl$",
}

-- PoCL writes the headers given to `compile` to a new folder.
local GIVEN_HEADER = "^[^ ]*[/\\].*tempdir[-_][0-9A-Za-z]+[/\\](.+)"

-- What comes before a file's name in a line of the log.
local BEFORE_A_PLACE = { "^( *)", "^(In file included from )", "^([a-z ]+: )", "(<Spelling=)", "(%([a-z ]+ at )" }

---@param name string
---@return boolean
local function isJoinedText(name)
  for _, pattern in ipairs(JOINED_TEXT) do
    if name:find(pattern) then
      return true
    end
  end
  return false
end

---@param pieces clinfo.SourcePiece[]
---@param line integer in the joined text
---@return string name
---@return integer line
function logs.locate(pieces, line)
  local position = #pieces
  while position > 1 and pieces[position].firstLine > line do
    position = position - 1
  end
  return pieces[position].name, line - pieces[position].firstLine + 1
end

---@param text string one line of the log
---@param pieces clinfo.SourcePiece[]
---@param shown table<string, integer> gains each line number that was changed, with the new one
---@return string
local function relocate(text, pieces, shown)
  for _, before in ipairs(BEFORE_A_PLACE) do
    text = text:gsub(before .. "([A-Z]?:?[^:]+):([0-9]+):", function(lead, name, number)
      local joinedLine = math.tointeger(neutral.tonumber(number))
      local header = name:match(GIVEN_HEADER)
      if header then
        return ("%s%s\0:%s:"):format(lead, header, number)
      elseif joinedLine and isJoinedText(name) then
        local file, line = logs.locate(pieces, joinedLine)
        shown[number] = line
        -- The NULs keep a user's file with a name like a driver's from being taken for it by the next pattern.
        return ("%s%s\0:%d:"):format(lead, file, line)
      end
    end)
  end
  return (text:gsub("\0", ""))
end

---@param log string
---@param pieces clinfo.SourcePiece[]
---@return string
local function relocateAll(log, pieces)
  local shown = {}
  return (log:gsub("[^\n]+", function(text)
    -- Newer compilers quote the source under a message, with its line number in the margin.
    local margin, number, rest = text:match "^( *([0-9]+))( |.*)"
    if margin then
      local line = tostring(shown[number] or number)
      return (" "):rep(#margin - #line) .. line .. rest
    end
    shown = {}
    return relocate(text, pieces, shown)
  end))
end

---@param log string as the driver gave it
---@param pieces? clinfo.SourcePiece[] nil without source
---@param links? table<string, string> the folders that the driver knew by another path, by that path; "" for
---that of the given headers
---@return string
function logs.translate(log, pieces, links)
  log = log:match "^[^\0]*"
  log = pieces and relocateAll(log, pieces) or log
  for link, folder in pairs(links or {}) do
    local pattern = link:gsub("[^0-9A-Za-z\x80-\xff]", "%%%0") .. (folder == "" and "/" or "%f[/\\]")
    log = log:gsub(pattern, (folder:gsub("%%", "%%%%")))
  end
  return log
end

return logs
