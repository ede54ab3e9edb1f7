-- The command, with its isolation on as always, beside clinfo.
local core = require "clinfo.core"
local process = require "bench.process"
local results = require "bench.results"
local rounds = require "bench.rounds"

local GOAL = 1.25

---@param command string
---@return fun(): number
local function runner(command)
  return rounds.timed(1, function()
    assert(os.execute(("exec %s >/dev/null"):format(command)))
  end)
end

---@param title string
---@param arguments string
---@param count integer
local function compare(title, arguments, count)
  local samples = rounds.interleave(count, {
    ours = runner(("lua5.4 '%s/scripts/lua-clinfo' %s"):format(process.checkout(), arguments)),
    clinfo = process.has "clinfo" and runner("clinfo " .. arguments) or nil,
  })
  results.add(title, { unit = "s", ours = samples.ours, peer = "clinfo", theirs = samples.clinfo, atMost = GOAL })
end

local FOUR_DEVICES = "pthread basic pthread basic"
local count = [[POCL_DEVICES='%s' lua5.4 -e 'print(#require "clinfo".listCLDevices())']]
local devices = process.ask(count:format(FOUR_DEVICES))

rounds.divideTime(devices == "1" and 3 or 4)
compare("lua-clinfo -l", "-l", 61)
compare("the full report", "", 41)
compare("lua-clinfo --prop", "--prop CL_DEVICE_NAME", 11)
if devices == "1" then
  results.absent("the full report, several devices", "there is one device")
else
  core.setVariable("POCL_DEVICES", FOUR_DEVICES)
  compare(("the full report, %s devices"):format(devices), "", 11)
end
results.note "lua-clinfo starts Lua and asks the drivers in a child process. With --prop it builds no kernel."
