-- Lua 5.5 refuses a file that assigns to a loop's variable, and most files load only when they are first used.
local run = require "spec.support.run"

describe("this Lua", function()
  it("compiles every file of the module and the examples", function()
    local count = 0
    for path in run.command({ "find", "lua", "examples", "-name", "*.lua" }).stdout:gmatch "[^\n]+" do
      assert(loadfile(path))
      count = count + 1
    end
    assert.is_true(count > 100)
  end)
end)
