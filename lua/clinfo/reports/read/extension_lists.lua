-- Tells whether a list of extensions in a text report was cut, clipped or shortened, and joins one that was wrapped.
local KNOWN = require "clinfo.model.extension_names"
local gaps = require "clinfo.model.gaps"
local pasted = require "clinfo.reports.read.pasted"
local refusal = require "clinfo.reports.read.refusal"
local types = require "clinfo.model.properties.types"

local lists = {}

local SHORTEST_SUSPECT = 48 -- a shorter list may well be just as long as a name or a version
local ALL_KNOWN = (" %s "):format(table.concat(KNOWN, " "))

---@param list string
---@return string
local function lastName(list)
  return (" " .. list):match "^.* (.*)$"
end

---@param name string
---@return boolean isKnown
---@return boolean isPrefix of a known name
local function lookUp(name)
  return ALL_KNOWN:find(" " .. name .. " ", 1, true) ~= nil, ALL_KNOWN:find(" " .. name, 1, true) ~= nil
end

---Whether someone put "..." or the like in a list, or a pager its mark of a clipped line.
---@param list string
---@return boolean
function lists.isShortened(list)
  local mark = list:match "^cl[0-9A-Za-z_ ]*([^0-9A-Za-z_ ].*)"
  return mark ~= nil and (pasted.isEllipsis(mark:match "^%S+ ?%S*") or mark == ">" or mark == "$")
end

---@param list string
---@param versioned any the answer that has the same extensions with their versions
---@return string[] names those of `versioned`
---@return boolean lacksSome whether `list` lacks one of them
---@return boolean hasMore whether `list` has one, before its last, that is not among them
local function compare(list, versioned)
  local names, unmatched, lacksSome = {}, types.extensions.digest(list), false
  for position, extension in ipairs(versioned or {}) do
    names[position], lacksSome = extension.name, lacksSome or unmatched[extension.name] == nil
    unmatched[extension.name] = false
  end
  for name, isUnmatched in pairs(unmatched) do
    if isUnmatched and not (lacksSome and name == lastName(list)) then
      return names, lacksSome, true
    end
  end
  return names, lacksSome, false
end

---Whether a text that stops after this entry stops inside a device's extensions.
---@param entry clinfo.Entry
---@param answers clinfo.Answers
---@param isUnterminated boolean?
---@return boolean?
function lists.isCut(entry, answers, isUnterminated)
  local list, versioned = answers.CL_DEVICE_EXTENSIONS, answers.CL_DEVICE_EXTENSIONS_WITH_VERSION
  if type(list) ~= "string" or not entry.name:find "^CL_DEVICE_EXTENSIONS" then
    return false
  elseif versioned then
    return not versioned.error and select(3, compare(list, versioned))
  end
  local isKnown, isPrefix = lookUp(lastName(list))
  return answers.CL_DEVICE_NUMERIC_VERSION ~= nil or isUnterminated and list ~= "" and isPrefix and not isKnown
end

---@param answers clinfo.Answers
---@param name string of its list of extensions
---@param widest table<string, true>
---@return boolean? isSuspect
local function unclip(answers, name, widest)
  local list = answers[name]
  if not widest[list] or list == "" then
    return
  end
  local names, lacksSome, hasMore = compare(list, answers[name .. "_WITH_VERSION"])
  local isKnown, isPrefix = lookUp(lastName(list))
  local isShared = next(widest, (next(widest))) ~= nil
  if lacksSome and not hasMore then
    answers[name] = table.concat(names, " ")
  elseif (hasMore or not names[1]) and not isKnown and (isPrefix or isShared and list:find " ") then
    refusal.raise "the long lines of the report were clipped, so it lacks extensions; save it with `clinfo > FILE`"
  end
  return isShared and not names[1] and #list >= SHORTEST_SUSPECT
end

---A list on one of the report's longest lines was clipped if it lacks what the list with versions has, which then
---mends it, or if it stops inside a name. If it stops after a name, but in the same column as another line, it may be.
---@param description clinfo.Description
---@param widest table<string, true> the values on those lines
function lists.unclip(description, widest)
  for number, platform in ipairs(description.platforms) do
    unclip(platform, "CL_PLATFORM_EXTENSIONS", widest)
    for position, device in ipairs(platform.devices) do
      if unclip(device, "CL_DEVICE_EXTENSIONS", widest) then
        local address = ("%d:%d"):format(number - 1, position - 1)
        local message = "the report's long lines seem clipped, so it may lack extensions of "
        gaps.add(description, "properties", address, message .. gaps.title(device, address))
      end
    end
  end
end

---What a line adds to the list on the line above, if it is its rest. A terminal wraps inside a name, an editor between.
---The list of built-in kernels has no spaces, so it is often the one line that a wide terminal wraps.
---@param entry clinfo.Entry
---@param above string
---@param line string
---@return string?
function lists.continuation(entry, above, line)
  if entry.name == "CL_DEVICE_BUILT_IN_KERNELS" then
    return not pasted.isEllipsis(line) and line:match "^[0-9A-Za-z_.;]+$" or nil
  end
  local first, others = line:match "^([0-9A-Za-z_]+)(.*)$"
  if not (entry.isExtensions and first)
    or others:gsub("%f[ ] +cl[0-9A-Za-z]*_[0-9A-Za-z_]*", ""):gsub("^ +cl?$", "") ~= "" then
    return nil
  elseif first:find "^cl[0-9A-Za-z]*_" then
    return " " .. line
  end
  return (others ~= "" or lookUp(lastName(above) .. first)) and line or nil
end

return lists
