local run = require "spec.support.run"

local function check(path, text)
  local tree = run.tempdir()
  run.command({ "mkdir", "lua", "csrc" }, { cwd = tree })
  run.write(tree .. "/" .. path, text)
  return run.command({ run.lua, run.root .. "/scripts/check-locale", path }, { cwd = tree })
end

describe("scripts/check-locale", function()
  it("passes what is the same in every locale", function()
    assert.same({ status = 0, stdout = "", stderr = "" }, check("lua/a.lua", [[
      local a = ("%u of %d, %.0f%% full"):format(1, 2, 3) .. neutral.format("%.3g", 1) -- not x:lower() or "%a"
      local b = tonumber(a, 16) + neutral.tonumber(a:match "%f[%d]%x+%s") + size % element.size
      errors.raise("got %g; call tonumber(x)", neutral.date "%e")
      table.sort(list, isBetter)
      local name = path:gsub("%.exe$", "")
    ]]))
  end)

  for _, line in ipairs {
    "x = name:lower()", 'x = name:gsub(".", string.upper)', "x = tonumber(text)", "table.sort(names)",
    "x = io.open(path)", 'x = os.date "*t"', 'local WORD = "^[%w_]+"', "x = text:find '%u'", 'x = ("%5.2f"):format(y)',
    'local MARKS = { "^[%p ]" }',
  } do
    it("refuses " .. line, function()
      local result = check("lua/a.lua", "\n" .. line)
      assert.equal(1, result.status)
      assert.matches("^lua/a.lua:2: '.*' depends on the locale; use ", result.stderr)
    end)
  end

  it("refuses a translated message in C", function()
    assert.matches("use os_error_text", check("csrc/a.c", "return strerror(errno);").stderr)
  end)
end)
