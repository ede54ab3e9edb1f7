-- The text of build options, word by word.
local errors = require "clinfo.errors"
local printable = require("clinfo.base.text").printable

local words = {}

local TAKES_A_WORD = {}
for option in ("-D -U -I -x -include -imacros -isystem -iquote -idirafter -mllvm -Xclang"):gmatch "[^ ]+" do
  TAKES_A_WORD[option] = true
end

---The words, as they are spelt. A space between quotes or behind a backslash belongs to its word.
---@param text string
---@return string[]
function words.split(text)
  local function mask(part)
    return ("_"):rep(#part)
  end
  local masked, list = text:gsub('\\[ "]', mask):gsub('%b""', mask):gsub("%f[^ =I]%b''", mask), {}
  for first, after in masked:gmatch "()[^ \t-\r]+()" do
    list[#list + 1] = text:sub(first --[[@as integer]], after - 1)
  end
  return list
end

---@param word string
---@return string path
function words.unquote(word)
  return word:match "^'(.*)'$" or (word:gsub('"', ""):gsub("\\ ", " "))
end

---Takes the include folders out of the options, since drivers disagree on how they are quoted.
---@param list string[]
---@return string[] others
---@return string[] folders
---@return string? unfinished the last option, if it lacks its value
function words.takeFolders(list)
  local others, folders, option = {}, {}, nil
  for _, word in ipairs(list) do
    local folder = option == "-I" and word or not option and word:match "^%-I(.+)"
    if folder then
      folder = words.unquote(folder)
      folders[#folders + 1] = folder ~= "" and folder or nil
    elseif option or word ~= "-I" then
      others[#others + 1] = word
    end
    option = not option and TAKES_A_WORD[word] and word or nil
  end
  return others, folders, option
end

---Raises on a word that is neither an option nor the value of one, as a driver that knows only double quotes sees them.
---@param list string[]
function words.refuseStrays(list)
  local text, previous = table.concat(list, " "), ""
  for word in text:gsub('%b""', "quoted"):gmatch "[^ \t-\r]+" do
    if word:find '"' then
      errors.raise("the build options have a quote that is not closed: %s", printable(text))
    elseif not (word:find "^%-." or TAKES_A_WORD[previous]) then
      errors.raise("'%s' is no build option: each starts with a dash, as in -D NAME=1", printable(word))
    end
    previous = TAKES_A_WORD[previous] and "" or word
  end
end

return words
