local compute = require "spec.support.compute"
local drivers = require "spec.support.drivers"
local fake = require "spec.support.fake"

describe("a kernel's sub-groups", function()
  for _, driver in ipairs { "pocl7", "intel" } do
    it("are as large and as many as the kernel finds them on " .. driver, function()
      local output = compute.script([[
        local k = context:createProgram([=[kernel void k(global uint *out) {
          out[0] = get_max_sub_group_size(), out[1] = get_num_sub_groups(); }]=])
          :build "-cl-std=CL3.0":createCLKernel "k"
        local api, out = cl.getLowLevelCLInterfaceForDevice(context.device), context:createBuffer("uint", 2)
        local function ask(name, input) return api.clGetKernelSubGroupInfo(k, nil, "CL_KERNEL_" .. name, input) end
        for _, size in ipairs { 64, { 32, 2 } } do
          queue:launch(k, size, size, out)
          local found = queue:read(out)
          print(found[1] == k:getSubGroupSize(size), found[2] == ask("SUB_GROUP_COUNT_FOR_NDRANGE", size))
        end
        local size = ask("LOCAL_SIZE_FOR_SUB_GROUP_COUNT", 1)
        assert(tostring(size):find "^{%d+, %d+, %d+}$")
        print(ask("SUB_GROUP_COUNT_FOR_NDRANGE", size), ask "MAX_NUM_SUB_GROUPS" > 0, ask "COMPILE_NUM_SUB_GROUPS")
      ]], drivers.env(driver))
      assert.equal("true\ttrue\ntrue\ttrue\n1\ttrue\t0\n", output)
    end)
  end

  local ASK = 'local k = kernel "kernel void k() {}"; print(pcall(k.getSubGroupSize, k, %s))'

  it("are asked about through the extension before OpenCL 2.1", function()
    local machine = fake.machine({ CL_DEVICE_EXTENSIONS = "cl_khr_subgroups" }, "2.0")
    assert.equal("true\t32\n", (compute.script(ASK:format "{ 8, 8 }", fake.env(machine))))
  end)

  it("name what a device lacks, and need a local size", function()
    local without = fake.env(fake.machine { CL_DEVICE_MAX_NUM_SUB_GROUPS = 0 })
    assert.matches("has no sub%-groups, which need cl_khr_subgroups", compute.script(ASK:format(8), without))
    for _, wrong in ipairs { "nil", "0", "{ 1, 1, 1, 1 }", "'8'" } do
      assert.matches("^false.*the local size must be", (compute.script(ASK:format(wrong), fake.env(fake.machine()))))
    end
  end)
end)
