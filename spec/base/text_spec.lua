local json = require "dkjson"
local text = require "clinfo.base.text"

local function randomBytes()
  local bytes = {}
  for i = 1, math.random(0, 12) do
    bytes[i] = math.random(3) == 1 and utf8.char(math.random(0, 0x2FF)) or string.char(math.random(0, 255))
  end
  return table.concat(bytes)
end

local function assertHarmless(line)
  for _, code in utf8.codes(line) do
    assert.is_false(code < 0x20 or (code >= 0x7F and code <= 0x9F), line)
  end
end

describe("text", function()
  it("leaves ordinary text alone", function()
    assert.equal([[Radeon™ 100% C:\x]], text.printable [[Radeon™ 100% C:\x]])
    assert.equal([["Radeon™ \"a\\b\""]], text.jsonString [[Radeon™ "a\b"]])
  end)

  it("spells out control characters and broken UTF-8", function()
    assert.equal([[\x1b[2J\x0a\x7f\xc2\x9b\xffé\xe2\x82]], text.printable "\27[2J\n\127\u{9B}\xFFé\xE2\x82")
    assert.equal('"\\u001b\\n\\u007f\\u009b\u{FFFD}é"', text.jsonString "\27\n\127\u{9B}\xFFé")
  end)

  it("is harmless for any bytes, and JSON keeps all valid text", function()
    math.randomseed(1)
    for _ = 1, 500 do
      local bytes = randomBytes()
      assertHarmless(text.printable(bytes))
      assertHarmless(text.jsonString(bytes))
      assert.equal(utf8.len(bytes) ~= nil, json.decode(text.jsonString(bytes)) == bytes)
    end
  end)
end)
