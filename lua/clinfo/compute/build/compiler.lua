-- One run of a driver's compiler.
local check = require "clinfo.compute.check"
local core = require "clinfo.core"
local environment = require "clinfo.compute.build.environment"
local includes = require "clinfo.compute.build.includes"
local words = require "clinfo.compute.build.words"

local compiler = {}

compiler.FAILURE = -11 -- CL_BUILD_PROGRAM_FAILURE

---All that a build from source is made of, as plain data.
---@class clinfo.Recipe
---@field text string
---@field words string[] the options, without the folders
---@field folders string[] to look for headers in
---@field headers? string the checksum of what it includes, if it includes anything
---@field isComplete boolean whether nothing else goes into it

---@param text string
---@param options string[]
---@param folders string[]
---@return clinfo.Recipe
---@return string contents of what it includes
function compiler.recipe(text, options, folders)
  local added, addedFolders = words.takeFolders(words.split(select(2, environment.read())))
  local contents, isComplete = includes.scan(
    text,
    table.move(options, 1, #options, #added + 1, added),
    table.move(folders, 1, #folders, #addedFolders + 1, addedFolders)
  )
  local headers = contents ~= "" and core.checksum(contents) or nil
  return { text = text, words = options, folders = folders, headers = headers, isComplete = isComplete }, contents
end

---Whether the headers are still as they were.
---@param recipe clinfo.Recipe
---@return boolean
function compiler.isCurrent(recipe)
  return compiler.recipe(recipe.text, recipe.words, recipe.folders).headers == recipe.headers
end

---Links to folders whose names would need quotes, which PoCL 3.1 takes for part of the name. They last until it closes.
---@class clinfo.FolderLinks
---@field home? string
---@field folders table<string, string> by the link's path
local Links = {}
Links.__index = Links

function Links:__close()
  if self.home then
    core.removeFolder(self.home)
  end
end

local NEEDS_QUOTES = "[ \t-\r\"']"

---@param folder string
---@param number integer
---@return string word that names the folder to any driver
function Links:spell(folder, number)
  if not folder:find(NEEDS_QUOTES) then
    return folder
  end
  local target, temporary = core.examineFile(folder), os.getenv "TMPDIR" or ""
  local isUsable = temporary ~= "" and not temporary:find(NEEDS_QUOTES)
  self.home = self.home or core.makeFolder((isUsable and temporary or "/tmp") .. "/clinfo-")
  local link = self.home and ("%s/%d"):format(self.home, number)
  if link and target and core.makeLink(link, target.realPath) then
    self.folders[link] = folder
    return link
  end
  return '"' .. folder:gsub('"', "") .. '"'
end

---The options with which the driver tells the types of a kernel's parameters.
---@param context clinfo.Context
---@param options string[]
---@return string
function compiler.revealingTypes(context, options)
  return (check.hasVersion(context, "1.2") and "-cl-kernel-arg-info " or "") .. table.concat(options, " ")
end

---A driver's own cache may go by the source and the options alone, and so miss that a header has changed.
---@param context clinfo.Context
---@param recipe clinfo.Recipe
---@return string? value for a define that changes when a header may have
local function headerStamp(context, recipe)
  if not recipe.isComplete and core.notesOf(context).quirks.missesChangedHeaders then
    return core.checksum(("nn"):pack(os.time(), core.clock()))
  end
  return recipe.headers
end

---Whether the build failed only in the driver's own note of a kernel's parameters, which is malformed if it has none.
---@param context clinfo.Context
---@param program clinfo.Program
---@param device clinfo.Device
---@return boolean
local function hasFailedOnTypes(context, program, device)
  return core.notesOf(context).quirks.failsWithoutParameters == true
    and core.buildLog(program, device):find "ptxas[^\n]*Parsing error near '}'" ~= nil
end

---@param context clinfo.Context
---@param program clinfo.Program made from the recipe's text
---@param devices clinfo.Device[]
---@param recipe clinfo.Recipe
---@param options string[] the recipe's words, or others in their place
---@return integer status
---@return table<string, string> links for `logs.translate`
function compiler.run(context, program, devices, recipe, options)
  local links <close> = setmetatable({ folders = {} }, Links)
  local all, stamp = { table.unpack(options) }, headerStamp(context, recipe)
  for position, folder in ipairs(recipe.folders) do
    table.insert(all, "-I " .. links:spell(folder, position))
  end
  all[#all + 1] = stamp and "-D CLINFO_HEADERS_" .. stamp
  local status = core.buildProgram(program, devices, compiler.revealingTypes(context, all))
  if status == compiler.FAILURE and hasFailedOnTypes(context, program, devices[1]) then
    status = core.buildProgram(program, devices, table.concat(all, " "))
  end
  return status, links.folders
end

return compiler
