-- Runs commands and Lua scripts in processes of their own.
local lfs = require "lfs"

local run = {}

run.root = lfs.currentdir()
run.build = os.getenv "CLINFO_BUILD" or run.root .. "/build"
run.locales = run.build .. "/locales" -- for LOCPATH; the Makefile lists them

-- run.skip(reason), which marks the running spec pending, is set by helper.lua.

function run.quote(word)
  return "'" .. tostring(word):gsub("'", [['\'']]) .. "'"
end

function run.read(path)
  local file <close> = assert(io.open(path, "rb"))
  return assert(file:read "a")
end

function run.write(path, text)
  local file <close> = assert(io.open(path, "wb"))
  assert(file:write(text))
  return path
end

local scratch, count = nil, 0

-- A new empty folder, removed when the specs end.
function run.tempdir()
  if not scratch then
    local pipe <close> = assert(io.popen "mktemp -d")
    scratch = setmetatable({ path = pipe:read "l" }, {
      __gc = function(self)
        os.execute("rm -rf " .. run.quote(self.path))
      end,
    })
  end
  count = count + 1
  local path = scratch.path .. "/" .. count
  assert(lfs.mkdir(path))
  return path
end

-- Only ends a command that hangs. It is far above what any takes on a busy machine, and below the fake driver's hang.
local PATIENCE_SECONDS = 900

-- options: env (false unsets a variable), stdin, cwd, timeout in seconds.
-- The status is 128 + N after signal N, and 124 or 137 after the timeout.
function run.command(argv, options)
  options = options or {}
  local folder = run.tempdir()
  local seconds = options.timeout or PATIENCE_SECONDS
  local words = { "cd", run.quote(options.cwd or run.root), "&& exec timeout -k 2", seconds, "env" }
  local settings = {}
  for name, value in pairs(options.env or {}) do
    table.insert(value and settings or words, value and run.quote(name .. "=" .. value) or "-u " .. run.quote(name))
  end
  table.move(settings, 1, #settings, #words + 1, words)
  for _, word in ipairs(argv) do
    words[#words + 1] = run.quote(word)
  end
  local input = run.write(folder .. "/in", options.stdin or "")
  words[#words + 1] = ("<%s >%s/out 2>%s/err"):format(run.quote(input), run.quote(folder), run.quote(folder))
  local _, how, status = os.execute(table.concat(words, " "))
  return {
    stdout = run.read(folder .. "/out"),
    stderr = run.read(folder .. "/err"),
    status = how == "signal" and 128 + status or status,
  }
end

-- Runs `code` as script.lua, with `cl` already the module; its line numbers are unchanged.
function run.script(code, options)
  local path = run.write(run.tempdir() .. "/script.lua", 'local cl = require "clinfo"; ' .. code)
  return run.command({ "lua5.4", path }, options)
end

return run
