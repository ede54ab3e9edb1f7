-- What the Lua examples must do, in this checkout or in a released one.
local assert = require "luassert"
local busted = require "busted"
local drivers = require "spec.support.drivers"
local filesIn = require("spec.support.broken").filesIn
local json = require "dkjson"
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

-- Returns the output of an example, which has checked its own result, and the folder that it ran in.
local function runExample(root, name, driver, ...)
  local argv, folder = { "lua5.4", ("%s/examples/%s.lua"):format(root, name), ... }, run.tempdir()
  if name == "matmul" then
    table.insert(argv, 2, "-e" .. STOP_CLOCK)
  end
  local result = run.command(argv, { cwd = folder, env = drivers.env(driver) })
  assert.equal(0, result.status, result.stderr)
  assert.matches(name .. ": [^\n]* right\n", result.stdout)
  return result.stdout, folder
end

-- Declares the specs of every example under `root`.
function examples.describeEach(root)
  for _, file in ipairs(filesIn(root .. "/examples")) do
    local name = file:match "^(.*)%.lua$"
    if name then
      busted.describe("the example " .. name, function()
        local declare = specs[name] or plain
        declare(function(...)
          return runExample(root, name, ...)
        end)
      end)
    end
  end
end

return examples
