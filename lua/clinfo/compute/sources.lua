-- Making programs: from source, files, binaries or SPIR-V.
local binaries = require "clinfo.compute.build.binaries"
local build = require "clinfo.compute.build"
local check = require "clinfo.compute.check"
local core = require "clinfo.core"
local errors = require "clinfo.errors"
local joinSources = require("clinfo.compute.build.text").join
local lineage = require "clinfo.compute.lineage"
local sourceText = require "clinfo.base.source"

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
    local text = io.type(source) == "file" and source:read "a" or source
    if errors.checkType(text, "string", "the source"):find("\0", 1, true) then
      errors.raise("source %d has a NUL byte, so it is not UTF-8 text: it may be UTF-16, or a binary", position)
    end
    -- A compiler skips a byte order mark only at the very start.
    texts[position] = text:gsub("^\u{FEFF}", "")
  end
  local source, joined = table.concat(texts, "\n"), joinSources(context, texts, paths)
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
  local wanted, list = {}, {}
  for device in pairs(byDevice) do
    wanted[#wanted + 1] = device
  end
  local devices = check.among(context:getDevices(), wanted)
  for position, device in ipairs(devices) do
    list[position] = errors.checkType(byDevice[device], "string", "a binary")
    binaries.check(context, device, list[position])
  end
  local notes = build.notes(context, devices, function()
    return core.programFromBinaries(context, devices, list)
  end)
  notes.isBinary, notes.origin = true, binaries.originOf(list[1])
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

return sources
