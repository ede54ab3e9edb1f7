local compiler = require "spec.support.compiler"
local compute = require "spec.support.compute"
local fake = require "spec.support.fake"
local functions = require "clinfo.compat.capabilities.functions"
local loaders = require "spec.support.loaders"
local run = require "spec.support.run"

local versions = {}
for name, version in run.read("csrc/base/calls.h"):gmatch "X%((cl%w+), (%d+)," do
  versions[name] = tonumber(version)
end

-- Adds to `env` a loader that has only the calls for which `has(name, version)` is true.
local function withLoader(env, has)
  local lines = { "#include <dlfcn.h>", ("#define REAL dlopen(%q, RTLD_LAZY)"):format(loaders.file "ocl-icd") }
  for name, version in pairs(versions) do
    lines[#lines + 1] = has(name, version) and (([[
      static void (*find_@(void))(void) { return (void (*)(void))dlsym(REAL, "@"); }
      void @(void) __attribute__((ifunc("find_@")));]]):gsub("@", name)) or nil
  end
  local source = run.write(run.tempdir() .. "/loader.c", table.concat(lines, "\n"))
  env.LD_LIBRARY_PATH = compiler.folderWith("libOpenCL.so.1", source, "-ldl")
  return env
end

describe("the table of OpenCL calls", function()
  it("gives each call the version that brought it", function()
    assert.equal(210, versions.clCreateProgramWithIL)
    for name, version in pairs(versions) do
      assert.matches("%f[%w]" .. name .. "%f[%W]", functions["OpenCL" .. version // 10])
    end
  end)

  it("lets a loader of OpenCL 1.2 run kernels, and names the later call that it lacks", function()
    local device = fake.device("3.0", { CL_DEVICE_IL_VERSION = "SPIR-V_1.0" })
    local machine = { platforms = { fake.platform("3.0", { devices = { device } }) } }
    local env = withLoader(fake.env(machine), function(_, since)
      return since <= 120
    end)
    local output = compute.script([[
      print(queue:launch(kernel "kernel void k() {}", 1):wait():getStatus())
      print(pcall(context.createProgramWithIL, context, (require "spec.support.spirv")))]], env)
    assert.matches("^COMPLETE\nfalse\t.*clCreateProgramWithIL needs an ICD loader with OpenCL 2%.1", output)
  end)

  it("refuses a loader that lacks a call of OpenCL 1.2", function()
    local env = withLoader(fake.env(fake.machine()), function(name)
      return name ~= "clEnqueueFillBuffer"
    end)
    local result = run.script("cl.initialize()", { env = env })
    assert.matches("older than OpenCL 1.2: it lacks clEnqueueFillBuffer", result.stderr)
  end)
end)
