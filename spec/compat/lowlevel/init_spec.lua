local cl = require "clinfo"
local fake = require "spec.support.fake"
local run = require "spec.support.run"
local tablex = require "pl.tablex"

-- The names of the calls that a fake device of that version gets, as a set.
local function callsFor(description)
  local output = fake.run([[
    for name in pairs(cl.getLowLevelCLInterfaceForDevice(cl.listCLDevices()[1])) do print(name) end]], description)
  local names = {}
  for name in output:gmatch "%S+" do
    names[name] = true
  end
  return names
end

local function documented()
  local rows = {}
  for name, parameters, since in run.read("docs/low-level.md"):gmatch "\n| `(cl%w+)%((.-)%)` | (%d%.%d) |" do
    rows[name] = { parameters = parameters, since = since }
  end
  return rows
end

local function documentedUpTo(version)
  return tablex.map(function(row)
    return row.since <= version or nil
  end, documented())
end

describe("the low-level interface", function()
  for _, version in ipairs { "1.0", "1.1", "1.2", "2.0", "2.1", "3.0" } do
    it("holds the documented calls of an OpenCL " .. version .. " device", function()
      assert.same(documentedUpTo(version), callsFor(fake.machine({}, version)))
    end)
  end

  it("is cut to the platform's version too", function()
    local description = { platforms = { fake.platform("1.1", { devices = { fake.device "3.0" } }) } }
    assert.same(documentedUpTo "1.1", callsFor(description))
  end)

  it("gives OpenCL 1.0 to a device whose version cannot be read", function()
    assert.same(documentedUpTo "1.0", callsFor(fake.machine { CL_DEVICE_VERSION = "banana" }))
  end)

  it("is OpenCL 1.1 without a device", function()
    assert.same(documentedUpTo "1.1", tablex.map(function()
      return true
    end, cl.getLowLevelCLInterface()))
  end)

  it("holds every call that the core makes", function()
    local calls, used = callsFor(fake.machine()), {}
    for name in run.read("csrc/base/calls.h"):gmatch "X%((cl%w+)," do
      used[name] = true
    end
    assert.is_true(used.clCreateSubDevices and used.clCreateProgramWithIL)
    assert.same({}, tablex.difference(used, calls))
  end)

  it("is documented with its parameters and its queries", function()
    local rows, page = documented(), run.read "docs/low-level.md"
    for name, call in pairs(cl.getLowLevelCLInterfaceForDevice(cl.listCLDevices()[1])) do
      local parameters = {}
      for position = 1, debug.getinfo(call, "u").nparams do
        parameters[position] = debug.getlocal(call, position)
      end
      assert.equal(table.concat(parameters, ", "), rows[name].parameters)
    end
    for call, queries in pairs(require "clinfo.compat.lowlevel.queries") do
      local names = tablex.keys(queries)
      table.sort(names)
      assert.matches(("| `%s` | `%s` |"):format(call, table.concat(names, "`, `")), page, 1, true)
    end
  end)

  it("asks the driver with the codes of the OpenCL headers", function()
    local result = run.command({ "cc", "-E", "-dM", "-" }, { stdin = "#include <CL/cl.h>" })
    for _, queries in pairs(require "clinfo.compat.lowlevel.queries") do
      for name, query in pairs(queries) do
        local code = tonumber((assert(result.stdout:match("#define " .. name .. " (%w+)"), name)))
        assert.is_true(type(query) ~= "table" or query[1] == code, name)
      end
    end
  end)

  it("reads an absent call as nil, and raises on a misspelt one", function()
    local api = cl.getLowLevelCLInterface()
    assert.is_nil(api.clCreateSubDevices)
    assert.is_nil(api.clSVMAlloc)
    assert.error_matches(function()
      return api.clCreateBufer
    end, "unknown OpenCL function 'clCreateBufer'; did you mean 'clCreateBuffer'%?")
  end)

  it("is only for a live device", function()
    assert.error_matches(function()
      cl.getLowLevelCLInterfaceForDevice(cl.listCLPlatforms()[1])
    end, "device expected, got a platform")
    assert.error_matches(function()
      cl.getLowLevelCLInterfaceForDevice(cl.snapshot():listCLDevices()[1])
    end, "saved report")
  end)

  it("prints its calls", function()
    assert.matches("^low%-level interface: clBuildProgram clCreateBuffer ", tostring(cl.getLowLevelCLInterface()))
  end)
end)
