-- One run of a driver's compiler.
local check = require "clinfo.compute.check"
local core = require "clinfo.core"
local environment = require "clinfo.compute.build.environment"
local includes = require "clinfo.compute.build.includes"
local sortedKeys = require "clinfo.base.sorted_keys"
local system = require "clinfo.system"
local words = require "clinfo.compute.build.words"

local compiler = {}

---The statuses that blame the source: CL_BUILD_PROGRAM_FAILURE and CL_COMPILE_PROGRAM_FAILURE.
compiler.FAILURES = { [-11] = true, [-15] = true }

---All that a build from source is made of, as plain data.
---@class clinfo.Recipe
---@field text string
---@field words string[] the options, without the folders
---@field folders string[] to look for headers in
---@field given? table<string, string> the headers given to `compile`, by name; nil if the source is also to be linked
---@field headers? string the checksum of what it includes, if it includes anything
---@field isComplete boolean whether nothing else goes into it

---@param text string
---@param options string[]
---@param folders string[]
---@param given? table<string, string>
---@return clinfo.Recipe
---@return string contents of what it includes
---@return table<string, string> texts of the same, by path or given name
function compiler.recipe(text, options, folders, given)
  local added, addedFolders = words.takeFolders(words.split(select(2, environment.read())))
  local contents, isComplete, texts = includes.scan(
    text,
    table.move(options, 1, #options, #added + 1, added),
    table.move(folders, 1, #folders, #addedFolders + 1, addedFolders),
    given
  )
  local headers = contents ~= "" and core.checksum(contents) or nil
  return { text = text, words = options, folders = folders, given = given, headers = headers, isComplete = isComplete },
    contents, texts
end

---Whether the headers are still as they were.
---@param recipe clinfo.Recipe
---@return boolean
function compiler.isCurrent(recipe)
  return compiler.recipe(recipe.text, recipe.words, recipe.folders, recipe.given).headers == recipe.headers
end

---The headers that it may include, as they are now.
---@param recipe clinfo.Recipe
---@return table<string, string> texts by path or given name
function compiler.headersOf(recipe)
  return (select(3, compiler.recipe(recipe.text, recipe.words, recipe.folders, recipe.given)))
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
  local target, temporary = core.examineFile(folder), system.temporaryFolder()
  temporary = temporary:find(NEEDS_QUOTES) and system.DEFAULT_TEMPORARY_FOLDER or temporary
  self.home = self.home or core.makeFolder(temporary .. "/clinfo-")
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

local CLOSES_ITS_ITEMS = {
  __close = function(programs)
    for _, program in ipairs(programs) do
      program:release()
    end
  end,
}

---@param context clinfo.Context
---@param program clinfo.Program
---@param devices clinfo.Device[]
---@param options string
---@param given? table<string, string> as in a recipe
---@return integer status
local function callDriver(context, program, devices, options, given)
  if not given then
    return core.buildProgram(program, devices, options)
  end
  local names = sortedKeys(given)
  local headers <close> = setmetatable({}, CLOSES_ITS_ITEMS)
  for position, name in ipairs(names) do
    headers[position] = core.programFromSource(context, given[name] .. "\n")
  end
  return core.compileProgram(program, devices, options, headers, names)
end

---@param context clinfo.Context
---@param program clinfo.Program made from the recipe's text
---@param devices clinfo.Device[]
---@param recipe clinfo.Recipe
---@param options string[] the recipe's words, or others in their place
---@param hidesTypes? boolean the driver is not to note the types of the kernels' parameters
---@return integer status
---@return table<string, string> links for `logs.translate`
function compiler.run(context, program, devices, recipe, options, hidesTypes)
  local links <close> = setmetatable({ folders = {} }, Links)
  local all, stamp = { table.unpack(options) }, headerStamp(context, recipe)
  local givenFolder = next(recipe.given or {}) and core.notesOf(context).quirks.headerFolder
  if givenFolder then
    all[#all + 1], links.folders[givenFolder] = "-I " .. givenFolder, ""
  end
  for position, folder in ipairs(recipe.folders) do
    table.insert(all, "-I " .. links:spell(folder, position))
  end
  all[#all + 1] = stamp and "-D CLINFO_HEADERS_" .. stamp
  local spelt = hidesTypes and table.concat(all, " ") or compiler.revealingTypes(context, all)
  local status = callDriver(context, program, devices, spelt, recipe.given)
  if not hidesTypes and compiler.FAILURES[status] and hasFailedOnTypes(context, program, devices[1]) then
    return compiler.run(context, program, devices, recipe, options, true)
  end
  return status, links.folders
end

---Runs the compiler again as the recipe says, on a new program. It does not warn again.
---@param context clinfo.Context
---@param devices clinfo.Device[]
---@param recipe clinfo.Recipe
---@param more string source to follow the recipe's own
---@param hidesTypes? boolean
---@return clinfo.Program? program without notes; nil if that fails, or the headers have changed
---@return integer? status of a failure
function compiler.rerun(context, devices, recipe, more, hidesTypes)
  if not compiler.isCurrent(recipe) then
    return nil
  end
  local program = core.programFromSource(context, ("%s\n\n%s"):format(recipe.text, more)) --[[@as clinfo.Program]]
  local status = compiler.run(context, program, devices, recipe, { "-w", table.unpack(recipe.words) }, hidesTypes)
  if status ~= 0 then
    program:release()
    return nil, status
  end
  return program
end

return compiler
