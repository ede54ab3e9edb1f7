-- The one text that a driver compiles, made from a program's sources or files. Nothing in it moves to another line.
local core = require "clinfo.core"
local includes = require "clinfo.compute.build.includes"
local sortedKeys = require "clinfo.base.sorted_keys"

local text = {}

---@class clinfo.SourcePiece
---@field name string for the build log
---@field firstLine integer in the joined text

---@class clinfo.JoinedSource
---@field text string
---@field pieces clinfo.SourcePiece[]
---@field folders string[] those of the files

---A driver does not know which file a line came from, so a header beside that file is given its whole path.
---@param source string
---@param folder string
---@return string
local function anchorHeaders(source, folder)
  return (source:gsub('(#[ \t]*include[ \t]*")([^"\r\n]+)"', function(start, name)
    local path = folder .. "/" .. name
    local header = not includes.isAbsolute(name) and not path:find '["\r\n]' and core.examineFile(path)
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

---@param context clinfo.Context
---@param sources string[]
---@param paths? string[] where each was read from
---@return clinfo.JoinedSource
function text.join(context, sources, paths)
  local parts, pieces, folders, line = {}, {}, {}, 1
  for position, source in ipairs(sources) do
    local name = sources[2] and ("<source %d>"):format(position) or "<source>"
    local folder = paths and core.examineFile((includes.splitPath(paths[position])))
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

return text
