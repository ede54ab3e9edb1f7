local broken = require "spec.support.broken"
local command = require "spec.support.command"
local fake = require "spec.support.fake"
local run = require "spec.support.run"

local SPIN = "sh -c 'while :; do :; done'"

-- Lists the devices of a driver that does `fault` as it starts. The driver may sleep for 0.3 s, and compute for 3 s.
local function list(fault)
  fault.call, fault.nth = "clGetDeviceIDs", 1
  return command.run("-l --timeout 0.3", { env = fake.env(broken.driver("Slow", fault)) })
end

local function assertKept(result)
  assert.equal("", result.stderr)
  assert.matches("Slow GPU", result.stdout)
end

describe("a driver that takes longer than the timeout", function()
  it("is kept while it computes", function()
    assertKept(list { compute = 1 })
  end)

  it("is kept while a program that it has started computes", function()
    assertKept(list { shell = "lua5.4 -e 'repeat until os.clock() > 1'; true" })
  end)

  it("is kept while it waits for a processor, also for longer than it may compute", function()
    local pinned = "taskset -c " .. run.read("/proc/self/status"):match "Cpus_allowed_list:%s*(%d+)"
    local rival = assert(io.popen(("echo $$; exec %s timeout 600 %s"):format(pinned, SPIN)))
    local process = rival:read "l"
    finally(function()
      os.execute("kill " .. process)
      rival:close()
    end)
    assertKept(list { shell = ("%s nice -n 19 timeout 4 %s; true"):format(pinned, SPIN) })
  end)

  it("is left out if it sleeps", function()
    assert.matches("it hung (no answer in 0.3 s)", list { hang = true }.stderr, 1, true)
  end)

  it("is left out if it polls in its sleep", function()
    assert.matches("it hung (no answer in 0.3 s)", list { shell = "while sleep 0.1; do :; done" }.stderr, 1, true)
  end)

  it("is left out if it never stops computing", function()
    assert.matches("it hung (still computing after 3 s)", list { compute = 1000 }.stderr, 1, true)
  end)
end)
