-- Our side of the algorithms' benchmarks.
local cl = require "clinfo"
local clock = require("clinfo.core").clock

local tasks = {}

local BINS, SIDE = 256, 1024

---The algorithms whose cost depends only on the count of elements.
tasks.NAMES = {
  "map", "sum", "mean", "variance", "min", "max", "reduce", "histogram", "scan", "filter", "sort", "random",
}

---@class bench.Task
---@field run fun(): any
---@field prepare fun() makes the data, off the clock

---The steps of examples/analysis.lua between loading and saving.
---@param queue clinfo.Queue
---@param x clinfo.Buffer
---@return clinfo.Buffer
local function analyse(queue, x)
  local mean, _, low, high = queue:mean(x), queue:variance(x), queue:min(x), queue:max(x)
  local counts <close> = queue:histogram(x, BINS, low, high)
  queue:read(counts)
  local large <close> = queue:sort(queue:filter(x, "x > mean", { mean = mean }))
  queue:read(large, nil, (#large - 1) // 2, 2 - #large % 2)
  return queue:scan(large)
end

---@param queue clinfo.Queue
---@param source string
---@param target string
---@return bench.Task
function tasks.analysis(queue, source, target)
  local function run()
    local loaded <close> = assert(cl.loadArray(source))
    local x <close> = queue.context:createBuffer("float", loaded)
    local sums <close> = analyse(queue, x)
    local host <close> = queue:read(sums)
    assert(host:save(target))
  end
  return { prepare = function() end, run = run }
end

---Random buffers by name, each made when it is first asked for.
---@param queue clinfo.Queue
---@param count integer
---@return table<string, clinfo.Buffer>
local function randomData(queue, count)
  return setmetatable({}, {
    __index = function(made, name)
      local typeName = (name == "keys" or name == "unsorted") and "uint" or "float"
      made[name] = queue:random(typeName, name == "square" and SIDE * SIDE or count, { seed = name:byte() })
      return made[name]
    end,
  })
end

---Each task on `count` elements, by name.
---@param queue clinfo.Queue
---@param count integer
---@return table<string, bench.Task>
function tasks.on(queue, count)
  local data, calls = randomData(queue, count), 0
  ---Another number in each call, too near to change the work.
  local function near(number)
    calls = calls + 1
    return number + calls % 100 * 1e-6
  end
  local function normal()
    calls = calls + 1
    return queue:random("float", count, { seed = calls, distribution = "normal" })
  end
  local function task(run, ...)
    local names, inputs = { ... }, {}
    local function prepare()
      for position, name in ipairs(names) do
        inputs[position] = data[name]
      end
    end
    return { prepare = prepare, run = function() return run(inputs[1], inputs[2]) end }
  end
  local all = {
    copy = task(function(x, y) queue:putCopyBuffer(x, y) end, "x", "y"),
    map = task(function(x, y) return queue:map("a * x + y", { a = near(2), x = x, y = y }) end, "x", "y"),
    reduce = task(function(keys) return queue:reduce("a ^ b", 0, keys) end, "keys"),
    filter = task(function(x) return queue:filter(x, "x > limit", { limit = near(0.5) }) end, "x"),
    histogram = task(function(x) return queue:histogram(x, BINS, 0, near(1)) end, "x"),
    random = task(normal),
    matmul = task(function(square) return queue:matmul(square, square, SIDE, SIDE, SIDE) end, "square"),
    steps = task(function(x) return analyse(queue, x) end, "x"),
    sort = {
      prepare = function() queue:putCopyBuffer(data.keys, data.unsorted) end,
      run = function() queue:sort(data.unsorted) end,
    },
  }
  for name in ("sum mean variance min max scan"):gmatch "%S+" do
    all[name] = task(function(x) return queue[name](queue, x) end, "x")
  end
  return all
end

---The seconds of one whole call, until the device has finished it. Its result is released off the clock.
---@param queue clinfo.Queue
---@param task bench.Task
---@return number
function tasks.time(queue, task)
  task.prepare()
  queue:finish()
  local start = clock()
  local result = task.run()
  if type(result) ~= "number" then
    queue:finish()
  end
  local seconds = clock() - start
  local _ <close> = type(result) == "userdata" and result or nil
  return seconds
end

return tasks
