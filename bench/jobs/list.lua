-- The whole jobs whose lines docs/examples.md counts.
local jobs = {}

---@class bench.Job
---@field title string its heading on that page, under which our program stands unless it has a file
---@field name string how the names of the peers' programs start
---@field file? string ours
---@field peers string[]

---@type bench.Job[]
jobs.ALL = {
  { title = "Pick a device", name = "pick", peers = { "PyOpenCL" } },
  { title = "Saxpy", name = "saxpy", peers = { "PyOpenCL" } },
  { title = "A reduction", name = "reduction", peers = { "PyOpenCL" } },
  { title = "A kernel with timing statistics", name = "timing", peers = { "PyOpenCL" } },
  { title = "A work-group size sweep", name = "sweep", peers = { "PyOpenCL" } },
  { title = "An analysis", name = "analysis", peers = { "PyOpenCL", "NumPy", "CuPy" }, file = "examples/analysis.lua" },
}

---@param path string
---@return string
local function read(path)
  local file <close> = assert(io.open(path))
  return file:read "a"
end

---Every line that is neither blank nor only a comment, those of kernels too.
---@param source string
---@return integer
local function countLines(source)
  local count = 0
  for line in source:gmatch "[^\n]+" do
    assert(#line <= 120, "a line is longer than 120 columns: " .. line)
    local isCode = line:find "%S" and not line:find "^%s*%-%-" and not line:find "^%s*# "
    count = count + (isCode and 1 or 0)
  end
  return count
end

---@param job bench.Job
---@param peer string
---@return string path
function jobs.programOf(job, peer)
  return ("bench/jobs/%s_%s.py"):format(job.name, peer:lower())
end

---@param job bench.Job
---@param peer? string ours by default
---@return integer
function jobs.lines(job, peer)
  local path = peer and jobs.programOf(job, peer) or job.file
  local block = "### " .. job.title:gsub("%p", "%%%0") .. "\n+```lua\n(.-)```"
  return countLines(path and read(path) or read("docs/examples.md"):match(block))
end

return jobs
