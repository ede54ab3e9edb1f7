local cards = require "spec.support.cards"
local drivers = require "spec.support.drivers"
local fake = require "spec.support.fake"
local run = require "spec.support.run"
local workstation = require "spec.support.workstation"

local LAPTOP = { platforms = { cards.intel(cards.cpu(), cards.uhd()), cards.cuda(cards.geforce()) } }

local function script(code, env, variable)
  env.CLINFO_DEVICE = variable
  local result = run.script('local cl = require "clinfo"\n' .. code, { env = env })
  return result.stdout .. result.stderr
end

describe("select", function()
  it("returns the head of the ranking, and nothing more", function()
    assert.same({ workstation:rank()[1].device }, { workstation:select() })
    assert.equal("2:0", workstation:select("gpu, mem<=4G").address)
  end)

  it("never falls back, and says why each device was turned down", function()
    local device, message = cards.machine(cards.intel(cards.cpu(), cards.uhd()), cards.clover()):select "gpu, mem>8G"
    assert.is_nil(device)
    assert.equal(
      [[
no OpenCL device matches 'gpu, mem>8G':
  0:0 Intel(R) Core(TM) i7-8750H CPU @ 2.20GHz (Intel(R) OpenCL) fails gpu (its type is CPU)
  0:1 Intel(R) UHD Graphics 630 (Intel(R) OpenCL) fails mem>8G (it has 8 GiB)
  platform 1 (Clover) has no device]],
      message
    )
  end)

  it("says that a saved machine had no driver", function()
    assert.matches("no OpenCL driver is registered", select(2, cards.machine():select()))
    assert.same({}, cards.machine():rank())
  end)

  it("names the nearest option", function()
    assert.error_matches(function()
      workstation:select { mesure = true }
    end, "unknown option 'mesure'; did you mean 'measure'")
  end)

  it("creates no context and compiles nothing", function()
    local log = run.tempdir() .. "/calls"
    fake.run('assert(require("clinfo").select "fp64")', { platforms = LAPTOP.platforms, log = log })
    assert.matches("clGetDeviceInfo", run.read(log))
    assert.not_matches("clCreate", run.read(log))
  end)

  it("prefers all of PoCL's threads to one", function()
    local code = [[
      local one, other = table.unpack(cl.listCLDevices())
      print(#cl.rank(), cl.select().maxComputeUnits == math.max(one.maxComputeUnits, other.maxComputeUnits))]]
    assert.equal("2\ttrue\n", script(code, drivers.env "pocl2"))
  end)

  for driver, words in pairs { rusticl = "software renderer", clover = "software renderer", oclgrind = "simulator" } do
    it(("knows the real %s for a %s"):format(driver, words), function()
      assert.matches("because it is a " .. words, script("print(cl.rank()[1].reason)", drivers.env(driver)))
    end)
  end
end)

describe("CLINFO_DEVICE", function()
  it("narrows select, and not the lists, the ranking or a saved machine", function()
    local code = [[
      local platform = { devices = { { CL_DEVICE_TYPE = 4 } } }
      local saved = require("clinfo.model.machine").fromDescription { platforms = { platform } }
      print(cl.select().address, cl.select("cpu").address, #cl.listCLDevices(), #cl.rank(), saved:select().address)]]
    assert.equal("0:1\t0:0\t3\t3\t0:0\n", script(code, fake.env(LAPTOP), "vendor=intel"))
  end)

  it("is named when it leaves nothing", function()
    local output = script('print(cl.select "gpu")', fake.env(LAPTOP), "CPU")
    assert.matches("^nil\tno OpenCL device matches 'gpu, cpu'", output)
    assert.matches("RTX 3060 %(NVIDIA CUDA%) fails cpu %(its type is GPU%), from CLINFO_DEVICE", output)
  end)

  it("is named when it is wrong, and ignored when blank", function()
    assert.matches("CLINFO_DEVICE: bad selector at column 1, 'gpuu'", script("cl.select()", fake.env(LAPTOP), "gpuu"))
    assert.equal("1:0\n", script("print(cl.select().address)", fake.env(LAPTOP), " "))
  end)
end)

describe("going by measurement", function()
  -- The fake driver runs no kernel, so known figures take the benchmark's place.
  local function measured(code)
    local benchmark = [[
      local results = { ["0:0"] = { flops = 3e9, doubleFlops = 1e9 }, ["0:1"] = { flops = 2e9, doubleFlops = 2e9 } }
      package.loaded["clinfo.measure.benchmark"] = { measure = function(device)
        io.write("[", device.address, "]")
        return results[device.address] or error("no context\nand a log")
      end }
    ]]
    return script(benchmark .. code, (fake.env(LAPTOP)))
  end

  it("ranks by the measured figure alone, and a device that fails as not working", function()
    local output = measured "for _, entry in ipairs(cl.rank { measure = true }) do print(entry) end"
    assert.matches("0:0 [^\n]* 3 GFLOP/s: [^\n]*measured\n0:1 [^\n]* 2 GFLOP/s[^\n]*\n1:0 ", output)
    assert.matches(" 0 FLOP/s: [^\n]*failed its benchmark: no context; not measured", output)
  end)

  it("measures only what passes the filters", function()
    local code = 'print(cl.select("vendor=intel", { measure = true, precision = "double" }).address)'
    assert.equal("[0:0][0:1]0:1\n", measured(code))
  end)

  it("prefers a real CPU to a GPU that computes wrongly, whatever their estimates", function()
    local code = [[
      local ranking = cl.rank { measure = true }
      print(cl.select().type, ranking[1].device.type, ranking[1].flops > 1e8, ranking[1].reason:match "measured$")
      print(ranking[2].reason)]]
    local output = script(code, (fake.env({ platforms = { cards.cuda(cards.geforce()) } }, "pocl")))
    assert.matches("^GPU\tCPU\ttrue\tmeasured\n.*failed its benchmark", output)
  end)

  it("is refused on a saved machine", function()
    assert.error_matches(function()
      workstation:rank { measure = true }
    end, "a saved report cannot be measured")
  end)
end)
