local cl = require "clinfo"
local drivers = require "spec.support.drivers"
local fake = require "spec.support.fake"
local machine = require "clinfo.model.machine"
local machines = require "spec.support.fake_machines"
local randomMachine = require "spec.support.random_machine"
local run = require "spec.support.run"
local saved = require "spec.support.saved"

local SEEDS = 40

describe("a report that is written and read again", function()
  local function forEverySeed(check)
    for seed = 1, SEEDS do
      math.randomseed(seed)
      local succeeded, problem = pcall(check)
      assert(succeeded, ("seed %d: %s"):format(seed, type(problem) == "table" and problem.message or problem))
    end
  end

  it("is the same machine in JSON, byte for byte", function()
    forEverySeed(function()
      local description = randomMachine()
      assert.same(description, saved.describe(saved.render(description, "json", { all = "show" })))
    end)
  end)

  it("is the same machine in raw form, but for padding and the bits that clinfo drops", function()
    forEverySeed(function()
      local description = randomMachine()
      local read = saved.describe(saved.render(description, "raw", { all = "show" }))
      for _, platform in ipairs(description.platforms) do
        for _, device in ipairs(platform.devices) do
          for name, mask in pairs(read.shownBits) do
            device[name] = math.type(device[name]) and device[name] & mask or device[name]
          end
        end
      end
      assert.same(saved.trimmed(description.platforms), saved.trimmed(read.platforms))
    end)
  end)

  -- Devices of the ready-made machines, in any order and with other figures.
  local function randomFleet()
    local platforms = {}
    for _, name in ipairs { "nvidia", "amd", "intel", "arm", "qualcomm", "altera", "img" } do
      for _, platform in ipairs(math.random(3) == 1 and machines[name]().platforms or {}) do
        table.insert(platforms, math.random(#platforms + 1), platform)
        for _, device in ipairs(platform.devices) do
          device.CL_DEVICE_MAX_COMPUTE_UNITS = math.random(128)
          device.CL_DEVICE_MAX_CLOCK_FREQUENCY = math.random(0, 3000)
          device.CL_DEVICE_GLOBAL_MEM_SIZE = math.random(1 << 36)
          device.CL_DEVICE_AVAILABLE = math.random(8) > 1
          device.CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE = math.random(8) > 1 and 32 or { error = -11 }
        end
      end
    end
    return { platforms = platforms }
  end

  local function choice(source, selector)
    local device = source:select(selector)
    return device and device.address
  end

  for _, form in ipairs { "human", "amd" } do
    it(("gives the same choice, and no difference, in %s form"):format(form), function()
      forEverySeed(function()
        local description = randomFleet()
        local original, read = machine.fromDescription(description), assert(cl.parse(saved.render(description, form)))
        assert.equal("no differences", tostring(cl.diff(original, read)))
        for _, selector in ipairs { "", "fp64", "cpu", "mem>=16GiB", "vendor=intel", "version>=2.0, images" } do
          assert.equal(choice(original, selector), choice(read, selector), selector)
        end
      end)
    end)
  end
end)

describe("the output of the clinfo command", function()
  -- Prints, for each way of calling clinfo, how what it says differs from a snapshot and how much it says.
  -- Told that an answer has 0 bytes, clinfo asks for them all the same, and prints an error if the driver refuses.
  local COMPARE = [[
    local snapshot = cl.snapshot()
    for _, options in ipairs { "", "--raw", "--json", "-A --offline", "-A --raw --offline", "-a --json --offline",
      "--null-platform", "--null-platform --raw" } do
      local read = assert(cl.parse(assert(io.popen("clinfo 2>&1 " .. options)):read "a"))
      local count = 0
      for _ in pairs(read:listCLDevices()[1]) do count = count + 1 end
      local changes = cl.diff(snapshot, read)
      for position = #changes, 1, -1 do
        local change = changes[position]
        if change.new == nil and type(change.old) == "table" and next(change.old) == nil then
          table.remove(changes, position)
        end
      end
      print(options, count > 45, changes)
    end]]

  local function check(env)
    local result = run.script(COMPARE, { env = env })
    assert.equal(0, result.status, result.stderr)
    assert.equal(8, select(2, result.stdout:gsub("\ttrue\tno differences\n", "")), result.stdout)
  end

  for _, name in ipairs { "current", "rusticl", "clover", "oclgrind" } do
    it("reads back equal to a snapshot on the driver " .. name, function()
      local env = drivers.env(name)
      env.POCL_MEMORY_LIMIT = "1" -- else PoCL's memory size may follow the free memory
      check(env)
    end)
  end

  for _, name in ipairs { "amd", "arm", "khronos", "laptop", "qualcomm", "versions" } do
    it("reads back equal to a snapshot on the fake machine " .. name, function()
      local description = machines[name]()
      description.mayLeak = true
      check((fake.env(description)))
    end)
  end

  it("reads back equal to a snapshot where the driver refuses to hand over an empty answer", function()
    local description, query = machines.khronos(), "CL_PLATFORM_SEMAPHORE_EXPORT_HANDLE_TYPES_KHR"
    description.mayLeak, description.faults = true, { { query = query, nth = 2, error = -30 } }
    local env = fake.env(description)
    assert.matches(query .. " : error %-30", run.command({ "clinfo", "--raw" }, { env = env }).stdout)
    check(env)
  end)

  local function clinfo(description, ...)
    description.mayLeak = true
    return saved.describe(run.command({ "clinfo", ... }, { env = fake.env(description) }).stdout)
  end

  local function names(devices)
    return require("clinfo.reports.format.values").map(devices, function(device)
      return device.CL_DEVICE_NAME
    end)
  end

  -- AMD's driver lists the online devices among the offline ones.
  local function offlineNames(platform)
    return table.move(names(platform.offline), 1, #platform.offline, #platform.devices + 1, names(platform.devices))
  end

  for _, form in ipairs { "--human", "--raw", "--json" } do
    it("keeps offline devices apart under " .. form, function()
      local wanted, read = machines.amd().platforms[1], clinfo(machines.amd(), "--offline", form).platforms[1]
      assert.same(names(wanted.devices), names(read.devices))
      assert.same(offlineNames(wanted), names(read.offline))
    end)

    it("holds only the chosen device under -d and " .. form, function()
      local second = fake.device("3.0", { CL_DEVICE_NAME = "second", CL_DEVICE_MAX_COMPUTE_UNITS = 77 })
      local both = { platforms = { fake.platform("3.0", { devices = { fake.device "3.0", second } }) } }
      local devices = clinfo(both, "-d", "0:1", form).platforms[1].devices
      assert.same({ "second" }, names(devices))
      assert.equal(77, devices[1].CL_DEVICE_MAX_COMPUTE_UNITS)
    end)

    it("tells apart platforms that share a name and a suffix under " .. form, function()
      local twins = {}
      for position, name in ipairs { "first", "second" } do
        twins[position] = fake.platform("3.0", { devices = { fake.device("3.0", { CL_DEVICE_NAME = name }) } })
      end
      local read = clinfo({ platforms = twins }, form).platforms
      assert.same({ { "first" }, { "second" } }, { names(read[1].devices), names(read[2].devices) })
    end)

    it("gives integers of 2^63 and more exactly under " .. form, function()
      local huge = { CL_DEVICE_GLOBAL_MEM_SIZE = -1, CL_DEVICE_MAX_MEM_ALLOC_SIZE = math.mininteger + 1 }
      local read = clinfo(fake.machine(huge), form).platforms[1].devices[1]
      assert.equal(-1, read.CL_DEVICE_GLOBAL_MEM_SIZE)
      assert.equal(math.mininteger + 1, read.CL_DEVICE_MAX_MEM_ALLOC_SIZE)
    end)

    it("shows a failed build through a log without a line end under " .. form, function()
      local description = fake.machine()
      description.buildError, description.mayLeak = 'x.cl:1: error: "{" expected\nint i = [0;\n1 error', true
      local output = run.command({ "sh", "-c", "clinfo 2>&1 " .. form }, { env = fake.env(description) }).stdout
      assert.matches("BUILD_LOG", output)
      local device = saved.describe(output).platforms[1].devices[1]
      assert.equal("create kernel", device.CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE.step)
    end)
  end

  for _, form in ipairs { "--human", "--raw" } do
    it("holds the names under -l and " .. form, function()
      local wanted, read = machines.amd().platforms[1], clinfo(machines.amd(), "-l", "--offline", form).platforms[1]
      assert.equal(wanted.CL_PLATFORM_NAME, read.CL_PLATFORM_NAME)
      assert.same({ names(wanted.devices), offlineNames(wanted) }, { names(read.devices), names(read.offline) })
    end)
  end
end)
