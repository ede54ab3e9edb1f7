-- Analyses the floats in a .npy file, or ten million random ones, and saves the running sums of those above the mean.
local cl = require "clinfo"

local context <close> = assert(cl.createContext())
local queue = context:createCommandQueue()
local x = arg[1] and context:createBuffer((assert(cl.loadArray(arg[1])))) or queue:random("float", 10000000)
local mean, variance, low, high = queue:mean(x), queue:variance(x), queue:min(x), queue:max(x)
local counts = queue:read(queue:histogram(x, 256, low, high))
local large = queue:sort(queue:filter(x, "x > mean", { mean = mean }))
local middle = queue:read(large, nil, (#large - 1) // 2, 2 - #large % 2)
print(mean, variance, low, high, (middle[1] + middle[#middle]) / 2, table.unpack(counts))
assert(queue:read(queue:scan(large)):save(arg[2] or "sums.npy"))
