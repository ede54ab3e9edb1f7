local compute = require "spec.support.compute"
local drivers = require "spec.support.drivers"
local fake = require "spec.support.fake"
local lfs = require "lfs"
local run = require "spec.support.run"

-- `build` says whether the program came from the cache.
local PRELUDE = [[
  local notesOf = require("clinfo.core").notesOf
  local function build(program, ...)
    program = type(program) == "string" and context:createProgram(program) or program
    io.write(notesOf(program:build(...)).cachedLogs and "warm " or "cold ")
    return program
  end
]]

local function entriesIn(folder)
  local paths = {}
  for name in lfs.dir(folder) do
    paths[#paths + 1] = name:find "%.program$" and folder .. "/" .. name or nil
  end
  return paths
end

describe("a program from the cache", function()
  local SCRIPT = PRELUDE .. [[
    local program = build(context:createProgramFromFiles(os.getenv "SOURCE"), { N = 3, LOW = 0.5, HIGH = 4.0 })
    local out, k = context:createBuffer("float", 2), program:createCLKernel "k"
    local isOld = context.device.version:getFullVersion():find "^OpenCL 1%.1"
    queue:launch(k, 2, nil, out, isOld and cl.scalar("float", 2.5) or 2.5)
    print(queue:finish():read(out)[2])
    local names = program:getKernelNames()
    table.sort(names) -- rusticl's order differs from one process to the next
    print(k, names, program:getSource(), program:getBuildLog(), program:getBuildStatus(context.device))
    print(k:getCompileWorkGroupSize()[1], k:getLocalMemorySize(), #context:getPrograms())
    print(isOld or cl.getLowLevelCLInterfaceForDevice(context.device).clGetKernelArgInfo(k, 2, "CL_KERNEL_ARG_NAME"))
    print(pcall(k.setArg, k, 1, cl.scalar("long", 1)))
    local more = notesOf(program).buildWith("kernel void more(global int *o) { *o = N + M; }", { context.device })
    print(more:createCLKernel "more".name)
    print(context:createProgram(program:getBinaries()):build():createCLKernel "k")
    k:release()
    queue:launch(program:build { N = 4, LOW = 1, HIGH = 2, "-DINTEGERS" }:createCLKernel "other", 1, nil, out)
    print(queue:read(out)[1])
  ]]
  local SOURCE = [[
    #include "m.h"
    #warning mind this
    #ifndef INTEGERS
    __attribute__((reqd_work_group_size(2, 1, 1))) kernel void k(global float *o, float gain) {
      local float shared[2];
      shared[get_local_id(0)] = clamp(gain, LOW, HIGH);
      barrier(CLK_LOCAL_MEM_FENCE);
      o[get_global_id(0)] = shared[0] * N + M;
    }
    #endif
    kernel void other(global float *o) { *o = N; }
  ]]

  for _, driver in ipairs { "current", "pocl7", "intel", "rusticl", "clover", "oclgrind" } do
    it("cannot be told from one built from source on " .. driver, function()
      local env, folder = drivers.env(driver), run.tempdir()
      run.write(folder .. "/m.h", "#define M 100\n")
      env.CLINFO_CACHE, env.SOURCE = folder .. "/cache", run.write(folder .. "/k.cl", SOURCE)
      local cold, warm = compute.script(SCRIPT, env), compute.script(SCRIPT, env)
      assert.matches("^cold 107.5\n.*\nmore\n.*\n4.0\n$", cold)
      assert.matches(driver == "oclgrind" and "^cold" or "^warm", warm)
      assert.equal(cold:sub(5):gsub("%S*script.lua", ""), (warm:sub(5):gsub("%S*script.lua", "")))
    end)
  end
end)

describe("the program cache", function()
  local BUILD = 'build "kernel void k(int a) {}"'
  local folder, log

  before_each(function()
    folder, log = run.tempdir() .. "/made/here", run.tempdir() .. "/calls"
  end)

  local function script(code, variables, device, platform)
    platform = platform or {}
    platform.devices = { fake.device("3.0", device) }
    local env = fake.env { log = log, platforms = { fake.platform("3.0", platform) } }
    env.CLINFO_CACHE = folder
    for name, value in pairs(variables or {}) do
      env[name] = value
    end
    os.remove(log)
    return (compute.script(PRELUDE .. code, env))
  end

  local function called(name)
    return run.read(log):find(name .. " ", 1, true) ~= nil
  end

  it("spares the compiler, and keeps what is learned later", function()
    local learn = "local notes = notesOf(%s); notes.facts.types.T = { size = 0.5 }; notes.keepFacts()"
    assert.equal("cold ", script(learn:format(BUILD)))
    assert.equal("warm 0.5\n", script(("print(notesOf(%s).facts.types.T.size)"):format(BUILD)))
    assert.is_true(called "clCreateProgramWithBinary")
    assert.is_false(called "clGetKernelArgInfo")
  end)

  it("goes by the source, the options, the headers, the device, the driver and its variables", function()
    local headers = run.tempdir()
    assert.equal("cold cold cold warm cold cold warm ", script(([[
      local source, option, path = "kernel void k(int a) {}", "-I " .. %q, %q
      build(source); build(source .. " "); build(source, "-w"); build(source)
      for _, text in ipairs { "// 1", "// 2", "// 1" } do
        io.open(path, "w"):write(text):close()
        build('#include "a.h"\n' .. source, option)
      end
    ]]):format(headers, headers .. "/a.h")))
    assert.equal("cold ", script(BUILD, {}, { CL_DEVICE_NAME = "Another" }))
    assert.equal("cold ", script(BUILD, {}, { CL_DRIVER_VERSION = "99.1" }))
    assert.equal("cold ", script(BUILD, {}, {}, { CL_PLATFORM_VERSION = "OpenCL 3.0 newer" }))
    assert.equal("cold ", script(BUILD, { POCL_EXTRA_BUILD_FLAGS = "-DX" }))
    assert.equal("warm ", script(BUILD, { POCL_CACHE_DIR = headers, UNRELATED = "1" }))
  end)

  it("keeps nothing whose includes cannot be known, and nothing when it is off", function()
    assert.equal("cold cold ", script(('build "#include NAME\\nkernel void k() {}";'):rep(2)))
    assert.equal("cold cold ", script(BUILD .. BUILD, { AMD_OCL_BUILD_OPTIONS_APPEND = "-include gone.h" }))
    assert.equal("cold cold ", script(BUILD .. BUILD, { CLINFO_CACHE = "off" }))
    assert.is_nil(lfs.attributes(folder) or lfs.attributes "off")
  end)

  it("gives a driver no entry that is damaged, cut short, another's or open to others", function()
    script(BUILD, {}, { CL_DEVICE_NAME = "Another" })
    local foreign = run.read(entriesIn(folder)[1])
    os.remove(entriesIn(folder)[1])
    script(BUILD)
    local path = entriesIn(folder)[1]
    local whole = run.read(path)
    local function assertPassedOver()
      assert.equal("cold ", script(BUILD))
      assert.is_false(called "clCreateProgramWithBinary")
    end
    local cut = whole:sub(1, -3)
    for _, text in ipairs { "", cut, cut .. "~~", "~" .. whole:sub(2), whole .. "\0", foreign } do
      run.write(path, text)
      assertPassedOver()
    end
    run.command { "chmod", "o+w", path }
    assertPassedOver()
    os.remove(path)
    run.command { "mkfifo", path }
    assertPassedOver()
    assert.equal("warm ", script(BUILD))
  end)

  it("builds from source when the driver refuses an entry", function()
    script(BUILD)
    for _, call in ipairs { "clCreateProgramWithBinary", "clBuildProgram" } do
      assert.equal("cold ", script(BUILD, {}, {}, { faults = { { call = call, nth = 1, error = -42 } } }))
    end
  end)

  it("is private, and in the user's cache folder unless another is named", function()
    local home = run.tempdir()
    script(BUILD, { CLINFO_CACHE = false, XDG_CACHE_HOME = home .. "/x" })
    script(BUILD, { CLINFO_CACHE = "", XDG_CACHE_HOME = "", HOME = home })
    for _, programs in ipairs { home .. "/x/lua-clinfo/programs", home .. "/.cache/lua-clinfo/programs" } do
      assert.equal("rwx------", lfs.attributes(programs, "permissions"))
      assert.equal("rw-------", lfs.attributes(entriesIn(programs)[1], "permissions"))
    end
  end)

  it("asks for no binaries when its folder cannot be made", function()
    local file = run.write(run.tempdir() .. "/file", "")
    local code = 'require("clinfo.core").programBinaries = os.exit; ' .. BUILD .. BUILD
    assert.equal("cold cold ", script(code, { CLINFO_CACHE = file .. "/cache" }))
  end)

  it("drops the entries that have gone unused longest, and no other file", function()
    script(BUILD)
    local used, other = entriesIn(folder)[1], run.write(folder .. "/notes.txt", "")
    lfs.touch(used, 1, 1)
    lfs.touch(other, 1, 1)
    for number = 1, 1030 do
      lfs.touch(run.write(("%s/%016x.program"):format(folder, number), ""), 1000 + number, 1000 + number)
    end
    assert.equal("warm cold ", script(BUILD .. 'build "kernel void new() {}"'))
    assert.equal(1024, #entriesIn(folder))
    assert.is_nil(lfs.attributes(("%s/%016x.program"):format(folder, 8)))
    local unfinished = ("%s/%016x.program-AbCdEf"):format(folder, 0)
    run.command { "truncate", "--size=300M", unfinished }
    lfs.touch(unfinished, 5000, 5000)
    script 'build "kernel void newer() {}"'
    assert.equal(3, #entriesIn(folder))
    assert.is_nil(lfs.attributes(unfinished))
    assert.is_truthy(lfs.attributes(used) and lfs.attributes(other))
  end)

  it("serves several processes at once", function()
    local path = run.write(run.tempdir() .. "/script.lua", [[
      local context = require("clinfo").createContext()
      for round = 1, 60 do
        local name = "k" .. round % 20
        local program <close> = context:createProgram("kernel void " .. name .. "() {}"):build()
        assert(program:createCLKernel(name))
      end
      print "done"
    ]])
    local env = fake.env { platforms = { fake.platform("3.0", { devices = { fake.device "3.0" } }) } }
    env.CLINFO_CACHE = folder
    local line = 'for i in 1 2 3 4; do "$@" & done; wait'
    local result = run.command({ "sh", "-c", line, "sh", run.lua, path }, { env = env })
    assert.same({ ("done\n"):rep(4), "", 20 }, { result.stdout, result.stderr, #entriesIn(folder) })
  end)

  it("leaves a program the id that was read before its build", function()
    assert.equal("cold cold true\n", script(BUILD .. [[
      local program = context:createProgram "kernel void k(int a) {}"
      print(program.ID == build(program).ID)
    ]]))
  end)

  it("is not used by the doctor or the benchmark", function()
    script "require 'clinfo.doctor.exercise'(context.device); pcall(context.device.benchmark, context.device)"
    assert.is_true(called "clBuildProgram")
    assert.is_nil(lfs.attributes(folder))
  end)

  it("stores a program of many kernels at its second build where binaries are costly", function()
    local code = ('build(("123456789"):gsub(".", "kernel void k%0() {}"), nil);'):rep(3)
    local pocl = { CL_PLATFORM_NAME = "Portable Computing Language", CL_PLATFORM_VERSION = "OpenCL 3.0 PoCL 7.1" }
    assert.equal("cold warm warm ", script(code))
    assert.equal("cold cold warm ", script(code, {}, {}, pocl))
  end)

  it("lets another process pass plain numbers to a program from binaries", function()
    local variables = { BINARY = run.tempdir() .. "/binary" }
    local save = "io.open(os.getenv 'BINARY', 'wb'):write((%s):getBinaries()[context.device]):close()"
    script(save:format(BUILD), variables)
    assert.equal("kernel k(int a)\n", script([[
      local program = context:createProgram { [context.device] = io.open(os.getenv "BINARY"):read "a" }
      print(program:build():createCLKernel "k":setArg(1, 5))
    ]], variables))
  end)
end)
