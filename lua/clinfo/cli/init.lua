-- The lua-clinfo command: runs the action that the arguments ask for, and does all the printing.

local arguments = require "clinfo.cli.arguments"
local core = require "clinfo.core"
local results = require "clinfo.cli.results"
local system = require "clinfo.system"

local EPIPE = 32

-- Each action's module in cli/actions/, which has a function of the action's name. A run loads only one, so work on
-- this machine never waits for the readers of saved reports.
local MODULES = {
  report = "report",
  select = "choose",
  rank = "choose",
  bench = "bench",
  doctor = "doctor",
  diff = "diff",
  help = "about",
  version = "about",
}
local SAVED_MODULES = {
  report = "saved_report",
  select = "saved_choice",
  rank = "saved_choice",
  doctor = "saved_doctor",
}

---@param settings clinfo.Settings
---@return string
local function moduleOf(settings)
  local hasMore = settings.json or settings.properties or settings.devices or settings.offline or settings.nullPlatform
  if settings.from then
    return SAVED_MODULES[settings.action]
  elseif settings.exec then
    return "exec"
  elseif settings.list and not hasMore then
    return "list"
  end
  return MODULES[settings.action]
end

---@param argv string[]
---@return clinfo.CommandResult
local function run(argv)
  local settings = arguments.parse(argv)
  settings.color = core.isTerminal(io.stdout) and not system.setting "NO_COLOR" and system.setting "TERM" ~= "dumb"
  return require("clinfo.cli.actions." .. moduleOf(settings))[settings.action](settings)
end

---@param message string
local function complain(message)
  core.writeText(io.stderr, "lua-clinfo: " .. message .. "\n")
end

---@param result clinfo.CommandResult
---@return integer status
local function deliver(result)
  for _, warning in ipairs(result.warnings or {}) do
    complain(warning)
  end
  local isWritten, reason, code = core.writeText(io.stdout, result.output or "")
  if not isWritten and code ~= EPIPE then -- a reader that has seen enough is no fault
    complain("cannot write the output: " .. reason)
    return results.TROUBLE
  elseif result.sequel then
    return deliver(results.of(result.sequel))
  end
  return result.status or 0
end

---The interpreter's own words come before the script's, at the negative places of `arg`.
---@param argv string[]
---@return string[]
local function inUtf8(argv)
  local words, first = core.commandLine(), 1
  while argv[-first] do
    first = first + 1
  end
  return words and table.move(words, first, #words, 0, {}) or argv
end

local cli = {}

---@param argv string[] Lua's `arg`
---@return integer status
function cli.main(argv)
  os.setlocale "C" -- LUA_INIT may have chosen another, which would change numbers and the order of files
  return deliver(results.of(run, inUtf8(argv)))
end

return cli
