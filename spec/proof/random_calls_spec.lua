-- Random calls with random arguments, on live and released objects, never crash or hang.
-- CLINFO_PROOF=long tries many more seeds; CLINFO_PROOF_TRACE=1 shows the calls that led to a failure.
local drivers = require "spec.support.drivers"
local programs = require "spec.proof.programs"
local run = require "spec.support.run"

local function check(env, driver, seeds, turns)
  for seed = 1, programs.isLong and seeds * 20 or seeds do
    local result = programs.host(1, "random_calls", { driver, seed, turns }, { env = env, cwd = run.tempdir() })
    assert.equal(0, result.status, ("seed %d:\n%s"):format(seed, result.stderr:sub(-2000)))
    local succeeded, raised = result.stdout:match "(%d+)\t(%d+)\n$"
    assert.is_true(tonumber(succeeded) > 200 and tonumber(raised) > 200)
  end
end

describe("random calls", function()
  it("do no harm on the fake driver", function()
    check(programs.fakeEnv(), "fake", 2, 8)
  end)

  it("do no harm on PoCL", function()
    if programs.isShort then
      run.skip "the short form of the proofs leaves it out; name this file to scripts/test"
    end
    local env = drivers.env "pocl"
    env.POCL_WORK_GROUP_SPECIALIZATION = "0" -- or it compiles each kernel again for each local size
    check(env, "real", 1, 2)
  end)
end)
