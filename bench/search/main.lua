-- How often tuneProgram's search gets within 10% of the best time with a tenth of the variants:
-- `scripts/run bench/search/main.lua SEEDS FILE.csv...`, in the project's folder. replay.lua describes the files.
local replay = require "bench.search.replay"

local seeds = assert(math.tointeger(tonumber(arg[1])), "usage: main.lua SEEDS FILE.csv...")

print(("%-34s %9s %11s %7s %7s"):format("space", "variants", "within 10%", "search", "random"))
for _, path in ipairs { table.unpack(arg, 2) } do
  local measured = replay.read(path)
  print(("%-34s %9d %11d %6.0f%% %6.0f%%"):format(path:match "[^/]*$", measured.count, measured.good,
    100 * replay.share(measured, seeds), 100 * replay.chanceAtRandom(measured)))
  io.stdout:flush()
end
