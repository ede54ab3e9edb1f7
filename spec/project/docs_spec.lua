local lfs = require "lfs"
local manual = require "spec.support.manual"
local run = require "spec.support.run"

local pages = manual.pages(run.root)

local function anchorsOf(text)
  local anchors = {}
  for heading in ("\n" .. text):gmatch "\n#+ ([^\n]+)" do
    anchors[heading:lower():gsub("[^%w%- ]", ""):gsub(" ", "-")] = true
  end
  return anchors
end

describe("the manual", function()
  manual.itRunsEveryBlock(run.root)

  for _, page in ipairs(pages) do
    local text = run.read(page)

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
end)
