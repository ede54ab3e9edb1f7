-- The lua-clinfo command: runs the action that the arguments ask for, and does all the printing.

local arguments = require "clinfo.cli.arguments"
local results = require "clinfo.cli.results"

local EPIPE = 32

-- Each action's module in cli/actions/, which has a function of the action's name. A run loads only one.
local MODULES = {
  report = "report",
  list = "list",
  savedReport = "saved_report",
  select = "choose",
  rank = "choose",
  bench = "bench",
  doctor = "doctor",
  diff = "diff",
  help = "about",
  version = "about",
}

---A report is one of three actions, since they need very different modules.
---@param settings clinfo.Settings
---@return string
local function actionOf(settings)
  if settings.action ~= "report" then
    return settings.action
  elseif settings.from then
    return "savedReport"
  end
  local hasMore = settings.json or settings.properties or settings.devices or settings.offline or settings.nullPlatform
  return settings.list and not hasMore and "list" or "report"
end

---@param argv string[]
---@return clinfo.CommandResult
local function run(argv)
  local settings = arguments.parse(argv)
  local action = actionOf(settings)
  return require("clinfo.cli.actions." .. MODULES[action])[action](settings)
end

---@param message string
local function complain(message)
  io.stderr:write("lua-clinfo: ", message, "\n")
end

local cli = {}

---@param argv string[] with the command's own path at 0
---@return integer status
function cli.main(argv)
  local result = results.of(run, argv)
  for _, warning in ipairs(result.warnings or {}) do
    complain(warning)
  end
  local isWritten, reason, code = io.stdout:write(result.output or "")
  if isWritten then
    isWritten, reason, code = io.stdout:flush()
  end
  if not isWritten and code ~= EPIPE then -- a reader that has seen enough is no fault
    complain("cannot write the output: " .. reason)
    return results.TROUBLE
  end
  return result.status or 0
end

return cli
