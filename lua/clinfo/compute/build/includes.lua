-- Which files a build can read. Without a preprocessor this errs on the safe side: an #include counts whatever the
-- conditions around it, and in every folder where some driver would look.
local core = require "clinfo.core"
local sortedKeys = require "clinfo.base.sorted_keys"
local sourceText = require "clinfo.base.source"
local system = require "clinfo.system"
local words = require "clinfo.compute.build.words"

local includes = {}

local MOST_FILES, MOST_BYTES = 4096, 64 << 20

-- With these a text can compile to something else although no file that it names has changed.
local UNPREDICTABLE = { "__DATE__", "__TIME__", "__TIMESTAMP__", "__has_include", "__has_embed", ".incbin", "??/" }

-- The options that are known to read no file.
local SELF_CONTAINED = { "^[^-@]", "^%-[DUWO]", "^%-cl%-", "^%-w$", "^%-include$" }

---@class clinfo.IncludeScan
---@field folders string[] where every name is looked for
---@field given table<string, string> the headers that are in no file, by name
---@field record string[] each path that was tried, and what was there
---@field texts table<string, string> of each header that was found, by its path or given name
---@field seen table<string, true> by real folder and name
---@field files integer
---@field bytes integer
---@field isComplete boolean

---@param directive string what follows the # of a line
---@return string|false|nil name of the included file; false if it may read a file that it does not plainly name
local function includedBy(directive)
  local keyword, rest = directive:match "^[ \t\v\f]*([a-z_]*)[ \t\v\f]*(.*)"
  if keyword == "include" or keyword == "import" or keyword == "include_next" then
    return rest:match '^"([^"\0]+)"' or rest:match "^<([^>\0]+)>" or false
  elseif keyword == "embed" or keyword == "" and rest:find "^/%*" then
    return false
  end
end

---@param text string
---@return string[] names that it includes
---@return boolean isComplete
local function namesIn(text)
  text = text:gsub("^\u{FEFF}", ""):gsub("\\[ \t]*\r?\n", ""):gsub("\\[ \t]*\r", "")
  local names, isComplete = {}, true
  for _, word in ipairs(UNPREDICTABLE) do
    isComplete = isComplete and not text:find(word, 1, true)
  end
  -- A directive may follow a comment, and C has two more spellings of #.
  text = "\n" .. text:gsub("%*/", "\n"):gsub("%%:", "#"):gsub("%?%?=", "#")
  for directive in text:gmatch "[\r\n][ \t\v\f]*#([^\r\n]*)" do
    local name = includedBy(directive)
    names[#names + 1], isComplete = name or nil, isComplete and name ~= false
  end
  return names, isComplete
end

local scanText

---@param scan clinfo.IncludeScan
---@param path string
---@return boolean exists
local function scanFile(scan, path)
  local file = core.examineFile(path)
  local folder, name = system.splitPath(path)
  local place = file and not file.isFolder and core.examineFile(folder)
  if not (file and place) then
    return false
  end
  local identity = ("%s/%s"):format(place.realPath, name)
  table.insert(scan.record, ("zz"):pack(path, identity))
  if not scan.seen[identity] then
    scan.seen[identity], scan.files, scan.bytes = true, scan.files + 1, scan.bytes + file.size
    local texts = file.isRegular and scan.files <= MOST_FILES and scan.bytes <= MOST_BYTES
      and sourceText.readSource(path)
    if texts then
      table.insert(scan.record, ("s"):pack(texts[1]))
      scan.texts[path] = texts[1]
      scanText(scan, texts[1], place.realPath)
    else
      scan.isComplete = false
    end
  end
  return true
end

---@param scan clinfo.IncludeScan
---@param name string
---@param beside? string the folder of the file that includes it
local function scanName(scan, name, beside)
  local isFound = false
  if system.isAbsolute(name) then
    isFound = scanFile(scan, name)
  else
    for given in pairs(scan.given) do
      isFound = isFound or ("/" .. given):sub(-#name - 1) == "/" .. name
    end
    for _, folder in ipairs { beside or ".", table.unpack(scan.folders) } do
      isFound = scanFile(scan, folder .. "/" .. name) or isFound
    end
  end
  -- One that is nowhere may be in a folder that only the driver knows.
  scan.isComplete = scan.isComplete and isFound
end

---@param scan clinfo.IncludeScan
---@param text string
---@param folder? string where it is
function scanText(scan, text, folder)
  local names, isComplete = namesIn(text)
  scan.isComplete = scan.isComplete and isComplete
  for _, name in ipairs(names) do
    scanName(scan, name, folder)
  end
end

---@param word string
---@return boolean
local function isSelfContained(word)
  for _, pattern in ipairs(SELF_CONTAINED) do
    if word:find(pattern) then
      return true
    end
  end
  return false
end

---@param text string the source
---@param options string[] without the folders
---@param folders string[]
---@param given? table<string, string> headers that are in no file, by name
---@return string contents the paths and texts of all that it can include; it changes when any of those does
---@return boolean isComplete whether nothing else can change what the source compiles to
---@return table<string, string> texts of those headers, by path or given name
function includes.scan(text, options, folders, given)
  ---@type clinfo.IncludeScan
  local scan = {
    folders = { ".", table.unpack(folders) }, given = given or {},
    record = {}, texts = {}, seen = {}, files = 0, bytes = 0, isComplete = true,
  }
  for _, name in ipairs(sortedKeys(scan.given)) do
    table.insert(scan.record, ("zs"):pack(name, scan.given[name]))
    scan.texts[name] = scan.given[name]
    scanText(scan, scan.given[name])
  end
  for position, word in ipairs(options) do
    scan.isComplete = scan.isComplete and isSelfContained(word)
    if options[position - 1] == "-include" then
      scanName(scan, words.unquote(word))
    end
  end
  scanText(scan, table.concat(options, " "))
  scanText(scan, text)
  return table.concat(scan.record), scan.isComplete, scan.texts
end

return includes
