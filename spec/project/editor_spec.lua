local json = require "dkjson"
local lfs = require "lfs"
local run = require "spec.support.run"

local CACHE = os.getenv "XDG_CACHE_HOME" or os.getenv "HOME" .. "/.cache"
local SERVER = CACHE .. "/lua-clinfo/luals/bin/lua-language-server"

local SCRIPT = [[
local cl = require "clinfo"
local device = cl.listCLDevices()[1]
print(device.name:upper(), device.maxComputeUnits + 1, device.maxWorkItemSizes[1], device.singleFpConfig.FMA)
print(device:getWarpSizeNv(), device:getMaxImage2dWidth(), device:isDoubleFPAvailable(), device:getProperties())
print(device.version.major, device.version >= "1.2", device.platform.icdSuffixKhr, device.platform:isVendorAMD())
print(cl.createDeviceCapabilities(device).cl_khr_fp64, cl.createPlatformCapabilities(device.platform).OpenCL12)
print(device.maxComputUnits)
print(device.platform:getNam())
print(device.singleFpConfig.FMB)
print(cl.createDeviceCapabilities(device).clCreateBufer)
print(string.rep("x", device.name))
]]

describe("lua-language-server", function()
  it("knows the fields and their types, and flags the wrong ones", function()
    if not lfs.attributes(SERVER) then
      pending "lua-language-server is not installed; scripts/lint installs it"
    end
    local project, output = run.tempdir(), run.tempdir()
    run.write(project .. "/script.lua", SCRIPT)
    run.write(project .. "/.luarc.json", json.encode {
      ["runtime.version"] = "Lua 5.4",
      ["workspace.library"] = { run.root .. "/lua", run.root .. "/types" },
    })
    run.command { SERVER, "--check", project, "--check_format", "json", "--logpath", output, "--metapath", output }
    local found = {}
    for _, diagnostics in pairs(json.decode(run.read(output .. "/check.json"))) do
      for _, diagnostic in ipairs(diagnostics) do
        found[diagnostic.range.start.line + 1] = diagnostic.code
      end
    end
    local unknown = "undefined-field"
    assert.same({ [7] = unknown, [8] = unknown, [9] = unknown, [10] = unknown, [11] = "param-type-mismatch" }, found)
  end)
end)
