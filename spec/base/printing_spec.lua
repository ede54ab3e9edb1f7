local printing = require "clinfo.base.printing"

local function shown(data)
  return tostring(printing.mark(data))
end

describe("a plain table", function()
  it("prints as a list, a set or a record", function()
    assert.equal('{1, 2.5, "a"}', shown { 1, 2.5, "a" })
    assert.equal("{FMA, INF_NAN}", shown { INF_NAN = true, FMA = true })
    assert.equal("{a = true, b = {{1}, {}}}", shown { a = true, b = { { 1 }, {} } })
    assert.equal("(none)", shown {})
  end)

  it("prints objects, and what is too wide, one a line", function()
    local version = require("clinfo").CLVersion
    assert.equal("OpenCL 1.0\nOpenCL 1.1", shown { version.CL_1_0, version.CL_1_1 })
    local a, b = ("a"):rep(60), ("b"):rep(60)
    assert.equal(a .. "\n" .. b, shown { [a] = true, [b] = true })
  end)

  it("keeps control characters from the terminal", function()
    assert.equal('{"\\x1b[2J", \\x0a = 1}', shown { "\27[2J", ["\n"] = 1 })
  end)

  it("stays short with many items, a long text or itself inside", function()
    assert.matches(", 0, %.%.%. 700 more}$", tostring(require("clinfo").array("int", 1000):toTable()))
    assert.equal("{(5000 bytes)}", shown { ("x"):rep(5000) })
    local loop = {}
    loop[1], loop[2] = loop, loop
    assert.equal("{{...}, {...}}", shown(loop))
  end)

  it("is told from an object, which marking leaves alone", function()
    local object = setmetatable({}, {})
    assert.is_true(printing.isPlain {} and printing.isPlain(printing.mark {}))
    assert.is_false(printing.isPlain(object) or printing.isPlain "")
    assert.is_false(printing.isPlain(printing.mark(object)))
  end)
end)
