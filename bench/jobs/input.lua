-- Saves random floats for the analysis: `lua5.4 bench/jobs/input.lua PATH COUNT`.
local cl = require "clinfo"

local context <close> = assert(cl.createContext())
local queue = context:createCommandQueue()
local numbers = queue:random("float", assert(math.tointeger(arg[2])), { seed = 1, distribution = "normal" })
assert(queue:read(numbers):save(arg[1]))
