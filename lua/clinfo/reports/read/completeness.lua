-- Makes the description from an outline, with a gap for each thing that the report lacks.
local gaps = require "clinfo.model.gaps"
local layout = require "clinfo.reports.format.layout"
local refusal = require "clinfo.reports.read.refusal"

-- Every version of every form prints these, and the choice of a device rests on them.
local REQUIRED = {
  PLATFORM = "NAME VERSION",
  DEVICE = "NAME VENDOR VERSION TYPE MAX_COMPUTE_UNITS MAX_CLOCK_FREQUENCY GLOBAL_MEM_SIZE EXTENSIONS",
}

---@param description clinfo.Description
---@param block clinfo.Block
---@param address string
local function checkBlock(description, block, address)
  local kind, labels = address:find ":" and "DEVICE" or "PLATFORM", {}
  for ending in REQUIRED[kind]:gmatch "%S+" do
    local name = ("CL_%s_%s"):format(kind, ending)
    labels[#labels + 1] = block.answers[name] == nil and ("'%s'"):format(layout.lineOf[name].label) or nil
  end
  if labels[1] or block.certain then
    local lack, title = labels[1] and table.concat(labels, ", ") or "some lines", gaps.title(block.answers, address)
    gaps.add(description, "properties", address, ("the report lacks %s of %s"):format(lack, title))
  end
end

---@param section clinfo.Section
---@return clinfo.Answers[]
local function devicesOf(section)
  local devices, count = {}, section.count or #section.devices
  if math.ult(count, #section.devices) then
    local message = "the report is damaged: it announces %d device(s) below line %d but lists %d"
    refusal.raise(message, count, section.heading.line, #section.devices)
  end
  for position, block in ipairs(section.devices) do
    -- Where both lines and devices are missing, the lines below the gap may be another device's.
    block.answers = #section.devices ~= count and block.certain or block.answers
    devices[position] = block.answers
  end
  return devices
end

---@param description clinfo.Description
---@param block clinfo.Block
---@param section clinfo.Section?
---@param isListed any whether the report was made with its platforms' properties and counts, as it is not under `-d`
local function addPlatform(description, block, section, isListed)
  local platform, address = block.answers, tostring(#description.platforms)
  section = section or { heading = block, devices = {} }
  table.insert(description.platforms, platform)
  platform.CL_PLATFORM_NAME = platform.CL_PLATFORM_NAME or section.heading.answers.CL_PLATFORM_NAME
  platform.devices, platform.deviceError = devicesOf(section), section.error
  if section.offline then
    platform.offline, platform.offlineError = devicesOf(section.offline), section.offline.error
    local last = platform.offline[#platform.offline]
    if #platform.offline ~= section.offline.count or last and last.CL_DEVICE_EXTENSIONS == nil then
      local message = "the report lacks offline devices of " .. gaps.title(platform, address)
      gaps.add(description, "properties", address, message)
    end
  end
  if isListed then
    checkBlock(description, block, address)
  end
  for position, device in ipairs(section.devices) do
    checkBlock(description, device, ("%s:%d"):format(address, position - 1))
  end
  if isListed and section.count ~= #section.devices then
    gaps.addUnlisted(description, address, section.count)
  end
end

---@param block clinfo.Block
---@return string?
local function nameOf(block)
  local name = block.answers.CL_PLATFORM_NAME
  return type(name) == "string" and name or nil
end

---Finds each of a few blocks among many, in their order and by name.
---@param few clinfo.Block[]
---@param many clinfo.Block[]
---@param due integer the first of `many` to try
---@return table<clinfo.Block, clinfo.Block> partnerOf
local function align(few, many, due)
  local partnerOf = {}
  for _, block in ipairs(few) do
    while many[due] and nameOf(block) and (nameOf(many[due]) or nameOf(block)) ~= nameOf(block) do
      due = due + 1
    end
    local other = many[due] or refusal.raise("the report is damaged: line %d names a platform out of turn", block.line)
    partnerOf[other], due = block, due + 1
  end
  return partnerOf
end

---The NULL platform repeats one of the others, and so does the heading of devices that never came.
---@param blocks clinfo.Block[]
---@param count integer
local function dropRepeats(blocks, count)
  local firstOf = {}
  for position = #blocks, 1, -1 do
    firstOf[nameOf(blocks[position]) or ""] = position
  end
  while math.ult(count, #blocks) and (firstOf[nameOf(blocks[#blocks])] or 0) < #blocks do
    blocks[#blocks] = nil
  end
end

---@param outline clinfo.Outline
---@return clinfo.Description
local function describe(outline)
  local blocks, count, headings, sectionOf, isUnnamed = outline.platforms, outline.count, {}, {}, false
  for position, section in ipairs(outline.sections) do
    headings[position], sectionOf[section.heading] = section.heading, section
    isUnnamed = isUnnamed or section.heading.answers.CL_PLATFORM_NAME == nil
  end
  dropRepeats(blocks, count or #headings)
  local description = { platforms = {}, loader = outline.loader and outline.loader.answers }
  local isListed = count or blocks[1] or headings[1] and outline.sections[1].count
  if #blocks >= #headings then
    local headingOf = align(headings, blocks, 1)
    for _, block in ipairs(blocks) do
      addPlatform(description, block, sectionOf[headingOf[block]], isListed)
    end
  else
    local blockOf = align(blocks, headings, count and 1 or #headings - #blocks + 1)
    for _, heading in ipairs(headings) do
      addPlatform(description, blockOf[heading] or heading, sectionOf[heading], isListed)
    end
  end
  local found = #description.platforms
  if count and math.ult(count, found) then
    refusal.raise("the report is damaged: it announces %d platform(s) but lists %d", count, found)
  elseif count and count ~= found then
    gaps.add(description, "platforms", nil, ("the report lists %d of its %u platform(s)"):format(found, count))
  elseif isUnnamed and count ~= 1 or isListed and not (count or blocks[1]) then
    local message = "the report lacks its start or a platform's name, so devices may be missing and addresses wrong"
    gaps.add(description, "platforms", nil, message)
  end
  return description
end

return { describe = describe }
