-- The module's side of the `first` row: `lua5.4 bench/first.lua FLOATS SOURCE` prints one result.
local cl = require "clinfo"

local size = math.tointeger(arg[1]) --[[@as integer]]
local context <close> = assert(cl.createContext(assert(cl.select())))
local queue = context:createCommandQueue()
local kernel = context:createProgram(arg[2]):build():createCLKernel "scale"
local ones = cl.array("float", size):fill(1)
local x, y = context:createBuffer("float", ones), context:createBuffer("float", ones)
queue:launch(kernel, size, nil, 2, x, y, size)
print(queue:read(y)[1])
io.stdout:flush()
