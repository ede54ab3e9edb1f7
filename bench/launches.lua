-- Times the launch loops of several sides, each in a process of its own.
local rounds = require "bench.rounds"
local side = require "bench.side"
local workload = require "bench.workload"

local launches = {}

---@class bench.Loop
---@field [1] string its side
---@field [2] string its task there
---@field [3] integer launches in a turn

---The command of each side that can launch.
---@param device clinfo.Device the one that `cl.select` picks
---@return table<string, string>
function launches.commands(device)
  local arguments = " launches " .. workload.arguments(device)
  return {
    ours = "lua5.4 bench/ours.lua",
    baseline = side.BASELINE_LUA and side.BASELINE_LUA .. " bench/ours.lua",
    plain = side.PLAIN .. arguments,
    -- Events that are held change the driver's pools, which plain C's other loops must not inherit.
    late = side.PLAIN .. arguments,
    python = side.PYTHON .. arguments,
  }
end

---@param commands table<string, string>
---@param loops table<string, bench.Loop>
---@param turns integer
---@return table<string, number[]> samples one for each loop whose side is present
local function oneRound(commands, loops, turns)
  local running <close> = setmetatable({}, {
    __close = function(sides)
      for _, each in pairs(sides) do
        local _ <close> = each
      end
    end,
  })
  for _, loop in pairs(loops) do
    local name = loop[1]
    running[name] = running[name] or commands[name] and side.start(commands[name])
  end
  local contenders = {}
  for title, loop in pairs(loops) do
    local name = loop[1]
    contenders[title] = running[name] and running[name]:contender(loop[2], loop[3])
    assert(contenders[title] or name == "python" or not commands[name], "this side did not start: " .. name)
  end
  return rounds.interleave(1, contenders, turns)
end

---Two processes of one program can differ for as long as they live, so every round starts new ones.
---@param device clinfo.Device
---@param loops table<string, bench.Loop>
---@param count integer of rounds
---@param turns integer in a round
---@return table<string, number[]> samples
function launches.measure(device, loops, count, turns)
  local commands, samples = launches.commands(device), {}
  for round in rounds.upTo(count) do
    for title, sample in pairs(oneRound(commands, loops, turns)) do
      samples[title] = samples[title] or {}
      samples[title][round] = sample[1]
    end
  end
  return samples
end

return launches
