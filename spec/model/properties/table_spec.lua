local machine = require "clinfo.model.machine"
local object = require "clinfo.model.object"
local properties = require "clinfo.model.properties"
local run = require "spec.support.run"

describe("the property table", function()
  it("gives each query one row, with a type and a field of its own", function()
    for _, kind in ipairs { "platform", "device", "loader" } do
      local byCode = {}
      for _, row in ipairs(properties[kind]) do
        assert.is_function(row.type and row.type.digest, row.name)
        assert.equal(row, properties.byField[kind][row.field])
        assert.equal(row, properties.byName[row.name])
        assert.is_true(not byCode[row.code] or byCode[row.code].successor == row.name, row.name)
        byCode[row.code] = row
      end
    end
  end)

  it("has gates that a device with nothing to show leaves closed", function()
    local device = machine.fromDescription({ platforms = { { devices = { {} } } } }):listCLDevices()[1]
    for _, row in ipairs(properties.device) do
      assert.equal(row.gate == nil or row.successor ~= nil, object.supports(device, row), row.name)
    end
  end)
end)

describe("scripts/generate", function()
  it("finds a stale file, and makes it current", function()
    local copy = run.tempdir()
    assert.equal(0, run.command({ "cp", "-r", "lua", "scripts", "types", "docs", copy }).status)
    run.write(copy .. "/types/model/device.lua", "")
    local check = run.command { copy .. "/scripts/generate", "--check" }
    assert.same({ 1, "types/model/device.lua is stale: run scripts/generate\n" }, { check.status, check.stderr })
    assert.equal(0, run.command({ copy .. "/scripts/generate" }).status)
    assert.equal(run.read "types/model/device.lua", run.read(copy .. "/types/model/device.lua"))
    assert.equal(0, run.command({ copy .. "/scripts/generate", "--check" }).status)
  end)
end)
