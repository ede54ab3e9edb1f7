local cl = require "clinfo"
local raises = require("spec.support.compute").raises

local INTEGERS = {
  char = { "i1", -128, 127 },
  uchar = { "I1", 0, 255 },
  short = { "i2", -32768, 32767 },
  ushort = { "I2", 0, 65535 },
  int = { "i4", -(1 << 31), (1 << 31) - 1 },
  uint = { "I4", 0, (1 << 32) - 1 },
  long = { "i8", math.mininteger, math.maxinteger },
}

describe("an array", function()
  it("holds the whole range of each integer type, with the bytes of string.pack", function()
    for name, type in pairs(INTEGERS) do
      local format, least, most = table.unpack(type)
      local array = cl.array(name, { least, most, 1.0 })
      assert.same({ least, most, 1 }, array:toTable())
      assert.equal("integer", math.type(array[3]))
      assert.equal(format:rep(3):pack(least, most, 1), array:toString())
      if name ~= "long" then
        raises({ "item 2", ("from %d to %d"):format(least, most) }, cl.array, name, { 0, most + 1 })
        raises(tostring(least - 1), cl.array, name, { least - 1 })
      end
    end
  end)

  it("keeps 64-bit integers exact, and wraps a ulong as string.unpack does", function()
    local values = { (1 << 53) + 1, 0xFFFFFFFFFFFFFFFF, 2.0 ^ 63 }
    assert.same({ (1 << 53) + 1, -1, math.mininteger }, cl.array("ulong", values):toTable())
    raises("expected an integer", cl.array, "ulong", { 2.0 ^ 64 })
    raises("expected an integer", cl.array, "long", { 2.0 ^ 63 })
  end)

  it("rounds to the nearest half, and survives every half", function()
    local rounded = cl.array("half", { 1, 0.1, 65504, 1e6, 2 ^ -24, 2049, 2051 }):toTable()
    assert.same({ 1, 0.0999755859375, 65504, math.huge, 2 ^ -24, 2048, 2052 }, rounded)
    local finite = {}
    for bits = 0, 0x7C00 do
      finite[#finite + 1] = ("I2I2"):pack(bits, bits | 0x8000)
    end
    local bytes = table.concat(finite)
    assert.is_true(bytes == cl.array("half", cl.array("half", bytes):toTable()):toString())
  end)

  it("gives back what it was given, for every type and width (seeded)", function()
    math.randomseed(5)
    for _, scalar in ipairs {
      "char",
      "uchar",
      "short",
      "ushort",
      "int",
      "uint",
      "long",
      "ulong",
      "half",
      "float",
      "double",
    } do
      for _, width in ipairs { 2, 3, 4, 8, 16 } do
        local vectors, flat = {}, {}
        for i = 1, math.random(30) do
          vectors[i] = {}
          for j = 1, width do
            vectors[i][j] = math.random(0, 127)
            flat[#flat + 1] = vectors[i][j]
          end
        end
        local array = cl.array(scalar .. width, vectors)
        assert.same(vectors, array:toTable())
        assert.equal(array:toString(), cl.array(scalar .. width, flat):toString())
        assert.same(vectors, cl.array(scalar .. width, array:toString()):toTable())
        assert.same(flat, cl.array(scalar, flat):toTable())
      end
    end
  end)

  it("pads a vector of three to four", function()
    assert.equal(("ffff"):pack(1, 2, 3, 0), cl.array("float3", { { 1, 2, 3 } }):toString())
  end)

  it("reads nil outside its positions, and raises on a write there", function()
    local array = cl.array("int", 2)
    assert.same({ 0, 0 }, { array[1], array[2.0], array[0], array[3], array[1.5], array[math.mininteger] })
    for _, position in ipairs { 0, 3, 1.5, "1" } do
      raises("positions are 1 to 2", function()
        array[position] = 1
      end)
    end
    raises("got 2.5", function()
      array[1] = 2.5
    end)
    raises("did you mean 'toTable'", function()
      return array.totable
    end)
  end)

  it("can be walked with ipairs and pairs", function()
    for _, walk in ipairs { ipairs, pairs } do
      local seen = {}
      for position, value in walk(cl.array("int", { 5, 6 })) do
        seen[position] = value
      end
      assert.same({ 5, 6 }, seen)
    end
  end)

  it("shares its memory with slices, which go when it is released", function()
    local array = cl.array("int", { 1, 2, 3, 4, 5 })
    local inner = array:slice(1, 3):slice(1)
    collectgarbage()
    inner[1] = 9
    assert.same({ 9, 4 }, inner:toTable())
    assert.equal(9, array[3])
    raises({ "3 elements at offset 3", "has 5", "at most 2" }, array.slice, array, 3, 3)
    array:release()
    raises("released", inner.toTable, inner)
  end)

  it("is filled and set by range, and a bad value changes nothing", function()
    local array = cl.array("short2", 5):fill { 1, 2 }:fill({ 7, 8 }, 1, 3):set({ 3, 4 }, 2)
    local expected = { { 1, 2 }, { 7, 8 }, { 3, 4 }, { 7, 8 }, { 1, 2 } }
    assert.same(expected, array:toTable())
    raises("item 2", array.set, array, { { 0, 0 }, { 0, "0" } })
    raises("a list of 3", array.fill, array, { 0, 0, 0 })
    raises("past the end", array.set, array, { 0, 0, 0, 0 }, 4)
    assert.same(expected, array:toTable())
  end)

  it("lends its memory as a pointer, and borrows the host's", function()
    local owner = cl.array("uint", { 1, 2 })
    cl.arrayAt("uint", 2, owner:getPointer())[2] = 7
    assert.equal(7, owner[2])
    raises("light userdata", cl.arrayAt, "uint", 2, 4096)
  end)

  it("refuses what is no array of its type", function()
    raises("did you mean 'float'", cl.array, "flaot", 1)
    raises("0 or more, got -1", cl.array, "int", -1)
    raises("too large", cl.array, "double16", math.maxinteger)
    raises("not enough memory", cl.array, "char", 1 << 60)
    raises("5 bytes", cl.array, "int", "abcde")
    raises("multiple of 4", cl.array, "int4", { 1, 2, 3 })
    raises("got a string", cl.array, "float", { "1" })
    raises("no list", cl.array, "float", { x = 1 })
    raises("holds int", cl.array, "float", cl.array("int", 1))
    raises("got nil", cl.array, "float")
  end)

  it("prints its start", function()
    assert.equal("array of 2 float2 {{0.1, 2}, {3, 4}}", tostring(cl.array("float2", { 0.1, 2, 3, 4 })))
    assert.equal("array of 1 ulong {18446744073709551615}", tostring(cl.array("ulong", { -1 })))
    assert.equal("array of 2 half {65504, inf}", tostring(cl.array("half", { 65519, 65520 })))
    assert.equal("array of 99 int {0, 0, 0, 0, 0, 0, 0, 0, ...}", tostring(cl.array("int", 99)))
  end)

  it("refuses what it would lose, and names OpenCL C's word for another language's type", function()
    raises("takes no value; call its fill(value)", cl.array, "float", 4, 1.5)
    raises("has an item 0, which would be lost", cl.array, "float", { [0] = 5, 1, 2 })
    raises("unknown type 'float32'; OpenCL C calls it 'float'", cl.array, "float32", 1)
    raises("OpenCL C calls it 'uchar'", cl.array, "uint8_t", 1)
    assert.equal(2, #cl.array("uchar", ("a b"):gsub(" ", "")))
  end)
end)
