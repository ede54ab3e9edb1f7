-- Keeps one side of a comparison running in a process of its own, so that it can take turns with the others.
local side = {}

---The commands of the sides that are not Lua. Each takes its arguments after this.
side.PLAIN = '"${CLINFO_BUILD:-build}/bench/plain"'
side.CUB = '"${CLINFO_BUILD:-build}/bench/cub"'
side.PYTHON_ITSELF = '"${BENCH_PYTHON:-/usr/bin/python3}"'
side.PYTHON = side.PYTHON_ITSELF .. " bench/peers.py"

---@param package string
---@return boolean
function side.pythonHas(package)
  return os.execute(("%s installed %s"):format(side.PYTHON, package)) == true
end

---@param checkout string
---@return string
local function luaWith(checkout)
  local command = "env LUA_PATH_5_4='%s/lua/?.lua;%s/lua/?/init.lua;%s' LUA_CPATH_5_4='%s/build/?.so' lua5.4"
  assert(io.open(checkout .. "/build/clinfo/core.so")):close()
  return command:format(checkout, checkout, package.path, checkout)
end

local baseline = os.getenv "BENCH_BASELINE"

---Lua with the module of the built checkout that BENCH_BASELINE names; nil if it names none.
side.BASELINE_LUA = baseline and luaWith(baseline)

---@class bench.Side
---@field package requests file*
---@field package answers file*
---@field package isReady? boolean
local Side = {}
Side.__index = Side

---@return boolean isReady false if it ended instead
function Side:waitUntilReady()
  if self.isReady == nil then
    self.isReady = self.answers:read "l" == "ready"
  end
  return self.isReady
end

---Waits until the side has started.
---@param task string
---@param count integer
---@return (fun(): number)? contender which gives the seconds for each of `count`; nil if the side did not start
function Side:contender(task, count)
  return self:waitUntilReady() and function()
    self.requests:write(task, " ", count, "\n"):flush()
    return assert(tonumber(self.answers:read "l"), "a side gave no answer")
  end or nil
end

---Waits until the side has ended.
function Side:__close()
  self.requests:close()
  self.answers:close()
end

---Starts a program that prints "ready" and then answers each line "task count" with a number.
---@param command string for the shell
---@return bench.Side
function side.start(command)
  -- Lua's pipes run one way, so the answers come back through a named one.
  local fifo = os.tmpname()
  assert(os.remove(fifo) and os.execute(("mkfifo '%s'"):format(fifo)))
  local requests = assert(io.popen(("exec >'%s'; exec %s"):format(fifo, command), "w"))
  local answers = assert(io.open(fifo))
  os.remove(fifo)
  return setmetatable({ requests = requests, answers = answers }, Side)
end

return side
