-- Small descriptions of devices and platforms, for the specs of filters and ranking.
local machine = require "clinfo.model.machine"

local cards = {}

local GiB = 1 << 30

local SHORT = {
  name = "CL_DEVICE_NAME",
  vendor = "CL_DEVICE_VENDOR",
  units = "CL_DEVICE_MAX_COMPUTE_UNITS",
  clock = "CL_DEVICE_MAX_CLOCK_FREQUENCY",
  unified = "CL_DEVICE_HOST_UNIFIED_MEMORY",
  memory = "CL_DEVICE_GLOBAL_MEM_SIZE",
  version = "CL_DEVICE_VERSION",
  extensions = "CL_DEVICE_EXTENSIONS",
  width = "CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT",
  available = "CL_DEVICE_AVAILABLE",
  compiler = "CL_DEVICE_COMPILER_AVAILABLE",
  probe = "CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE",
}

-- Short keys that stand for several answers, or for one that needs an extension.
local COMPOSITE = {
  capability = function(answers, value)
    answers.CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV, answers.CL_DEVICE_COMPUTE_CAPABILITY_MINOR_NV = table.unpack(value)
    return "cl_nv_device_attribute_query"
  end,
  bus = function(answers, bus)
    answers.CL_DEVICE_PCI_BUS_INFO_KHR = { pciDomain = 0, pciBus = bus, pciDevice = 0, pciFunction = 0 }
    return "cl_khr_pci_bus_info"
  end,
  uuid = function(answers, byte)
    answers.CL_DEVICE_UUID_KHR = string.char(byte):rep(16)
    return "cl_khr_device_uuid"
  end,
}

local DEFAULTS = {
  CL_DEVICE_TYPE = 4,
  version = "OpenCL 3.0",
  extensions = "cl_khr_fp64",
  memory = 8 * GiB,
  unified = false,
  available = true,
  compiler = true,
}

-- A device's answers from tables of short keys and CL_ names; a later table overrides an earlier one.
function cards.device(...)
  local given, answers = {}, {}
  for _, fields in ipairs { DEFAULTS, ... } do
    for key, value in pairs(fields) do
      given[key] = value
    end
  end
  local extensions = { given.extensions }
  for key, value in pairs(given) do
    if COMPOSITE[key] then
      table.insert(extensions, COMPOSITE[key](answers, value))
    else
      answers[SHORT[key] or key] = value
    end
  end
  answers.CL_DEVICE_EXTENSIONS = table.concat(extensions, " ")
  return answers
end

local function model(fields)
  return function(overrides)
    return cards.device(fields, overrides)
  end
end

local NVIDIA, AMD, INTEL = "NVIDIA Corporation", "Advanced Micro Devices, Inc.", "Intel(R) Corporation"

cards.geforce =
  model { name = "NVIDIA GeForce RTX 3060", vendor = NVIDIA, units = 28, clock = 1777, capability = { 8, 6 } }
cards.radeon = model { name = "gfx1012", vendor = AMD, units = 11, clock = 1900 }
cards.uhd = model { name = "Intel(R) UHD Graphics 630", vendor = INTEL, units = 24, clock = 1100, unified = true }
cards.cpu = model {
  CL_DEVICE_TYPE = 2,
  name = "Intel(R) Core(TM) i7-8750H CPU @ 2.20GHz",
  vendor = "GenuineIntel",
  units = 12,
  clock = 2200,
  width = 8,
  unified = true,
  memory = 16 * GiB,
}

for key, names in pairs {
  cuda = { "NVIDIA CUDA", NVIDIA },
  rocm = { "AMD Accelerated Parallel Processing", AMD },
  intel = { "Intel(R) OpenCL", INTEL },
  apple = { "Apple", "Apple" },
  arm = { "ARM Platform", "ARM" },
  snapdragon = { "QUALCOMM Snapdragon(TM)", "QUALCOMM" },
  pocl = { "Portable Computing Language", "The pocl project" },
  rusticl = { "rusticl", "Mesa/X.org" },
  clover = { "Clover", "Mesa", "OpenCL 1.1 Mesa 21.1.0" },
  on12 = { "OpenCLOn12", "Microsoft" },
  other = { "Other", "Other Inc." },
} do
  -- A platform's answers, with these devices.
  cards[key] = function(...)
    return {
      CL_PLATFORM_NAME = names[1],
      CL_PLATFORM_VENDOR = names[2],
      CL_PLATFORM_VERSION = names[3] or "OpenCL 3.0",
      CL_PLATFORM_EXTENSIONS = "cl_khr_icd",
      CL_PLATFORM_ICD_SUFFIX_KHR = key,
      devices = { ... },
    }
  end
end

-- The machine that has these platforms.
function cards.machine(...)
  return machine.fromDescription { platforms = { ... } }
end

-- The first device of a platform, as an object.
function cards.object(platform)
  return cards.machine(platform):listCLDevices()[1]
end

-- The addresses of devices or of a ranking's entries, as one string.
function cards.addresses(list)
  local addresses = {}
  for index, item in ipairs(list) do
    addresses[index] = (rawget(item, "device") or item).address
  end
  return table.concat(addresses, " ")
end

return cards
