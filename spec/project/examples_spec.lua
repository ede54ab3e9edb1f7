local examples = require "spec.support.examples"
local run = require "spec.support.run"

examples.describeEach(run.root)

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
