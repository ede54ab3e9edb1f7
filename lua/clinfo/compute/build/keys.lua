-- What a compiled program is filed under in the cache, and when it must not be.
local cache = require "clinfo.compute.build.cache"
local core = require "clinfo.core"
local environment = require "clinfo.compute.build.environment"

local keys = {}

-- Change this with the shape of an entry, a recipe or the facts.
local FORMAT = "clinfo program 5"

---@param list string[]
---@return string text from which the list could be told again
local function join(list)
  local parts = { ("<I4"):pack(#list) }
  for position, item in ipairs(list) do
    parts[position + 1] = ("<s4"):pack(item)
  end
  return table.concat(parts)
end

---@param device clinfo.Device
---@return string? identity nil if its driver cannot be told from another, or compiles on another machine
local function identify(device)
  local platform = device.platform
  if not (platform.name and platform.version and device.name and device.version and device.driverVersion) then
    return nil
  elseif device.version:getFullVersion():find("pocl-remote", 1, true) then
    return nil
  end
  return join {
    platform.name, platform.version:getFullVersion(), device.name, device.version:getFullVersion(),
    device.driverVersion, tostring(device.vendor), tostring(device.addressBits),
    core.info(device, 0x1030, "string") or "", -- CL_DEVICE_EXTENSIONS: each is a macro
  }
end

---@param context clinfo.Context
---@param devices clinfo.Device[]
---@param recipe clinfo.Recipe
---@param contents string of what it includes
---@return string? key nil if the build is not for the cache
function keys.ofBuild(context, devices, recipe, contents)
  -- Without its own cache, PoCL deletes a binary's files with the first program that was made from it.
  local isWanted = cache.folder() and core.getVariable "POCL_KERNEL_CACHE" ~= "0"
  if not (isWanted and recipe.isComplete) or core.notesOf(context).quirks.needsSource then
    return nil
  end
  local identities = {}
  for position, device in ipairs(devices) do
    identities[position] = not device.parentDevice and identify(device) or nil
    if not identities[position] then
      return nil
    end
  end
  local settings = environment.read()
  return join {
    FORMAT, recipe.given and "compile" or "build", join(identities), settings, join(recipe.words), join(recipe.folders),
    recipe.text, contents,
  }
end

---@param inputs clinfo.Program[]
---@param words string[] the linker's options
---@return string? key nil unless each input has one
function keys.ofLink(inputs, words)
  local parts = {}
  for position, input in ipairs(inputs) do
    parts[position] = core.notesOf(input).key
    if not parts[position] then
      return nil
    end
  end
  return join { FORMAT, "link", (environment.read()), join(words), join(parts) }
end

---@param binary string
---@return string key of what is known about its source
function keys.ofBinary(binary)
  return join { FORMAT, "binary", tostring(#binary), core.checksum(binary) }
end

return keys
