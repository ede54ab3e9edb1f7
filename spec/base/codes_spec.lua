local cl = require "clinfo"
local compute = require "spec.support.compute"
local drivers = require "spec.support.drivers"
local fake = require "spec.support.fake"

describe("cl.getErrorCode", function()
  local FORGED = "clFinish: CL_INVALID_VALUE (-30)"
  local context, queue

  lazy_setup(function()
    context, queue = compute.open()
  end)
  lazy_teardown(function()
    context:release()
  end)

  local function codeOf(...)
    local ok, message = pcall(...)
    assert.is_false(ok)
    return { cl.getErrorCode(message) }, message
  end

  local function buildMistake()
    context:createProgram(("#error %s\n#error x:1: %s"):format(FORGED, FORGED)):build()
  end

  it("gives the code and the name of a failed call, not one that its log quotes", function()
    local code, message = codeOf(buildMistake)
    assert.matches(FORGED, message, 1, true)
    assert.same({ -11, "CL_BUILD_PROGRAM_FAILURE" }, code)
  end)

  it("sees through a traceback, a coroutine and an error that was raised again", function()
    local _, message = codeOf(buildMistake)
    local function raise()
      error(message, 0)
    end
    assert.equal(-11, (cl.getErrorCode(select(2, xpcall(raise, debug.traceback)))))
    assert.equal(-11, codeOf(function()
      coroutine.wrap(raise)()
    end)[1])
    assert.equal(-11, codeOf(load "error(...) -- a: b", message)[1])
    assert.equal(-11, (cl.getErrorCode("C:\\my scripts\\a.lua:1: C:\\b.lua:2: " .. message)))
  end)

  it("finds a code behind the module's explanation", function()
    local kernel = compute.kernel(context, "kernel void k(int a) {}")
    local code, message = codeOf(queue.launch, queue, kernel, 1 << 20, 1 << 20, 1)
    assert.matches("kernel 'k': [^\n]*\nclEnqueueNDRangeKernel", message)
    assert.matches("^CL_INVALID_WORK_[A-Z]+_SIZE$", code[2])
    assert.same(code, { cl.getErrorCode(debug.traceback(message)) })
  end)

  it("finds the code of each kind of failure", function()
    local cases = {
      clCreateContext = "cl.createContext()",
      clCreateBuffer = "context():createBuffer('int', 1)",
      clCompileProgram = "context():createProgram 'int f;':compile()",
      clLinkProgram = "local c = context(); c:link(c:createProgram 'int f;':compile())",
      clSetKernelArg = "context():createProgram 'kernel void k(int a) {}':build():createCLKernel 'k':setArg(1, 2)",
      clFinish = "context():createCommandQueue():finish()",
      clGetEventProfilingInfo = [[local c = context()
        assert(c:createCommandQueue():readAsync(c:createBuffer("int", 1)):wait():getProfilingInfo "END")]],
    }
    for call, code in pairs(cases) do
      local machine = fake.machine()
      machine.faults = { { call = call, error = -9999 } }
      local script = "local context = cl.createContext; print(cl.getErrorCode(select(2, pcall(function() %s end))))"
      assert.equal("-9999\tUNKNOWN_ERROR_CODE\n", fake.run(script:format(code), machine), call)
    end
    local event = context:createUserEvent()
    event:setStatus(-5)
    assert.same({ -5, "CL_OUT_OF_RESOURCES" }, (codeOf(event.isComplete, event)))
  end)

  it("does not take a device's address for a line of the script", function()
    assert.equal("-42\t-42\n", (compute.script([[
      local _, message = pcall(context.createProgram, context, { [context.device] = "garbage" })
      print(cl.getErrorCode(message), (cl.getErrorCode(message:match "the binary for device 0:0: .*")))
    ]], drivers.env "rusticl")))
  end)

  it("is nil for a mistake that quotes a code", function()
    local program = context:createProgram "kernel void k(int a) {}":build()
    local kernel = program:createCLKernel "k"
    for _, text in ipairs { FORGED, "x:1: " .. FORGED, "x\n" .. FORGED, "x\n" .. FORGED .. "\n", "': " .. FORGED } do
      for position, mistake in ipairs {
        { program.createCLKernel, program, text },
        { program.getType, program, text },
        { queue.run, queue, kernel, 1, nil, { a = 1, [text] = 1 } },
        { cl.define, text },
        { cl.array, text, 1 },
        { cl.select, text },
        { context.createBuffer, context, "int", 1, text },
        { queue.map, queue, text, { x = context:createBuffer("int", 1) } },
      } do
        assert.same({}, (codeOf(table.unpack(mistake))), position)
      end
      assert.is_nil(cl.getErrorCode(select(2, context:createProgramFromFiles(text))))
      assert.is_nil(cl.getErrorCode(select(2, cl.load(text))))
    end
  end)

  it("is nil for anything else", function()
    for _, value in ipairs { "", "CL_INVALID_VALUE (-30)", -30, {}, false, "clFinish: X (" .. ("9"):rep(30) .. ")" } do
      assert.is_nil(cl.getErrorCode(value))
    end
    assert.is_nil(cl.getErrorCode())
  end)
end)
