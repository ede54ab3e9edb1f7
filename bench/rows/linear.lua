-- Each algorithm on 10^8 elements: its time beside that for a tenth, and the memory that it takes beside its data.
local cl = require "clinfo"
local process = require "bench.process"
local results = require "bench.results"
local tasks = require "bench.algorithms.tasks"

local COUNT, LINEAR = 100000000, 12

-- As shares of the data: each result, or for `sort` all that it may take; and a little scratch.
local RESULTS, SCRATCH = { map = 1, scan = 1, random = 1, filter = 0.5 }, 0.05
local SORT = 1.25

---@param name string
---@param count integer
---@return number seconds
---@return number bytes
local function run(name, count)
  local line = process.ask(("lua5.4 bench/algorithms/scaled.lua %s %d"):format(name, count))
  local seconds, bytes = line:match "(%S+)\t(%S+)"
  return assert(tonumber(seconds)), assert(tonumber(bytes))
end

local isResident = assert(cl.select()).type == "CPU"
for _, name in ipairs(tasks.NAMES) do
  local tenth = run(name, COUNT // 10)
  local seconds, bytes = run(name, COUNT)
  local title = name .. " of 10^8 elements, "
  results.add(title .. "time", {
    unit = "s", ours = { seconds }, peer = "a tenth", theirs = { tenth }, atMost = LINEAR,
  })
  if isResident then
    results.add(title .. "memory", {
      unit = "B", ours = { bytes }, peer = "its data", theirs = { 4 * COUNT },
      atMost = name == "sort" and SORT or (RESULTS[name] or 0) + SCRATCH,
    })
  end
end
if not isResident then
  results.absent("the algorithms' memory", "only a CPU shows it")
end
