local cards = require "spec.support.cards"
local cl = require "clinfo"
local compiler = require "spec.support.compiler"
local compute = require "spec.support.compute"
local core = require "clinfo.core"
local fake = require "spec.support.fake"
local run = require "spec.support.run"
local system = require "spec.support.system"

local MiB, GiB = 1 << 20, 1 << 30

describe("an AMD card's free memory", function()
  local function radeon(kibibytes)
    local extensions = "cl_amd_device_attribute_query"
    return cards.radeon { extensions = extensions, CL_DEVICE_GLOBAL_FREE_MEMORY_AMD = { kibibytes, kibibytes // 2 } }
  end

  it("is its driver's figure in bytes, live and saved", function()
    local platform = cards.rocm(radeon(1 << 20), radeon(6 << 20))
    local code = 'print(cl.listCLDevices()[1]:getFreeMemory(), cl.select("free>=4GiB").address)'
    assert.equal(GiB .. "\t0:1\n", (fake.run(code, { platforms = { platform } })))
    assert.equal(GiB, cards.object(platform):getFreeMemory())
    assert.matches("fails free>7G %(it has 6 GiB free%)", (select(2, cards.machine(platform):select "free>7G")))
  end)

  it("is unknown if that figure cannot be bytes", function()
    assert.is_nil((cards.object(cards.rocm(radeon(-2))):getFreeMemory()))
  end)
end)

describe("unknown free memory", function()
  it("fails every comparison, with the reason", function()
    local saved = cards.machine(cards.cuda(cards.geforce { uuid = 1 }), cards.pocl(cards.cpu()))
    assert.same({ nil, "the report does not tell" }, { saved:select("cpu"):getFreeMemory() })
    for _, term in ipairs { "free>=0", "free<1T", "free!=1" } do
      local device, message = saved:select(term)
      assert.is_nil(device)
      assert.matches("its free memory is unknown: the report does not tell", message)
    end
  end)

  it("is that of another vendor's GPU, and of a remote CPU", function()
    local remote = cards.cpu { version = "OpenCL 3.0 PoCL HSTR: pocl-remote: cpu" }
    local code = "for _, device in ipairs(cl.listCLDevices()) do print(device:getFreeMemory()) end"
    local expected = "nil\tits driver does not tell\nnil\tthe device is on another machine\n"
    assert.equal(expected, (fake.run(code, { platforms = { cards.other(cards.uhd(), remote) } })))
  end)
end)

describe("an NVIDIA card's free memory", function()
  local FIRST, SECOND = "abababab-abab-abab-abab-abababababab", "02020202-0202-0202-0202-020202020202"
  local ASK = "print(cl.select():getFreeMemory())"
  local folder

  lazy_setup(function()
    folder = compiler.folderWith("libnvidia-ml.so.1", "spec/support/nvml.c")
  end)

  -- `known` has the free bytes for each of NVML's keys; the script finds the first one's file in FILE.
  local function withNvml(code, platform, known, env)
    local words, variables = {}, fake.env { platforms = { platform } }
    for key, bytes in pairs(known) do
      variables.FILE = run.write(run.tempdir() .. "/free", tostring(bytes))
      words[#words + 1] = key .. "=" .. variables.FILE
    end
    variables.FAKE_NVML_CARDS, variables.LD_LIBRARY_PATH = table.concat(words, " "), folder
    require("pl.tablex").update(variables, env or {})
    local inherited = os.getenv "LD_LIBRARY_PATH"
    variables.LD_LIBRARY_PATH = variables.LD_LIBRARY_PATH .. (inherited and ":" .. inherited or "")
    local result = run.script(code, { env = variables })
    assert.equal(0, result.status, result.stderr)
    return result.stdout, result.stderr
  end

  it("finds the idle one of two cards by its UUID", function()
    local platform = cards.cuda(cards.geforce { uuid = 0xAB, bus = 1 }, cards.geforce { uuid = 2, bus = 2 })
    local known = { ["GPU-" .. FIRST] = GiB, ["GPU-" .. SECOND] = 9 * GiB, ["0000:01:00.0"] = 20 * GiB }
    assert.equal("0:1\n", (withNvml('print(cl.select("gpu, free>=8GiB").address)', platform, known)))
  end)

  it("goes by the PCI address without a UUID that NVML knows", function()
    for _, card in ipairs { cards.geforce { bus = 0xC1 }, cards.geforce { bus = 0xC1, uuid = 2 } } do
      assert.equal("5\n", (withNvml(ASK, cards.cuda(card), { ["0000:c1:00.0"] = 5 })))
    end
  end)

  it("is a MIG instance's own, never its card's", function()
    local platform = cards.cuda(cards.geforce { name = "NVIDIA A100-SXM4-40GB MIG 1g.5gb", uuid = 2, bus = 1 })
    assert.equal("5\n", (withNvml(ASK, platform, { ["MIG-" .. SECOND] = 5, ["0000:01:00.0"] = 40 })))
    assert.matches("^nil\tNVML does not know", (withNvml(ASK, platform, { ["0000:01:00.0"] = 40 })))
  end)

  it("is read anew each time", function()
    local code = ASK .. '; io.open(os.getenv "FILE", "w"):write("3"):close(); ' .. ASK
    assert.equal("7\n3\n", (withNvml(code, cards.cuda(cards.geforce { bus = 1 }), { ["0000:01:00.0"] = 7 })))
  end)

  it("opens NVML only when asked", function()
    local platform = cards.cuda(cards.geforce { bus = 1 })
    assert.equal("", (select(2, withNvml('tostring(cl.rank "mem>1G"); cl.snapshot()', platform, {}))))
    assert.equal("NVML loaded\n", (select(2, withNvml(ASK, platform, {}))))
  end)

  it("is unknown with the reason when NVML fails", function()
    local platform = cards.cuda(cards.geforce { bus = 1 })
    assert.equal("nil\tNVML has lost the card\n", (withNvml(ASK, platform, { ["0000:01:00.0"] = -15 })))
    assert.equal("nil\tNVML failed with error 999\n", (withNvml(ASK, platform, {}, { FAKE_NVML_START = 999 })))
    assert.matches("^nil\t.*no UUID or PCI address", (withNvml(ASK, cards.cuda(cards.geforce()), {})))
    local empty = compiler.folderWith("libnvidia-ml.so.1", "-x", "c", "/dev/null")
    assert.matches("^nil\t.*NVML is not installed", (withNvml(ASK, platform, {}, { LD_LIBRARY_PATH = empty })))
  end)

  it("falls when a buffer is written", function()
    if not cl.select "gpu, vendor=nvidia" then
      pending "the driver has no NVIDIA GPU"
    end
    local context <close>, queue = compute.open()
    local device = context.device
    local kernel = compute.kernel(context, "kernel void k(global int16 *x) { x[get_global_id(0)] = 1; }")
    local before = assert(device:getFreeMemory())
    -- A quarter of the card, so that what other processes take and free meanwhile does not hide it.
    local size = math.min(device.maxMemAllocSize, before // 4) // MiB * MiB
    assert.is_true(before < device.globalMemSize * 1.1)
    local buffer = context:createBuffer("int", size // 4)
    queue:launch(kernel, size // 64, nil, buffer):wait()
    local after = assert(device:getFreeMemory())
    assert.near(size, before - after, size / 2)
    assert.equal(device, cl.select(device.address, "free>=" .. after - size // 2))
    assert.is_nil((cl.select(device.address, "free>=" .. after + size // 2)))
  end)
end)

describe("the host's free memory", function()
  local MEMINFO = "MemTotal:       16777216 kB\nMemFree:         1048576 kB\nMemAvailable:    8388608 kB\n"

  local function freeWith(files)
    files["proc/meminfo"] = MEMINFO
    return core.hostFreeMemory(system.root(files))
  end

  it("is a live CPU's", function()
    local total = run.read("/proc/meminfo"):match "MemTotal: *(%d+)" * 1024
    local code = 'print(cl.select("free>=1MiB"):getFreeMemory(), (cl.select "free>=1000T"))'
    local bytes, none = fake.run(code, "pocl"):match "(%d+)\t(%a+)"
    assert.is_true(tonumber(bytes) > MiB and tonumber(bytes) < total)
    assert.equal("nil", none)
  end)

  it("is what the system has available, or unknown", function()
    assert.equal(8 * GiB, freeWith {})
    assert.equal(8 * GiB, freeWith { ["proc/self/cgroup"] = "0::/\n", ["sys/fs/cgroup/memory.max"] = "max\n" })
    assert.is_nil((core.hostFreeMemory(system.root {})))
  end)

  it("keeps within the tightest control group, whose cached files count as free", function()
    assert.equal(GiB + 300 * MiB, freeWith {
      ["proc/self/cgroup"] = "0::/job/step\n",
      ["sys/fs/cgroup/job/step/memory.max"] = 6 * GiB,
      ["sys/fs/cgroup/job/step/memory.current"] = GiB,
      ["sys/fs/cgroup/job/memory.max"] = 4 * GiB,
      ["sys/fs/cgroup/job/memory.current"] = 3 * GiB,
      ["sys/fs/cgroup/job/memory.stat"] = ("anon 5\ninactive_file %d\nactive_file %d\n"):format(200 * MiB, 100 * MiB),
    })
  end)

  it("knows the older control groups, with a container's own mounted as the top", function()
    local files = {
      ["proc/self/cgroup"] = "5:cpu,cpuacct:/docker/1f\n4:memory:/docker/1f\n0::/\n",
      ["sys/fs/cgroup/memory/memory.limit_in_bytes"] = 2 * GiB,
      ["sys/fs/cgroup/memory/memory.usage_in_bytes"] = GiB,
    }
    assert.equal(GiB, freeWith(files))
    files["sys/fs/cgroup/memory/memory.usage_in_bytes"] = 3 * GiB
    assert.equal(0, freeWith(files))
  end)
end)
