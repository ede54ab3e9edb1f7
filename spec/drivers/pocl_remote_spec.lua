-- pocld listens on every interface, so it is only ever started through scripts/remote, in a network namespace.
local broken = require "spec.support.broken"
local compiler = require "spec.support.compiler"
local fake = require "spec.support.fake"
local run = require "spec.support.run"

local function remote(argv, env)
  if run.command({ "unshare", "--map-root-user", "--net", "--pid", "--fork", "true" }).status ~= 0 then
    run.skip "namespaces are not allowed here"
  elseif run.command({ "sh", "-c", "command -v micromamba" }).status ~= 0 then
    run.skip "micromamba, which installs PoCL-Remote, is absent"
  end
  env = env or {}
  env.MARK = run.tempdir()
  local result = run.command(argv, { env = env })
  assert.same({}, broken.survivorsWith("MARK=" .. env.MARK))
  return result
end

local PRELUDE = [[
  local cl = require "clinfo"
  local SOURCE = "kernel void spin(global uint *x, long n) { for (long i = 0; i < n; i++) *x = *x * *x + 1; }"
  -- The servers are this process's older siblings. /proc numbers them as they are seen from outside the namespace.
  local parent = io.open "/proc/self/status":read "a":match "PPid:%s*(%d+)"
  local server = "/proc/" .. io.open(("/proc/%s/task/%s/children"):format(parent, parent)):read "n"
  -- A signal takes effect only when its target gets a processor.
  local function signalFirstServer(signal, state)
    os.execute(("kill -%s %s; while grep -hs ^State: %s/task/*/status | grep -qv '%s'; do sleep 0.01; done")
      :format(signal, os.getenv "POCLD_PIDS":match "%d+", server, state))
  end
  local function killFirstServer(delay)
    if not delay then
      return signalFirstServer("KILL", "zombie")
    end
    os.execute(("(sleep %g; kill -9 %s) &"):format(delay, os.getenv "POCLD_PIDS":match "%d+"))
  end
  -- The server dies during the next request, however short.
  local function freezeThenKill()
    signalFirstServer("STOP", "stopped")
    killFirstServer(0.2)
  end
  local function prepare(device)
    local context = cl.createContext(device)
    local kernel = context:createProgram(SOURCE):build():createCLKernel "spin"
    return context:createCommandQueue(), kernel, context:createBuffer("uint", { 1 }), context
  end
  local function compute(device)
    local queue, kernel, buffer = prepare(device)
    local event = queue:launch(kernel, 1, nil, buffer, 3)
    return queue:read(buffer)[1], event
  end
]]

local function script(code, env)
  local result = remote({ "scripts/remote", run.write(run.tempdir() .. "/script.lua", PRELUDE .. code) }, env)
  assert.equal(0, result.status, result.stderr)
  return result.stdout
end

describe("devices on PoCL-Remote servers", function()
  it("share the work of the example", function()
    local result = remote { "scripts/remote" }
    assert.equal(0, result.status, result.stderr)
    assert.matches("device 0:0.*device 0:1.*primes is right", result.stdout)
  end)

  it("list, select, compute and profile like local ones, on loopback alone", function()
    assert.equal("2\ttrue\n0:1\t26\ttrue\nlo\n", script [[
      local devices = cl.listCLDevices "cpu"
      print(#devices, tostring(devices[2].version):find "pocl%-remote" ~= nil)
      local device = cl.select "!0:0"
      local value, event = compute(device)
      print(device.address, value, event:getDuration() > 0)
      for line in io.popen "ip -brief link show up":lines() do print(line:match "%S+") end]])
  end)

  -- The driver's writer then stamps a request whose call has returned. By default glibc keeps some threads' stacks.
  for stacks, tunables in pairs { keeps = false, frees = "glibc.pthread.stack_cache_size=0" } do
    it(("work when answers overtake the driver's writer, and the C library %s old stacks"):format(stacks), function()
      local preloaded = (os.getenv "LD_PRELOAD" or "") .. " " .. compiler.library "spec/support/late_writer.c"
      -- Without the pauses, the next call's stack would take the place of the one that is gone.
      assert.equal("26\n", script([[
        local function pause(...) os.execute "sleep 0.2"; return ... end
        local queue, kernel, buffer = pause(prepare(pause(cl.listCLDevices())[1]))
        pause(queue:launch(kernel, 1, nil, buffer, 3))
        print(queue:read(buffer)[1])
        pause(queue:release())]], { LD_PRELOAD = preloaded, GLIBC_TUNABLES = tunables }))
    end)
  end

  it("pass on the script's status", function()
    assert.equal(7, remote { "scripts/remote", "-e", "os.exit(7)" }.status)
  end)

  it("stop when the command is ended", function()
    local stopped = [[scripts/remote -e 'io.open(os.getenv "MARK" .. "/up", "w"); os.execute "sleep 60"' &
      until [ -e "$MARK/up" ]; do sleep 0.1; done; kill $!; wait $!; echo $?]]
    assert.equal("143\n", remote { "sh", "-c", stopped }.stdout)
  end)

  it("are missing, with the reason, when a server was gone at the start", function()
    assert.matches("^nil\t.*CL_INVALID_DEVICE", script "killFirstServer(); print(cl.select())")
  end)

  local LOSSES = {
    ["before a launch"] = "killFirstServer(); queue:launch(kernel, 1, nil, buffer, 1):wait()",
    ["during a wait"] = "killFirstServer(0.3); queue:launch(kernel, 1, nil, buffer, 1 << 50):wait()",
    ["during a finish"] = "killFirstServer(0.3); queue:launch(kernel, 1, nil, buffer, 1 << 50); queue:finish()",
    ["during a poll"] = [[killFirstServer(0.3); local event = queue:launch(kernel, 1, nil, buffer, 1 << 50)
      repeat until event:isComplete()]],
    ["during transfers"] = [[local big = context:createBuffer("float", 1 << 24); local host = cl.array("float", 1 << 24)
      killFirstServer(0.3); while true do queue:write(big, host) end]],
    ["during a build"] = "freezeThenKill(); context:createProgram(SOURCE):build()",
    ["as a context is made"] = 'freezeThenKill(); cl.createContext(cl.select "0:0")',
    ["as a queue is made"] = "freezeThenKill(); context:createCommandQueue()",
    ["as a kernel is made"] = [[local program = context:createProgram(SOURCE):build()
      freezeThenKill(); program:createCLKernel "spin"]],
    ["as a buffer is first used"] = [[local fresh = context:createBuffer("uint", { 1 })
      freezeThenKill(); queue:launch(kernel, 1, nil, fresh, 1)]],
  }

  -- Each case mostly waits, so they all run at once, each with servers of its own.
  local outputs
  local function outputOf(name)
    if not outputs then
      local argv = { "sh", "-c", [[scripts/remote -e ''
        for script; do (scripts/remote "$script"; echo "status $?") >"$script.out" & done; wait]], "sh" }
      local files = {}
      for each, work in pairs(LOSSES) do
        argv[#argv + 1] = run.write(run.tempdir() .. "/script.lua", PRELUDE .. ([[
          local queue, kernel, buffer, context = prepare(cl.select "0:0")
          print(select(2, pcall(function() %s end)))]]):format(work))
        files[each] = argv[#argv] .. ".out"
      end
      remote(argv)
      outputs = files
    end
    return run.read(outputs[name])
  end

  for name in pairs(LOSSES) do
    it("raise when their server is killed " .. name .. ", and the script still ends", function()
      assert.matches("^[^\n]*script.lua:%d+: [^\n]*CL_DEVICE_NOT_AVAILABLE.*\nstatus 0\n$", outputOf(name))
    end)
  end

  it("raise on the other server too, which falls silent, while another driver works on", function()
    local env = fake.env(fake.machine())
    local output = script(([[
      os.execute 'cp "$OCL_ICD_VENDORS"pocl.icd %s'
      require("clinfo.core").setVariable("OCL_ICD_VENDORS", %q)
      local survivor = cl.listCLDevices("cpu")[2]
      local queue, kernel, buffer, context = prepare(survivor)
      killFirstServer(0.3)
      print(pcall(function() while true do queue:launch(kernel, 1, nil, buffer, 1000):wait() end end))
      print(pcall(compute, survivor))
      context:release()
      print((compute(cl.select "gpu")))]]):format(env.OCL_ICD_VENDORS, env.OCL_ICD_VENDORS))
    assert.matches("^false\t.*NOT_AVAILABLE.*\nfalse\t.*clCreateContext: CL_DEVICE_NOT_AVAILABLE.*\n1\n$", output)
  end)
end)
