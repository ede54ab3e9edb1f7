-- The pages of the manual and their Lua blocks, in this checkout or in a released one.
local assert = require "luassert"
local busted = require "busted"
local drivers = require "spec.support.drivers"
local lfs = require "lfs"
local run = require "spec.support.run"

local manual = {}

-- Their paths from `root`, the README first.
function manual.pages(root)
  local pages = { "README.md" }
  for name in lfs.dir(root .. "/docs") do
    pages[#pages + 1] = name:find "%.md$" and "docs/" .. name or nil
  end
  table.sort(pages)
  return pages
end

-- Declares a spec for each block.
function manual.itRunsEveryBlock(root)
  local blocks = 0
  for _, page in ipairs(manual.pages(root)) do
    local text = run.read(root .. "/" .. page)
    for start, code in text:gmatch "()```lua\n(.-)```" do
      blocks = blocks + 1
      busted.it(("runs the block at %s:%d"):format(page, select(2, text:sub(1, start):gsub("\n", "")) + 1), function()
        local result = run.script(code, { env = drivers.env "pocl2", cwd = run.tempdir() })
        assert.equal(0, result.status, result.stderr)
      end)
    end
  end
  assert(blocks > 0, "the manual has no Lua block")
end

return manual
