local cl = require "clinfo"
local properties = require "clinfo.model.properties"
local reference = require "spec.support.reference"
local run = require "spec.support.run"
local surface = require "spec.support.surface"

local function has(text, ...)
  for _, part in ipairs { ... } do
    assert.matches(part, text:gsub("%s+", " "), 1, true)
  end
end

describe("cl.help", function()
  local receivers

  lazy_setup(function()
    receivers = surface.receivers()
  end)
  lazy_teardown(function()
    receivers.context:release()
  end)

  -- The functions that are not on their object's page, or whose own page has no sentence under the heading.
  local function unexplained(objects)
    local names = {}
    for receiver, object in pairs(objects) do
      local page = cl.help(object)
      for _, name in ipairs(surface.functionsOf(object)) do
        local own = cl.help(reference.spell(page:match "^%w+", name))
        local isExplained = own:find "^[%w.:]+%(" and own:match "\n  ([^ ].*)" and not own:find "\n  \n"
        isExplained = isExplained and not own:find "\n  $" and page:find("[ .:]" .. name .. "%(")
        names[#names + 1] = not isExplained and reference.spell(receiver, name) or nil
      end
    end
    table.sort(names)
    return table.concat(names, " ")
  end

  it("has a line for every public function and method", function()
    assert.equal("", unexplained(receivers))
  end)

  it("is seen to lack a method that has no annotation, or no sentence", function()
    local methods = require("clinfo.core").classes.queue.methods
    local members = require("clinfo.help.catalogue").byClass["clinfo.Queue"].byName
    local finish, read = members.finish.text, members.read.text
    finally(function()
      methods.novel, members.finish.text, members.read.text = nil, finish, read
    end)
    methods.novel, members.finish.text, members.read.text = print, "", ""
    assert.equal("queue:finish queue:novel queue:read", unexplained { queue = receivers.context:createCommandQueue() })
  end)

  it("names no method that an object lacks, and every field that it has", function()
    local catalogue = require "clinfo.help.catalogue"
    for receiver, object in pairs(receivers) do
      local page = cl.help(object)
      for _, topic in ipairs(catalogue.topics) do
        for _, member in ipairs(topic.title == page:match "^%w+" and receiver ~= "api" and topic.members or {}) do
          assert.is_truthy(not member.isMethod or object[member.name] ~= nil, member.name)
        end
      end
      for field in pairs(type(object) == "userdata" and object or {}) do
        assert.matches(type(field) == "string" and " " .. field .. "%f[%W]" or "", page)
      end
    end
  end)

  it("knows a pipe, and spells out the arguments of each kind of image", function()
    has(cl.help "pipe", "pipe:release()", "of a packet")
    for _, kind in ipairs { "1d", "1dBuffer", "1dArray", "2d", "2dArray", "3d" } do
      assert.matches("^context:createImage%w+%([^\n]*width[^\n]*format", cl.help("createImage" .. kind))
    end
  end)

  it("knows every public function by its value", function()
    for receiver, object in pairs(receivers) do
      for _, name in ipairs(surface.functionsOf(object)) do
        assert.matches("[.:]" .. name .. "%(", cl.help(object[name]), nil, nil, receiver)
      end
    end
    assert.equal(cl.help "queue:launch", cl.help(receivers.queue.launch))
    has(cl.help(print), "not one of the module's")
  end)

  it("shows the module, with the types to ask about", function()
    has(cl.help(), "cl.select(FilterLike...) The best device that", "cl.define(name, [value])", " queue, ")
    assert.equal(cl.help(), cl.help(cl))
    assert.equal(cl.help(), cl.help "cl")
  end)

  it("shows a type by its name in any case, by an object, released or not, or by a list of them", function()
    local page, released = cl.help(receivers.queue), receivers.context:createCommandQueue()
    released:release()
    has(page, "queue:read(source, [into], [offset], [count]) Reads and waits.", "queue:release() Frees it")
    assert.same({ page, page }, { cl.help "Queue", cl.help(released) })
    assert.equal(page, cl.help "queue":match "^(.*)\n\nSee also\n  event%.queue")
    has(cl.help(cl.listCLDevices()), "device:getPeakFlops([precision])", "maxComputeUnits, getMaxComputeUnits()")
    has(cl.help "array", "array:slice(offset, [count])", "See also cl.array(typeName, contents)")
  end)

  it("knows the objects that have no methods", function()
    local empty = assert(cl.parse "Number of platforms 0\n")
    has(cl.help(cl.rank()), "RankEntry[]")
    has(cl.help(cl.rank()[1]), "alternatives Device[]: the same card")
    has(cl.help(cl.doctor { machine = empty }), "cure string: a shell command")
    has(cl.help(cl.diff(receivers.machine, empty)[1]), "kind")
    has(cl.help(cl.filters.type "GPU"), "combine it with")
    has(cl.help(cl.getICD()), "cl_khr_fp64")
    has(cl.help(cl.null), "a null pointer")
  end)

  it("shows a function's forms, arguments and results, however it is named", function()
    local page = cl.help "context:createBuffer"
    has(page, "context:createBuffer(typeName, contents, MemoryFlag...) context:createBuffer(contents, MemoryFlag...)",
      "contents integer|Data", "returns Buffer", 'MemoryFlag = "READ_WRITE" | "READ_ONLY"')
    for _, name in ipairs { "createBuffer", "context.createBuffer", "ctx:createBuffer", " context:createBuffer() " } do
      assert.equal(page, cl.help(name))
    end
    has(cl.help "select", "cl.select(", "machine:select(", "and reason string?")
    has(cl.help "cl.filters.memory", 'size number|string: bytes, or a text such as "4GiB"')
    has(cl.help "release", "kernel:release()", "device:release() Releases a sub-device.")
  end)

  it("shows every property by its CL_ name and by its field", function()
    for _, kind in ipairs { "platform", "device" } do
      for field, row in pairs(properties.byField[kind]) do
        has(cl.help(kind .. "." .. field), row.name)
        has(cl.help(row.alias or row.name), kind .. "." .. field)
      end
    end
    has(cl.help "warpSizeNv", "integer|nil", "given cl_nv_device_attribute_query")
    has(cl.help "CL_KERNEL_NUM_ARGS", "api.clGetKernelInfo(kernel, name)")
  end)

  it("says what is close to an unknown name, in printable text", function()
    has(cl.help "queu", "did you mean 'queue'?")
    has(cl.help "queue:lanch", "unknown queue member 'lanch'; did you mean 'launch'?")
    has(cl.help "CL_DEVICE_MAX_COMPUTE_UNIT", "did you mean 'CL_DEVICE_MAX_COMPUTE_UNITS'?")
    has(cl.help "sampl", "context:createSampler(")
    has(cl.help "\27[2J%", "unknown name '\\x1b[2J%'")
    assert.is_true(#cl.help((" "):rep(1e6) .. ("x"):rep(1e6)) < 1000)
  end)

  it("says what any other value is", function()
    has(cl.help(42), "this is 42")
    has(cl.help(false), "this is a boolean")
    has(cl.help(receivers.device.extensions), "an ordinary table")
    has(cl.help(io.stdout), "this is a userdata")
  end)

  it("prints in the REPL, and starts no driver", function()
    local result = run.command({ run.lua, "-e", 'cl = require "clinfo"', "-i" },
      { stdin = 'cl.help "finish"\nrequire("clinfo.core").isLoaded()\n' })
    assert.matches("queue:finish%(%)\n  Waits for every command.*false\n", result.stdout)
  end)
end)
