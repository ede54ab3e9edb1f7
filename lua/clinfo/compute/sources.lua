-- Making programs: from source, files, binaries or SPIR-V, or by linking others.
local binaries = require "clinfo.compute.build.binaries"
local build = require "clinfo.compute.build"
local check = require "clinfo.compute.check"
local core = require "clinfo.core"
local errors = require "clinfo.errors"
local lineage = require "clinfo.compute.lineage"
local linker = require "clinfo.compute.build.linker"
local options = require "clinfo.compute.options"
local sourceText = require "clinfo.base.source"
local text = require "clinfo.compute.build.text"

require "clinfo.compute.program"

local sources = {}

local SPIRV_MAGIC, SPIRV_HEADER_BYTES = 0x07230203, 20

---@param notes clinfo.ProgramNotes
---@return clinfo.Program
local function make(notes)
  return lineage.adopt(notes.context, core.note(notes.create(), notes))
end

---@param context clinfo.Context
---@param list any[] strings or open files
---@param paths? string[] where each was read from
---@return clinfo.Program
local function fromSources(context, list, paths)
  local texts = {}
  for position, source in ipairs(list) do
    local read = errors.checkType(io.type(source) == "file" and source:read "a" or source, "string", "the source")
    texts[position] = text.clean(read, "source " .. position)
  end
  local source, joined = table.concat(texts, "\n"), text.join(context, texts, paths)
  if source == "" then
    errors.raise "the source is empty"
  end
  local notes = build.notes(context, context:getDevices(), function()
    return core.programFromSource(context, joined.text)
  end)
  notes.source, notes.joined = source, joined
  return make(notes)
end

---@param context clinfo.Context
---@param byDevice table<clinfo.Device, string>
---@return clinfo.Program
local function fromBinaries(context, byDevice)
  local wanted, own = {}, {}
  for device in pairs(byDevice) do
    wanted[#wanted + 1] = device
  end
  local devices = check.among(context:getDevices(), wanted)
  for _, device in ipairs(devices) do
    own[device] = errors.checkType(byDevice[device], "string", "a binary")
    binaries.check(context, device, own[device])
  end
  local notes = build.notes(context, devices, function(targets)
    local list = {}
    for position, device in ipairs(targets or devices) do
      list[position] = own[device]
    end
    return core.programFromBinaries(context, targets or devices, list)
  end)
  notes.isBinary, notes.origin = true, binaries.originOf(own[devices[1]])
  return make(notes)
end

---@param context clinfo.Context
---@param source string|file*|string[]|table<clinfo.Device, string>
---@return clinfo.Program
function sources.create(context, source)
  core.check(context, "context")
  if type(source) ~= "table" then
    return fromSources(
      context,
      { type(source) == "userdata" and source or errors.checkType(source, "string", "the source") }
    )
  end
  return (source[1] ~= nil or next(source) == nil) and fromSources(context, source) or fromBinaries(context, source)
end

---@param context clinfo.Context
---@param ... string|string[] paths
---@return clinfo.Program?
---@return string? reason
function sources.fromFiles(context, ...)
  core.check(context, "context")
  local paths = type((...)) == "table" and ... or { ... }
  local texts, reason = sourceText.readSource(paths)
  if not texts then
    return nil, reason
  end
  return fromSources(context, texts, paths --[=[@as string[]]=])
end

---A program that never comes from the cache, for a test of the driver's compiler.
---@param context clinfo.Context
---@param source string|string[]
---@return clinfo.Program
function sources.uncached(context, source)
  local program = sources.create(context, source)
  core.notesOf(program).needsCompiler = true
  return program
end

---@param context clinfo.Context
---@param module string
---@return clinfo.Program
function sources.fromIL(context, module)
  local notes = core.check(context, "context")
  for _, device in ipairs(notes.devices) do
    if not tostring(device.ilVersion):find "SPIR%-V" then
      errors.raise("SPIR-V needs OpenCL 2.1 or cl_khr_il_program with a CL_DEVICE_IL_VERSION, which %s lacks", device)
    end
  end
  local isWords = #errors.checkType(module, "string", "the SPIR-V") >= SPIRV_HEADER_BYTES and #module % 4 == 0
  if not isWords or ("<I4"):unpack(module) ~= SPIRV_MAGIC and (">I4"):unpack(module) ~= SPIRV_MAGIC then
    errors.raise "this is no SPIR-V module: it must be whole 32-bit words that start with 0x07230203"
  end
  local extensionOf = not check.hasVersion(context, "2.1") and context:getPlatform() or nil
  return make(build.notes(context, context:getDevices(), function()
    return core.programFromIL(context, module, extensionOf)
  end))
end

---@param context clinfo.Context
---@param input any
---@param position integer
---@return clinfo.Device[] devices those for which it can be linked
local function linkableOn(context, input, position)
  local notes = core.check(input, "program")
  local isUnbuiltBinary = notes.isBinary and not next(notes.statuses)
  if notes.context ~= context then
    errors.raise("program %d belongs to another context", position)
  elseif notes.binaryType == "EXECUTABLE" then
    errors.raise("program %d is already executable: link takes what compile() gave, not what build() gave", position)
  elseif notes.binaryType == "NONE" and not isUnbuiltBinary then
    local advice = next(notes.statuses) and "it failed; see getBuildLog()" or "call compile() first"
    errors.raise("program %d is not compiled: %s", position, advice)
  end
  return isUnbuiltBinary and notes.devices or notes.builtFor
end

---@param context clinfo.Context
---@param inputs any[]
---@param wanted clinfo.Device[] if there are none, those of the first input
---@return clinfo.Device[]
local function devicesToLink(context, inputs, wanted)
  local devices = wanted[1] and check.among(context:getDevices(), wanted) or linkableOn(context, inputs[1], 1)
  for position, input in ipairs(inputs) do
    local places = {}
    for place, device in ipairs(linkableOn(context, input, position)) do
      places[device] = place
    end
    for place, device in ipairs(devices) do
      if not places[device] then
        errors.raise("program %d is not compiled for %s", position, device)
      elseif places[device] ~= place and core.notesOf(context).quirks.linksByPosition then
        errors.raise("this driver aborts unless program %d is compiled for just the devices of the link", position)
      end
    end
  end
  return devices
end

---rusticl never returns from a link that has one program twice.
---@param inputs clinfo.Program[]
---@return clinfo.Program[]
local function withoutRepeats(inputs)
  local list, seen = {}, {}
  for _, input in ipairs(inputs) do
    list[#list + 1], seen[input] = not seen[input] and input or nil, true
  end
  return list
end

---@param context clinfo.Context
---@param programs clinfo.Program|clinfo.Program[]
---@param ... any the linker's options, and the devices to link for
---@return clinfo.Program
function sources.link(context, programs, ...)
  if core.typeOf((...)) == "program" then
    errors.raise "link takes its programs in one list, as in context:link { first, second }"
  end
  local notes, request = core.check(context, "context"), options.read(...)
  local inputs = type(programs) == "table" and errors.checkList(programs, "the programs") or { programs }
  if inputs[1] == nil then
    errors.raise "link needs a list of at least one compiled program"
  elseif request.hasDefines or request.headers or request.listener then
    errors.raise "link takes only options and devices: give defines and headers to compile"
  end
  linker.checkSupport(context)
  local devices = devicesToLink(context, inputs, request.devices)
  for _, device in ipairs(devices) do
    if device.linkerAvailable == false then
      errors.raise("%s has no linker (CL_DEVICE_LINKER_AVAILABLE): it runs only finished binaries", device)
    end
  end
  local words = options.parse(request, notes.quirks)
  return lineage.adopt(context, linker.link(context, devices, withoutRepeats(inputs), words))
end

return sources
