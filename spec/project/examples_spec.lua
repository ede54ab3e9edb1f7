local drivers = require "spec.support.drivers"
local json = require "dkjson"
local lfs = require "lfs"
local run = require "spec.support.run"

local function filesIn(folder)
  local names = {}
  for name in lfs.dir(folder) do
    names[#names + 1] = name:find "^[^.]" and name or nil
  end
  return names
end

-- Returns the output of an example, which has checked its own result, and the folder that it ran in.
local function example(name, driver, ...)
  local folder, path = run.tempdir(), ("%s/examples/%s.lua"):format(run.root, name)
  local result = run.command({ "lua5.4", path, ... }, { cwd = folder, env = drivers.env(driver) })
  assert.equal(0, result.status, result.stderr)
  assert.matches(name .. ": the [^\n]* is right\n$", result.stdout)
  return result.stdout, folder
end

describe("the example", function()
  for _, name in ipairs { "choose", "reduction", "split", "polling" } do
    it(name .. " is right and writes no file", function()
      local _, folder = example(name, "current")
      assert.same({}, filesIn(folder))
    end)
  end

  it("choose says why it falls back", function()
    assert.matches("no OpenCL device matches 'name=absent'", (example("choose", "current", "name=absent")))
  end)

  it("split uses two devices where there are two, and else one", function()
    local two, one = example("split", "pocl2"), example("split", "pocl")
    assert.matches("device 0:0", two)
    assert.matches("device 0:1", two)
    assert.matches("device 0:0.*device 0:0", one)
  end)

  it("matmul tunes square tiles, also for a size that is no power of two", function()
    local output = example("matmul", "current", "20")
    assert.matches("\n +4 x 4 +%S+ ms", output)
    assert.matches("\n +10 x 10 +%S+ ms", output)
    assert.matches("Speedup: %d.*GFLOP/s", output)
  end)

  it("matmul still multiplies on a driver without a clock", function()
    assert.matches("^not tuned: the driver has no real clock", (example("matmul", "rusticl", "16")))
  end)

  it("edges writes a bitmap of both images", function()
    local _, folder = example("edges", "current")
    assert.same({ "edges.bmp" }, filesIn(folder))
    local bitmap = run.read(folder .. "/edges.bmp")
    local magic, size, _, start, _, width, height = ("<c2I4I4I4I4i4i4"):unpack(bitmap)
    assert.same({ "BM", #bitmap, #bitmap - start }, { magic, size, 4 * width * -height })
  end)

  it("overlap writes its trace where it is told", function()
    local _, folder = example("overlap", "current", "mine.json")
    assert.same({ "mine.json" }, filesIn(folder))
    local kernelsByTrack = {}
    for _, record in ipairs(json.decode(run.read(folder .. "/mine.json")).traceEvents) do
      if record.name == "scramble" then
        kernelsByTrack[record.tid] = (kernelsByTrack[record.tid] or 0) + 1
      end
    end
    assert.same({ 3, 3, 2 }, kernelsByTrack)
  end)
end)

describe("the five short tasks of the manual", function()
  it("have the line counts that its table gives, none above PyOpenCL's", function()
    local page, tasks = run.read(run.root .. "/docs/examples.md"), 0
    for title, code in page:gmatch "### ([^\n]+)\n+```lua\n(.-)```" do
      local _, lines = code:gsub("%[%[.-%]%]", ""):gsub("[^\n]+", "")
      local ours, pyopencl = page:match("| " .. title:gsub("%p", "%%%0") .. " | (%d+) | (%d+) |")
      assert.equal(tonumber(ours), lines, title)
      assert.is_true(lines <= tonumber(pyopencl), title)
      tasks = tasks + 1
    end
    assert.equal(5, tasks)
  end)
end)
