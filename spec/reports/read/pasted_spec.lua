local cl = require "clinfo"
local saved = require "spec.support.saved"

local function eachLine(change)
  return function(text)
    return (text:gsub("[^\n]+", change))
  end
end

local function replacing(pattern, replacement)
  return function(text)
    return (text:gsub(pattern, replacement))
  end
end

local function between(before, after)
  return function(text)
    return before .. text .. after
  end
end

local WARNINGS = {
  "libGL error: MESA-LOADER: failed to open swrast",
  "[WARN] Version mismatch, using {defaults}",
  "Driver Version mismatch is harmless",
  "Local variable 'x' is unused: int x;",
}

local MANGLINGS = {
  ["CRLF"] = replacing("\n", "\r\n"),
  ["CR"] = replacing("\n", "\r"),
  ["a BOM"] = between("\u{FEFF}", ""),
  ["a shell prompt"] = between("user@host:~$ clinfo\n", "\nuser@host:~$ exit\n"),
  ["a Markdown fence and prose"] = between("## Output {of clinfo}\n\n```text\n", "\n```\n\nThanks!\n"),
  ["a Markdown quote"] = eachLine "> > %0",
  ["Markdown's inline code"] = function(text)
    return "`" .. text:gsub("%s+$", "") .. "`"
  end,
  ["a fence on its first line, after other fences"] = between("```\nuname\n```\n```\nls\n```\n```", "\n```\n"),
  ["a log's time stamps"] = function(text)
    local count = 0
    return (
      text:gsub("[^\n]*\n?", function(line)
        count = count + 7
        return ("[12:00:%d.5] app | %s"):format(count, line)
      end)
    )
  end,
  ["indentation"] = eachLine "\t  %0",
  ["no indentation"] = replacing("\n +", "\n"),
  ["tabs turned to spaces"] = replacing("\t", "    "),
  ["stripped line ends"] = replacing("[ \t]+\n", "\n"),
  ["no final line end"] = replacing("%s+$", ""),
  ["no blank lines"] = replacing("\n\n+", "\n"),
  ["doubled line ends"] = replacing("\n", "\n\n"),
  ["colour codes"] = eachLine "\27[1;32m%0\27[0m\27[K",
  ["collapsed spaces"] = replacing("[ \t]+", " "),
  ["spaces turned to tabs"] = replacing('%f[ ]  +([^ "])', "\t%1"),
  ["non-breaking spaces"] = replacing('%f[ ]  +([^ "])', "\u{A0} \u{A0}%1"),
  ["spaces of no width, soft hyphens and marks of direction"] = function(text)
    return (text:gsub("_", "_\u{200B}"):gsub("it", "i\u{AD}t"):gsub("\n", "\u{200E}\n\u{FEFF}\u{2060}"))
  end,
  ["the spaces of typesetting"] = replacing("  ", "\u{2002}\u{202F}"),
  ["HTML's block of code"] = function(text)
    return "<pre>" .. text:gsub("%s+$", "") .. "</pre>\n"
  end,
  ["HTML's escapes"] = function(text)
    local escapes = { ["<"] = "&lt;", [">"] = "&gt;", ["&"] = "&amp;", ['"'] = "&quot;" }
    return "<pre><code>" .. text:gsub('[<>&"]', escapes) .. "\n</code></pre>\n"
  end,
  ["Markdown's escapes"] = replacing("[][_*#<>]", "\\%0"),
  ["indentation by non-breaking spaces"] = eachLine "\u{A0}\u{A0}%0",
}

describe("a pasted report", function()
  local reports = {}
  for _, form in ipairs(saved.FORMS) do
    reports[form] = saved.sample(form)
  end
  reports["indented json"] = reports.json:gsub(', "', ',\n  "')

  for form, report in pairs(reports) do
    local clean = saved.describe(report)

    for name, mangle in pairs(MANGLINGS) do
      it(("in %s form with %s gives the clean answer"):format(form, name), function()
        assert.same(saved.collapsed(clean), saved.collapsed(saved.describe(mangle(report))))
      end)
    end

    it(("in %s form with warnings between all lines gives the clean answer"):format(form), function()
      local count = 0
      local noisy = ("\n" .. report .. "\n"):gsub("\n", function()
        count = count + 1
        return "\n" .. WARNINGS[count % #WARNINGS + 1] .. "\n"
      end)
      assert.same(clean, saved.describe(noisy))
    end)
  end

  for _, form in ipairs { "human", "raw", "amd" } do
    it(("in %s form may hold the terminators of strings"):format(form), function()
      assert.same(saved.describe(reports[form]), saved.describe((reports[form]:gsub("(%S)\n", "%1\0\n"))))
    end)
  end

  for _, form in ipairs { "human", "raw", "amd" } do
    it(("in %s form may have its lists of extensions wrapped, inside names or between them"):format(form), function()
      local clean = saved.trimmed(saved.describe(reports[form]))
      local pieces = { "%S+ %S+ " }
      for width = 60, 80 do
        table.insert(pieces, ("."):rep(width))
      end
      for _, piece in ipairs(pieces) do
        local wrapped = reports[form]:gsub("([Ee][Xx][Tt]%a+[Ss]:?[ \t]+)(cl_[^\n]*[^\n ])", function(label, list)
          return label .. list:gsub(piece, "%0\n"):gsub("\n$", "")
        end)
        assert.not_equal(reports[form], wrapped)
        assert.same(clean, saved.trimmed(saved.describe(wrapped)), piece)
      end
    end)
  end

  for _, form in ipairs { "human", "raw" } do
    it(("in %s form may have its list of built-in kernels wrapped"):format(form), function()
      local description = saved.describe(reports.json)
      description.platforms[1].devices[1].CL_DEVICE_BUILT_IN_KERNELS = "copy_2d;fill.u8;blur"
      local wrapped = saved.replace(saved.render(description, form), "_2d;fill.u8;blur", "\n_2d;fill.u8;bl\nur")
      assert.equal("copy_2d;fill.u8;blur", saved.describe(wrapped).platforms[1].devices[1].CL_DEVICE_BUILT_IN_KERNELS)
      local abridged = saved.describe(saved.replace(wrapped, "bl\nur", "blur\n..."))
      assert.equal("copy_2d;fill.u8;blur", abridged.platforms[1].devices[1].CL_DEVICE_BUILT_IN_KERNELS)
      assert.equal("properties", abridged.gaps[1].kind)
    end)
  end

  for _, ellipsis in ipairs { "...", "[ ... ]", "(\u{2026})", "<snip>" } do
    it(("may have '%s' in place of lines that choosing does not need"):format(ellipsis), function()
      local abridged = reports.human:gsub("\n +Round to zero.-(\n +Global memory size)", "\n" .. ellipsis .. "%1")
      local device = assert(cl.parse(abridged)):select()
      assert.equal(cl.parse(reports.human):select().name, device.name)
      assert.is_nil(device.addressBits)
    end)
  end

  it("in JSON may have a driver's warning inside its one line", function()
    local noisy = saved.replace(reports.json, '"online" : [', "\"online\" : [arm_release_ver is 'g6p0'.\n")
    assert.same(saved.describe(reports.json), saved.describe(noisy))
  end)

  it("in JSON may begin with keys that are not known", function()
    for _, keys in ipairs { '"host": "a{"', '"host": { "platforms": ["linux"], "devices": [] }, "at": [1, {}]' } do
      assert.same(saved.describe(reports.json), saved.describe("{ " .. keys .. ", " .. reports.json:sub(2)))
    end
  end)

  it("in JSON keeps the invisible characters of a driver's own strings", function()
    local description = { platforms = { { CL_PLATFORM_NAME = 'a"\u{200B}b\u{A0}c', devices = {} } } }
    assert.same(description, saved.describe(saved.render(description, "json")))
  end)

  it("in JSON may have its keys in any order", function()
    local read = saved.describe '{"devices": [{"online": [{"CL_DEVICE_NAME": "a"}]}], "platforms": [{}]}'
    assert.same({ platforms = { { devices = { { CL_DEVICE_NAME = "a" } } } } }, read)
    assert.same({ platforms = {}, loader = {} }, saved.describe '{"icd_loader": {}, "platforms": []}')
  end)
end)
