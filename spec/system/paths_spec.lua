local run = require "spec.support.run"

-- One of the module's files as it is on that system, with these variables.
local function loadOn(name, variables, file)
  local core = setmetatable({ system = name }, { __index = require "clinfo.core" })
  function core.getVariable(variable)
    return (variables or {})[variable]
  end
  local env = setmetatable({}, { __index = _G })
  function env.require(module)
    return module == "clinfo.core" and core or require(module)
  end
  return assert(loadfile("lua/clinfo/system/" .. (file or "init.lua"), "t", env))()
end

describe("clinfo.system", function()
  for _, case in ipairs {
    { "linux", "/a b/ü.cl", true, "/a b/", "ü.cl" },
    { "linux", "k.cl", false, "./", "k.cl" },
    { "linux", [[C:\a\k.cl]], false, "./", [[C:\a\k.cl]] },
    { "macos", "a/b\\k.cl", false, "a/", "b\\k.cl" },
    { "windows", [[C:\a b\k.cl]], true, [[C:\a b\]], "k.cl" },
    { "windows", [[c:/a\b/k.cl]], true, [[c:/a\b/]], "k.cl" },
    { "windows", [[\\server\share\k.cl]], true, [[\\server\share\]], "k.cl" },
    { "windows", "D:k.cl", true, "D:", "k.cl" },
    { "windows", [[a\k.cl]], false, [[a\]], "k.cl" },
  } do
    it(("on %s takes %s apart"):format(case[1], case[2]), function()
      local system = loadOn(case[1])
      assert.same({ table.unpack(case, 3) }, { system.isAbsolute(case[2]), system.splitPath(case[2]) })
    end)
  end

  it("joins a folder and a name with one slash", function()
    assert.equal("/a", loadOn("linux").join("/", "a"))
    assert.equal("a\\/b", loadOn("linux").join("a\\", "b"))
    assert.equal([[C:\a\b]], loadOn("windows").join([[C:\a\]], "b"))
  end)

  it("splits a list of paths, and keeps the drives of Windows", function()
    assert.same({ "a;b", "/c" }, loadOn("linux", { LIST = ":a;b::/c" }).pathsIn "LIST")
    assert.same({ [[C:\a]], [[D:\b]] }, loadOn("windows", { LIST = [[C:\a;D:\b;]] }).pathsIn "LIST")
    assert.same({}, loadOn("windows").pathsIn "LIST")
  end)

  it("finds the user's caches, but never below the current folder", function()
    local all = { XDG_CACHE_HOME = "/xdg", HOME = "/me", LOCALAPPDATA = [[C:\Users\Zoë\AppData\Local]] }
    assert.equal("/xdg", loadOn("linux", all).cacheFolder())
    assert.equal("/me/Library/Caches", loadOn("macos", all).cacheFolder())
    assert.equal(all.LOCALAPPDATA, loadOn("windows", all).cacheFolder())
    assert.equal("/me/.cache", loadOn("linux", { XDG_CACHE_HOME = "xdg", HOME = "/me" }).cacheFolder())
    assert.is_nil(loadOn("windows", { LOCALAPPDATA = "here", HOME = "/me" }).cacheFolder())
  end)

  it("finds the folder for temporary files", function()
    assert.same({ "/tmp", "TMPDIR" }, { loadOn("macos", { TMPDIR = "", TEMP = "/t" }).temporaryFolder() })
    assert.same({ [[D:\t]], "TEMP" }, { loadOn("windows", { TMPDIR = "/t", TEMP = [[D:\t]] }).temporaryFolder() })
  end)

  it("quotes any word for a POSIX shell", function()
    local quote = loadOn("macos", nil, "posix/doctor/shell.lua").quote
    for _, word in ipairs { "plain", "a b", "it's $HOME `id` \\", "\27[2J\n\xFF." } do
      assert.matches("^[ -~]*$", quote(word))
      assert.equal(word, run.command({ "sh", "-c", "printf %s " .. quote(word) }).stdout)
    end
  end)

  it("quotes any word for PowerShell", function()
    local shell = loadOn("windows", nil, "windows/doctor/shell.lua")
    assert.equal([['C:\$a b\`é.dll']], shell.quote [[C:\$a b\`é.dll]])
    assert.equal("'it''s \u{2019}\u{2019}'", shell.quote "it's \u{2019}")
    assert.equal("('a' + [char]27 + '''' + [char]155 + '' + [char]65533 + '')", shell.quote "a\27'\u{9B}\xFF")
    assert.equal("$env:A = '!0:1'", shell.export("A", "!0:1"))
  end)
end)
