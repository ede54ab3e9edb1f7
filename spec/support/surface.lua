-- The public functions and methods, found on real objects, under the names that the manual gives to their receivers.
local cl = require "clinfo"

local surface = {}

-- Most objects answer through an `__index` function, and cannot be listed. So this gathers the keys of the functions in
-- every table that the object leads to, short of other modules, for the object to be asked for each.
local function keysBehind(object)
  local keys, seen = {}, { [_ENV] = true }
  for _, module in pairs(package.loaded) do
    seen[module] = not rawequal(module, object)
  end
  local function follow(value)
    if value == nil or value ~= value or seen[value] then
      return
    end
    seen[value] = true
    if type(value) == "table" then
      for key, member in next, value do
        if type(key) == "string" and type(member) == "function" then
          keys[key] = true
        end
        follow(member)
      end
    elseif type(value) == "function" then
      for position = 1, debug.getinfo(value, "u").nups do
        follow((select(2, debug.getupvalue(value, position))))
      end
    end
    follow(debug.getmetatable(value))
  end
  follow(object)
  return keys
end

-- The names under which the object has a function.
function surface.functionsOf(object)
  local names = {}
  for key in pairs(keysBehind(object)) do
    local isKnown, member = pcall(function()
      return object[key]
    end)
    names[#names + 1] = isKnown and type(member) == "function" and key or nil
  end
  return names
end

-- One object of each kind that has functions. Those of the driver go with `context`, which the caller releases.
function surface.receivers()
  local context = assert(cl.createContext "images")
  local program = context:createProgram("kernel void k() {}"):build()
  return {
    cl = cl,
    filters = cl.filters,
    CLVersion = cl.CLVersion,
    api = cl.getLowLevelCLInterfaceForDevice(context.device),
    platform = context.device.platform,
    device = context.device,
    version = context.device.version,
    machine = cl.snapshot(),
    context = context,
    program = program,
    kernel = program:createCLKernel "k",
    queue = context:createCommandQueue(),
    event = context:createUserEvent(),
    events = cl.CLEventList(),
    array = cl.array("int", 1),
    buffer = context:createBuffer("int", 1),
    image = context:createImage2d(1, 1, { "RGBA", "FLOAT" }),
    sampler = context:createSampler("NONE", "NEAREST"),
    format = cl.CLImageFormat("RGBA", "FLOAT"),
    scalar = cl.scalar("int", 1),
    localMemory = cl.localMemory("int", 1),
    cpuTimer = cl.CPUTimer(),
    gpuTimer = cl.GPUTimer(context.device),
    info = cl.ProfilingInfo(),
    env = cl.CLEnv(),
    envInfo = cl.CLEnvInfo(),
  }
end

return surface
