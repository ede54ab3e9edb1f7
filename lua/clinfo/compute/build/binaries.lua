-- Programs' binaries: getting them, keeping foreign ones from a driver, and knowing again where one came from.
local cache = require "clinfo.compute.build.cache"
local core = require "clinfo.core"
local errors = require "clinfo.errors"
local keys = require "clinfo.compute.build.keys"
local layouts = require "clinfo.compute.build.layouts"

local binaries = {}

local CL_PROGRAM_DEVICES, CL_PROGRAM_BINARY_SIZES = 0x1163, 0x1165
local CL_INVALID_VALUE, CL_INVALID_BINARY = -30, -42

---@param program clinfo.Program built
---@return table<clinfo.Device, string>
function binaries.of(program)
  local addresses = core.info(program, CL_PROGRAM_DEVICES, "pointer[]")
  local sizes, code = core.info(program, CL_PROGRAM_BINARY_SIZES, "size[]")
  if not (addresses and sizes) then
    errors.raise("clGetProgramInfo: %s", errors.status(code or CL_INVALID_VALUE))
  end
  local byAddress, byDevice = {}, {}
  for position, binary in ipairs(core.programBinaries(program, sizes)) do
    byAddress[addresses[position] or 0] = binary ~= "" and binary or nil
  end
  for _, device in ipairs(core.notesOf(program).builtFor) do
    -- PoCL lists a sub-device as its parent.
    byDevice[device] = byAddress[device.ID] or device.parentDevice and byAddress[device.parentDevice.ID]
  end
  return byDevice
end

---Raises on a binary that the driver would crash on.
---@param context clinfo.Context
---@param device clinfo.Device
---@param binary string
function binaries.check(context, device, binary)
  local layout = core.notesOf(context).quirks.trustsBinaries
  if binary == "" then
    errors.raise("the binary for %s is empty", device)
  elseif layout and select(2, pcall(layouts[layout], binary)) ~= true then
    errors.raise("the binary for %s is another driver's, or is cut short: %s", device, errors.status(CL_INVALID_BINARY))
  end
end

---What a driver may forget in a binary.
---@class clinfo.BinaryOrigin
---@field facts clinfo.ProgramFacts
---@field recipe? clinfo.Recipe
---@field linkage? clinfo.Linkage

-- The latest origins are also kept here, for a script that has no cache.
local MOST_ORIGINS = 256
---@type table<string, clinfo.BinaryOrigin>, string[]
local origins, order = {}, {}

---@param binary string
---@param origin clinfo.BinaryOrigin
function binaries.remember(binary, origin)
  local key = keys.ofBinary(binary)
  if not origins[key] then
    table.insert(order, key)
  end
  origins[key] = origin
  if #order > MOST_ORIGINS then
    origins[table.remove(order, 1)] = nil
  end
  if cache.folder() then
    cache.store(key, origin)
  end
end

---@param binary string
---@return clinfo.BinaryOrigin?
function binaries.originOf(binary)
  local key = keys.ofBinary(binary)
  return origins[key] or cache.load(key)
end

return binaries
