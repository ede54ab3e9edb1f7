-- The one text that a driver compiles, made from a program's sources or files. Nothing in it moves to another line.
local core = require "clinfo.core"
local errors = require "clinfo.errors"
local sortedKeys = require "clinfo.base.sorted_keys"
local system = require "clinfo.system"

local text = {}

---@class clinfo.SourcePiece
---@field name string for the build log
---@field firstLine integer in the joined text

---@class clinfo.JoinedSource
---@field text string
---@field pieces clinfo.SourcePiece[]
---@field folders string[] those of the files

local INCLUDE = '(#[ \t]*include[ \t]*")([^"\r\n]+)"'

---A driver does not know which file a line came from, so a header beside that file is given its whole path.
---@param source string
---@param folder string
---@return string
local function anchorHeaders(source, folder)
  return (source:gsub(INCLUDE, function(start, name)
    local path = folder .. "/" .. name
    local header = not system.isAbsolute(name) and not path:find '["\r\n]' and core.examineFile(path)
    return header and not header.isFolder and start .. path .. '"' or nil
  end))
end

---Macros that turn each use of a name into a compile error. The compiler knows better than a search what is a use.
---@param context clinfo.Context
---@return string
local function traps(context)
  local features, lines = core.notesOf(context).quirks.abortsOn or {}, {}
  local driver = context:getPlatform().name
  for _, feature in ipairs(sortedKeys(features)) do
    local reason = ("kernels with %s need another driver: %s aborts on them"):format(feature, driver)
    for name in features[feature]:gmatch "[^ ]+" do
      lines[#lines + 1] = ('#define %s _Pragma("GCC error \\"%s\\"") %s\n'):format(name, reason, name)
    end
  end
  return lines[1] and table.concat(lines) .. "#line 1\n" or ""
end

---A source or a header as a compiler needs it. Raises on one that is no text.
---@param source any
---@param what string names it in a message
---@return string
function text.clean(source, what)
  if errors.checkType(source, "string", what):find("\0", 1, true) then
    errors.raise("%s has a NUL byte, so it is not UTF-8 text: it may be UTF-16, or a binary", what)
  end
  -- A compiler skips a byte order mark only at the very start.
  return (source:gsub("^\u{FEFF}", ""))
end

---@param context clinfo.Context
---@param sources string[]
---@param paths? string[] where each was read from
---@return clinfo.JoinedSource
function text.join(context, sources, paths)
  local parts, pieces, folders, line = {}, {}, {}, 1
  for position, source in ipairs(sources) do
    local name = sources[2] and ("<source %d>"):format(position) or "<source>"
    local folder = paths and core.examineFile((system.splitPath(paths[position])))
    parts[position] = folder and anchorHeaders(source, folder.realPath) or source
    pieces[position] = { name = paths and paths[position] or name, firstLine = line }
    if folder and folder.realPath ~= folders[#folders] then
      table.insert(folders, folder.realPath)
    end
    -- For a compiler a lone CR ends a line too.
    line = line + select(2, (source .. "\n"):gsub("\r\n", "\n"):gsub("[\r\n]", ""))
  end
  return { text = traps(context) .. table.concat(parts, "\n"), pieces = pieces, folders = folders }
end

---The text for `compile`, in which a given header hides a file of the same name. Each is included in the way
---that finds it first: Mesa would take `"name"` from the working folder, and Intel `<name>` from an `-I` folder.
---@param context clinfo.Context
---@param joined clinfo.JoinedSource
---@param words string[] the options
---@param given table<string, string> headers by name
---@return string
function text.toCompile(context, joined, words, given)
  local names, identity = {}, { joined.text, table.concat(words, " ") }
  for _, name in ipairs(sortedKeys(given)) do
    table.insert(identity, given[name])
    names[name] = name
    for _, folder in ipairs(joined.folders) do
      names[folder .. "/" .. name] = name
    end
  end
  local quirks = core.notesOf(context).quirks
  local result = joined.text:gsub('(#[ \t]*include[ \t]*)["<]([^">\r\n]+)[">]', function(start, path)
    return names[path] and start .. (quirks.headerFolder and "<%s>" or '"%s"'):format(names[path])
  end)
  if quirks.mixesSpirvVersions then
    -- A signed sum needs the highest version. The function must not be static, or it would be dropped.
    return ("%s\n\nint clinfo_%s(int clinfo_x) { return clinfo_x + 1; }"):format(result,
      core.checksum(table.concat(identity, "\0")))
  end
  return result
end

return text
