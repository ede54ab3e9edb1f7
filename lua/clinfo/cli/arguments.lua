-- Turns the command line into settings, by the table of options.

local errors = require "clinfo.errors"
local isolate = require "clinfo.icd.isolate"
local neutral = require "clinfo.base.neutral"
local options = require "clinfo.cli.options"
local printable = require("clinfo.base.text").printable
local system = require "clinfo.system"

---@class clinfo.Settings
---@field action string "report", or the key of the option that chose another
---@field [string] any by each option's key

---@type table<string, clinfo.CommandOption>
local bySpelling = {}
for _, option in ipairs(options) do
  for _, spelling in ipairs(option) do
    bySpelling[spelling] = option
  end
end

---@param word string
local function refuse(word)
  local shown, name = printable(word), word:match "^(%-%-[a-z-]+)="
  if bySpelling[name] then
    errors.raise("unknown option '%s'; a value follows %s after a space", shown, name)
  elseif word:find "^%-%-." then
    errors.unknown("option", word, bySpelling)
  end
  errors.raise("unknown %s '%s'; --help lists the options", word:find "^%-" and "option" or "argument", shown)
end

---The words with the first at the end, so that each is taken in constant time.
---@param argv string[]
---@return string[]
local function stackOf(argv)
  local words = {}
  for position = #argv, 1, -1 do
    table.insert(words, argv[position])
  end
  return words
end

---Takes an option's values from the stack of words. An option is never taken for a value, except as part of the rest.
---@param option clinfo.CommandOption
---@param words string[]
---@return any
local function takeValue(option, words)
  local taken = {}
  if option.takesRest then
    if words[#words] == "--" then -- as other launchers want it before the program
      table.remove(words)
    end
    while words[1] do
      table.insert(taken, table.remove(words))
    end
    return taken[1] and taken or errors.raise("%s needs %s", option[1], option.values[1])
  end
  for position, placeholder in ipairs(option.values or {}) do
    local word = words[#words]
    if word and not bySpelling[word] and not word:find "^%-%-" then
      taken[position] = table.remove(words)
    elseif placeholder:find "^%[" then
      taken[position] = ""
    else
      errors.raise("%s needs %s", option[1], table.concat(option.values, " and "))
    end
  end
  return taken[2] and taken or taken[1] or option.set or true
end

---@param given clinfo.CommandOption[]
---@return string action
local function actionOf(given)
  local chosen
  for _, option in ipairs(given) do
    if option.action and chosen then
      local clash = chosen == option and "may stand only once" or "cannot be combined with " .. chosen[1]
      errors.raise("%s %s", option[1], clash)
    end
    chosen = option.action and option or chosen
  end
  local action = chosen and chosen.key or "report"
  for _, option in ipairs(given) do
    if option.with and not option.with[action] then
      errors.raise("%s does not apply to %s", option[1], chosen and chosen[1] or "a report")
    end
  end
  return action
end

---@param settings clinfo.Settings
local function checkCombination(settings)
  if settings.from and (settings.measure or settings.exec) then
    local option = settings.exec and "--exec" or "--measure"
    errors.raise("%s needs real devices, so it cannot be combined with --from", option)
  elseif settings.exec and settings.json then
    errors.raise "--exec leaves the output to the program, so it cannot be combined with --json"
  end
end

local arguments = {}

---Raises on wrong usage.
---@param argv string[] with the command's own path at 0
---@return clinfo.Settings
function arguments.parse(argv)
  local words, given = stackOf(argv), {}
  ---@type table<string, any>
  local settings = { format = select(2, system.splitPath(argv[0] or "")):find "raw" and "raw" or "human" }
  while words[1] do
    local word = table.remove(words)
    if word:find "^%-d%d" then
      table.insert(words, word:sub(3))
      word = "-d"
    end
    local option = bySpelling[word] or refuse(word)
    if option.key == "help" or option.key == "version" then
      return { action = option.key }
    elseif option.repeats then
      settings[option.key] = settings[option.key] or {}
      table.insert(settings[option.key], takeValue(option, words))
    else
      settings[option.key] = takeValue(option, words)
    end
    table.insert(given, option)
  end
  settings.action = actionOf(given)
  checkCombination(settings)
  if settings.timeout then
    settings.timeout = neutral.tonumber(settings.timeout) or errors.raise "--timeout needs a number of seconds"
    isolate.checkTimeout(settings.timeout)
  end
  return settings
end

return arguments
