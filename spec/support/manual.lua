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

local WINE_LACKS = { "needs an ICD loader with OpenCL", "clCompileProgram: CL_INVALID_OPERATION", "needs CLBlast" }

local function runBlock(code)
  local folder = run.tempdir()
  if run.windows then
    run.link("/", folder .. "/Z:") -- by which the Linux driver finds a header's Windows path
  end
  local result = run.script(code, { env = drivers.env "pocl2", cwd = folder })
  for _, lack in ipairs(run.windows and WINE_LACKS or {}) do
    if result.stderr:find(lack, 1, true) then
      run.skip("left out on windows: under Wine, " .. lack)
    end
  end
  assert.equal(0, result.status, result.stderr)
end

-- Declares a spec for each block.
function manual.itRunsEveryBlock(root)
  local blocks = 0
  for _, page in ipairs(manual.pages(root)) do
    local text = run.read(root .. "/" .. page)
    for start, code in text:gmatch "()```lua\n(.-)```" do
      blocks = blocks + 1
      busted.it(("runs the block at %s:%d"):format(page, select(2, text:sub(1, start):gsub("\n", "")) + 1), function()
        runBlock(code)
      end)
    end
  end
  assert(blocks > 0, "the manual has no Lua block")
end

return manual
