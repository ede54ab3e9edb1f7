local examples = require "spec.support.examples"
local jobs = require "bench.jobs.list"
local run = require "spec.support.run"

examples.describeEach(run.root)

describe("the manual's table of whole jobs", function()
  local page = run.read(run.root .. "/docs/examples.md")

  it("has the count of every program's lines", function()
    local rows = {}
    for _, job in ipairs(jobs.ALL) do
      local ours = job.file and "../" .. job.file or "#" .. job.title:lower():gsub(" ", "-")
      local cells = { job.title, ("[%d](%s)"):format(jobs.lines(job), ours), "", "", "" }
      for column, peer in ipairs(job.peers) do
        cells[2 + column] = ("[%d](../%s)"):format(jobs.lines(job, peer), jobs.programOf(job, peer))
      end
      rows[#rows + 1] = ("| %s |\n"):format(table.concat(cells, " | ")):gsub("  ", " ")
    end
    assert.equal(table.concat(rows), page:match "| Lines for .-\n.-\n(.-\n)\n")
  end)

  it("has the analysis in 12 lines or fewer", function()
    assert.is_true(select(2, run.read(run.root .. "/examples/analysis.lua"):gsub("\n", "")) <= 12)
  end)
end)
