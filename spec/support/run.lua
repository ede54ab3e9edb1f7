-- Runs commands and Lua scripts in processes of their own.
local lfs = require "lfs"

local run = {}

-- The system under test, as scripts/ports names it, or nil for this machine's own.
run.target = os.getenv "CLINFO_TEST_TARGET"
run.windows = run.target == "windows"
run.lua = os.getenv "CLINFO_TEST_LUA" or "lua5.4"

-- Under Wine the paths are still this machine's, which both sides understand, since the current drive is its root.
run.root = run.windows and lfs.currentdir():sub(3):gsub("\\", "/") or lfs.currentdir()
run.tools = os.getenv "CLINFO_TOOLS" -- where the scripts install what does not come from apt
run.build = os.getenv "CLINFO_BUILD" or run.root .. "/build"
run.locales = run.build .. "/locales" -- for LOCPATH; the Makefile lists them

-- run.skip(reason), which marks the running spec pending, is set by helper.lua.

-- The variables that this version of Lua reads first.
local SUFFIX = _VERSION:gsub("^Lua (%d+)%.", "_%1_")
run.LUA_PATH, run.LUA_CPATH, run.LUA_INIT = "LUA_PATH" .. SUFFIX, "LUA_CPATH" .. SUFFIX, "LUA_INIT" .. SUFFIX

-- The status of a line for this machine's shell, also under Wine, where os.execute would start cmd.exe.
run.shell = run.windows and require "wine" or function(line)
  local _, how, status = os.execute(line)
  return how == "signal" and 128 + status or status
end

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

local EEXIST = 17

local function newFolder(number)
  local path = ("%s/clinfo%d"):format(os.getenv "TMPDIR" or "/tmp", number)
  local made, reason, code = lfs.mkdir(path)
  return code == EEXIST and newFolder(number + 1) or assert(made and path, reason)
end

local scratch, count = nil, 0

-- A new empty folder, removed when the specs end.
function run.tempdir()
  if not scratch then
    scratch = setmetatable({ path = newFolder(os.time()) }, {
      __gc = function(self)
        run.shell("rm -rf " .. run.quote(self.path))
      end,
    })
  end
  count = count + 1
  local path = scratch.path .. "/" .. count
  assert(lfs.mkdir(path))
  return path
end

-- A symbolic link, which a process under Wine can follow but not make.
function run.link(target, path)
  assert(run.shell(("ln -s %s %s"):format(run.quote(target), run.quote(path))) == 0)
end

-- Only ends a command that hangs. It is far above what any takes on a busy machine, and below the fake driver's hang.
local PATIENCE_SECONDS = 900

-- PoCL prints this when it finds no clock for the processor, as under qemu.
local NO_CLOCK = "pocl warning: encountered incomplete implementation in [^\n]*clGetDeviceInfo.c:%d+\n"

-- The emulator itself prints this when its program crashes.
local QEMU_CRASH = "qemu: uncaught target signal [^\n]*\n"

local function output(path, binary)
  local text = run.target == "aarch64" and run.read(path):gsub(NO_CLOCK, ""):gsub(QEMU_CRASH, "") or run.read(path)
  return run.windows and not binary and text:gsub("\r\n", "\n") or text
end

-- options: env (false unsets a variable), stdin, cwd, timeout in seconds, binary (keeps the CRLF of Windows).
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
  local status = run.shell(table.concat(words, " "))
  return {
    stdout = output(folder .. "/out", options.binary),
    stderr = output(folder .. "/err", options.binary),
    status = status,
  }
end

-- What a command prints, which must succeed.
function run.succeed(argv, options)
  local result = run.command(argv, options)
  assert(result.status == 0, table.concat(argv, " ") .. " failed:\n" .. result.stdout .. result.stderr)
  return result.stdout
end

-- Runs `code` as script.lua, with `cl` already the module; its line numbers are unchanged.
function run.script(code, options)
  local path = run.write(run.tempdir() .. "/script.lua", 'local cl = require "clinfo"; ' .. code)
  return run.command({ run.lua, path }, options)
end

return run
