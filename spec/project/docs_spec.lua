local drivers = require "spec.support.drivers"
local lfs = require "lfs"
local run = require "spec.support.run"

local pages = { "README.md" }
for name in lfs.dir "docs" do
  pages[#pages + 1] = name:find "%.md$" and "docs/" .. name or nil
end
table.sort(pages)

local function anchorsOf(text)
  local anchors = {}
  for heading in ("\n" .. text):gmatch "\n#+ ([^\n]+)" do
    anchors[heading:lower():gsub("[^%w%- ]", ""):gsub(" ", "-")] = true
  end
  return anchors
end

describe("the manual", function()
  for _, page in ipairs(pages) do
    local text = run.read(page)

    for start, code in text:gmatch "()```lua\n(.-)```" do
      it(("runs the block at %s:%d"):format(page, select(2, text:sub(1, start):gsub("\n", "")) + 1), function()
        local result = run.script(code, { env = drivers.env "pocl2", cwd = run.tempdir() })
        assert.equal(0, result.status, result.stderr)
      end)
    end

    it("has no broken link in " .. page, function()
      local broken = {}
      for file, anchor in text:gsub("```.-```", ""):gsub("`[^`\n]*`", ""):gmatch "%]%(([^):#]*)#?([^):]*)%)" do
        local path = file == "" and page or page:gsub("[^/]*$", "") .. file
        local isThere = lfs.attributes(path) and (anchor == "" or anchorsOf(run.read(path))[anchor])
        broken[#broken + 1] = not isThere and file .. "#" .. anchor or nil
      end
      assert.same({}, broken)
    end)
  end

  it("is listed whole in the README", function()
    for position = 2, #pages do
      assert.matches("(" .. pages[position] .. ")", run.read "README.md", 1, true)
    end
  end)

  it("names every public function, and every method of the compute objects", function()
    local manual = {}
    for position, page in ipairs(pages) do
      manual[position] = run.read(page)
    end
    manual = table.concat(manual)
    local surfaces, missing = { (require "clinfo") }, {}
    require "clinfo.compute.context"
    require "clinfo.compute.image"
    for _, class in pairs(require("clinfo.core").classes) do
      surfaces[#surfaces + 1] = class.methods
    end
    for _, surface in ipairs(surfaces) do
      for name in pairs(surface) do
        missing[#missing + 1] = not manual:find("%f[%w_]" .. name .. "%f[^%w_]") and name or nil
      end
    end
    assert.same({}, missing)
  end)
end)
