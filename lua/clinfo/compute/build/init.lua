-- Building a program: from the cache, from source, or from a binary or SPIR-V. The outcome goes into its notes.
local cached = require "clinfo.compute.build.cached"
local compiler = require "clinfo.compute.build.compiler"
local core = require "clinfo.core"
local floats = require "clinfo.compute.build.floats"
local keys = require "clinfo.compute.build.keys"
local logs = require "clinfo.compute.build.logs"

local build = {}

---The notes of a program that has not been built.
---@param context clinfo.Context
---@param devices clinfo.Device[]
---@param create fun(): userdata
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
  notes.recipe, notes.cachedLogs, notes.keepFacts, notes.buildWith = nil, nil, nil, nil
end

---@param notes clinfo.ProgramNotes
---@param devices clinfo.Device[]
---@param status integer
local function noteOutcome(notes, devices, status)
  notes.builtFor = status == 0 and devices or {}
  for _, device in ipairs(devices) do
    notes.statuses[device] = status == 0 and "BUILD_SUCCESS" or "BUILD_ERROR"
  end
end

---@param notes clinfo.ProgramNotes
---@param recipe clinfo.Recipe
local function noteRecipe(notes, recipe)
  notes.recipe = recipe
  function notes.buildWith(text, devices)
    if not compiler.isCurrent(recipe) then
      return nil, "the program's headers have changed since it was built"
    end
    local context = notes.context
    local function create()
      return core.programFromSource(context, ("%s\n\n%s"):format(recipe.text, text))
    end
    local variant = core.note(create(), build.notes(context, devices, create)) --[[@as clinfo.Program]]
    local status, links = compiler.run(context, variant, devices, recipe, { "-w", table.unpack(recipe.words) })
    if status ~= 0 then
      local failed <close> = variant
      return nil, logs.translate(core.buildLog(failed, devices[1]), notes.joined and notes.joined.pieces, links)
    end
    noteOutcome(core.notesOf(variant), devices, status)
    return variant
  end
end

---After a failure, tries floats for the defines that are doubles. The program and the recipe become the best attempt.
---@param program clinfo.Program
---@param devices clinfo.Device[]
---@param recipe clinfo.Recipe
---@return integer status
local function retryWithFloats(program, devices, recipe)
  local notes, original, outcome = core.notesOf(program), recipe.words, compiler.FAILURE
  local function builds(words)
    local attempt <close> = notes.create() --[[@as clinfo.Program]]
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

---@param program clinfo.Program
---@param devices clinfo.Device[]
---@param words string[] the options, without the folders
---@param folders string[]
---@return integer status
function build.fromSource(program, devices, words, folders)
  local notes = core.notesOf(program)
  local joined = notes.joined --[[@as clinfo.JoinedSource]]
  if (joined.text .. table.concat(words)):find("include", 1, true) then
    table.move(joined.folders, 1, #joined.folders, #folders + 1, folders)
  end
  local recipe, contents = compiler.recipe(joined.text, words, folders)
  local mayCache = not notes.needsCompiler and #devices == #notes.devices
  local key = mayCache and keys.ofBuild(notes.context, notes.devices, recipe, contents) or nil
  local entry = key and cached.restore(program, key)
  local status = 0
  if entry then
    recipe.words, notes.facts, notes.links, notes.cachedLogs = entry.words, entry.facts, entry.links, {}
    for position, device in ipairs(notes.devices) do
      notes.cachedLogs[device] = entry.logs[position]
    end
  else
    status, notes.links = compiler.run(notes.context, program, devices, recipe, words)
    status = status == compiler.FAILURE and retryWithFloats(program, devices, recipe) or status
  end
  noteOutcome(notes, devices, status)
  if status == 0 then
    noteRecipe(notes, recipe)
  end
  -- A header that was saved during the build may or may not be in it.
  if status == 0 and key and not entry and compiler.isCurrent(recipe) then
    -- The program is sound even if the driver will not give its binaries or kernels.
    pcall(cached.store, program, key)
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
  noteOutcome(notes, devices, status)
  if status == 0 and notes.origin then
    notes.facts = notes.origin.facts
    if notes.origin.recipe then
      noteRecipe(notes, notes.origin.recipe)
    end
  end
  return status
end

return build
