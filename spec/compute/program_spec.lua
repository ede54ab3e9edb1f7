local cl = require "clinfo"
local compute = require "spec.support.compute"
local drivers = require "spec.support.drivers"
local raises = compute.raises
local run = require "spec.support.run"

describe("a program", function()
  local STORE = "kernel void k(global float *o) { *o = VALUE; }"
  local context, queue, out

  lazy_setup(function()
    context, queue = compute.open()
    out = context:createBuffer("float", 1)
  end)
  lazy_teardown(function()
    context:release()
  end)

  local function resultOf(program, ...)
    local kernel <close> = program:createCLKernel "k"
    queue:launch(kernel, 1, nil, out, ...)
    return queue:read(out)[1]
  end

  it("knows its context, and so do its kernels", function()
    local kernel = compute.kernel(context, "#define VALUE 1\n" .. STORE)
    assert.is_true(kernel:getContext() == context and kernel.program:getContext() == context)
  end)

  it("raises with the build log at the script's line, and keeps the log", function()
    local program = context:createProgram "kernel void k() { misspelt = 1; }"
    assert.same({ "BUILD_NONE", "" }, { program:getBuildStatus(context.device), program:getBuildLog() })
    raises("call build() first", program.createCLKernel, program, "k")
    raises({ "clBuildProgram: CL_BUILD_PROGRAM_FAILURE (-11)\n", "misspelt" }, program.build, program)
    assert.matches("misspelt", program:getBuildLog(context.device))
    assert.equal("BUILD_ERROR", program:getBuildStatus()[context.device])
    assert.is_false(program:isExecutable())
    raises("it failed; see getBuildLog()", program.createCLKernel, program, "k")
  end)

  it("is built again with other options and defines, once it has no kernels", function()
    local program, told = context:createProgram(STORE), nil
    assert.equal(1, resultOf(program:build "-DVALUE=1"))
    assert.equal(2.5, resultOf(program:build(cl.define("VALUE", 2.5), "-cl-mad-enable", context.device)))
    program:createCLKernel "k"
    assert.equal(
      3,
      resultOf(program:build({ VALUE = 3, "-w" }, function(built)
        told = built
      end))
    )
    assert.equal(program, told)
    local _ <close> = program:createCLKernel "k"
    raises("while it has kernels", program.build, program)
  end)

  it("keeps a define from becoming other options", function()
    assert.same(
      { "-D A", "-D B=0", "-D C=0.30000000000000004" },
      { cl.define "A", cl.define("B", false), cl.define("C", 0.1 + 0.2) }
    )
    raises("has a space", cl.define, "A", "1 -w")
    raises("no identifier", cl.define, "A B")
  end)

  it("joins sources and files as people save them", function()
    local folder = run.tempdir()
    local head = run.write(folder .. "/head.cl", "\u{FEFF}#define VALUE 4\r\n// no line end")
    local body = run.write(folder .. "/body.cl", "\u{FEFF}" .. STORE)
    assert.equal(4, resultOf(context:createProgramFromFiles(head, body):build()))
    local file <close> = assert(io.open(body))
    local program = context:createProgram { "#define VALUE 5", file }
    assert.equal("#define VALUE 5\n" .. STORE, program:getSource())
    assert.matches("gone.cl", select(2, context:createProgramFromFiles(folder .. "/gone.cl")))
    raises("UTF-16", context.createProgram, context, "k\0e\0")
    raises("empty", context.createProgram, context, "")
    raises("must be a string, got nil", context.createProgram, context)
  end)

  it("gives its kernels by name, and names them for a misspelt one", function()
    local program = context:createProgram "kernel void saxpy(int a) {} kernel void reduce(int a, int b) {}":build()
    local kernels = program:createCLKernels()
    assert.same({ 1, 2 }, { kernels.saxpy.numArgs, kernels.reduce.numArgs })
    raises({ "unknown kernel 'saxpi'", "did you mean 'saxpy'", "reduce" }, program.createCLKernel, program, "saxpi")
  end)

  it("comes back from its binaries, and still refuses a number for a buffer", function()
    local source = context:createProgram "kernel void k(global float *o, float a) { *o = a; }":build()
    local program = context:createProgram(source:getBinaries()):build()
    assert.equal(6, resultOf(program, cl.scalar("float", 6)))
    assert.is_nil(program:getSource())
    raises("expected a buffer", queue.launch, queue, program:createCLKernel "k", 1, nil, cl.scalar("long", 22), 0)
  end)

  it("from a binary is built only once on PoCL 3.1, which would abort", function()
    local code = [[
      local program = context:createProgram(kernel "kernel void k() {}".program:getBinaries()):build()
      print(context.device.driverVersion, pcall(program.build, program))
    ]]
    for _, name in ipairs { "pocl", "pocl7" } do
      local output = compute.script(code, drivers.env(name))
      assert.matches(output:find "^3%." and "\tfalse\t.*built only once" or "\ttrue\t", output)
    end
  end)

  it("is made from SPIR-V where the driver reads it", function()
    local output = compute.script(
      [[
      local module = require "spec.support.spirv"
      local out = context:createBuffer("uint", 1)
      queue:launch(context:createProgramWithIL(module):build():createCLKernel "answer", 1, nil, out)
      print(queue:read(out)[1], pcall(context.createProgramWithIL, context, "kernel void k() {}  "))
    ]],
      drivers.env "clover"
    )
    assert.matches("^42\tfalse\t.*no SPIR%-V module", output)
  end)

  it("names what SPIR-V needs where the driver does not", function()
    local output = compute.script("print(pcall(context.createProgramWithIL, context, ''))", drivers.env "pocl")
    assert.matches("needs OpenCL 2.1 or cl_khr_il_program", output)
  end)
end)
