local fake = require "spec.support.fake"

local function machineWith(...)
  local devices = {}
  for position, extensions in ipairs { ... } do
    devices[position] = fake.device("1.2", { CL_DEVICE_NAME = "GPU " .. position, CL_DEVICE_EXTENSIONS = extensions })
  end
  return { platforms = { fake.platform("1.2", { devices = devices }) } }
end

local SHARING = "cl_khr_gl_sharing"

local function refusal(code, machine)
  return (fake.run(("local env = cl.CLEnv(); print(select(2, pcall(function() %s end)))"):format(code), machine))
end

describe("GL sharing", function()
  it("is told by either extension, matched whole", function()
    local code = "for _, device in ipairs(cl.listCLDevices()) do print(cl.checkCLGLInterop(device)) end"
    assert.equal("true\ntrue\nfalse\n", (fake.run(code, machineWith(SHARING, "cl_APPLE_gl_sharing", SHARING .. "2"))))
  end)

  -- To the fake driver, the GL context N is one that device N drives.
  it("makes a context of the devices that can share, calls the hook, and finds the GL device", function()
    assert.equal("hook\t2\nGPU 2\nGPU 1\n", (fake.run([[
      local env = cl.CLEnv()
      function env:initGLMemObjects() print("hook", #self.devices[#self.devices]) end
      env:addContext(1)
      env:addContext(1, { context = 2, glxDisplay = cl.array("int", 1):getPointer() })
      print(env:addQueueGL(2).device.name)
      env.initGLMemObjects = false
      env:addContext(1, { context = 1, eglDisplay = 0x1000 })
      print(env:addQueueGL(3).device.name)
    ]], machineWith(SHARING, SHARING, "cl_khr_icd"))))
  end)

  it("names the extension that a platform lacks", function()
    local message = refusal("env:addContext(1, true)", machineWith "")
    assert.matches("script.lua:1: GL sharing needs cl_khr_gl_sharing", message)
  end)

  for code, message in pairs {
    ["env:addContext(1, true)"] = "needs the host's handles",
    ["env:addContext(1, { glxDisplay = 1 })"] = "needs the handle 'context'",
    ["env:addContext(1, { context = 1, glxDisplai = 1 })"] = "did you mean 'glxDisplay'",
    ["env:addContext(1, { context = 0 })"] = "'context' must be a pointer or address other than 0",
    ["env:addContext(1, { context = io.stdout })"] = "'context' must be a pointer",
    ["env:addContext(1, { context = 9, glxDisplay = 1 })"] = "clCreateContext: CL_INVALID_GL_SHAREGROUP_REFERENCE_KHR",
    ["env:addContext(1); env:addQueueGL(1)"] = "that context does not share with GL",
  } do
    it("refuses " .. code, function()
      assert.matches(message, refusal(code, machineWith(SHARING)), 1, true)
    end)
  end
end)
