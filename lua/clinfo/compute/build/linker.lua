-- Linking compiled programs and libraries, and linking them again to learn what the driver does not tell.
local build = require "clinfo.compute.build"
local cached = require "clinfo.compute.build.cached"
local check = require "clinfo.compute.check"
local compiler = require "clinfo.compute.build.compiler"
local core = require "clinfo.core"
local keys = require "clinfo.compute.build.keys"
local signatures = require "clinfo.compute.signatures"
local symbols = require "clinfo.compute.build.symbols"

local linker = {}

local CL_LINK_PROGRAM_FAILURE = -17

---One compiled source, with types and macros of its own. It is plain data unless it came as a binary or as SPIR-V.
---@class clinfo.Unit
---@field recipe? clinfo.Recipe
---@field source? string
---@field pieces? clinfo.SourcePiece[]
---@field remake? fun(devices: clinfo.Device[]): clinfo.Program in place of those three

---What a compiled program, a library or a linked program is made of. It outlives the programs that were linked.
---@class clinfo.Linkage
---@field units clinfo.Unit[]
---@field words string[] the linker's options

---Raises unless the driver can compile and link in separate steps.
---@param context clinfo.Context
function linker.checkSupport(context)
  if not core.notesOf(context).quirks.linksInVersion11 then
    check.version(context, "1.2", "compiling and linking separately")
  end
end

---@param context clinfo.Context
---@param devices clinfo.Device[]
---@param words string[]
---@param inputs clinfo.Program[]
---@return integer status
---@return clinfo.Program? program without notes; a link that fails may give one for its log
local function callDriver(context, devices, words, inputs)
  local needsAsking = core.notesOf(context).quirks.linksWithoutTypes
  local options = needsAsking and compiler.revealingTypes(context, words) or table.concat(words, " ")
  return core.linkPrograms(context, devices, options, inputs)
end

---Links a program's units again, each compiled from its source where there is one.
---@param notes clinfo.ProgramNotes of a linked program
---@param change { position: integer?, more: string?, hidesTypes: boolean? } more source for one unit
---@return clinfo.Program? program without notes
local function relink(notes, change)
  local kept, inputs, devices = notes.recompiled, {}, notes.builtFor
  for position, unit in ipairs(notes.linkage.units) do
    local isChanged = position == change.position
    inputs[position] = not isChanged and kept[position]
      or unit.remake and unit.remake(devices)
      or compiler.rerun(notes.context, devices, unit.recipe, isChanged and change.more or "", change.hidesTypes)
    if not inputs[position] then
      return nil
    end
    kept[position] = not isChanged and inputs[position] or kept[position]
  end
  local _ <close> = inputs[change.position]
  local status, program = callDriver(notes.context, devices, notes.linkage.words, inputs)
  local failed <close> = status ~= 0 and program or nil
  return not failed and program or nil
end

---The linked program once more, perhaps with more source at the end of one unit.
---@param notes clinfo.ProgramNotes
---@param position? integer of that unit
---@param more? string
---@return clinfo.Program? variant nil if that fails
function linker.variant(notes, position, more)
  local variant = relink(notes, { position = position, more = more })
  return variant and build.noteVariant(variant, notes.context, notes.builtFor)
end

---@param notes clinfo.ProgramNotes
---@return clinfo.Linkage? linkage the program's, if it has one that is plain data
function linker.plainLinkage(notes)
  for _, unit in ipairs(notes.linkage and notes.linkage.units or {}) do
    if unit.remake then
      return nil
    end
  end
  return notes.linkage
end

---@param input clinfo.Program
---@return clinfo.Unit[]
local function unitsOf(input)
  local notes = core.notesOf(input)
  local linkage = notes.linkage or notes.origin and notes.origin.linkage
  return linkage and linkage.units or { { remake = notes.create } }
end

---@param context clinfo.Context
---@param devices clinfo.Device[]
---@param inputs clinfo.Program[]
---@param words string[]
---@return clinfo.ProgramNotes
local function linkedNotes(context, devices, inputs, words)
  local notes, units, isLibrary = build.notes(context, devices), {}, false
  for _, input in ipairs(inputs) do
    local more = unitsOf(input)
    table.move(more, 1, #more, #units + 1, units)
  end
  for _, word in ipairs(words) do
    isLibrary = isLibrary or word == "-create-library"
  end
  build.noteOutcome(notes, devices, 0, isLibrary and "LIBRARY" or "EXECUTABLE")
  notes.linkage = { units = units, words = words }
  notes.key = #devices == #core.notesOf(context).devices and keys.ofLink(inputs, words) or nil
  -- Intel forgets the parameters of a kernel that has been in a library or a binary.
  function notes.recoverSignatures()
    local twin <close> = linker.variant(notes)
    for name, signature in pairs(twin and signatures.ofProgram(twin) or {}) do
      notes.facts.signatures[name] = signature
    end
  end
  return notes
end

---@param notes clinfo.ProgramNotes
---@param inputs clinfo.Program[]
---@return clinfo.Program program without notes
local function runLinker(notes, inputs)
  local context, words = notes.context, notes.linkage.words
  local status, program = callDriver(context, notes.devices, words, inputs)
  if status == 0 then
    return program --[[@as clinfo.Program]]
  end
  local failed <close> = program and core.note(program --[[@as userdata]], notes) --[[@as clinfo.Program?]]
  local hasLog, log = pcall(function()
    return failed and failed:getBuildLog() or ""
  end)
  if status ~= CL_LINK_PROGRAM_FAILURE then
    return build.raise("clLinkProgram", status, hasLog and log or "", words)
  end
  -- NVIDIA gives no log, so its failure on a kernel without parameters cannot be told from any other.
  return core.notesOf(context).quirks.failsWithoutParameters and relink(notes, { hidesTypes = true })
    or build.raise("clLinkProgram", status, symbols.annotate(hasLog and log or "", notes.linkage.units), words)
end

---Links, or raises with the log. A library is not cached, since linking one is quick, but what is made from it is.
---@param context clinfo.Context
---@param devices clinfo.Device[] for which each input is compiled
---@param inputs clinfo.Program[]
---@param words string[] the options
---@return clinfo.Program
function linker.link(context, devices, inputs, words)
  local notes = linkedNotes(context, devices, inputs, words)
  local key = notes.binaryType == "EXECUTABLE" and notes.key
  local restored = key and cached.load(notes, key, "EXECUTABLE")
  local program = core.note((restored or runLinker(notes, inputs)) --[[@as userdata]], notes)
  if key and not restored then
    pcall(cached.store, program, key, words)
  end
  return program
end

return linker
