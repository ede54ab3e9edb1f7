local command = require "spec.support.command"
local options = require "clinfo.cli.options"
local run = require "spec.support.run"

local function sorted(words)
  table.sort(words)
  return words
end

-- The options named in the parts of `text` that the pattern captures.
local function named(text, pattern)
  local found = {}
  for part in text:gmatch(pattern) do
    for word in part:gmatch "%f[%w-]%-[%w?-]+" do
      table.insert(found, word)
    end
  end
  return sorted(found)
end

local function complete(...)
  local script = 'source scripts/lua-clinfo.bash; COMP_WORDS=(lua-clinfo "$@"); COMP_CWORD=$#; '
    .. '_lua_clinfo lua-clinfo "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}" 2>/dev/null; printf "%s\n" "${COMPREPLY[@]}"'
  return run.command({ "bash", "-c", script, "bash", ... }).stdout
end

describe("the table of options", function()
  local spellings = {}
  for _, option in ipairs(options) do
    table.move(option, 1, #option, #spellings + 1, spellings)
  end
  sorted(spellings)

  it("is what --help lists", function()
    assert.same(spellings, named(command.output "--help", "\n  (%-.-)  "))
  end)

  it("is what the man page lists", function()
    assert.same(spellings, named(run.read("docs/lua-clinfo.1"):gsub("\\%-", "-"), "\n%.TP\n([^\n]*)"))
  end)

  it("is what the manual lists", function()
    assert.same(spellings, named(run.read "docs/command.md", "\n| (`%-[^|]*)"))
  end)

  it("is what bash completes", function()
    assert.same(spellings, named(complete "-", "[^\n]+"))
  end)
end)

describe("the man page", function()
  it("names each field that the manual's table of selector terms compares", function()
    local section, count = run.read("docs/lua-clinfo.1"):match "%.SH SELECTORS(.-)%.SH", 0
    for field in run.read("docs/choosing.md"):match("| term | passes |(.-)\n\n"):gmatch "`(%a+)[>=]" do
      assert.matches("%f[%w]" .. field .. "%f[%W]", section)
      count = count + 1
    end
    assert.is_true(count >= 9)
  end)
end)

describe("bash completion", function()
  it("offers files and selector terms where they belong", function()
    assert.equal("LICENSE\n", complete("--from", "LICEN"))
    assert.equal("LICENSE\n", complete("--diff", "old", "LICEN"))
    assert.equal("discrete\n", complete("--select", "dis"))
    assert.equal("--raw\n", complete("--rank", "--raw"))
    assert.equal("discrete\n", complete("--doctor", "--require", "dis"))
    assert.matches("^printenv\n", complete("--select", "gpu", "--exec", "printen"))
    assert.equal("LICENSE\n", complete("--select", "gpu", "--exec", "cat", "-n", "LICEN"))
    assert.equal("\n", complete("--timeout", ""))
  end)
end)
