-- Building or compiling a program: from the cache, from source, or from a binary or SPIR-V. Its notes get the outcome.
local cached = require "clinfo.compute.build.cached"
local compiler = require "clinfo.compute.build.compiler"
local core = require "clinfo.core"
local errors = require "clinfo.errors"
local floats = require "clinfo.compute.build.floats"
local keys = require "clinfo.compute.build.keys"
local printable = require("clinfo.base.text").printable
local sortedKeys = require "clinfo.base.sorted_keys"
local sourceText = require "clinfo.base.source"
local text = require "clinfo.compute.build.text"

local build = {}

-- CL_INVALID_BUILD_OPTIONS, CL_INVALID_COMPILER_OPTIONS and CL_INVALID_LINKER_OPTIONS. Intel's linker logs garbage for
-- the option that it refuses.
local REFUSED_OPTIONS = { [-43] = true, [-66] = true, [-67] = true }

---The notes of a program that has not been built.
---@param context clinfo.Context
---@param devices clinfo.Device[]
---@param create? fun(devices?: clinfo.Device[]): userdata
---@return clinfo.ProgramNotes
function build.notes(context, devices, create)
  ---@type clinfo.ProgramNotes
  local notes = { context = context, devices = devices, create = create } ---@diagnostic disable-line: missing-fields
  build.forget(notes)
  return notes
end

---@param notes clinfo.ProgramNotes
function build.forget(notes)
  notes.builtFor, notes.statuses, notes.links, notes.facts = {}, {}, {}, { signatures = {}, types = {} }
  notes.binaryType, notes.recipe, notes.linkage, notes.recompiled, notes.key = "NONE", nil, nil, {}, nil
  notes.cachedLogs, notes.keepFacts, notes.buildWith = nil, nil, nil
end

---@param notes clinfo.ProgramNotes
---@param devices clinfo.Device[]
---@param status integer
---@param binaryType clinfo.BinaryType what it is if it succeeded
function build.noteOutcome(notes, devices, status, binaryType)
  notes.builtFor, notes.binaryType = status == 0 and devices or {}, status == 0 and binaryType or "NONE"
  for _, device in ipairs(devices) do
    notes.statuses[device] = status == 0 and "BUILD_SUCCESS" or "BUILD_ERROR"
  end
end

---Gives notes to an executable that the module has made for its own use.
---@param program clinfo.Program
---@param context clinfo.Context
---@param devices clinfo.Device[]
---@return clinfo.Program
function build.noteVariant(program, context, devices)
  local notes = build.notes(context, devices)
  build.noteOutcome(notes, devices, 0, "EXECUTABLE")
  return core.note(program --[[@as userdata]], notes)
end

---@param notes clinfo.ProgramNotes
---@param recipe clinfo.Recipe
local function noteRecipe(notes, recipe)
  if recipe.given then
    notes.linkage = { words = {}, units = { { recipe = recipe, source = notes.source, pieces = notes.joined.pieces } } }
    return
  end
  notes.recipe = recipe
  function notes.buildWith(more, devices)
    local variant = compiler.rerun(notes.context, devices, recipe, more)
    return variant and build.noteVariant(variant, notes.context, devices)
  end
end

---After a failure, tries floats for the defines that are doubles. The program and the recipe become the best attempt.
---@param program clinfo.Program
---@param devices clinfo.Device[]
---@param recipe clinfo.Recipe
---@param outcome integer the status of that failure
---@return integer status
local function retryWithFloats(program, devices, recipe, outcome)
  local notes, original = core.notesOf(program), recipe.words
  local function builds(words)
    local attempt <close> = core.programFromSource(notes.context, recipe.text) --[[@as clinfo.Program]]
    local status, links = compiler.run(notes.context, attempt, devices, recipe, words)
    -- Of two failures, the one with less to say is the one without complaints about the defines.
    if status == 0 or outcome ~= 0 and #core.buildLog(attempt, devices[1]) < #core.buildLog(program, devices[1]) then
      core.swapPrograms(program, attempt)
      outcome, recipe.words, notes.links = status, words, links
    end
    return status == 0
  end
  local narrowed, positions = floats.narrowAll(original)
  if positions[1] and builds(narrowed) then
    floats.widen(original, narrowed, positions, builds)
  end
  return outcome
end

---Raises on a given header in whose place the driver would read a file.
---@param given table<string, string>
---@param folders string[]
local function refuseHidden(given, folders)
  for _, folder in ipairs(folders) do
    for _, name in ipairs(sortedKeys(given)) do
      local path = folder .. "/" .. name
      local texts = core.examineFile(path) and sourceText.readSource(path)
      if texts and texts[1] ~= given[name] then
        errors.raise("this driver would read %s instead of the given header: rename one of them", printable(path))
      end
    end
  end
end

---@param notes clinfo.ProgramNotes of a program from source
---@param words string[]
---@param folders string[]
---@param given? table<string, string>
---@return clinfo.Recipe
---@return string contents of what it includes
local function recipeFor(notes, words, folders, given)
  local joined, all = notes.joined --[[@as clinfo.JoinedSource]], { table.unpack(folders) }
  if (joined.text .. table.concat(words)):find("include", 1, true) then
    table.move(joined.folders, 1, #joined.folders, #all + 1, all)
  end
  if given and core.notesOf(notes.context).quirks.prefersHeaderFiles then
    refuseHidden(given, { ".", table.unpack(all) })
  end
  local source = given and text.toCompile(notes.context, joined, words, given) or joined.text
  local recipe, contents = compiler.recipe(source, words, all, given)
  return recipe, contents
end

---What a build would be filed under in the cache.
---@param program clinfo.Program from source
---@param devices clinfo.Device[]
---@param words string[] the options, without the folders
---@param folders string[]
---@return string? key nil if the build is not for the cache
function build.keyOf(program, devices, words, folders)
  local notes = core.notesOf(program)
  return keys.ofBuild(notes.context, devices, recipeFor(notes, words, folders))
end

---Puts the program that the cache has under the key in place of one that has not been built.
---@param program clinfo.Program
---@param key string
---@param recipe clinfo.Recipe gets the options with which that one built
---@param binaryType clinfo.BinaryType
---@return boolean
local function restore(program, key, recipe, binaryType)
  local loaded <close>, words = cached.load(core.notesOf(program), key, binaryType)
  recipe.words = words or recipe.words
  return loaded ~= nil and core.swapPrograms(program, loaded)
end

---@param program clinfo.Program
---@param devices clinfo.Device[]
---@param recipe clinfo.Recipe
---@return integer status
local function runCompiler(program, devices, recipe)
  local notes = core.notesOf(program)
  if recipe.text ~= notes.joined.text then
    local other <close> = core.programFromSource(notes.context, recipe.text) --[[@as clinfo.Program]]
    core.swapPrograms(program, other)
  end
  local status, links = compiler.run(notes.context, program, devices, recipe, recipe.words)
  notes.links = links
  return compiler.FAILURES[status] and retryWithFloats(program, devices, recipe, status) or status
end

---@param program clinfo.Program
---@param devices clinfo.Device[]
---@param words string[] the options, without the folders
---@param folders string[]
---@param given? table<string, string> headers by name; with these it is compiled and not linked
---@return integer status
function build.fromSource(program, devices, words, folders, given)
  local notes, binaryType = core.notesOf(program), given and "COMPILED_OBJECT" or "EXECUTABLE"
  local recipe, contents = recipeFor(notes, words, folders, given)
  local mayCache = not notes.needsCompiler and #devices == #notes.devices
  local key = mayCache and keys.ofBuild(notes.context, notes.devices, recipe, contents) or nil
  local isRestored = key and restore(program, key, recipe, binaryType)
  local status = isRestored and 0 or runCompiler(program, devices, recipe)
  build.noteOutcome(notes, devices, status, binaryType)
  if status == 0 then
    noteRecipe(notes, recipe)
    -- A header that was saved during the build may or may not be in it.
    notes.key = key and (isRestored or compiler.isCurrent(recipe)) and key or nil
  end
  if notes.key and not isRestored then
    -- The program is sound even if the driver will not give its binaries or kernels.
    pcall(cached.store, program, notes.key, recipe.words)
  end
  return status
end

---@param program clinfo.Program from a binary or SPIR-V
---@param devices clinfo.Device[]
---@param words string[]
---@return integer status
function build.fromCode(program, devices, words)
  local notes = core.notesOf(program)
  local options = notes.isBinary and compiler.revealingTypes(notes.context, words) or table.concat(words, " ")
  local status = core.buildProgram(program, devices, options)
  build.noteOutcome(notes, devices, status, "EXECUTABLE")
  if status == 0 and notes.origin then
    notes.facts, notes.linkage = notes.origin.facts, notes.origin.linkage
    if notes.origin.recipe then
      noteRecipe(notes, notes.origin.recipe)
    end
  end
  return status
end

---Compiles without linking.
---@param program clinfo.Program from SPIR-V
---@param devices clinfo.Device[]
---@param words string[]
---@return integer status
function build.objectFromCode(program, devices, words)
  local notes, options = core.notesOf(program), table.concat(words, " ")
  local status, create = core.compileProgram(program, devices, options, {}, {}), notes.create --[[@as function]]
  local function remake(targets)
    local object = create() --[[@as clinfo.Program]]
    core.compileProgram(object, targets, options, {}, {})
    return object
  end
  build.noteOutcome(notes, devices, status, "COMPILED_OBJECT")
  notes.linkage = status == 0 and { words = {}, units = { { remake = remake } } } or nil
  return status
end

---Raises the failure of a build, a compilation or a link.
---@param call string
---@param status integer
---@param log string
---@param words string[] the options, which are shown if they are refused or the log is empty
---@return any never
function build.raise(call, status, log, words)
  local lines = { ("%s: %s"):format(call, errors.status(status)), log ~= "" and log or nil }
  if words[1] and (log == "" or REFUSED_OPTIONS[status]) then
    table.insert(lines, "the options were: " .. table.concat(words, " "))
  end
  return errors.raise("%s", (table.concat(lines, "\n"):gsub("\r", ""):gsub("[^\n\t]+", printable)))
end

return build
