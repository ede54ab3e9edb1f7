local compute = require "spec.support.compute"
local drivers = require "spec.support.drivers"
local fake = require "spec.support.fake"
local quirksOf = require "clinfo.model.quirks"
local run = require "spec.support.run"

local LIST = [[
  local names = {}
  for name in pairs(require "clinfo.model.quirks"(cl.listCLPlatforms()[1]:listCLDevices()[1])) do
    names[#names + 1] = name
  end
  table.sort(names)
  io.write(table.concat(names, " "))
]]

-- The environment of a fake driver that introduces itself so.
local function posing(platform, platformVersion, driverVersion, deviceName)
  local device = fake.cpu("3.0", { CL_DRIVER_VERSION = driverVersion, CL_DEVICE_NAME = deviceName })
  local given = { CL_PLATFORM_NAME = platform, CL_PLATFORM_VERSION = platformVersion, devices = { device } }
  return (fake.env { platforms = { fake.platform("3.0", given) } })
end

-- Each tells its version in one place only, so that reading another shows.
local POSE = {
  pocl = function(version, device)
    return posing("Portable Computing Language", "OpenCL 3.0 " .. version .. "  Linux, LLVM 15.0.6", "1.0", device)
  end,
  rusticl = function(version)
    return posing("rusticl", "OpenCL 3.0 ", version)
  end,
  clover = function(version, device)
    return posing("Clover", "OpenCL 3.0 " .. version, "1.0", device)
  end,
  oclgrind = function(version)
    return posing("Oclgrind", ("OpenCL 3.0 (%s)"):format(version), "1.0")
  end,
  nvidia = function(version)
    return posing("NVIDIA CUDA", "OpenCL 3.0 CUDA 13.0.100", version)
  end,
  other = function(version, device)
    return posing("Other", "OpenCL 3.0 " .. version, "3.1", device)
  end,
}

local POCL_7 = "failsOnManyGroups movesNoImagesOnSubDevices"
local POCL_6 = "copiesNoSubBuffers " .. POCL_7
local POCL_3 = "buildsBinariesOnce " .. POCL_6
local POCL_3_BASIC = "buildsBinariesOnce cannotDefer " .. POCL_6
local RUSTICL_22 = "crashesOnStrayOptions failsOnManyGroups finishSkipsFlushed has32BitSizes "
  .. "misplacesSubBuffersInImageCopies"
local CLOVER_22 = "commandsRetainNothing crashesOnStrayOptions failsOnManyGroups"
local OCLGRIND_21 = "crashesOnStrayOptions failsOnManyGroups flushRunsCommands isSingleThreaded"

local SAMPLED = table.concat({ POCL_3_BASIC, RUSTICL_22, CLOVER_22, OCLGRIND_21, "abortsOn stagesOnOneThread" }, " ")

-- Those of a driver's quirks that the cases above speak of; they cover each kind of bound.
local function listed(env)
  local result, names = run.script(LIST, { env = env }), {}
  assert.equal(0, result.status, result.stderr)
  for name in result.stdout:gmatch "%S+" do
    names[#names + 1] = SAMPLED:find(name, 1, true) and name or nil
  end
  return table.concat(names, " ")
end

describe("the quirks", function()
  for _, case in ipairs {
    { "pocl", "pocl 1.8", POCL_3 },
    { "pocl", "PoCL 3.1+debian", POCL_3, device = "pthread-haswell" },
    { "pocl", "PoCL 3.1+debian", POCL_3_BASIC, device = "basic-haswell" },
    { "pocl", "PoCL 3.2", POCL_6, device = "basic-haswell" },
    { "pocl", "PoCL 7.0", POCL_6 },
    { "pocl", "PoCL 7.1", POCL_7 },
    { "pocl", "PoCL 7.2-pre", "" },
    { "pocl", "PoCL 10.0", "" },
    { "pocl", "PoCL main", POCL_3 },
    { "rusticl", "22.3.6", RUSTICL_22 },
    { "rusticl", "23.0.0", "crashesOnStrayOptions finishSkipsFlushed misplacesSubBuffersInImageCopies" },
    { "rusticl", "24.3.4", "crashesOnStrayOptions finishSkipsFlushed misplacesSubBuffersInImageCopies" },
    { "rusticl", "25.0.7-0ubuntu0.24.04.2", "crashesOnStrayOptions misplacesSubBuffersInImageCopies" },
    { "rusticl", "26.1.6-1", "crashesOnStrayOptions misplacesSubBuffersInImageCopies" },
    { "rusticl", "26.2.0", "misplacesSubBuffersInImageCopies" },
    { "rusticl", "", RUSTICL_22 },
    { "clover", "Mesa 21.1.0-devel (git-3e68e7f90d)", CLOVER_22 },
    { "clover", "Mesa 22.3.6", "abortsOn " .. CLOVER_22, device = "llvmpipe (LLVM 15.0.6, 256 bits)" },
    { "clover", "Mesa 23.0.0", "commandsRetainNothing", device = "llvmpipe (LLVM 15.0.6, 256 bits)" },
    { "oclgrind", "Oclgrind 21.9", OCLGRIND_21 },
    { "oclgrind", "Oclgrind 21.10", OCLGRIND_21 },
    { "oclgrind", "Oclgrind 21.11", "flushRunsCommands isSingleThreaded" },
    { "nvidia", "535.129.03", "stagesOnOneThread" },
    { "nvidia", "600.10", "stagesOnOneThread" },
    { "other", "PoCL 3.1", "", device = "basic-haswell" },
  } do
    local driver, version, expected = table.unpack(case)
    it(("of %s '%s' follow its version on %s"):format(driver, version, case.device or "any device"), function()
      assert.equal(expected, listed(POSE[driver](version, case.device)))
    end)
  end

  it("are all there when the query for the version fails", function()
    assert.equal(RUSTICL_22, listed(POSE.rusticl { error = -30 }))
    assert.equal(OCLGRIND_21, listed(posing("Oclgrind", { error = -30 }, "99.0")))
  end)

  for name, expected in pairs { pocl7 = POCL_7, intel = "" } do
    it("of the real " .. name .. " leave out the faults of older and other drivers", function()
      assert.equal(expected, listed(drivers.env(name)))
    end)
  end

  it("refuse a call up to the last version with the fault, and leave it to the driver after", function()
    local code = [[
      local part = cl.createContext(context.device:createSubDevices { counts = { 1 } })
      print(pcall(part.createImage2d, part, 2, 2, { "RGBA", "FLOAT" }))
    ]]
    assert.matches("^false\t.*images need a whole device", (compute.script(code, POSE.pocl "PoCL 7.1")))
    assert.matches("^true\t", (compute.script(code, POSE.pocl "PoCL 7.2")))
  end)

  for _, case in ipairs {
    { "Apple", "Apple M4 Pro", fake.device, 1000 * 125 / 3 },
    { "Apple", "Apple M1", fake.cpu, 1000 },
    { "Apple", "AMD Radeon Pro 560X Compute Engine", fake.device, 1000 },
    { "rusticl", "Apple M1 (G13G B1)", fake.device, 1000 },
  } do
    local platform, name, make, nanoseconds = table.unpack(case)
    it(("make 1000 ticks %.0f ns on %s's %s"):format(nanoseconds, platform, name), function()
      local device = make("1.2", { CL_DEVICE_NAME = name, CL_DRIVER_VERSION = "1.2 1.0" })
      local driver = { platforms = { fake.platform("1.2", { CL_PLATFORM_NAME = platform, devices = { device } }) } }
      local duration, span = compute.script([[
        local event = queue:launch(kernel "kernel void k() {}", 1)
        print(event:getDuration(), event:getProfilingInfo "END" - event:getProfilingInfo "START")
      ]], (fake.env(driver))):match "^(%d+)\t(%d+)\n$"
      assert.near(nanoseconds, tonumber(duration), 1)
      assert.equal(duration, span)
    end)
  end

  it("are each in the manual, with their driver and versions", function()
    local manual, faults = run.read "docs/safety.md", {}
    for index = 1, debug.getinfo(quirksOf, "u").nups do
      local name, value = debug.getupvalue(quirksOf, index)
      faults = name == "FAULTS" and value or faults
    end
    local expected, written = {}, {}
    for _, fault in ipairs(faults) do
      local first, last = table.unpack(fault.seen)
      local versions = (first == last and first or first .. " to " .. last)
        .. (fault.mended and "; not " .. fault.mended or "")
      expected[fault[1].name .. " " .. fault[2]] = versions
    end
    for driver, versions, quirk in manual:gmatch "\n| ([^|]+) | ([^|]+) |[^\n]*| `(%w+)` |%f[\n]" do
      written[driver .. " " .. quirk] = versions
    end
    assert.is_not_nil(next(expected))
    assert.same(expected, written)
  end)
end)
