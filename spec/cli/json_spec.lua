local command = require "spec.support.command"
local decode = require("dkjson").decode
local doctor = require "spec.support.doctor"
local drivers = require "spec.support.drivers"
local fake = require "spec.support.fake"
local machines = require "spec.support.fake_machines"
local run = require "spec.support.run"
local sortedKeys = require "clinfo.base.sorted_keys"
local strict = require "spec.support.strict_json"

local NULL = setmetatable({}, { __name = "null" })

local function ask(arguments, env)
  local result = command.run(arguments .. " --json", { env = env })
  assert.matches("^[^\n]+\n$", result.stdout)
  strict { result.stdout:sub(1, -2) }
  return decode(result.stdout, 1, NULL), result.status
end

-- The keys that the manual's table names, but for that of a fleet.
local function documented(what)
  local rows = (run.read "docs/scripts.md" .. "\n"):match("| key of a " .. what .. " |(.-)\n\n")
  local keys = {}
  for cell in rows:gmatch "\n| (`[^|]*)" do
    for key in cell:gmatch "`(%w+)`" do
      keys[key] = key ~= "file" or nil
    end
  end
  return sortedKeys(keys)
end

local function saved(answers)
  return run.write(run.tempdir() .. "/report.json", command.output("--json", fake.env(fake.machine(answers))))
end

describe("lua-clinfo --json", function()
  it("gives the choice, or null and status 1", function()
    local laptop = fake.env(machines.laptop())
    local best, status = ask("--select gpu", laptop)
    assert.same({ 0, documented "choice" }, { status, sortedKeys(best) })
    assert.same({ "2:0", "NVIDIA GeForce RTX 3060", "NVIDIA CUDA", "GPU" },
      { best.address, best.name, best.platform, best.type })
    local expected = fake.run("local e = cl.rank()[1]; print(e.device.pci, e.flops, e.reason)", machines.laptop())
    assert.equal(expected, ("%s\t%s\t%s\n"):format(best.pci, best.flops + 0.0, best.reason))
    assert.same({ NULL, 1 }, { ask("--select accelerator", laptop) })
  end)

  it("names the current driver's best device as the plain form does", function()
    local best = ask("--select all", drivers.env "current")
    assert.equal(("%s\t%s\n"):format(best.address, best.name), command.output("--select all", drivers.env "current"))
    assert.is_true(best.flops > 0)
  end)

  it("gives the ranking and the refusals", function()
    local answer = ask("--rank gpu", fake.env(machines.laptop()))
    assert.same({ 2, "2:0", 1 }, { #answer.ranking, answer.ranking[1].address, #answer.refused })
    assert.same(documented "choice", sortedKeys(answer.refused[1]))
    assert.equal(NULL, answer.refused[1].flops)
    assert.equal("fails gpu (its type is CPU)", answer.refused[1].reason)
    assert.same({ { ranking = {}, refused = {} }, 1 }, { ask("--rank", drivers.env "none") })
  end)

  it("gives the findings", function()
    assert.same({ { findings = {} }, 0 }, { ask("--doctor --from " .. saved {}) })
    local answer, status = ask("--doctor --from " .. saved { CL_DEVICE_AVAILABLE = false })
    assert.same({ 1, documented "finding" }, { status, sortedKeys(answer.findings[1]) })
    assert.same({ "unavailable", "fault" }, { answer.findings[1].kind, answer.findings[1].severity })
  end)

  it("gives the changes, with values of their own type", function()
    local old = saved { CL_DEVICE_MAX_WORK_ITEM_SIZES = { 1, 2, 3 }, CL_DEVICE_MAX_COMPUTE_UNITS = 4,
      CL_DEVICE_VERSION = "OpenCL 3.0 old", CL_DEVICE_NUMERIC_VERSION = 3 << 22 }
    local new = saved { CL_DEVICE_MAX_WORK_ITEM_SIZES = { 1, 2, 4 }, CL_DEVICE_MAX_COMPUTE_UNITS = { error = -5 },
      CL_DEVICE_VERSION = "OpenCL 3.0 new", CL_DEVICE_NUMERIC_VERSION = 3 << 22 | 1, CL_DEVICE_ENDIAN_LITTLE = false }
    assert.same({ { changes = {} }, 0 }, { ask(("--diff %s %s"):format(old, old)) })
    local answer, status = ask(("--diff %s %s"):format(old, new))
    local found = {}
    for _, change in ipairs(answer.changes) do
      assert.same(documented "change", sortedKeys(change))
      assert.same({ "changed", "device", "0:0" }, { change.kind, change.subject, change.address })
      found[change.property] = { change.old, change.new }
    end
    assert.equal(1, status)
    assert.same({
      CL_DEVICE_MAX_WORK_ITEM_SIZES = { { 1, 2, 3 }, { 1, 2, 4 } },
      CL_DEVICE_MAX_COMPUTE_UNITS = { 4, NULL },
      CL_DEVICE_VERSION = { "OpenCL 3.0 old", "OpenCL 3.0 new" },
      CL_DEVICE_NUMERIC_VERSION = { "3.0.0", "3.0.1" },
      CL_DEVICE_ENDIAN_LITTLE = { true, false },
    }, found)
  end)

  it("gives the measurements, or why there are none", function()
    local measured = ask("--bench -d 0:0", drivers.env "current").devices[1]
    assert.same({ documented "benchmark", NULL }, { sortedKeys(measured), measured.error })
    for _, figure in ipairs { measured.flops, measured.bandwidth, measured.latency, measured.pageLocked.read,
      measured.ordinary.write } do
      assert.is_true(figure > 0)
    end
    local broken = ask("--bench", fake.env(fake.machine { buildError = "no \27 headers" })).devices[1]
    assert.matches("no .* headers", broken.error)
    assert.equal(NULL, broken.flops)
    assert.same({ { devices = {} }, 0 }, { ask("--bench", drivers.env "none") })
  end)

  it("is the same in a locale with a decimal comma, also one that a driver sets", function()
    local env = fake.env(machines.laptop())
    local plain = ask("--rank", env)
    env.LOCPATH, env[run.LUA_INIT] = run.locales, 'assert(os.setlocale "de_DE.UTF-8")'
    assert.same(plain, (ask("--rank", env)))
    assert.equal("2.5e-06", run.script('io.write(require("clinfo.base.json").value(2.5e-6))', { env = env }).stdout)
  end)

  it("stays strict whatever a driver calls things", function()
    local odd = 'a"\\\n\27[2J\u{9B}\255}'
    local device = fake.device("3.0", { CL_DEVICE_NAME = odd })
    local platform = fake.platform("3.0", { CL_PLATFORM_NAME = odd, devices = { device } })
    local env = fake.env { results = doctor.RESULTS, platforms = { platform } }
    local best = ask("--select gpu", env)
    assert.same({ (odd:gsub("\255", "\u{FFFD}")), best.name }, { best.name, best.platform })
    assert.equal(best.name, ask("--rank cpu", env).refused[1].name)
    assert.equal(best.name, ask("--bench", env).devices[1].name)
    assert.equal("required", ask("--doctor --require cpu", env).findings[1].kind)
    local report = run.write(run.tempdir() .. "/odd.json", command.output("--json", env))
    assert.is_table(ask(("--diff %s %s"):format(saved {}, report)).changes[1])
  end)
end)
