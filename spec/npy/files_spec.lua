local cl = require "clinfo"
local lfs = require "lfs"
local raises = require("spec.support.compute").raises
local run = require "spec.support.run"

local ROUNDS = tonumber(os.getenv "CLINFO_FUZZ_ROUNDS") or 3000
local SIX = ("<i2i2i2i2i2i2"):pack(1, 2, 3, 4, 5, 6)

local function npy(dictionary, data)
  return "\x93NUMPY\1\0" .. ("<s2"):pack(dictionary) .. (data or SIX)
end

local function shaped(shape, data)
  return npy(("{'descr': '<i2', 'fortran_order': False, 'shape': %s, }\n"):format(shape), data)
end

local path = run.tempdir() .. "/data.npy"

local function load(bytes, typeName)
  return cl.loadArray(run.write(path, bytes), typeName)
end

local function refused(cause, array, reason)
  assert.is_nil(array)
  assert.matches(cause, reason, 1, true)
end

describe("loading an array", function()
  it("reads the headers of other writers and of Python 2", function()
    for _, dictionary in ipairs {
      [[{"shape":(2,3),"fortran_order":False,"descr":"<i2"}]],
      "{u'descr': u'<i2', u'fortran_order': False, u'shape': (2L, 3L), }   \n",
      " {\r\n\t'descr' : '<i2' ,\n'fortran_order' : False, 'shape' : ( 2 , 3 , ) }",
    } do
      local array, shape = assert(load(npy(dictionary)))
      assert.same({ { 1, 2, 3, 4, 5, 6 }, { 2, 3 } }, { array:toTable(), shape })
    end
  end)

  it("turns Fortran's order into C's, also into vectors", function()
    local bytes = npy "{'descr': '<i2', 'fortran_order': True, 'shape': (3, 2)}"
    assert.same({ 1, 4, 2, 5, 3, 6 }, load(bytes):toTable())
    assert.same({ { 1, 4 }, { 2, 5 }, { 3, 6 } }, load(bytes, "short2"):toTable())
  end)

  it("reads a large file, which goes in stretches, byte for byte", function()
    local count = (9 << 20) + 1
    local data = ("a prime number of bytes"):rep(count // 23 * 2 + 2):sub(1, 2 * count)
    assert.is_true(load(shaped(("(%d,)"):format(count), data)):toString() == data)
  end)

  it("gives the first of several arrays in one file", function()
    assert.same({ 1, 2 }, load(shaped("(2,)", SIX:sub(1, 4)) .. shaped "(6,)"):toTable())
  end)

  it("never takes a .npy file for raw bytes", function()
    local array, shape = assert(load(shaped "(2, 3)", "short3"))
    assert.same({ { { 1, 2, 3 }, { 4, 5, 6 } }, { 2 } }, { array:toTable(), shape })
    assert.equal(6, #load(shaped "(2, 3)", "short"))
    refused("of short, not of float", load(shaped "(2, 3)", "float"))
    refused("(2, 3), and short2 needs a last axis of 2", load(shaped "(2, 3)", "short2"))
  end)

  it("reads raw bytes of a type", function()
    local array, shape = assert(load(("=ffff"):pack(1, 2, 3, 4), "float2"))
    assert.same({ { { 1, 2 }, { 3, 4 } }, { 2 } }, { array:toTable(), shape })
    assert.equal(0, #load("", "int"))
    refused("5 bytes, not a multiple of the 4", load("12345", "int"))
    refused("to load raw bytes, give their type", load "1.5, 2.5\n")
    raises("did you mean 'float'", cl.loadArray, path, "flaot")
  end)

  it("says that a file is cut, wherever it is", function()
    local whole = shaped "(6,)"
    for length = 0, #whole - 1 do
      refused("cut short", load(whole:sub(1, length)))
    end
  end)

  it("takes no memory for what a header only promises", function()
    for _, shape in ipairs { "(7,)", "(1125899906842624,)", "(4611686018427387904,)", "(4294967296, 4294967296)" } do
      refused(("promises %s of short, but only 12 bytes follow"):format(shape), load(shaped(shape)))
    end
    assert.equal(0, #load(shaped "(4294967296, 4294967296, 0)"))
    refused("claims 4294967295 bytes", load "\x93NUMPY\2\0\255\255\255\255")
  end)

  it("names what is wrong with a header", function()
    for _, shape in ipairs { "(6)", "(-6,)", "(6.0,)", "(2 3)", "(,)", "[6]", "(99999999999999999999,)", "((6,),)" } do
      refused("expected a valid 'shape'", load(shaped(shape)))
    end
    refused("65 axes", load(shaped("(" .. ("1,"):rep(65) .. ")")))
    refused("has no 'fortran_order'", load(npy "{'descr': '<i2', 'shape': (6,)}"))
    refused("expected 'descr':", load(npy "{'colour': 'red'}"))
    refused("expected ',' or '}'", load(npy "{'descr': '<i2' 'shape': (6,)}"))
    refused("expected its end", load(npy "{} {}"))
    refused("version 4.0", load "\x93NUMPY\4\0\0\0")
    refused([[dtype '\x1b[2J']], load(npy "{'descr': '\27[2J', 'fortran_order': False, 'shape': ()}"))
  end)

  it("gives the reason for what is no file, without waiting on a pipe", function()
    local folder = run.tempdir()
    run.command { "mkfifo", folder .. "/pipe" }
    refused("/none: No such file", cl.loadArray(folder .. "/none"))
    refused("it is a folder", cl.loadArray(folder))
    refused("not a regular file", cl.loadArray(folder .. "/pipe", "float"))
    raises("the path must be a string", cl.loadArray, 1)
  end)

  it("gives an array that the file can hold, or one line of reason, for any damaged header", function()
    math.randomseed(13)
    local pieces = {
      "", "'", '"', "(", ")", "[", "{", "}", ",", ":", " ", "\0", "\255", "0", "1", "-", "L", "True", ">", "f8", "c8",
      "O", "9223372036854775807", "'shape': (), ", ("("):rep(20000), ("1,"):rep(10000), (" "):rep(20000),
    }
    local loaded = 0
    for round = 1, ROUNDS do
      local text = "{'descr': '<i2', 'fortran_order': True, 'shape': (1, 2, 3), }"
      for _ = 1, math.random(3) do
        local at = math.random(#text)
        text = text:sub(1, at - 1) .. pieces[math.random(#pieces)] .. text:sub(at + math.random(0, 2))
      end
      local bytes = npy(text)
      if round % 4 == 0 then
        local at = math.random(7, 12)
        bytes = bytes:sub(1, at - 1) .. string.char(math.random(0, 255)) .. bytes:sub(at + 1)
      end
      local array, shapeOrReason = load(bytes)
      if array then
        local count = 1
        for _, length in ipairs(shapeOrReason) do
          count = count * length
        end
        assert.is_true(#array == count and #array:toString() < #bytes, text)
        loaded = loaded + 1
      else
        assert.is_true(utf8.len(shapeOrReason) < #path + 300 and not shapeOrReason:find "%c", shapeOrReason)
      end
    end
    assert.is_true(loaded > 0 and loaded < ROUNDS)
  end)
end)

describe("saving an array", function()
  it("raises on a shape that is not the array's, and leaves the file", function()
    local array = cl.array("int", 6)
    run.write(path, "old")
    raises("(2, 2) does not fit the array's 6", array.save, array, path, { 2, 2 })
    raises("axis 2 of the shape must be an integer", array.save, array, path, { 4, 1.5 })
    raises("axis 1 of the shape", array.save, array, path, { -2, -3 })
    raises("does not fit", array.save, array, path, { 6, (1 << 62) + 1, 4 })
    raises("no list", array.save, array, path, { rows = 6 })
    raises("the shape must be a table", array.save, array, path, 6)
    array:release()
    raises("released", array.save, array, path)
    assert.equal("old", run.read(path))
  end)

  it("leaves the old file, and nothing else, if the new one cannot be written whole", function()
    local folder = run.tempdir()
    run.write(folder .. "/x.npy", "old")
    local result = run.command({
      "sh", "-c", [[trap '' XFSZ; ulimit -f 8; exec "$0" -e "$1"]], run.lua,
      ([[print(require "clinfo".array("float", 1 << 20):save %q)]]):format(folder .. "/x.npy"),
    })
    assert.matches("^nil\t.*x%.npy: File too large", result.stdout)
    assert.equal("old", run.read(folder .. "/x.npy"))
    assert.is_true(os.remove(folder .. "/x.npy") and lfs.rmdir(folder))
    refused("No such file", cl.array("int", 1):save(folder .. "/x.npy"))
  end)
end)

describe("an array of structs", function()
  it("loads from raw bytes, and is neither saved nor converted", function()
    local context <close> = assert(cl.createContext())
    local program = context:createProgram("typedef struct { short a, b; } Pair; kernel void k(Pair p) {}"):build()
    local Pair = program:getType("Pair", { "a", "b" })
    local pairs = assert(load(SIX, Pair))
    assert.same({ a = 5, b = 6 }, pairs[3])
    refused("of short, not of Pair", load(shaped "(3, 2)", Pair))
    raises("cannot save an array of Pair", pairs.save, pairs, path)
    raises("cannot convert an array of Pair", pairs.convert, pairs, "short")
    raises("cannot convert to an array of Pair", pairs.convert, cl.array("short", 2), Pair)
  end)
end)

describe("a large file", function()
  it("is saved and loaded with no second copy in memory, in either order", function()
    local BYTES = 32 << 20
    local function growth(code)
      local result = run.script(([[
        local resident, path = require("bench.process").resident, %q
        local before = resident "VmHWM"
        %s
        print(resident "VmHWM" - before)]]):format(path, code))
      return assert(tonumber(result.stdout), result.stderr) / BYTES
    end
    local loading = ("assert(cl.loadArray(path)[%d] == 7)"):format(BYTES // 8)
    assert.near(1, growth(('assert(cl.array("long", %d):fill(7):save(path))'):format(BYTES // 8)), 0.6)
    assert.near(1, growth(loading), 0.6)
    local foreign = "{'descr': '>i8', 'fortran_order': True, 'shape': (4, 1048576)}"
    run.write(path, npy(foreign, (">i8"):pack(7):rep(BYTES // 8)))
    assert.near(1, growth(loading), 0.6)
  end)
end)
