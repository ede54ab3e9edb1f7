local cl = require "clinfo"
local raises = require("spec.support.compute").raises

local TYPES = { "char", "uchar", "short", "ushort", "int", "uint", "long", "ulong", "half", "float", "double" }

local function convert(typeName, numbers, target)
  return cl.array(typeName, numbers):convert(target):toTable()
end

describe("converting an array", function()
  it("agrees with cl.array at the edges of every type", function()
    local edges, compared = { 0, -0.0, 0.5, -0.5, 1 / 3, 65519.0, 65520.0, 1e300, math.huge, -math.huge }, 0
    for _, bits in ipairs { 0, 7, 8, 15, 16, 31, 32, 52 } do
      for _, edge in ipairs { (1 << bits) - 1, 1 << bits, -(1 << bits), -(1 << bits) - 1 } do
        edges[#edges + 1] = edge
      end
    end
    for _, from in ipairs(TYPES) do
      for _, edge in ipairs(edges) do
        local exists, source = pcall(cl.array, from, { edge })
        for _, to in ipairs(exists and not (from == "ulong" and edge < 0) and TYPES or {}) do
          local fits, expected = pcall(cl.array, to, source:toTable())
          if fits and not (to == "ulong" and source[1] < 0) then
            assert.equal(expected:toString(), source:convert(to):toString())
          else
            raises({ "position 1", to .. " cannot hold" }, source.convert, source, to)
          end
          compared = compared + 1
        end
      end
    end
    assert.is_true(compared > 2000)
  end)

  it("knows a ulong's true value, and rounds a 64-bit integer once", function()
    assert.same({ 2.0 ^ 64 }, convert("ulong", { -1 }, "double"))
    assert.same({ math.mininteger }, convert("double", { 2.0 ^ 63 }, "ulong"))
    assert.same({ math.mininteger }, convert("double", { -2.0 ^ 63 }, "long"))
    assert.same({ 2.0 ^ 60 + 2.0 ^ 37 }, convert("long", { (1 << 60) + (1 << 36) + 1 }, "float"))
    raises("long cannot hold 18446744073709551615", convert, "ulong", { -1 }, "long")
    raises("long cannot hold", convert, "double", { 2.0 ^ 63 }, "long")
    raises("ulong cannot hold", convert, "double", { 2.0 ^ 64 }, "ulong")
  end)

  it("keeps NaN in floating types, and refuses it in the others", function()
    local half = convert("double", { 0 / 0 }, "half")[1]
    assert.is_true(half ~= half)
    raises("int cannot hold", convert, "float", { 0 / 0 }, "int")
  end)

  it("regroups the components of vectors, with and without padding", function()
    local numbers = {}
    for i = 1, 48 * 37 do
      numbers[i] = i
    end
    for _, from in ipairs { "short", "int3", "double3", "float16" } do
      for _, to in ipairs { "long", "ushort3", "double3", "half8" } do
        assert.is_true(cl.array(to, numbers):toString() == cl.array(from, numbers):convert(to):toString(), from .. to)
      end
    end
    numbers[1001] = -5
    raises("position 334: uint cannot hold", convert, "int3", numbers, "uint")
    raises("float4 needs a multiple of 4 numbers, and the array has 2", convert, "int", { 1, 2 }, "float4")
  end)

  it("makes a copy, also of the same type or of nothing", function()
    local source = cl.array("int", { 1, 2 })
    source:convert("int")[1] = 5
    assert.equal(1, source[1])
    assert.same({}, convert("int", {}, "float3"))
  end)
end)
