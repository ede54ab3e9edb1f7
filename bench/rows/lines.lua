-- The lines of whole jobs, beside those of the peers' programs, each of which is run to show that it does the job.
local cl = require "clinfo"
local core = require "clinfo.core"
local jobs = require "bench.jobs.list"
local process = require "bench.process"
local results = require "bench.results"
local side = require "bench.side"

local COUNT = 100000

local device = assert(cl.select())
-- Older PyOpenCL refuses a device in PYOPENCL_CTX on a platform that has only one, and takes this variable too.
core.setVariable("PYOPENCL_TEST", device.address)

local folder <close> = process.scratchFolder()
local files = (" %s/input.npy %s/sums.npy"):format(folder.path, folder.path)
process.ask(("lua5.4 bench/jobs/input.lua %s/input.npy %d"):format(folder.path, COUNT))

---The mean, variance, extremes and median that an analysis prints, and the mean that its last running sum implies.
---@param command string
---@return number[]
local function findings(command)
  local numbers = {}
  for word in process.ask(command .. files):gmatch "%S+" do
    numbers[#numbers + 1] = tonumber(word)
  end
  local sums = assert(cl.loadArray(folder.path .. "/sums.npy"))
  return { sums[#sums] / #sums, table.unpack(numbers, 1, 5) }
end

---@param job bench.Job
---@param peer string
local function runPeer(job, peer)
  local command = side.PYTHON_ITSELF .. " " .. jobs.programOf(job, peer)
  if not job.file then
    return process.ask(command)
  end
  local ours, theirs = findings("lua5.4 " .. job.file), findings(command)
  for position, number in ipairs(ours) do
    assert(math.abs(number - theirs[position]) < 1e-3, peer .. "'s analysis disagrees with ours")
  end
end

for _, job in ipairs(jobs.ALL) do
  for _, peer in ipairs(job.peers) do
    local isPresent = side.pythonHas(peer:lower()) and (peer ~= "CuPy" or process.hasCuda(device))
    if isPresent then
      runPeer(job, peer)
    end
    results.add("lines: " .. job.title:lower(), {
      unit = "", ours = { jobs.lines(job) }, peer = peer, theirs = isPresent and { jobs.lines(job, peer) } or nil,
      judge = "none",
    })
  end
end
