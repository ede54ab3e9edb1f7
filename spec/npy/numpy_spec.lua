-- .npy files and conversions, against NumPy itself.
local cl = require "clinfo"
local numpy = require "spec.support.numpy"
local run = require "spec.support.run"

local DTYPES = {
  char = "i1", uchar = "u1", short = "i2", ushort = "u2", int = "i4", uint = "u4", long = "i8", ulong = "u8",
  half = "f2", float = "f4", double = "f8",
}

local function pythonDtypes()
  local items = {}
  for name, dtype in pairs(DTYPES) do
    items[#items + 1] = ("%q: %q"):format(name, dtype)
  end
  return ("dtypes = {%s}\n"):format(table.concat(items, ", "))
end

describe("a file that NumPy wrote", function()
  it("loads in every type, version, byte order, memory order and shape", function()
    local folder, loaded = run.tempdir(), 0
    local listing = numpy.run(folder, pythonDtypes() .. [[
import itertools
random = np.random.default_rng(1)
kinds = [*dtypes.items(), ("uchar", "b1"), ("float2", "c8"), ("double2", "c16")]
shapes = [(), (0,), (7,), (3, 0, 2), (3, 5), (2, 3, 1, 4)]
cases = [*itertools.product(kinds, "<>", "CF", shapes), (("short", "i2"), ">", "F", (211, 7, 101))]
for number, ((name, code), order, layout, shape) in enumerate(cases):
    count = int(np.prod(shape))
    plain = np.frombuffer(random.bytes(count * np.dtype(code).itemsize), code).reshape(shape)
    plain = plain.view("u1") > 127 if code == "b1" else plain
    stored = plain if np.dtype(order + code).isnative else plain.byteswap().view(order + code)
    with open(f"{number}.npy", "wb") as file:
        np.lib.format.write_array(file, np.array(stored, order=layout), version=(number % 5 % 3 + 1, 0))
    open(f"{number}.raw", "wb").write(plain.tobytes())
    print(number, name, *shape)]])
    for number, name, lengths in listing:gmatch "(%d+) (%w+) ?([^\n]*)" do
      local array, shape = assert(cl.loadArray(("%s/%s.npy"):format(folder, number)))
      assert.same({ name, lengths }, { array.type, table.concat(shape, " ") })
      assert.is_true(run.read(("%s/%s.raw"):format(folder, number)) == array:toString(), "case " .. number)
      loaded = loaded + 1
    end
    assert.equal(14 * 2 * 2 * 6 + 1, loaded)
  end)

  it("is refused with the cause if OpenCL C has no type for it", function()
    local folder = run.tempdir()
    numpy.run(folder, [[
np.save("objects", np.array([{}, None]))
np.save("records", np.zeros(2, [("x", "f4"), ("y", "i4")]))
np.save("wide", np.zeros(1, [(f"field{i}", "f4") for i in range(5000)]))
np.save("strings", np.array(["a", "bc"]))
np.save("dates", np.array(["2020-01-01"], "M8[D]"))
np.savez("archive", x=np.zeros(2))]])
    for name, cause in pairs {
      ["objects.npy"] = "Python objects", ["records.npy"] = "structured dtype", ["wide.npy"] = "holds records",
      ["strings.npy"] = "strings (dtype '<U2')", ["dates.npy"] = "dates", ["archive.npz"] = "unzip it",
    } do
      local array, reason = cl.loadArray(folder .. "/" .. name)
      assert.is_nil(array)
      assert.matches(cause, reason, 1, true)
    end
  end)
end)

describe("a saved array", function()
  it("is what NumPy would have written", function()
    local folder = run.tempdir()
    for name in pairs(DTYPES) do
      local numbers = cl.array(name, { 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11 })
      assert(numbers:save(("%s/%s-12.npy"):format(folder, name)))
      assert(numbers:save(("%s/%s-2-2-3.npy"):format(folder, name), { 2, 2, 3 }))
      assert(numbers:convert(name .. 3):save(("%s/%s-4-3.npy"):format(folder, name)))
      assert(numbers:convert(name .. 2):save(("%s/%s-3-2-2.npy"):format(folder, name), { 3, 2 }))
      assert(numbers:slice(0, 1):save(("%s/%s.npy"):format(folder, name), {}))
      assert(cl.array(name, 0):save(("%s/%s-0.npy"):format(folder, name)))
    end
    assert.equal("66\n", numpy.run(folder, pythonDtypes() .. [[
import io, os
for path in os.listdir():
    name, *shape = path[:-4].split("-")
    shape = tuple(map(int, shape))
    expected = io.BytesIO()
    np.save(expected, np.arange(np.prod(shape)).astype(dtypes[name]).reshape(shape))
    assert open(path, "rb").read() == expected.getvalue(), path
print(len(os.listdir()))]]))
  end)
end)

describe("a conversion to a floating type", function()
  it("rounds as NumPy does, from any bits", function()
    local folder = run.tempdir()
    numpy.run(folder, pythonDtypes() .. [[
random = np.random.default_rng(2)
for name, code in dtypes.items():
    numbers = np.frombuffer(random.bytes(2000 * np.dtype(code).itemsize), code)
    numbers = numbers[numbers == numbers]
    np.save(name, numbers)
    for target in "half", "float", "double":
        np.save(f"{name}-{target}", numbers.astype(dtypes[target]))]])
    for name in pairs(DTYPES) do
      for _, target in ipairs { "half", "float", "double" } do
        local converted = assert(cl.loadArray(("%s/%s.npy"):format(folder, name))):convert(target)
        local expected = assert(cl.loadArray(("%s/%s-%s.npy"):format(folder, name, target)))
        assert.is_true(expected:toString() == converted:toString(), name .. " to " .. target)
      end
    end
  end)
end)
