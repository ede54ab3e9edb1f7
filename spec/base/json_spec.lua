local json = require "clinfo.base.json"
local strict = require "spec.support.strict_json"

describe("JSON", function()
  it("has null for what it cannot hold, and unsigned integers", function()
    local text = json.value { math.huge, -math.huge, 0 / 0, -1, 1.5e-7, 2 ^ 70, false, {}, { b = "\255", a = 1 } }
    assert.equal("[ null, null, null, 18446744073709551615, 1.5e-07, 1.18059162071741e+21, false, [  ], "
      .. '{ "a" : 1, "b" : "\u{FFFD}" } ]', text)
    strict { text }
  end)

  it("gives a record exactly its keys, in order", function()
    assert.equal('{ "b" : null, "a" : -0.5 }', json.record({ a = -0.5, c = 1 }, { "b", "a" }))
  end)
end)
