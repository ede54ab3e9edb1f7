local algorithms = require "spec.support.algorithms"
local cl = require "clinfo"
local compute = require "spec.support.compute"
local numpy = require "spec.support.numpy"
local run = require "spec.support.run"

describe("the algorithms' numbers", function()
  local context, queue
  setup(function()
    context, queue = compute.open()
  end)
  teardown(function()
    context:release()
  end)

  local function list(buffer)
    return queue:read(buffer):toTable()
  end

  it("come from Philox4x32-10, as Random123's test vectors have it", function()
    local ONES = 0xffffffff
    local zeros = { 0x6627e8d5, 0xe169c58d, 0xbc57ac4c, 0x9b00dbd8 }
    assert.same(zeros, algorithms.philox({ 0, 0, 0, 0 }, { 0, 0 }))
    assert.same({ 0x408f276d, 0x41c83b0e, 0xa20bc7c6, 0x6d5451fd },
      algorithms.philox({ ONES, ONES, ONES, ONES }, { ONES, ONES }))
    assert.same({ 0xd16cfe09, 0x94fdcceb, 0x5001e420, 0x24126ea1 },
      algorithms.philox({ 0x243f6a88, 0x85a308d3, 0x13198a2e, 0x03707344 }, { 0xa4093822, 0x299f31d0 }))
    assert.same(zeros, list(queue:random("uint", 4, { seed = 0 })))
  end)

  it("differ from call to call without a seed", function()
    assert.are_not.same(list(queue:random("uint", 4)), list(queue:random("uint", 4)))
  end)

  it("add up without drift, and the same each time", function()
    local count, tenth = 5000011, cl.array("float", { 0.1 })[1]
    local x <close> = context:createBuffer("float", count)
    queue:putFillBuffer(x, tenth)
    assert.near(tenth, queue:sum(x) / count, tenth * 2 ^ -21)
    local noise <close> = queue:random("float", count, { distribution = "normal" })
    assert.equal(queue:sum(noise), queue:sum(noise))
  end)

  it("lose no variance to a large common part", function()
    local floats, longs = {}, {}
    for position = 1, 9999 do
      floats[position], longs[position] = 2 ^ 23 + position % 3, (1 << 62) + position % 3
    end
    assert.near(2 / 3, queue:variance(context:createBuffer("float", floats)), 1e-6)
    assert.near(2 / 3, queue:variance(context:createBuffer("long", longs)), 1e-6)
  end)

  it("carry NaN and infinity as NumPy's do", function()
    local x = context:createBuffer("float", { 1, math.huge, 2 })
    assert.same({ math.huge, math.huge }, { queue:sum(x), queue:mean(x) })
    for _, values in ipairs { { 1, math.huge, 2 }, { 1, 0 / 0 }, { math.huge } } do
      local variance = queue:variance(context:createBuffer("float", values))
      assert.is_true(variance ~= variance)
    end
  end)

  it("keep the order and the bits of equal zeros and of NaNs in a sort", function()
    local bits = { 0xFFC00001, 0, 0x80000000, 0x7FC00000, 0, 0xFF800000 }
    local keys = context:createBuffer("uint", bits)
    queue:sort(keys:as "float")
    assert.same({ 0xFF800000, 0, 0x80000000, 0, 0xFFC00001, 0x7FC00000 }, list(keys))
    queue:sort(keys:as "float", { descending = true })
    assert.same({ 0, 0x80000000, 0, 0xFF800000, 0xFFC00001, 0x7FC00000 }, list(keys))
  end)

  it("fall into bins at any range", function()
    local bytes = context:createBuffer("char", { -128, 0, 5, 5, 127 })
    assert.same({ 0, 2, 0 }, list(queue:histogram(bytes, 3, 5, 5)))
    assert.same({ 0, 0 }, list(queue:histogram(bytes, 2, 128, 1000)))
    assert.same({ 0, 0 }, list(queue:histogram(bytes, 2, -1000, -129)))
    assert.same({ 0, 0 }, list(queue:histogram(bytes, 2, 5.25, 5.75)))
    local longs = context:createBuffer("long", { 1 << 60, (1 << 60) + 1, 1 << 62, (1 << 62) + 2 })
    assert.same({ 1, 1 }, list(queue:histogram(longs, 2, (1 << 60) + 1, (1 << 62) + 1)))
    local floats = context:createBuffer("float", { -math.huge, -3e38, 0, 3e38, math.huge, 0 / 0 })
    assert.same({ 1, 2 }, list(queue:histogram(floats, 2, -1e300, 1e300)))
  end)

  it("fall one to a bin when they are the edges themselves, whoever works those out", function()
    for _, typeName in ipairs { "float", context.device:isDoubleFPAvailable() and "double" or nil } do
      for _, bins in ipairs { 1000, 1100 } do
        local edges, ones = {}, {}
        for bin = 1, bins do
          edges[bin], ones[bin] = (bin - 1) * ((2.3 - -0.7) / bins) + -0.7, 1
        end
        assert.same(ones, list(queue:histogram(context:createBuffer(typeName, edges), bins, -0.7, 2.3)))
      end
    end
  end)

  it("are NumPy's, also for values that lie on a bin's edge", function()
    local folder = run.tempdir()
    local printed = numpy.run(folder, [[
x = np.concatenate([np.random.default_rng(1).normal(size=50000), np.linspace(-0.7, 2.3, 301)]).astype("f4")
np.save("x.npy", x)
np.save("sorted.npy", np.sort(x))
np.save("counts.npy", np.histogram(x, 300, (-0.7, 2.3))[0])
print(x.mean(dtype="f8"), x.var(dtype="f8"), x.argmin() + 1, x.argmax() + 1, sep=",")]])
    local mean, variance, lowest, highest = load("return " .. printed)()
    local x = context:createBuffer((assert(cl.loadArray(folder .. "/x.npy"))))
    assert.near(mean, queue:mean(x), 1e-7)
    assert.near(variance, queue:variance(x), 1e-6)
    assert.same({ lowest, highest }, { select(2, queue:min(x)), (select(2, queue:max(x))) })
    assert.same(cl.loadArray(folder .. "/counts.npy"):toTable(), list(queue:histogram(x, 300, -0.7, 2.3)))
    assert.is_true(cl.loadArray(folder .. "/sorted.npy"):toString() == queue:read(queue:sort(x)):toString())
  end)
end)
