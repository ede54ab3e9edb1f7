local cl = require "clinfo"
local run = require "spec.support.run"

describe("cl.readSource", function()
  it("gives each file's bytes, for a list or one path", function()
    local folder = run.tempdir()
    local first, empty = run.write(folder .. "/a.cl", "one\r\n\0two"), run.write(folder .. "/b.cl", "")
    assert.same({ "one\r\n\0two", "" }, cl.readSource { first, empty })
    assert.same({ "one\r\n\0two" }, cl.readSource(first))
    assert.same({}, cl.readSource {})
  end)

  it("gives nil and a message that names a missing file or a folder", function()
    local folder = run.tempdir()
    assert.same({ nil, folder .. "/\\x1b: No such file or directory" }, { cl.readSource { folder .. "/\27" } })
    assert.same({ nil, folder .. ": Is a directory" }, { cl.readSource(folder) })
  end)

  it("raises on anything but paths", function()
    assert.error_matches(cl.readSource, "must be a string or table, got nil")
    assert.error_matches(function() cl.readSource { 7 } end, "a path must be a string, got 7")
  end)
end)

describe("cl.split", function()
  it("keeps empty fields, except a final one", function()
    assert.same({ "", "a", "", "b" }, cl.split(";a;;b;", ";"))
    assert.same({ "a", "" }, cl.split("a;;", ";"))
    assert.same({ "" }, cl.split(";", ";"))
    assert.same({}, cl.split("", ";"))
  end)

  it("takes the delimiter as plain text", function()
    assert.same({ "1", "2" }, cl.split("1.2", "."))
    assert.same({ "a", "b%" }, cl.split("a%]b%", "%]"))
    assert.error_matches(function() cl.split("a", "") end, "not empty")
  end)
end)

describe("cl.makeKernelPair", function()
  it("counts no terminator", function()
    assert.same({ "kernel", 6 }, { cl.makeKernelPair "kernel" })
  end)
end)

describe("cl.getOpenCLErrorCodeString", function()
  it("names every code that CLUtils names", function()
    for code = 0, -68, -1 do
      assert.equal(code > -20 or code < -29, cl.getOpenCLErrorCodeString(code):find "^CL_" ~= nil, code)
    end
    assert.equal("CL_BUILD_PROGRAM_FAILURE", cl.getOpenCLErrorCodeString(-11))
    assert.equal("UNKNOWN_ERROR_CODE", cl.getOpenCLErrorCodeString(1 << 32))
  end)
end)
