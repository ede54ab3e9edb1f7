-- Each OpenCL call and each Lua allocation fails in turn: no crash, no leak, and the module works afterwards.
-- The fake driver gives the verdict on handles and leaks. CLINFO_PROOF=long also tries every allocation of loading,
-- and CLINFO_PROOF=short tries only a sample of everything.
local fake = require "spec.support.fake"
local programs = require "spec.proof.programs"
local run = require "spec.support.run"

local CL_OUT_OF_RESOURCES = -5
local STRIDE = programs.isShort and 7 or 1

local function play(mode, stride, settings)
  local result = programs.host(1, "failures", { mode, stride }, { env = programs.fakeEnv(settings) })
  return { result.status, result.stderr }, tonumber(result.stdout)
end

describe("the scenario", function()
  it("survives the failure of each OpenCL call", function()
    local log = run.tempdir() .. "/log"
    assert.same({ 0, "" }, (play("once", 1, { log = log })))
    local calls = fake.calls(log)
    assert.is_true(#calls > 300)
    for position = 1, #calls, STRIDE do
      local outcome = play("once", 1, { faults = { { nth = position, error = CL_OUT_OF_RESOURCES } } })
      assert.same({ 0, "" }, outcome, ("call %d, %s"):format(position, calls[position]))
    end
  end)

  for _, case in ipairs {
    { "fail", 1, "the failure of each allocation" },
    { "exhaust", 1, "memory that runs out at each allocation" },
    { "contexts", 1, "a finalizer that releases the contexts at each allocation" },
    { "objects", 1, "a finalizer that releases the other objects at each allocation" },
    { "cold", programs.isLong and 1 or 199, "failed allocations while the module loads" },
  } do
    it("survives " .. case[3], function()
      local outcome, allocations = play(case[1], case[2] * STRIDE)
      assert.same({ 0, "" }, outcome)
      assert.is_true(allocations > 1000)
    end)
  end
end)
