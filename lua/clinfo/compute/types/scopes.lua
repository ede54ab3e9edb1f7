-- Which source gives a type's name its meaning. A program that was built in one step has one source. A linked program
-- has one for each unit, and `real` may be a float in one of them and a double in the next.
local compiler = require "clinfo.compute.build.compiler"
local core = require "clinfo.core"
local linker = require "clinfo.compute.build.linker"
local signatures = require "clinfo.compute.signatures"
local symbols = require "clinfo.compute.build.symbols"

local scopes = {}

---A source whose compiler can be asked about types. The notes of a program that was built in one step are one.
---@class clinfo.Scope
---@field context clinfo.Context
---@field builtFor clinfo.Device[]
---@field facts { types: table<string, clinfo.TypeFact> }
---@field keepFacts? fun() to call after adding to the facts
---@field buildWith? clinfo.BuildWith nil if there is no source
---@field source? string

---@param notes clinfo.ProgramNotes of a linked program
---@param position integer
---@return clinfo.Scope
local function ofUnit(notes, position)
  local facts = notes.facts
  facts.units = facts.units or {}
  for missing = #facts.units + 1, position do
    facts.units[missing] = { types = {} }
  end
  return {
    context = notes.context, builtFor = notes.builtFor, facts = facts.units[position], keepFacts = notes.keepFacts,
    source = notes.linkage.units[position].source,
    buildWith = function(more)
      return linker.variant(notes, position, more)
    end,
  }
end

---The units whose source, options or headers match.
---@param notes clinfo.ProgramNotes
---@param pattern string
---@return integer[] positions those of all the units with source, if none matches
---@return boolean isMatched
local function candidates(notes, pattern)
  local matching, all = {}, {}
  for position, unit in ipairs(notes.linkage.units) do
    if unit.recipe then
      all[#all + 1], matching[#matching + 1] = position, symbols.occurs(unit, pattern) and position or nil
    end
  end
  return matching[1] and matching or all, matching[1] ~= nil
end

---A search of the text cannot see through macros, so the compiler settles any doubt: a name that a source has declared
---cannot be given to a type.
---@param notes clinfo.ProgramNotes
---@param name string a kernel's
---@return integer? position
local function unitDeclaring(notes, name)
  local heading = ("void[ \t\n]+%s[ \t\n]*%%("):format(name:gsub("[^0-9A-Za-z]", "%%%0"))
  local positions, isMatched = candidates(notes, heading)
  if isMatched and not positions[2] then
    return positions[1]
  end
  for _, position in ipairs(positions) do
    local recipe = notes.linkage.units[position].recipe --[[@as clinfo.Recipe]]
    local object, status = compiler.rerun(notes.context, notes.builtFor, recipe, ("typedef int %s;"):format(name))
    local _ <close> = object
    if compiler.FAILURES[status] then
      return position
    end
  end
end

---The scope of a kernel's parameters. One without source has no `buildWith`.
---@param program clinfo.Program
---@param symbol string the driver's name for the kernel
---@return clinfo.Scope
function scopes.ofKernel(program, symbol)
  local notes = core.notesOf(program)
  if not notes.linkage then
    return notes
  end
  local homes = notes.facts.homes or {}
  notes.facts.homes = homes
  if homes[symbol] == nil then
    homes[symbol] = unitDeclaring(notes, signatures.sourceName(program, symbol)) or false
  end
  return homes[symbol] and ofUnit(notes, homes[symbol]) or notes
end

---The scopes that may have a type, in the order in which they were linked. There is at least one.
---@param program clinfo.Program
---@param typeName string as `probe.isTypeName` allows
---@return clinfo.Scope[]
function scopes.ofType(program, typeName)
  local notes, list = core.notesOf(program), {}
  local word = ("%%f[0-9A-Za-z_]%s%%f[^0-9A-Za-z_]"):format(typeName:match "[^ ]+$")
  for place, position in ipairs(notes.linkage and candidates(notes, word) or {}) do
    list[place] = ofUnit(notes, position)
  end
  return list[1] and list or { notes }
end

return scopes
