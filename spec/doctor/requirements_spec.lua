local cl = require "clinfo"
local command = require "spec.support.command"
local doctor = require "spec.support.doctor"
local drivers = require "spec.support.drivers"
local fake = require "spec.support.fake"
local machine = require "clinfo.model.machine"

local function unmet(arguments, env)
  local result = command.run("--doctor " .. arguments, { env = env })
  return result.stdout:match "fault: no working device passes ([^\n]*)", result.status
end

describe("the doctor's requirement", function()
  it("is met by a real device, whatever CLINFO_DEVICE says", function()
    local env = drivers.env "current"
    env.CLINFO_DEVICE = "custom"
    assert.is_nil((unmet("--require 0:0", env)))
  end)

  it("is not met by a device that fails the selector, or that does not work", function()
    local miscomputing = fake.machine()
    assert.same({ "'gpu': 0:0 (Fake CPU) fails gpu (its type is CPU); 1:0 (Fake GPU) does not work", 1 },
      { unmet("--require gpu", fake.env(doctor.CPU, miscomputing)) })
  end)

  it("is not met by a driver that crashes, or by none", function()
    local crashing = doctor.working("x", { call = "clBuildProgram", crash = true })
    assert.equal("'gpu': there is no device", (unmet("--require gpu", fake.env(crashing))))
    local findings = cl.doctor { machine = machine.fromDescription { platforms = {} }, required = "gpu" }
    assert.equal("fault no-driver, fault required", doctor.summary(findings))
  end)

  it("may be one of several, each of which must be met", function()
    assert.matches("^'gpu'", (unmet("--require gpu --require cpu", fake.env(doctor.CPU))))
    local saved = machine.fromDescription(fake.machine())
    assert.same({}, cl.doctor { machine = saved, required = { "gpu", "0:0" } })
    assert.equal("fault required", doctor.summary(cl.doctor { machine = saved, required = { "gpu", "cpu" } }))
  end)

  it("must be a selector", function()
    assert.error_matches(function() cl.doctor { required = "gpuu" } end, "did you mean 'gpu'")
    assert.error_matches(function() cl.doctor { required = { print } } end, "must be a string")
  end)
end)
