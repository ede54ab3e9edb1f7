local broken = require "spec.support.broken"
local command = require "spec.support.command"
local fake = require "spec.support.fake"
local run = require "spec.support.run"
local windows = require "spec.support.windows"

-- The ANSI code page has only the first of these letters.
local NAME = "é 日本 😀"

local function machine()
  windows.need()
  local description = broken.driver(NAME)
  description.name = nil -- of its file
  return fake.env(description)
end

-- A report, and what the command makes of it as a plain file.
local function report()
  local text = command.output("--raw", machine())
  local shown = command.output { "--raw", "--from", run.write(run.tempdir() .. "/plain.txt", text) }
  assert.matches(NAME .. " GPU.*CL_DEVICE_EXTENSIONS", shown)
  return text, shown
end

-- Writes a file from this machine's side, since Lua's own io.open cannot name it.
local function place(path, text)
  run.command({ "sh", "-c", 'mkdir -p "${0%/*}" && cat >"$0"', path }, { stdin = text })
  return path
end

describe("on Windows, lua-clinfo", function()
  it("takes arguments and variables with any letters, and prints the bytes that it prints on Linux", function()
    local env, expected = machine(), { stdout = "0:0\t" .. NAME .. " GPU\n", stderr = "", status = 0 }
    assert.same(expected, command.run({ "--select", "name=日本" }, { env = env, binary = true }))
    env.CLINFO_DEVICE = "name=😀"
    assert.same(expected, command.run({ "--select", "" }, { env = env, binary = true }))
    env.CLINFO_DEVICE = "name=😎"
    assert.matches('^[^\r]*name="😎"[^\r]*$', command.run({ "--select", "" }, { env = env, binary = true }).stderr)
  end)

  it("finds its arguments after the interpreter's own", function()
    local argv = { run.lua, "-W", "-e", "x = 1", command.path, "--select", "name=日本" }
    assert.matches("^0:0\t", run.command(argv, { env = machine() }).stdout)
  end)

  it("reads files and folders whose paths have spaces, any letters and either slash", function()
    local folder, text, shown = run.tempdir() .. "/" .. NAME, report()
    local path = place(folder .. "/" .. NAME .. ".txt", text)
    for _, spelling in ipairs { path, windows.path(path) } do
      assert.equal(shown, command.output { "--raw", "--from", spelling })
    end
    assert.equal(("==> %s <==\n%s"):format(windows.path(path), shown),
      command.output { "--raw", "--from", windows.path(folder) .. "\\" })
    assert.equal(("lua-clinfo: %s.gone: No such file or directory\n"):format(path),
      command.run({ "--from", path .. ".gone" }).stderr)
  end)

  it("reads standard input as it reads a file: with CRLF, past a Ctrl-Z, and in UTF-16", function()
    local text, shown = report()
    assert.equal(shown, command.run("--raw --from -", { stdin = text:gsub("\n", "\r\n") }).stdout)
    local withCtrlZ = command.run("--raw --from -", { stdin = (text:gsub(" GPU", "\26GPU")) }).stdout
    assert.equal(shown:gsub(" GPU", "\\x1aGPU"), withCtrlZ)
    local saved = "\255\254" .. text:gsub("\n", "\r\n"):gsub(".", "%0\0")
    assert.matches("UTF%-16", command.run("--from -", { stdin = saved }).stderr)
  end)

  it("takes raw mode from its own name, and not from a folder's", function()
    local env = machine()
    local function list(script)
      return run.command({ run.lua, windows.path(command.install(script, "lua", "build")), "-l" }, { env = env }).stdout
    end
    assert.matches("^Platform #0", list "draw/clinfo")
    assert.matches("^0: ", list "bin/clinfo-raw")
  end)

  it("loads no OpenCL.dll and no module from the current folder, the PATH or the interpreter's folder", function()
    local env, folder = windows.env(broken.driver "system's"), run.tempdir()
    local trap = run.write(run.tempdir() .. "/trap.c", "#include <stdlib.h>\nint DllMain(void) { _exit(9); }")
    windows.compile("-shared " .. trap, folder .. "/OpenCL.dll")
    run.write(folder .. "/dkjson.lua", "os.exit(9)")
    local saved = run.write(run.tempdir() .. "/saved.json", command.output("--json", env))
    env.WINEPATH, env[run.LUA_PATH] = windows.path(folder), ".\\?.lua;" .. package.path
    env.WINEDLLOVERRIDES = env.WINEDLLOVERRIDES .. ";*opencl=n"
    local careless = ("assert(package.loadlib(%q, '*'))"):format(windows.path(folder .. "/OpenCL.dll"))
    assert.same({ stdout = "", stderr = "", status = 9 }, run.script(careless, { env = env }))
    assert.matches("system's GPU", command.run("-l", { env = env, cwd = folder }).stdout)
    assert.matches("system's GPU", command.run({ "-l", "--from", saved }, { env = env, cwd = folder }).stdout)
    local interpreter, home = folder .. "/lua.exe", require("clinfo.core").programPath():match "(.*)\\"
    run.write(interpreter, run.read(home .. "/lua.exe"))
    run.write(folder .. "/lua54.dll", run.read(home .. "/lua54.dll"))
    assert.matches("system's GPU", run.command({ "wine", interpreter, command.path, "-l" }, { env = env }).stdout)
  end)

  it("shows any letters on a console", function()
    local env, line = machine(), run.quote(command.path) .. " -l"
    assert.matches("é 日", run.command({ "script", "-qec", line, "/dev/null" }, { env = env }).stdout)
  end)
end)

describe("on Windows, lua-clinfo --exec", function()
  local folder

  -- A program that prints its arguments as the C library splits them, then a variable and its input, and ends with 42.
  local ECHO = [[
    #include <stdio.h>
    #include <windows.h>
    static void show(const wchar_t *wide) {
        static char text[99999];
        WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, sizeof text, NULL, NULL);
        printf("[%s]", text);
    }
    int wmain(int count, wchar_t **words) {
        for (int i = 1; i < count; i++) show(words[i]);
        show(_wgetenv(L"BOOST_COMPUTE_DEFAULT_DEVICE"));
        for (int byte; (byte = getchar()) != EOF;) putchar(byte);
        return 42;
    }]]
  local TAIL = "[" .. NAME .. " GPU]input"

  local function exec(words, cwd)
    local env = machine()
    if not folder then
      folder = run.tempdir() .. "/a " .. NAME
      place(folder .. "/batch.cmd", '@"%~dp0show.exe" %*\r\n')
      place(folder .. "/show", "#!/bin/sh")
      windows.compile("-municode " .. run.write(run.tempdir() .. "/show.c", ECHO), folder .. "/show.exe")
    end
    env.WINEPATH = cwd and "C:\\none" or ('C:\\none;"%s"'):format(windows.path(folder))
    local arguments = { "--select", "", "--exec", table.unpack(words) }
    return command.run(arguments, { env = env, stdin = "input", cwd = cwd and folder })
  end

  local function assertPasses(program, words)
    assert.same({ stdout = "[" .. table.concat(words, "][") .. "]" .. TAIL, stderr = "", status = 42 },
      exec { program, table.unpack(words) })
  end

  it("passes arguments, variables and standard input as they are, and takes the program's status", function()
    assertPasses("show", { "", "--help", "a b", '"', 'a"b c', "\\", "a b\\", '\\"', '\\\\" x', "a\tb\nc", "%PATH%",
      "&|<>^", NAME })
  end)

  it("passes random words unchanged", function()
    math.randomseed(16)
    local words, letters = {}, { "\\", "\\", '"', " ", "\t", "a", "é" }
    for position = 1, 300 do
      words[position] = ("x"):rep(math.random(0, 6)):gsub(".", function()
        return letters[math.random(#letters)]
      end)
    end
    assertPasses("show.exe", words)
  end)

  it("keeps a batch file's arguments text, and refuses those that cmd would not", function()
    assertPasses("batch", { "a b", "a&echo", "x|y", "<z", "(", "!x!", "a,b", "a b\\" })
    for _, word in ipairs { "%PATH%", '"&echo', "a\nb" } do
      local result = exec { "batch", word }
      assert.same({ 126, "" }, { result.status, result.stdout })
      assert.matches("cannot run 'batch': .*percent sign", result.stderr)
    end
  end)

  it("looks in the current folder only when told to, and says why a program cannot be run", function()
    local missing = exec({ "show" }, "in its folder")
    assert.same({ 127, "lua-clinfo: cannot run 'show': No such file or directory\n" },
      { missing.status, missing.stderr })
    assert.equal(TAIL, exec({ ".\\show" }, "in its folder").stdout)
    assert.equal(126, exec({ "./LICENSE" }).status)
  end)
end)
