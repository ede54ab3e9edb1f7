local includes = require "clinfo.compute.build.includes"
local lfs = require "lfs"
local run = require "spec.support.run"
local words = require "clinfo.compute.build.words"

describe("the search for included files", function()
  local folder = run.tempdir()
  run.write(folder .. "/a.h", '#include "b.h"\n')
  run.write(folder .. "/b.h", '#include "./a.h"\nthe text of b\n')

  for _, source in ipairs {
    '#include "a.h"', "\u{FEFF} # \tinclude<a.h>", '/* x\n */ #include "a.h"', '#inc\\\r\nlude "a.h"',
    'int x;\r#include "a.h"', '%:include "a.h"', '#if 0\n#include "a.h"\n#endif', '#import "a.h"',
  } do
    it(("follows %q through a circle"):format(source):gsub("\n", "n"), function()
      local contents, isComplete = includes.scan(source, {}, { folder })
      assert.matches("the text of b", contents)
      assert.is_true(isComplete)
    end)
  end

  it("follows -include, and passes over a line comment", function()
    assert.matches("the text of b", (includes.scan("", { "-include", "a.h" }, { folder })))
    assert.same({ "", true, {} }, { includes.scan('// #include "gone.h"', { "-D", "A=1", "-cl-std=CL1.2", "-w" }, {}) })
  end)

  it("says when it cannot know", function()
    for _, source in ipairs {
      "#include NAME", '#include "gone.h"', '#/**/include "a.h"', '#if __has_include("a.h")', "__DATE__",
      "__TI\\\nME__", '#embed "a.h"', '#include "/dev/null"',
    } do
      assert.is_false(select(2, includes.scan(source, {}, { folder })), source)
    end
    for _, option in ipairs { "-isystem", "@more", "-DWHEN=__TIME__", "-g" } do
      assert.is_false(select(2, includes.scan("", { option }, {})), option)
    end
  end)

  it("notices a header that comes to shadow another", function()
    local first = folder .. "/first"
    assert(lfs.mkdir(first))
    local before = includes.scan("#include <b.h>", {}, { first, folder })
    run.write(first .. "/b.h", "")
    assert.not_equal(before, (includes.scan("#include <b.h>", {}, { first, folder })))
  end)
end)

describe("build options", function()
  it("give up their folders however they are quoted", function()
    local text = [[-I a -Ib -I "c d" -I"e  f" -I 'g h' -I i\ j -I o'k -I "" -D X="1  2" -D -Ik -w]]
    assert.same(
      { { "-D", 'X="1  2"', "-D", "-Ik", "-w" }, { "a", "b", "c d", "e  f", "g h", "i j", "o'k" } },
      { words.takeFolders(words.split(text)) }
    )
  end)
end)
