local broken = require "spec.support.broken"
local command = require "spec.support.command"
local fake = require "spec.support.fake"

local driver = broken.driver

describe("lua-clinfo beside a broken driver", function()
  for _, case in ipairs {
    { "-l", "it crashed (Segmentation fault)", { call = "load", crash = true } },
    { "-l --timeout 0.7", "it hung (no answer in 0.7 s)", { call = "load", hang = true } },
    { "--json", "it crashed (Aborted)", { query = "CL_DEVICE_MAX_SAMPLERS", abort = true } },
    { "--raw", "it crashed (Segmentation fault)", { call = "clBuildProgram", crash = true } },
    { "--raw --timeout 0.7", "it hung (no answer in 0.7 s)", { call = "clBuildProgram", hang = true } },
    { "--human", "it called exit", { call = "clGetKernelWorkGroupInfo", exit = 3 } },
    { "--rank", "it called exit", { call = "clGetDeviceIDs", exit = 0 } },
    { "-d 1:0 --raw", "it crashed (Aborted)", { call = "load", abort = true } },
    { "--select 1:0", "it crashed (Aborted)", { call = "clGetDeviceIDs", abort = true } },
  } do
    local arguments, what, fault = table.unpack(case)
    it(("%s names it when %s in %s"):format(arguments, what, fault.call or fault.query), function()
      local env, installed = fake.env(driver "b", driver("bad", fault), driver "a")
      local result = command.run(arguments, { env = env })
      assert.equal(0, result.status)
      assert.equal(command.output(arguments, fake.env(driver "b", driver "a")), result.stdout)
      local line = ("lua-clinfo: left out the driver %s (%s): %s"):format(installed[2].icd, installed[2].library, what)
      assert.equal(line, result.stderr:sub(1, #line))
      assert.matches("^[^\n]*\n$", result.stderr)
    end)
  end

  for _, case in ipairs {
    { "-d 1:0 --raw", { query = "CL_DEVICE_MAX_SAMPLERS", abort = true } },
    { "-d 1:0 --raw --timeout 0.7", { query = "CL_DEVICE_MAX_SAMPLERS", hang = true } },
    { "-d 1:0 --bench", { call = "clCreateContext", exit = 0 } },
    { "--select gpu,!0:0", { query = "CL_DEVICE_MAX_COMPUTE_UNITS", exit = 0 } },
    { "--rank 1:0", { query = "CL_DEVICE_MAX_COMPUTE_UNITS", crash = true } },
  } do
    it(("%s blames only that driver, and shows no other device in its place"):format(case[1]), function()
      local env, installed = fake.env(driver "b", driver("bad", case[2]), driver "a")
      local result = command.run(case[1], { env = env })
      local blame, advice = result.stderr:match "^([^\n]*)\n([^\n]*)\n$"
      assert.same({ 2, "" }, { result.status, result.stdout })
      assert.matches("left out the driver " .. installed[2].icd, blame, 1, true)
      assert.not_matches("not alone", blame)
      assert.matches("may mean another device", advice)
    end)
  end

  it("-d does not touch the queries of another driver", function()
    local env = fake.env(driver("bad", { query = "CL_DEVICE_MAX_SAMPLERS", abort = true }), driver "a")
    assert.equal(command.output("-d 1:0", fake.env(driver "b", driver "a")), command.output("-d 1:0", env))
  end)

  it("keeps its JSON clean of what a driver prints", function()
    local env, installed = fake.env(driver("a", { call = "clGetDeviceInfo", print = "chatter\n" }), driver "b")
    local result = command.run("--json", { env = env })
    assert.equal(command.output("--json", fake.env(driver "a", driver "b")), result.stdout)
    assert.matches(installed[1].icd .. " (" .. installed[1].library .. ') printed "chatter"', result.stderr, 1, true)
  end)

  it("reports a driver that fails only at exit", function()
    local result = command.run("-l", { env = fake.env(driver("a", { call = "unload", crash = true })) })
    assert.same({ stdout = "Platform #0: a\n `-- Device #0: a GPU\n", stderr = "", status = 0 }, result)
  end)

  it("--doctor calls it a fault", function()
    local result = command.run("--doctor", { env = fake.env(driver("x", { call = "load", crash = true })) })
    assert.equal(1, result.status)
    assert.matches("fault: the driver [^\n]*libx.so%) crashed", result.stdout)
  end)
end)
