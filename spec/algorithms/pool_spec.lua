local compute = require "spec.support.compute"
local core = require "clinfo.core"
local fake = require "spec.support.fake"
local runners = require "clinfo.algorithms.runner"
local scalars = require "clinfo.algorithms.scalars"

local PRELUDE = [[
  local runner = require("clinfo.algorithms.runner").begin(queue)
  local function take(bytes) return runner:allocate(runner:scalar "char", bytes) end
]]

local function onSmallDevice(code)
  local machine = fake.machine { CL_DEVICE_GLOBAL_MEM_SIZE = 16 << 20, CL_DEVICE_MAX_MEM_ALLOC_SIZE = 16 << 20 }
  return (compute.script(PRELUDE .. code, fake.env(machine)))
end

describe("the algorithms' memory", function()
  local context, queue
  before_each(function()
    context, queue = compute.open()
  end)
  after_each(function()
    context:release()
  end)

  local function take(count)
    return runners.begin(queue):allocate(scalars.byName.int, count)
  end

  it("is used again once nothing has it", function()
    local first = take(1000)
    local id, view = first.ID, first:as "uint"
    assert.are_not.equal(id, take(1000).ID)
    first:release()
    assert.is_true(view:isReleased())
    assert.are_not.equal(id, take(100).ID)
    local again = take(999)
    assert.same({ id, 999 }, { again.ID, #again })
  end)

  it("is not used again while another queue may still use it", function()
    local other, blocker = context:createCommandQueue(), context:createUserEvent()
    local old = take(4)
    queue:write(old, { 1, 2, 3, 4 })
    other:putWaitForEvents { blocker }
    local done, values = other:readAsync(old)
    old:release()
    queue:write(take(4), { 0, 0, 0, 0 })
    blocker:setComplete()
    done:wait()
    assert.same({ 1, 2, 3, 4 }, values:toTable())
  end)

  it("is not kept alive by the kernels", function()
    local seen = setmetatable({}, { __mode = "v" })
    seen[1] = queue:random("uint", 10)
    assert.equal(10, #seen[1])
    queue:finish()
    collectgarbage()
    collectgarbage()
    assert.is_nil(seen[1])
    assert.equal(40, core.emptyPool(context))
  end)

  it("is taken for a fetched value on a GPU while another queue waits for a user event", function()
    local output = onSmallDevice [[
      local blocker = context:createUserEvent()
      context:createCommandQueue():putWaitForEvents { blocker }
      io.write((runner:fetch(context:createBuffer("int", { 7, 8 }), "i4", 4)))
      blocker:setComplete()
    ]]
    assert.equal("8", output)
  end)

  it("is taken again without a full collection", function()
    local fresh <close>, freshQueue = compute.open()
    freshQueue:random("uint", 20 << 20):release()
    collectgarbage()
    local garbage = setmetatable({ {} }, { __mode = "v" })
    freshQueue:random("uint", 20 << 20):release()
    assert.is_table(garbage[1])
    assert.equal(80 << 20, core.emptyPool(fresh))
  end)

  it("is kept up to an eighth of the device's, and released with the context", function()
    local output = onSmallDevice [[
      local taken = { take(1 << 20), take(1 << 20), take(1 << 20), take(3 << 20) }
      for _, each in ipairs(taken) do each:release() end
      io.write(require("clinfo.core").emptyPool(context) >> 20)
      take(1 << 20):release()
    ]]
    assert.equal("2", output)
  end)

  it("is given up when an allocation fails", function()
    local output = onSmallDevice [[
      take(2 << 20):release()
      context:createBuffer("char", 15 << 20):release()
      take(2 << 20):release()
      io.write(#take(15 << 20) >> 20)
    ]]
    assert.equal("15", output)
  end)
end)
