-- What the Lua examples must do, in this checkout or in a released one.
local assert = require "luassert"
local busted = require "busted"
local drivers = require "spec.support.drivers"
local filesIn = require("spec.support.broken").filesIn
local json = require "dkjson"
local numpy = require "spec.support.numpy"
local run = require "spec.support.run"

local examples = {}

local it = busted.it

-- Tuning leaves sizes out when its time is up, which on a busy machine would change the output.
local STOP_CLOCK = 'local core = require "clinfo.core"; assert(core.clock); function core.clock() return 0 end'

-- The specs of each example that needs more than `plain`. `example(driver, argument...)` runs it.
local specs = {}

local function plain(example)
  it("is right and writes no file", function()
    local _, folder = example "current"
    assert.same({}, filesIn(folder))
  end)
end

function specs.choose(example)
  plain(example)

  it("says why it falls back", function()
    assert.matches("no OpenCL device matches 'name=absent'", (example("current", "name=absent")))
  end)
end

function specs.split(example)
  plain(example)

  it("uses two devices where there are two, and else one", function()
    local two, one = example "pocl2", example "pocl"
    assert.matches("device 0:0", two)
    assert.matches("device 0:1", two)
    assert.matches("device 0:0.*device 0:0", one)
  end)
end

function specs.matmul(example)
  it("tunes its tiles, also for a size that they do not cover exactly", function()
    local output = example("current", "20", "0")
    assert.matches("^DEPTH .* speed\n[^\n]* ms +1.00  #+\nno time was left for 431 more\n", output)
    assert.matches("\nnaive [^\n]* GFLOP/s\ntuned [^\n]* GFLOP/s\n", output)
  end)

  it("still multiplies on a driver without a clock", function()
    assert.matches("^not tuned: the driver has no real clock", (example("rusticl", "16")))
  end)
end

-- Those of a release's examples that have been rewritten since.
local released = {}

function released.matmul(example)
  it("tunes square tiles, also for a size that is no power of two", function()
    local output = example("current", "20")
    assert.matches("\n +4 x 4 +%S+ ms", output)
    assert.matches("\n +10 x 10 +%S+ ms", output)
    assert.matches("Speedup: %d.*GFLOP/s", output)
  end)

  it("still multiplies on a driver without a clock", function()
    assert.matches("^not tuned: the driver has no real clock", (example("rusticl", "16")))
  end)
end

function specs.edges(example)
  it("writes a bitmap of both images", function()
    local _, folder = example "current"
    assert.same({ "edges.bmp" }, filesIn(folder))
    local bitmap = run.read(folder .. "/edges.bmp")
    local magic, size, _, start, _, width, height = ("<c2I4I4I4I4i4i4"):unpack(bitmap)
    assert.same({ "BM", #bitmap, #bitmap - start }, { magic, size, 4 * width * -height })
  end)
end

function specs.overlap(example)
  it("writes its trace where it is told", function()
    local _, folder = example("current", "mine.json")
    assert.same({ "mine.json" }, filesIn(folder))
    local kernelsByTrack = {}
    for _, record in ipairs(json.decode(run.read(folder .. "/mine.json")).traceEvents) do
      if record.name == "scramble" then
        kernelsByTrack[record.tid] = (kernelsByTrack[record.tid] or 0) + 1
      end
    end
    assert.same({ 3, 3, 2 }, kernelsByTrack)
  end)
end

function specs.analysis(example)
  it("finds what NumPy finds, with an odd and an even count above the mean", function()
    for _, count in ipairs { 10001, 10002 } do
      local folder = run.tempdir()
      numpy.run(folder, ([[
random = np.random.default_rng(13)
np.save("x", random.permutation(np.r_[random.random(%d) + 9, random.random(9000)]).astype("f4"))]]):format(count))
      run.write(folder .. "/printed", (example("current", folder .. "/x.npy", folder .. "/sums.npy")))
      numpy.run(folder, [[
x, printed = np.load("x.npy"), np.loadtxt("printed")
large, exact = np.sort(x[x > 5]).astype("f8"), x.astype("f8")
np.testing.assert_allclose(printed[:5], [exact.mean(), exact.var(), x.min(), x.max(), np.median(large)], 2e-6)
counts = np.histogram(x, 256, (x.min(), x.max()))[0]
assert printed[5:].sum() == len(x) and abs(printed[5:] - counts).max() <= 1
np.testing.assert_allclose(np.load("sums.npy"), large.cumsum(), 1e-4)]])
    end
  end)

  it("makes numbers of its own without a file", function()
    local output, folder = example "current"
    assert.same({ "sums.npy" }, filesIn(folder))
    local mean, variance, _, _, median = output:match(("(%S+)\t"):rep(5))
    assert.near(1 / 2, tonumber(mean), 1e-3)
    assert.near(1 / 12, tonumber(variance), 1e-3)
    assert.near(3 / 4, tonumber(median), 1e-3)
  end)
end

-- Returns the output of an example and the folder that it ran in. All but the analysis check their own result.
local function runExample(root, name, driver, ...)
  local argv, folder = { run.lua, ("%s/examples/%s.lua"):format(root, name), ... }, run.tempdir()
  if root ~= run.root and name == "matmul" then
    table.insert(argv, 2, "-e" .. STOP_CLOCK)
  end
  local result = run.command(argv, { cwd = folder, env = drivers.env(driver) })
  assert.equal(0, result.status, result.stderr)
  if name ~= "analysis" then
    assert.matches(name .. ": [^\n]* right\n", result.stdout)
  end
  return result.stdout, folder
end

-- Declares the specs of every example under `root`.
function examples.describeEach(root)
  for _, file in ipairs(filesIn(root .. "/examples")) do
    local name = file:match "^(.*)%.lua$"
    if name then
      busted.describe("the example " .. name, function()
        local declare = root ~= run.root and released[name] or specs[name] or plain
        declare(function(...)
          return runExample(root, name, ...)
        end)
      end)
    end
  end
end

return examples
