-- Makes the description from an outline, once it is sure that the report is whole.
local extensionLists = require "clinfo.reports.read.extension_lists"
local layout = require "clinfo.reports.format.layout"
local properties = require "clinfo.model.properties"
local refusal = require "clinfo.reports.read.refusal"
local types = require "clinfo.model.properties.types"

-- Every version of every form prints these, and the choice of a device rests on them.
local REQUIRED = {
  platform = { "CL_PLATFORM_NAME", "CL_PLATFORM_VERSION" },
  offline = { "CL_DEVICE_NAME", "CL_DEVICE_EXTENSIONS" },
  device = {
    "CL_DEVICE_NAME",
    "CL_DEVICE_VENDOR",
    "CL_DEVICE_VERSION",
    "CL_DEVICE_TYPE",
    "CL_DEVICE_MAX_COMPUTE_UNITS",
    "CL_DEVICE_MAX_CLOCK_FREQUENCY",
    "CL_DEVICE_GLOBAL_MEM_SIZE",
    "CL_DEVICE_EXTENSIONS",
  },
  loader = { "CL_ICDL_NAME", "CL_ICDL_VENDOR", "CL_ICDL_VERSION", "CL_ICDL_OCL_VERSION" },
}

---How the text ends.
---@class clinfo.Ending
---@field block? clinfo.Block what was being read, if no blank line or later part shows that it was finished
---@field entry? clinfo.Entry the meaning of its last line, if that holds a property
---@field unterminated? boolean the text stops on that line, with no line end
---@field isAbridged? boolean a line such as "..." shows that someone left lines out

---@param block clinfo.Block
---@param kind string
---@param ending clinfo.Ending
---@return clinfo.Answers
local function complete(block, kind, ending)
  for _, name in ipairs(REQUIRED[kind]) do
    if block.answers[name] == nil then
      local state = ending.isAbridged and "abridged" or block == ending.block and "cut off" or "damaged"
      local what, label = properties.byName[name].kind, layout.lineOf[name].label
      refusal.raise("the report is %s: the %s that begins on line %d has no '%s'", state, what, block.line, label)
    end
  end
  return block.answers
end

---@param what string
---@param announced integer?
---@param found integer
local function checkCount(what, announced, found)
  if announced and announced ~= found then
    local state = found < announced and "cut off or damaged" or "damaged"
    refusal.raise("the report is %s: it announces %u %s but lists %d", state, announced, what, found)
  end
end

---@param section clinfo.Section
---@param kind "device"|"offline"
---@param ending clinfo.Ending
---@return clinfo.Answers[]
local function devicesOf(section, kind, ending)
  local devices = {}
  for position, block in ipairs(section.devices) do
    devices[position] = complete(block, kind, ending)
  end
  checkCount(("device(s) below line %d"):format(section.heading.line), section.count, #devices)
  return devices
end

---@param block clinfo.Block
---@return string?
local function nameOf(block)
  local name = block.answers.CL_PLATFORM_NAME
  return type(name) == "string" and name or nil
end

---Whether the last platform has the name of an earlier one, or none.
---@param blocks clinfo.Block[]
---@return boolean
local function repeatsAnother(blocks)
  local name = nameOf(blocks[#blocks])
  for position = 1, #blocks - 1 do
    if nameOf(blocks[position]) == name then
      return true
    end
  end
  return name == nil
end

---The block of each platform, in the order of the sections.
---@param outline clinfo.Outline
---@param ending clinfo.Ending
---@return clinfo.Block[]
local function platformBlocks(outline, ending)
  local blocks, sections = outline.platforms, outline.sections
  if not outline.count then
    if blocks[1] or not sections[1] then
      refusal.raise "the report is an excerpt, as from --prop, or its start is cut off: it has no count of platforms"
    end
    for position, section in ipairs(sections) do
      blocks[position] = section.heading
    end
    return blocks
  end
  if #sections == outline.count + 1 and #blocks == #sections and repeatsAnother(blocks) then -- --null-platform
    blocks[#blocks], sections[#sections] = nil, nil
  end
  checkCount("platform(s) with their devices", outline.count, #sections)
  checkCount("platform(s)", outline.count, #blocks)
  for position, block in ipairs(blocks) do
    complete(block, "platform", ending)
    local heading = sections[position].heading
    if nameOf(block) and nameOf(block) ~= nameOf(heading) then
      refusal.raise("the report is damaged: line %d should name the platform of line %d", heading.line, block.line)
    end
  end
  return blocks
end

---Whether the extensions with a version are only some of those in the plain list.
---@param answers clinfo.Answers
---@return boolean
local function lacksVersions(answers)
  local plain, versioned = answers.CL_DEVICE_EXTENSIONS, answers.CL_DEVICE_EXTENSIONS_WITH_VERSION
  if not versioned then
    return answers.CL_DEVICE_NUMERIC_VERSION ~= nil
  elseif versioned.error or type(plain) ~= "string" then
    return false
  end
  local missing = types.extensions.digest(plain)
  for _, extension in ipairs(versioned) do
    missing[extension.name] = nil
  end
  return next(missing) ~= nil
end

---The last lines of a device and of the loader have nothing after them that would be missed.
---@param ending clinfo.Ending
local function checkLastLine(ending)
  local name, answers = assert(ending.entry.name), ending.block.answers
  local last = ending.unterminated and type(answers[name]) == "string" and answers[name]
  if name == "CL_ICDL_OCL_VERSION" and last and not last:find "%d%.%d" then
    refusal.raise "the report is cut off in its last line"
  elseif name == "CL_DEVICE_EXTENSIONS" and last and extensionLists.stopsInsideName(last) then
    refusal.raise "the report is cut off in the last device's list of extensions"
  elseif name:find "^CL_DEVICE_EXTENSIONS" and lacksVersions(answers) then
    refusal.raise "the report is cut off in the last device's list of extensions with their versions"
  end
end

---@param outline clinfo.Outline
---@param ending clinfo.Ending
---@return clinfo.Description
local function describe(outline, ending)
  local platforms = {}
  for position, block in ipairs(platformBlocks(outline, ending)) do
    local platform, section = block.answers, outline.sections[position]
    platform.devices, platform.deviceError = devicesOf(section, "device", ending), section.error
    if section.offline then
      platform.offline, platform.offlineError = devicesOf(section.offline, "offline", ending), section.offline.error
    end
    platforms[position] = platform
  end
  local loader = outline.loader and complete(outline.loader, "loader", ending)
  if ending.entry then
    checkLastLine(ending)
  end
  return { platforms = platforms, loader = loader }
end

return { describe = describe }
