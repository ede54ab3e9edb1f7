local version = require "clinfo.model.version"

describe("a version", function()
  local parse = version.parse

  it("holds the numbers and the vendor's text", function()
    local parsed = parse "OpenCL 3.0 PoCL 3.1+debian  Linux"
    assert.same({ 3, 0, 3, 0 }, { parsed.major, parsed.minor, parsed:getMajor(), parsed:getMinor() })
    assert.equal("OpenCL 3.0", parsed:getSpecVersion())
    assert.equal("PoCL 3.1+debian  Linux", parsed:getImplVersion())
    assert.equal("OpenCL 3.0 PoCL 3.1+debian  Linux", parsed:getFullVersion())
    assert.equal("is OpenCL 3.0 PoCL 3.1+debian  Linux", "is " .. parsed)
  end)

  it("reads the version of OpenCL C, and numbers of several digits", function()
    assert.is_true(parse("OpenCL C 1.2"):isEqual(1, 2))
    assert.equal("", parse("OpenCL C 1.2"):getImplVersion())
    assert.is_true(parse "OpenCL 3.10 x" > parse "OpenCL 3.9 x")
  end)

  it("keeps malformed text, has no numbers then, and is at least nothing", function()
    for _, text in ipairs { "", "vendor-1.5.0-RC1", "OpenCL", "OpenCL 3", "OpenCL x.y", "OpenCL 99999999999.0" } do
      local parsed = parse(text)
      assert.equal(text, tostring(parsed))
      assert.is_nil(parsed.major)
      assert.is_nil(parsed.minor)
      assert.is_nil(parsed:getSpecVersion())
      assert.is_false(parsed:isAtLeast(1, 0))
      assert.is_false(parsed:isAtLeast(parsed))
      assert.is_false(parsed >= "1.0")
    end
  end)

  it("compares with versions, strings and numbers", function()
    local parsed = parse "OpenCL 2.1 AMD-APP"
    assert.is_true(parsed > "1.2" and parsed < "3.0" and parsed <= "2.1" and "2.1" <= parsed)
    assert.is_true(parsed > version.CL_2_0 and parsed < "OpenCL 2.2")
    assert.is_true(parsed:isAtLeast(2, 1) and parsed:isAtLeast "2.0" and parsed:isAtLeast(2))
    assert.is_false(parsed:isAtLeast(2, 2))
    assert.same({ 1, 0, -1 }, { parsed:compareTo(1, 2), parsed:compareTo(version.CL_2_1), parsed:compareTo "3.0" })
  end)

  it("is equal by its whole text, and isEqual by its numbers", function()
    assert.is_true(parse "OpenCL 1.2" == version.CL_1_2)
    assert.is_false(parse "OpenCL 1.2 CUDA" == version.CL_1_2)
    assert.is_true(parse("OpenCL 1.2 CUDA"):isEqual(version.CL_1_2))
    assert.is_false(version.CL_1_2 == {})
  end)

  it("refuses what is no version", function()
    for _, other in ipairs { "new", "1", 1.2, {}, true } do
      assert.error_matches(function()
        return version.CL_1_2:isAtLeast(other)
      end, 'a text such as "1.2"')
    end
  end)

  it("cannot be changed, and corrects a misspelt field", function()
    assert.error_matches(function()
      version.CL_1_2.major = 9
    end, "read%-only")
    assert.error_matches(function()
      return version.CL_1_2.mayor
    end, "did you mean 'major'")
  end)

  it("explains a method called with a dot", function()
    assert.error_matches(function()
      return version.CL_1_2.isAtLeast(1, 1)
    end, "a method is called with ':'")
  end)

  it("prints no control character", function()
    assert.equal("OpenCL 1.2 \\x1b[2J", tostring(parse "OpenCL 1.2 \27[2J"))
  end)
end)
