local broken = require "spec.support.broken"
local command = require "spec.support.command"
local fake = require "spec.support.fake"
local run = require "spec.support.run"

local driver = broken.driver

-- `start(options)` must have the same result with forked children and with new interpreters, as macOS has them.
local function assertSpawns(env, start)
  local forked, folder = start { env = env }, run.tempdir()
  env.CLINFO_LUA = run.write(folder .. "/a lua", ('#!/bin/sh\n: >"$0.used"; exec %s "$@"\n'):format(run.lua))
  run.command { "chmod", "+x", env.CLINFO_LUA }
  local spawned = start { env = env }
  assert.same(forked, spawned)
  assert.same({ "a lua", "a lua.used" }, broken.filesIn(folder))
  return spawned
end

local function running(arguments)
  return function(options)
    return command.run(arguments, options)
  end
end

local function script(code)
  return function(options)
    return run.script(code, options)
  end
end

describe("a job in a new interpreter", function()
  for _, case in ipairs {
    { "-l", "Device #0: b GPU" },
    { "--raw", "CL_DEVICE_NAME +b GPU" },
    { "--prop NAME -d 1:0", "CL_DEVICE_NAME +b GPU" },
    { "--select 1:0", "^1:0\tb GPU" },
    { "--rank name=b", "turned down +a GPU" },
    { "--bench -d 5:0", "there is no device 5:0" },
    { "--doctor", "Found " },
  } do
    it("gives what a forked child gives for " .. case[1], function()
      local result = assertSpawns(fake.env(driver "a", driver "b"), running(case[1]))
      assert.matches(case[2], result.stdout .. result.stderr)
    end)
  end

  for fault, words in pairs { crash = "crashed (Segmentation fault)", hang = "hung", exit = "called exit" } do
    it("survives a driver that " .. words, function()
      local faulty = driver("x", { call = "clGetDeviceIDs", [fault] = fault == "exit" and 0 or true })
      local result = assertSpawns(fake.env(faulty, driver "a"), running "-l --timeout 0.3")
      assert.matches("a GPU", result.stdout)
      assert.matches("it " .. words, result.stderr, 1, true)
    end)
  end

  it("finds the loader", function()
    local result = assertSpawns(fake.env(driver "a"), script 'print(require("clinfo.icd.loader").read().path)')
    assert.matches("libOpenCL", result.stdout)
  end)

  it("shows the loader only the driver that the doctor examines", function()
    local result = assertSpawns(fake.env(driver "a", driver "b"), script [[
      for _, each in ipairs(require("clinfo.doctor.survey").take(10, {}).drivers) do
        print(table.unpack(each.census.platforms))
      end]])
    assert.equal("a\nb\n", result.stdout)
  end)

  it("lets cl.initialize find the driver that fails", function()
    local env, installed = fake.env(driver("x", { call = "load", abort = true }), driver "a")
    local result = assertSpawns(env,
      script "print(cl.initialize { isolate = true }[1].file, cl.listCLPlatforms()[1].name)")
    assert.equal(installed[1].icd .. "\ta\n", result.stdout)
  end)

  it("does not count the interpreter's start against the drivers' timeout", function()
    local env = fake.env(driver "a")
    env.CLINFO_LUA = run.write(run.tempdir() .. "/lua", ('#!/bin/sh\nsleep 1; exec %s "$@"\n'):format(run.lua))
    run.command { "chmod", "+x", env.CLINFO_LUA }
    assert.matches("a GPU", command.output("-l --timeout 0.3", env))
  end)

  for program, reason in pairs { absent = "No such file or directory", ["true"] = "it could not load this module" } do
    it("blames no driver when CLINFO_LUA names " .. program, function()
      local env = fake.env(driver "a")
      env.CLINFO_LUA = program
      local message = ("lua-clinfo: cannot start %s to try the OpenCL drivers in: %s\n"):format(program, reason)
      assert.same({ stdout = "", stderr = message, status = 2 }, command.run("-l", { env = env }))
    end)
  end

  it("cannot be given a closure", function()
    local work = { module = "_G", name = "pcall", arguments = { function() end } }
    assert.error_matches(function()
      require("clinfo.icd.isolate.job").encode(work, {})
    end, "no literal form")
  end)
end)
