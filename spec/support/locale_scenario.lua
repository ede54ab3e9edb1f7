-- Prints much of what the module can say, for spec/embedding/locale_spec.lua. It leaves every number to the module.
-- Usage: lua5.4 locale_scenario.lua PART FOLDER [LOCALE [before|after]], where it is set before or after loading.
local part, folder, locale, when = ...

if when == "before" then
  assert(os.setlocale(locale))
end
local cl = require "clinfo"

local function show(action, ...)
  local results = table.pack(pcall(action, ...))
  for position = 2, results.n do
    -- `%q` is exact, and has a point in every locale.
    print(math.type(results[position]) and ("%q"):format(results[position]) or results[position])
  end
end

local function contents(path)
  local file <close> = assert(io.open(path, "rb"))
  return file:read "a"
end

local parts = {}

function parts.choosing()
  for _, selector in ipairs {
    "GPU,NVIDIA", "vendor=INTEL", "name=IRIS", "memory>=11.5GiB", "MAXCLOCKFREQUENCY>1.5GHz", "memory>1,5GiB",
    "CL_KHR_ICD", "IMAGESUPPORT", "localMemType=LOCAL", "name=\xC4", "cl_\xE4", "gpu\xE4 x", "IMAGESUPORT=1",
  } do
    show(cl.select, selector)
    show(cl.rank, selector)
  end
  show(cl.filters.where, "maxComputeUnits", ">", 1.5)
  show(cl.filters.name, "\xE4")
  show(cl.listCLDevices, cl.filters.where("maxComputeUnits", ">", 28.5))
  show(cl.rank)
  for _, device in ipairs(cl.listCLDevices()) do
    print(device, device.platform, device.extensions, device.maxWorkItemSizes, device.singleFpConfig)
    show(device.getPeakFlops, device)
    show(function() return device.imageSupport, device:isImageSupportAvailable() end)
  end
end

function parts.reports()
  local before = cl.snapshot()
  for _, format in ipairs { "human", "raw", "json", "amd", "list" } do
    local report = cl.report({ format = format }):gsub("(Platform ID:%s+)0x%x+", "%10x1") -- an address
    local machine = assert(cl.parse(report))
    print(report, machine, cl.report { machine = machine, format = "json" }, cl.diff(before, machine))
    show(machine.rank, machine)
    show(cl.parse, (report:gsub("Iris", "\xCEris"):gsub("cl_khr_icd", "cl_khr_\xEEcd")))
    show(cl.diff, before, cl.parse((report:gsub("12884901888", "12000000000"):gsub("cl_khr_spir", "cl_Khr_spir"))))
  end
  show(cl.report, { properties = { "device_vendor_id", "image" } })
  show(cl.report, { properties = { "\xE4" } })
  show(cl.doctor)
end

function parts.messages()
  local device = cl.listCLDevices()[1]
  show(function() return device.IMAGESUPPORT end)
  show(function() device[1.5] = true end)
  show(function() return device.version:isAtLeast(1.5) end)
  show(function() return device.version .. 1.5 end)
  show(cl.array, "INT", 1)
  show(cl.array, "int", { 1.5 })
  show(cl.array, "int", 2.5)
  show(cl.report, { format = "LIST" })
  show(cl.roundUp, 1.5, 2)
  for _, path in ipairs { folder, folder .. "/none/none" } do
    show(cl.load, path)
    show(cl.loadArray, path)
    show(cl.readSource, path)
    show(function() return cl.array("int", 1):save(path) end)
    show(function() return cl.snapshot():save(path) end)
  end
  for _, subject in ipairs { cl, device, "queue", "createImage2d", "LISTCLDEVICES", "\xE4.select" } do
    show(cl.help, subject)
  end
end

function parts.objects()
  local array = cl.array("float2", { { 1.5, -0.25 }, { 1e-7, 3 } })
  local list = array:toTable()
  list.a, list.B, list[0.5] = 1.0, 2.5, "half"
  print(array, list, cl.scalar("float", 2.5), cl.define("X", 2.5), cl.define("X", 0.1 + 0.2), cl.CPUTimer(1.5))
  assert(array:save(folder .. "/array.npy"))
  print(contents(folder .. "/array.npy"), cl.loadArray(folder .. "/array.npy"))
  local slow, fast = cl.ProfilingInfo "slow", cl.ProfilingInfo "fast"
  slow[1], fast[1] = 12.5, 1.5
  slow[2], fast[2] = 13.25, 2.75
  print(slow, slow:report(), fast:report(slow, "title"))
  local context <close> = assert(cl.createContext "vendor=nvidia")
  local queue, buffer = context:createCommandQueue(), context:createBuffer("float", 64)
  local event = queue:writeAsync(buffer, cl.array("float", 64))
  event:wait()
  assert(cl.trace(folder .. "/trace.json", { event }))
  print(context, queue, buffer, event, contents(folder .. "/trace.json"))
  local kernel = context:createProgram("kernel void k(global float *x) {}"):build():createCLKernel "k"
  show(queue.launch, queue, kernel, 1.5, nil, buffer)
  show(queue.launch, queue, kernel, 64, nil, 1.5)
  show(queue.profile, queue, kernel, 64, nil, buffer)
  show(queue.tune, queue, kernel, 64, buffer)
end

-- Its drivers are missing or crash.
function parts.doctor()
  show(cl.doctor)
end

-- This one needs a real driver.
function parts.kernels()
  local context <close> = assert(cl.createContext())
  local queue, x = context:createCommandQueue(), context:createBuffer("float", { 0.5, 1.5, 2.5 })
  local program = context:createProgram [[
    typedef float real;
    kernel void k(global float *x, real r) { x[0] = 10 * S + clamp(0.0f, a, B) + r; }
  ]]
  local kernel = program:build({ S = 2.5, a = 0.25, B = 0.75 }):createCLKernel "k"
  show(function() queue:launch(kernel, 1, nil, x, "1.55") end)
  queue:launch(kernel, 1, nil, x, "1,55") -- four packed bytes, and no numeral
  print(queue:read(x), queue:read(queue:map("x * 1.5f + I", { x = x, I = 0.25 })))
  show(queue.map, queue, "x", { x = x, [1.5] = 1 })
  show(queue.histogram, queue, x, 2, 2.5, 0.5)
end

if when == "after" then
  parts[part]() -- loads what it needs
  print "\f"
  assert(os.setlocale(locale))
end
parts[part]()
assert(os.setlocale() == (locale or "C") and (tostring(1.5) == "1,5") == (locale ~= nil), "the locale has changed")
