-- Files and input as the users of any system have them. These run here, and under Wine with scripts/ports.
local cl = require "clinfo"
local command = require "spec.support.command"
local compute = require "spec.support.compute"
local run = require "spec.support.run"
local saved = require "spec.support.saved"

-- No one code page of Windows has all these letters.
local ODD = "Zoë's Файлы 日本"

-- Lua's own functions cannot name such a file on Windows, so the shell moves it there.
local function put(folder, name, text)
  local path = folder .. "/" .. name
  assert.equal(0, run.command({ "install", "-D", run.write(run.tempdir() .. "/file", text), path }).status)
  return path
end

local function contents(path)
  return run.command({ "cat", path }, { binary = true }).stdout
end

local function crlf(text)
  return (text:gsub("\n", "\r\n"))
end

local function lua_clinfo(options, ...)
  return run.command({ run.lua, command.path, ... }, options)
end

-- The ways in which this system's users spell a path.
local SPELLINGS = { slashes = tostring }
SPELLINGS["a drive and backslashes"] = run.windows and function(path)
  return "Z:" .. path:gsub("/", "\\")
end or nil

for spelling, spell in pairs(SPELLINGS) do
  describe("a path with spaces, letters outside ASCII and " .. spelling, function()
    local folder
    before_each(function()
      folder = run.tempdir() .. "/" .. ODD
      assert.equal(0, run.command({ "mkdir", folder }).status)
    end)

    it("names a report to read, to save and to give to the command", function()
      local path = put(folder, ODD .. ".txt", saved.sample "human")
      local machine, copy = assert(cl.load(spell(path))), folder .. "/" .. ODD .. ".json"
      assert(machine:save(spell(copy)))
      assert.equal(cl.report { machine = machine, format = "json" }, contents(copy))
      local list = cl.report { machine = machine, format = "list" }
      assert.same({ status = 0, stdout = list, stderr = "" }, lua_clinfo({}, "-l", "--from", spell(copy)))
      assert.matches(ODD .. ".json", lua_clinfo({}, "--select", "gpu", "--from", spell(folder)).stdout, 1, true)
    end)

    it("is given back whole when there is no such file", function()
      local path = spell(folder .. "/ü.txt")
      assert.same({ nil, path .. ": No such file or directory" }, { cl.load(path) })
    end)

    it("names an array, whose bytes stay as they are", function()
      local values, path = { 10, 13, 10, 26, 0, 13 }, folder .. "/ü.npy"
      assert(cl.array("uchar", values):save(spell(path)))
      assert.equal(string.char(table.unpack(values)), contents(path):sub(129))
      assert.same(values, assert(cl.loadArray(spell(path))):toTable())
    end)

    it("names a trace", function()
      local context <close>, queue = compute.open()
      assert(cl.trace(spell(folder .. "/ü.json"), queue:launch(compute.kernel(context, "kernel void k() {}"), 1)))
      assert.matches("traceEvents", contents(folder .. "/ü.json"))
    end)

    it("names a program with CRLF, whose errors have its name and line", function()
      local context <close>, queue = compute.open()
      local source = "\u{FEFF}#define VALUE \\\n  42\nkernel void k(global int *a) {\n  *a = VALUE;\n}\n"
      local good, bad = put(folder, "ü.cl", crlf(source)), put(folder, "ö.cl", crlf((source:gsub("*a =", "b ="))))
      local cell = context:createBuffer("int", 1)
      queue:launch(assert(context:createProgramFromFiles(spell(good))):build():createCLKernel "k", 1, nil, cell)
      assert.equal(42, queue:read(cell)[1])
      local program = assert(context:createProgramFromFiles(spell(bad)))
      assert.error_matches(function()
        program:build()
      end, spell(bad) .. ":4:", 1, true)
    end)

    it("holds the cache, which sees that a header has changed", function()
      local source = put(folder, "k.cl", '#include "ü.h"\r\nkernel void k(global int *a) { *a = VALUE; }\r\n')
      local script = ([[
        local context = assert(cl.createContext())
        local queue, cell = context:createCommandQueue(), context:createBuffer("int", 1)
        queue:launch(assert(context:createProgramFromFiles(%q)):build():createCLKernel "k", 1, nil, cell)
        io.write(queue:read(cell)[1])]]):format(spell(source))
      -- Under Wine the compiler is this machine's. With the link, it understands a path that starts with the drive.
      local options = { env = { CLINFO_CACHE = spell(folder .. "/cache") }, cwd = run.tempdir() }
      run.link("/", options.cwd .. "/Z:")
      for _, value in ipairs { "1", "2", "1" } do
        put(folder, "ü.h", "#define VALUE " .. value .. "\r\n")
        assert.same({ status = 0, stdout = value, stderr = "" }, run.script(script, options))
      end
      assert.equal(2, select(2, run.command({ "ls", folder .. "/cache" }).stdout:gsub("%.program\n", "")))
    end)
  end)
end

describe("the module in a folder with a space and a letter outside ASCII", function()
  it("finds its help and its kernels, and blames the script for errors", function()
    -- On Windows, Lua's `require` can name only the letters of the system's code page.
    local folder = run.tempdir() .. "/José M"
    assert.equal(0, run.command({ "cp", "-r", "lua", folder }).status)
    local output = compute.script([[
      print(queue:sum(context:createBuffer("int", { 1, 2, 3 })))
      print(cl.help "cl.doctor")
      print(pcall(function() cl.doctor { timeout = true } end))
    ]], { [run.LUA_PATH] = ("%s/?.lua;%s/?/init.lua"):format(folder, folder) })
    assert.matches("^6\n.*cl%.doctor.*\nfalse\t[^\n]*script%.lua:3: option 'timeout'", output)
  end)
end)

describe("standard input", function()
  for _, form in ipairs(saved.FORMS) do
    it("gives the same for a " .. form .. " report with CRLF as with LF", function()
      local report = saved.sample(form)
      local expected = cl.report { machine = assert(cl.parse(report)), format = "raw" }
      local result = lua_clinfo({ stdin = crlf(report) }, "--raw", "--from", "-")
      assert.same({ 0, expected }, { result.status, result.stdout })
    end)
  end

  it("does not end at the byte that ends text on Windows", function()
    local report = saved.sample("raw"):gsub("CL_PLATFORM_VENDOR +", "%0\26", 1)
    local expected = cl.report { machine = assert(cl.parse(report)), format = "list" }
    assert.same({ status = 0, stdout = expected, stderr = "" }, lua_clinfo({ stdin = report }, "-l", "--from", "-"))
  end)
end)

describe("a report that PowerShell saved as UTF-16", function()
  it("is refused with the cause, from a file and from standard input", function()
    local report = "\xFF\xFE" .. crlf(saved.sample "human"):gsub(".", "%0\0")
    for _, from in ipairs { put(run.tempdir(), ODD, report), "-" } do
      local result = lua_clinfo({ stdin = report }, "--from", from)
      assert.same({ 2, "" }, { result.status, result.stdout })
      assert.matches("the text is in UTF-16, as Windows PowerShell saves it", result.stderr, 1, true)
    end
  end)
end)
