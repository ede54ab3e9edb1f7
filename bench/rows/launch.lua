-- A launch with four arguments and an event, beside plain C and PyOpenCL.
local cl = require "clinfo"
local launches = require "bench.launches"
local results = require "bench.results"

-- Dropped events are collected hundreds at a time. Each turn is long enough to pay for that.
local ROUNDS, TURNS = 15, 3
local LAUNCHES, WAITS = 2048, 1024

local device = assert(cl.select())
local goal = device.type == "GPU" and 1.05 or 1.1

local loops = { unchanged = { "ours", "unchanged", LAUNCHES } }
for task, count in pairs { launch = LAUNCHES, wait = WAITS } do
  for _, name in ipairs { "ours", "baseline", "plain", "python" } do
    loops[name .. " " .. task] = { name, task, count }
  end
  loops["late " .. task] = { "late", task .. "Late", count }
end
local samples = launches.measure(device, loops, ROUNDS, TURNS)

---@param title string
---@param task string
local function add(title, task)
  local ours, plain = samples["ours " .. task], samples["plain " .. task]
  results.add(title, { unit = "s", ours = ours, peer = "plain C", theirs = plain, atMost = goal })
  results.add(title, { unit = "s", ours = ours, peer = "PyOpenCL", theirs = samples["python " .. task] })
  results.addBaseline(title, ours, samples["baseline " .. task])
  results.add(title .. ", C releasing late", {
    unit = "s", ours = samples["late " .. task], peer = "plain C", theirs = plain,
  })
end

add("launch", "launch")
add("launch and wait", "wait")
results.add("launch, same arguments", {
  unit = "s", ours = samples.unchanged, peer = "plain C", theirs = samples["plain launch"],
})
results.note "Plain C checks nothing and releases each event at once; Lua checks everything and collects its events."
results.note "PyOpenCL takes declared types on trust. With the same arguments Lua sets none, while C still sets four."
results.note "'C releasing late' is plain C holding 512 events, as the collector does: the driver's price for that."
