-- Making programs: from source, files, binaries or SPIR-V.
local check = require "clinfo.compute.check"
local core = require "clinfo.core"
local errors = require "clinfo.errors"
local lineage = require "clinfo.compute.lineage"
local sourceText = require "clinfo.base.source"

require "clinfo.compute.program"

local sources = {}

local SPIRV_MAGIC, SPIRV_HEADER_BYTES = 0x07230203, 20

---@param made userdata
---@param context clinfo.Context
---@param devices clinfo.Device[]
---@param source? string
---@return clinfo.Program
local function wrap(made, context, devices, source)
  ---@type clinfo.ProgramNotes
  local notes = { context = context, devices = devices, source = source, builtFor = {}, statuses = {},
    facts = { signatures = {}, types = {} } }
  return lineage.adopt(context, core.note(made, notes))
end

---@param context clinfo.Context
---@param list any[] strings or open files
---@return clinfo.Program
local function fromSources(context, list)
  local texts = {}
  for position, source in ipairs(list) do
    local text = io.type(source) == "file" and source:read "a" or source
    if errors.checkType(text, "string", "the source"):find("\0", 1, true) then
      errors.raise("source %d has a NUL byte, so it is not UTF-8 text: it may be UTF-16, or a binary", position)
    end
    -- A compiler skips a byte order mark only at the very start.
    texts[position] = text:gsub("^\u{FEFF}", "")
  end
  local joined = table.concat(texts, "\n")
  if joined == "" then
    errors.raise "the source is empty"
  end
  return wrap(core.programFromSource(context, joined), context, context:getDevices(), joined)
end

---@param context clinfo.Context
---@param binaries table<clinfo.Device, string>
---@return clinfo.Program
local function fromBinaries(context, binaries)
  local wanted, list = {}, {}
  for device in pairs(binaries) do
    wanted[#wanted + 1] = device
  end
  local devices = check.among(context:getDevices(), wanted)
  for position, device in ipairs(devices) do
    list[position] = errors.checkType(binaries[device], "string", "a binary")
    if list[position] == "" then
      errors.raise("the binary for %s is empty", device)
    end
  end
  return wrap(core.programFromBinaries(context, devices, list), context, devices)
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
  local texts, reason = sourceText.readSource(type((...)) == "table" and ... or { ... })
  if not texts then
    return nil, reason
  end
  return fromSources(context, texts)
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
  return wrap(core.programFromIL(context, module, extensionOf), context, context:getDevices())
end

return sources
