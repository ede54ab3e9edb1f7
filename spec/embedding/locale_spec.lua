local fake = require "spec.support.fake"
local machines = require "spec.support.fake_machines"
local run = require "spec.support.run"

local SCENARIO = "spec/support/locale_scenario.lua"
local LOCALES = { "de_DE.UTF-8", "tr_TR.UTF-8", "de_DE.ISO-8859-1", "tr_TR.ISO-8859-9" }

local function laptop()
  return (fake.env(machines.laptop()))
end

local function brokenDrivers()
  local crashing = { platforms = {}, faults = { { call = "load", crash = true } } }
  local env, installed = fake.env(crashing, fake.machine {})
  os.remove(installed[2].library)
  return env
end

-- Each part of the scenario, its environment, and texts which show that it did its work.
local PARTS = {
  { "choosing", laptop, "maxComputeUnits>1.5", "TFLOP/s" },
  { "reports", laptop, "CL_DEVICE_IMAGE_SUPPORT", "Max memory allocation", "12000000000" },
  { "messages", laptop, "did you mean 'imageSupport'", "got 2.5", "No such file or directory", "Is a directory" },
  { "objects", laptop, "{1.5, -0.25}", "-D X=2.5", "Speedup: 6.06", "traceEvents", "in 0.001 ms" },
  { "doctor", brokenDrivers, "Segmentation fault", "cannot open shared object file" },
  { "kernels", function() return {} end, "{25.25, 1.5, 2.5}", "{38.125, 2.5, 4}" },
}

local function assertSameLines(expected, found, setting)
  local nextFound = (found .. "\n"):gmatch "(.-)\n"
  for line in (expected .. "\n"):gmatch "(.-)\n" do
    assert.equal(line, nextFound(), setting)
  end
  assert.is_nil(nextFound(), setting)
end

describe("under a host's locale", function()
  for _, part in ipairs(PARTS) do
    it(("the module's output is that of the C locale: %s"):format(part[1]), function()
      local env, folder = part[2](), run.tempdir()
      env.LOCPATH, env[run.LUA_INIT] = run.locales, false
      local function output(...)
        local result = run.command({ run.lua, SCENARIO, part[1], folder, ... }, { env = env })
        assert.equal(0, result.status, result.stderr)
        return (result.stdout:gsub("^.*\f\n", ""))
      end
      local expected = output()
      for position = 3, #part do
        assert.matches(part[position], expected, 1, true)
      end
      for _, locale in ipairs(LOCALES) do
        assertSameLines(expected, output(locale, "before"), locale)
      end
      assertSameLines(expected, output("tr_TR.ISO-8859-9", "after"), "set after loading")
    end)
  end

  it("that locale is back after an error inside the C locale", function()
    local result = run.script([[
      assert(os.setlocale "de_DE.UTF-8")
      local neutral = require "clinfo.base.neutral"
      print(pcall(neutral.call, function() error(tostring(1.5), 0) end))
      print(1.5, neutral.tonumber "1,5", neutral.less("B", "a"), "B" < "a")
    ]], { env = { LOCPATH = run.locales } })
    assert.equal("false\t1.5\n1,5\tnil\ttrue\tfalse\n", result.stdout, result.stderr)
  end)
end)
