-- macOS cannot be run here. These choose its parts on this system, with a fake driver in the framework's place.
local doctor = require "spec.support.doctor"
local fake = require "spec.support.fake"
local run = require "spec.support.run"

local LINUX = { "sudo", "apt%-get", "%.icd", "/etc", "/dev", "lspci", "OCL_ICD", "loader", "PoCL" }

local function apple(devices, ...)
  local platform = fake.platform("1.2", { CL_PLATFORM_NAME = "Apple", devices = devices })
  return { platforms = { platform }, faults = { ... }, results = doctor.RESULTS }
end

local GPU = { fake.device("1.2", { CL_DEVICE_NAME = "Apple M2" }) }

local function examine(env, options)
  options.env, options.before = env, 'require("clinfo.core").system = "macos"; ' .. (options.before or "")
  local findings = doctor.examine(options)
  for _, found in ipairs(findings) do
    for _, word in ipairs(LINUX) do
      assert.not_matches(word, ("%s %s %s"):format(found.message, found.advice, found.cure))
    end
  end
  return doctor.summary(findings), findings[1]
end

describe("the doctor on macOS", function()
  it("finds nothing wrong with a GPU that works, whatever drivers Linux would have", function()
    assert.equal("", (examine(fake.env(apple(GPU)), {})))
  end)

  it("asks about the GPU when the platform has no device", function()
    local summary, first = examine(fake.env(apple {}), {})
    assert.same({ "fault empty-platform", "system_profiler SPDisplaysDataType" }, { summary, first.cure })
  end)

  it("says so when there is no platform", function()
    assert.equal("fault no-driver", (examine(fake.env(), {})))
  end)

  it("gives the linker's reason when the framework does not load", function()
    local env = fake.env(apple(GPU))
    env.LD_LIBRARY_PATH = run.write(run.tempdir() .. "/libOpenCL.so.1", ""):match "(.*)/"
    local findings = doctor.examine { env = env, before = 'require("clinfo.core").system = "macos"' }
    assert.same({ "fault no-loader", "softwareupdate --list" }, { doctor.summary(findings), findings[1].cure })
    assert.matches("file too short", findings[1].message)
  end)

  for _, kind in ipairs { "crash", "hang" } do
    it("reports a " .. kind .. " of the framework, which it cannot leave out", function()
      local summary, first = examine(fake.env(apple(GPU, { call = "clBuildProgram", [kind] = true })), { timeout = 1 })
      assert.equal("fault " .. kind, summary)
      assert.matches("^Apple's OpenCL framework .* while building a kernel on Apple M2$", first.message)
    end)
  end

  it("keeps cl.select off a device that miscomputes", function()
    local driver = apple(GPU)
    driver.results = nil
    local summary, first = examine(fake.env(driver), {})
    assert.same({ "fault miscomputes", "export CLINFO_DEVICE='!0:0'" }, { summary, first.cure })
  end)

  it("names the command that lists the cards when a required device is missing", function()
    local summary, first = examine(fake.env(apple(GPU)), { required = "cpu" })
    assert.same({ "fault required", "system_profiler SPDisplaysDataType" }, { summary, first.cure })
  end)
end)
