local broken = require "spec.support.broken"
local command = require "spec.support.command"
local fake = require "spec.support.fake"
local run = require "spec.support.run"

local driver = broken.driver

-- Stands in for `core.startChild`: runs the job's text in a new interpreter that knows no path to the module, and logs
-- the text. A driver that aborts there is reported as the core reports it, apart from the step.
local SPAWN = [[
  local function quote(word) return "'" .. word:gsub("'", "'\\''") .. "'" end
  require("clinfo.core").startChild = function(chunk)
    local log <close> = assert(io.open(os.getenv "JOB_LOG", "a"))
    log:write(chunk, "\n")
    local stub = ("io.write(assert(load(%q))())"):format(chunk)
    local pipe = assert(io.popen("ulimit -c 0; exec ]] .. run.lua .. [[ -E -e " .. quote(stub)))
    return setmetatable({
      read = function() return pipe:read(4096) end,
      finish = function() return pipe:close() and "done" or "Aborted", "", "" end,
    }, { __close = function() end })
  end
]]

-- `start(options)` must have the same result with forked and with spawned children, one of which does the named job.
local function assertSpawns(name, env, start)
  local forked = start { env = env }
  env[run.LUA_INIT], env.JOB_LOG = SPAWN, run.write(run.tempdir() .. "/jobs", "")
  local spawned = start { env = env }
  assert.same(forked, spawned)
  assert.matches(('["name"]="%s"'):format(name), run.read(env.JOB_LOG), 1, true)
  return spawned
end

describe("a job in a new process", function()
  for _, case in ipairs {
    { "-l", "write", "Device #0: b GPU" },
    { "--raw", "write", "CL_DEVICE_NAME +b GPU" },
    { "--prop NAME -d 1:0", "write", "CL_DEVICE_NAME +b GPU" },
    { "--select 1:0", "writeBest", "^1:0\tb GPU" },
    { "--rank name=b", "writeRanking", "turned down +a GPU" },
    { "--bench -d 5:0", "measure", "there is no device 5:0" },
    { "--doctor", "examineTogether", "Found " },
  } do
    it("gives what a forked child gives for " .. case[1], function()
      local result = assertSpawns(case[2], fake.env(driver "a", driver "b"), function(options)
        return command.run(case[1], options)
      end)
      assert.matches(case[3], result.stdout .. result.stderr)
    end)
  end

  local function script(code)
    return function(options)
      return run.script(code, options)
    end
  end

  it("finds the loader", function()
    local result = assertSpawns("load", fake.env(driver "a"), script 'print(require("clinfo.icd.loader").inUse().path)')
    assert.matches("libOpenCL", result.stdout)
  end)

  it("shows the loader only the driver that the doctor examines", function()
    local result = assertSpawns("examineAlone", fake.env(driver "a", driver "b"), script [[
      for _, each in ipairs(require("clinfo.doctor.survey").take(10, {}).drivers) do
        print(table.unpack(each.census.platforms))
      end]])
    assert.equal("a\nb\n", result.stdout)
  end)

  it("lets cl.initialize find the driver that fails", function()
    local env, installed = fake.env(driver("x", { call = "load", abort = true }), driver "a")
    local result = assertSpawns("rehearse", env,
      script "print(cl.initialize { isolate = true }[1].file, cl.listCLPlatforms()[1].name)")
    assert.equal(installed[1].icd .. "\ta\n", result.stdout)
  end)

  it("cannot be given a closure", function()
    local work = { module = "_G", name = "pcall", arguments = { function() end } }
    assert.error_matches(function()
      require("clinfo.icd.isolate.job").encode(work, {})
    end, "no literal form")
  end)
end)
