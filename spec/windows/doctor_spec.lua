-- The doctor on keys in Wine's registry.
local doctor = require "spec.support.doctor"
local run = require "spec.support.run"
local windows = require "spec.support.windows"

local VENDORS, WOW_VENDORS = windows.VENDORS, [[HKLM\SOFTWARE\WOW6432Node\Khronos\OpenCL\Vendors]]
local SYSTEM = [[HKLM\SYSTEM\CurrentControlSet]]
local DISPLAY, COMPONENT = "{4d36e968-e325-11ce-bfc1-08002be10318}", "{5c4c3332-344d-483c-8739-259e934c9cc8}"
local DEVICES = SYSTEM .. [[\Enum\SPEC]]

-- The loader of these specs reads only the Vendors key. These make the doctor take it for a newer or an older one.
local LOADER = 'require("clinfo.icd.loader").read = function() return { has = function(name) return %s end } end; '
local NEW_LOADER, OLD_LOADER = LOADER:format "true", LOADER:format 'name:find "Vendors"'

local function utf16(text)
  return (text:gsub(".", function(letter)
    return ("%02x,00,"):format(letter:byte())
  end)) .. "00,00"
end

-- Values in the syntax of a .reg file.
local function dword(number)
  return ("dword:%08x"):format(number)
end

local function text(content)
  return '"' .. content:gsub("\\", "\\\\") .. '"'
end

-- Replaces keys. Each is its path, followed by the names and the data of its values; the name "" is the default one.
local function import(...)
  local lines = { "\u{FEFF}Windows Registry Editor Version 5.00" }
  for _, key in ipairs { ... } do
    local path = key[1]:gsub("^HKLM", "HKEY_LOCAL_MACHINE")
    lines[#lines + 1] = ("[-%s]\n[%s]"):format(path, path)
    for position = 2, #key, 2 do
      lines[#lines + 1] = ("%s=%s"):format(key[position] == "" and "@" or text(key[position]), key[position + 1])
    end
  end
  local wide = (table.concat(lines, "\n") .. "\n"):gsub(utf8.charpattern, function(letter)
    return ("<I2"):pack(utf8.codepoint(letter))
  end)
  windows.reg("import", windows.path(run.write(run.tempdir() .. "/keys.reg", wide)))
end

-- Adds a device whose driver's key has these values, and returns that key. options: parent, status, problem.
local function addDevice(class, number, values, options)
  options = options or {}
  local own, driver = ([[%s\DEVICE\%d]]):format(DEVICES, number), ([[%s\%d]]):format(class, 9000 + number)
  local key = SYSTEM .. [[\Control\Class\]] .. driver
  local function property(id, data)
    return { ([[%s\Properties\{4340a6c5-93fa-4706-972c-7b648008a5a7}\%04X]]):format(own, id), "", data }
  end
  local function count(value)
    return ("hex(ffff0007):%02x,%02x,00,00"):format(value & 0xFF, value >> 8)
  end
  import({ own, "ClassGUID", text(class), "DeviceDesc", text("Card " .. number), "Driver", text(driver) },
    { key, table.unpack(values) }, property(2, count(options.status or 0)), property(3, count(options.problem or 0)),
    property(8, "hex(ffff0012):" .. utf16([[spec\device\]] .. (options.parent or "none"))))
  return key
end

local function examine(before, variables)
  local env = windows.bareEnv()
  for name, value in pairs(variables or {}) do
    env[name] = value
  end
  local findings = doctor.examine { env = env, before = before, timeout = 20 }
  for _, found in ipairs(findings) do
    for _, word in ipairs { "sudo", "apt%-get", "%.icd", "/etc", "/dev", "lspci", "export " } do
      assert.not_matches(word, found.advice .. found.cure)
    end
  end
  return doctor.summary(findings), table.unpack(findings)
end

-- Runs a cure that is one `reg` command, with the words that PowerShell would make of it.
local function apply(cure)
  local words, rest = {}, assert(cure:match "^reg( .*)")
  while rest ~= "" do
    local quoted, after = rest:match "^ '([^']*)'(.*)"
    words[#words + 1], rest = table.unpack(quoted and { quoted, after } or { rest:match "^ ([^ ]+)(.*)" })
  end
  windows.reg(table.unpack(words))
end

-- Every driver that a loader with all the sources would try, in order.
local function listed(before)
  local result = run.script(NEW_LOADER .. (before or "") .. [[
    for _, driver in ipairs((require("clinfo.icd.registrations").list())) do io.write(driver.library, " ") end
  ]], { env = windows.bareEnv() })
  assert.equal("", result.stderr)
  return result.stdout
end

-- What stands in for the core's answer about this process: its machine, whether it is WoW, whether it is elevated.
local function standing(...)
  return ('require("clinfo.core").processStanding = function() return { "%d", "%d", "%d" } end; '):format(...)
end

describe("the doctor on Windows", function()
  local good
  local function prepare()
    windows.need()
    good = windows.library(doctor.working "good", run.tempdir() .. "/a b ")
    import({ VENDORS }, { WOW_VENDORS }, { DEVICES })
  end

  it("finds nothing wrong with a driver that works", function()
    prepare()
    import { VENDORS, good, dword(0) }
    assert.equal("", (examine()))
  end)

  it("reads a driver's name with a letter outside ASCII", function()
    prepare()
    local path = run.tempdir() .. "/José/good.dll" -- Lua's own functions could not make it
    run.command { "install", "-D", good:sub(#"Z:" + 1):gsub("\\", "/"), path }
    import { VENDORS, windows.path(path), dword(0) }
    assert.equal("", (examine()))
    assert.equal(windows.path(path) .. " ", listed())
  end)

  it("finds nothing wrong with a driver that is registered in two spellings", function()
    prepare()
    import { VENDORS, good, dword(0), good:gsub("\\", "/"):upper(), dword(0) }
    assert.equal("", (examine()))
  end)

  it("says to install the graphics driver when none is registered", function()
    prepare()
    local summary, first = examine()
    assert.equal("fault no-driver", summary)
    assert.matches("^Get%-CimInstance Win32_VideoController", first.cure)
  end)

  it("turns a driver that crashes off, and can turn it on again", function()
    prepare()
    local bad = windows.library(doctor.working("bad", { call = "clBuildProgram", crash = true }))
    import { VENDORS, good, dword(0), bad, dword(0) }
    local summary, crash = examine()
    assert.equal("fault crash", summary)
    assert.matches(("the driver %s (%s) crashed"):format(VENDORS, bad), crash.message, 1, true)
    assert.matches("as administrator$", crash.advice)
    apply(crash.cure)
    local left, hidden = examine()
    assert.equal("note hidden", left)
    apply(hidden.cure)
    assert.equal("fault crash", (examine()))
  end)

  it("mends a value that is no DWORD", function()
    prepare()
    import { VENDORS, good, text "0" }
    local summary, first = examine()
    assert.equal("fault bad-key", summary)
    apply(first.cure)
    assert.equal("", (examine()))
  end)

  for data, expected in pairs { ["123"] = "", ["1234"] = "fault bad-key" } do
    it(("knows whether the loader reads on after a default value of %d letters"):format(#data), function()
      prepare()
      import { VENDORS, "", text(data), good, dword(0) }
      local summary, first = examine()
      assert.equal(expected, summary)
      if first then
        assert.matches("stops there and misses " .. good, first.message, 1, true)
        assert.equal("false", run.script("io.write(tostring(cl.isAvailable()))", { env = windows.bareEnv() }).stdout)
        apply(first.cure)
        assert.equal("", (examine()))
      end
    end)
  end

  describe("says why a DLL does not load:", function()
    local function assertCause(path, cause)
      import { VENDORS, good, dword(0), windows.path(path), dword(0) }
      local summary, first = examine()
      assert.equal("fault unloadable", summary)
      assert.equal(("%s (%s) cannot be loaded: %s"):format(VENDORS, windows.path(path), cause), first.message)
    end

    it("it is missing", function()
      prepare()
      assertCause(run.tempdir() .. "/gone.dll", "there is no such file")
    end)

    it("it is damaged", function()
      prepare()
      assertCause(run.write(run.tempdir() .. "/cut.dll", "MZ"), "the file is damaged, or is no DLL")
    end)

    it("it is for 32-bit programs", function()
      prepare()
      local bytes = run.read(windows.library { platforms = {} })
      local header = ("<I4"):unpack(bytes, 0x3C + 1)
      local path = run.write(run.tempdir() .. "/x86.dll", bytes:sub(1, header + 4) .. "\x4C\1" .. bytes:sub(header + 7))
      assertCause(path, "it is made for x86 programs, and this one is x64")
    end)

    it("it needs one that is missing, and not one that is beside it", function()
      prepare()
      local folder = run.tempdir()
      local function compile(name, source, libraries)
        local words = ("-shared %s %s"):format(run.write(("%s/%s.c"):format(folder, name), source), libraries or "")
        return windows.compile(words, ("%s/%s.dll"):format(folder, name))
      end
      local gone, here = compile("gone", "void a(void) {}"), compile("here", "void b(void) {}")
      local path = compile("driver", "void a(void), b(void); void c(void) { a(); b(); }", gone .. " " .. here)
      assert(os.remove(gone))
      assertCause(path, "it needs gone.dll, which Windows does not find")
    end)
  end)

  it("finds a DLL that is no driver", function()
    prepare()
    import { VENDORS, good, dword(0), "version.dll", dword(0) }
    assert.equal("note no-platform", (examine()))
  end)

  it("finds drivers that are registered only for the other width", function()
    prepare()
    import { WOW_VENDORS, [[C:\32.dll]], dword(0) }
    addDevice(DISPLAY, 1, { "OpenCLDriverNameWow", text [[C:\wow.dll]] })
    local summary, first, second = examine()
    assert.equal("fault wrong-width, fault wrong-width", summary)
    assert.matches([[(C:\32.dll) is registered only for 32-bit programs]], first.message, 1, true)
    assert.matches([[(C:\wow.dll)]], second.message, 1, true)
    import { VENDORS, good, dword(0) }
    assert.equal("", (examine()))
  end)

  it("lists the drivers in the loader's order, for a program of either width", function()
    prepare()
    import({ VENDORS, "v64", dword(0), "voff", dword(1) }, { WOW_VENDORS, "v32", dword(0) })
    addDevice(DISPLAY, 1, { "OpenCLDriverName", text "a64", "OpenCLDriverNameWow", text "a32" })
    local before = [[
      local core = require "clinfo.core"
      core.setVariable("OCL_ICD_FILENAMES", "C:/one;D:/two")
      core.packageFolder = function() return { "pack" } end
    ]]
    assert.equal([[C:/one D:/two a64 pack\x64\OpenCLOn12.dll v64 ]], listed(standing(0x8664, 0, 0) .. before))
    assert.equal([[a32 pack\x86\OpenCLOn12.dll v32 ]], listed(standing(0x14C, 1, 1) .. before))
  end)

  it("takes an adapter's own driver, or else that of its first component that is ready", function()
    prepare()
    addDevice(DISPLAY, 1, { "opencldrivername", "hex(7):" .. utf16 "own" .. "," .. utf16 "second" .. ",00,00" })
    addDevice(COMPONENT, 2, { "OpenCLDriverName", text "unused" }, { parent = 1 })
    addDevice(DISPLAY, 3, { "OpenCLDriverName", "hex(2):" .. utf16 "expandable" })
    addDevice(COMPONENT, 4, { "OpenCLDriverName", text "restarting" }, { parent = 3, status = 0x100 })
    addDevice(COMPONENT, 5, { "OpenCLDriverName", text "component" }, { parent = 3 })
    addDevice(COMPONENT, 6, { "OpenCLDriverName", text "later" }, { parent = 3 })
    addDevice(COMPONENT, 7, { "OpenCLDriverName", text "orphan" })
    addDevice(DISPLAY, 8, {}, { problem = 14 })
    addDevice(COMPONENT, 9, { "OpenCLDriverName", text "stopped" }, { parent = 8 })
    assert.equal("own component ", listed())
  end)

  it("sets an adapter's missing driver aside", function()
    prepare()
    local key = addDevice(DISPLAY, 1, { "OpenCLDriverName", text [[C:\gone.dll]] })
    local summary, first = examine(NEW_LOADER)
    assert.equal("fault unloadable", summary)
    local cure = "Rename-ItemProperty -LiteralPath 'HKLM:%s' 'OpenCLDriverName' 'OpenCLDriverName.disabled'"
    assert.equal(cure:format(key:sub(#"HKLM" + 1)), first.cure)
  end)

  it("finds a loader that is too old for an adapter's driver", function()
    prepare()
    addDevice(DISPLAY, 1, { "OpenCLDriverName", text [[C:\new.dll]] })
    local summary, first = examine(OLD_LOADER)
    assert.equal("fault unregistered", summary)
    assert.matches("OpenCL.dll does not read the display adapters' keys$", first.message)
  end)

  it("finds adapters that wait for a restart or do not run", function()
    prepare()
    addDevice(DISPLAY, 1, {}, { status = 0x100 })
    addDevice(DISPLAY, 2, {}, { problem = 43 })
    local summary, first, second = examine()
    assert.same({ "fault adapter, fault adapter", "Restart-Computer" }, { summary, first.cure })
    assert.equal("the display adapter Card 2 does not run: it has problem code 43", second.message)
    import { VENDORS, good, dword(0) }
    assert.equal("note adapter, note adapter", (examine()))
  end)

  it("registers a driver that only a variable names, which an elevated program ignores", function()
    prepare()
    local summary, first = examine(NEW_LOADER, { OCL_ICD_FILENAMES = good }) -- every process of Wine is elevated
    assert.equal("fault unregistered", summary)
    assert.matches("ignores OCL_ICD_FILENAMES in a program run as administrator$", first.message)
    apply(first.cure)
    assert.equal("", (examine()))
  end)

  it("keeps cl.select off a device that miscomputes, in PowerShell's words", function()
    prepare()
    local driver = doctor.working "wrong"
    driver.results = nil
    import { VENDORS, windows.library(driver), dword(0) }
    local summary, first = examine()
    assert.same({ "fault miscomputes", "$env:CLINFO_DEVICE = '!0:0'" }, { summary, first.cure })
  end)
end)
