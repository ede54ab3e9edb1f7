local cl = require "clinfo"
local compute = require "spec.support.compute"
local json = require "dkjson"
local reference = require "spec.support.reference"
local run = require "spec.support.run"
local surface = require "spec.support.surface"

-- What is wrong with a value and with all that `pairs` finds in it, by the path that leads there.
local function faultsOf(values)
  local faults, seen, count = {}, {}, 0
  local function visit(path, value)
    local isObject = type(value) == "table" or type(value) == "userdata" and getmetatable(value)
    if not isObject or seen[value] then
      return
    end
    seen[value], count = true, count + 1
    local ok, problem = pcall(function()
      local text = tostring(value)
      assert(not text:find ": 0x%x+$" and not text:find "^unusable" and not text:find "[\0-\9\11-\31]", text)
      for key, member in pairs(value) do
        -- A machine's description is the module's own.
        visit(("%s.%s"):format(path, key), key ~= "description" and member)
      end
    end)
    faults[#faults + 1] = not ok and ("%s: %s"):format(path, problem) or nil
  end
  for path, value in pairs(values) do
    visit(path, value)
  end
  return table.concat(faults, "\n"), count
end

describe("pairs and tostring", function()
  local receivers

  lazy_setup(function()
    receivers = surface.receivers()
  end)
  lazy_teardown(function()
    receivers.context:release()
  end)

  it("work on every object, and on whatever its getters give", function()
    local values = {}
    for receiver, object in pairs(receivers) do
      values[receiver] = object
      local self = reference.spell(receiver, ""):find ":" and object or nil
      for _, name in ipairs(surface.functionsOf(object)) do
        if name:find "^get" or name:find "^list" or name:find "^to" then
          values[receiver .. ":" .. name] = select(2, pcall(object[name], self))
        end
      end
    end
    local faults, count = faultsOf(values)
    assert.equal("", faults)
    assert.is_true(count > 100)
  end)

  it("work on every answer of the low-level queries", function()
    local values, r = {}, receivers
    local subjects = {
      clGetContextInfo = { r.context }, clGetCommandQueueInfo = { r.queue }, clGetMemObjectInfo = { r.buffer },
      clGetImageInfo = { r.image }, clGetSamplerInfo = { r.sampler }, clGetProgramInfo = { r.program },
      clGetProgramBuildInfo = { r.program, r.device }, clGetKernelInfo = { r.kernel }, clGetEventInfo = { r.event },
      clGetKernelWorkGroupInfo = { r.kernel, r.device }, clGetEventProfilingInfo = { r.event },
      clGetKernelArgInfo = { compute.kernel(r.context, "kernel void k(global const int *v) {}"), 1 },
    }
    for call, queries in pairs(require "clinfo.compat.lowlevel.queries") do
      for name in pairs(r.api[call] and subjects[call] and queries or {}) do
        local arguments = { table.unpack(subjects[call]) }
        table.insert(arguments, name)
        values[name] = select(2, pcall(r.api[call], table.unpack(arguments)))
      end
    end
    assert.is_table(values.CL_MEM_FLAGS)
    assert.equal("", (faultsOf(values)))
  end)

  it("work on the results of the calls that take arguments", function()
    local r, path = receivers, run.tempdir() .. "/a.npy"
    local program = r.context:createProgram "typedef struct { int a[2]; } S; kernel void k(global S *s) {}":build()
    local struct = program:getType("S", { "a" })
    local empty = assert(cl.parse "Number of platforms 0\n")
    assert(r.array:save(path))
    assert.equal("", (faultsOf {
      null = cl.null, type = struct, structs = cl.array(struct, 1):toTable(), vectors = cl.array("int2", 1),
      kernels = program:createCLKernels(), listed = r.api.clCreateKernelsInProgram(program),
      ranking = cl.rank(), findings = cl.doctor { machine = empty }, changes = cl.diff(r.machine, empty),
      filter = cl.filters.type "GPU", capabilities = cl.createDeviceCapabilities(r.device),
      split = cl.split("a,b", ","), sources = cl.readSource(path), rounded = cl.roundUp({ 3, 5 }, 4),
      shape = select(2, cl.loadArray(path)), events = cl.CLEventList(r.event),
    }))
  end)

  it("give an object's fields by name, and an event list's events, without waiting", function()
    local function keys(object)
      local names = {}
      for key, value in pairs(object) do
        assert.equal(object[key], value)
        names[#names + 1] = key
      end
      return table.concat(names, " ")
    end
    local context <close>, queue = compute.open()
    local blocker, events = context:createUserEvent(), cl.CLEventList()
    queue:putMarker({ blocker }, events)
    assert.equal("ID context device", keys(queue))
    assert.equal("ID name", keys(blocker))
    assert.equal("ID name queue", keys(events[1]))
    assert.equal("1", keys(events))
    assert.equal("1 2", keys(cl.array("int", 2)))
    assert.not_matches("complete", tostring(events))
    blocker:setComplete()
  end)

  it("find nothing in a released object, and say that it is one", function()
    local objects = surface.receivers()
    objects.context:release()
    if objects.device.partitionMaxSubDevices > 1 then
      objects.device = objects.device:createSubDevices { equally = 1 }[1]
      objects.device:release()
    end
    for name, object in pairs(objects) do
      local isCore = type(object) == "userdata" and object.release
      if isCore or name == "device" and tostring(object):find "sub" then
        object:release()
        assert.matches("^released ", tostring(object))
        for key in pairs(object) do
          error(("a released %s has %s"):format(name, key))
        end
      end
    end
  end)

  it("leave lists and sets ordinary tables, new at each read, that the module takes back", function()
    local device, context = receivers.device, receivers.context
    local sizes, extensions = device.maxWorkItemSizes, device.extensions
    assert.equal(("[%s]"):format(table.concat(sizes, ",")), json.encode(sizes))
    assert.same(extensions, json.decode(json.encode(extensions)))
    extensions.mine, sizes[1] = true, 0
    assert.is_nil(device.extensions.mine)
    assert.not_equal(0, device.maxWorkItemSizes[1])
    assert.is_false(device.extensions == device.extensions)
    local program = context:createProgram "kernel void k() {}":build(context:getDevices(), cl.split("-DA -DB", " "))
    assert.equal('{"k"}', tostring(context:createProgram(program:getBinaries()):build():getKernelNames()))
    assert.same({ 1, 2 }, cl.array("int2", cl.array("int2", { 1, 2 }):toTable())[1])
  end)
end)
