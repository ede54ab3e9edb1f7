-- What reports call the values of enums and the bits of bit fields, in raw and in human form.
local neutral = require "clinfo.base.neutral"

---@class clinfo.Word
---@field value integer the enum's value, or the bit's mask
---@field raw string
---@field human string

-- Human words by type and constant, spelt as clinfo does, slips included, because scripts match its lines. For the same
-- reason a constant that is missing from a type listed here prints as a number.
local HUMAN = {
  deviceType = { DEFAULT = "Default", CPU = "CPU", GPU = "GPU", ACCELERATOR = "Accelerator", CUSTOM = "Custom" },
  cacheType = { NONE = "None", READ_ONLY = "Read-Only", READ_WRITE = "Read/Write" },
  localMemoryType = { NONE = "None", LOCAL = "Local", GLOBAL = "Global" },
  execution = { EXEC_KERNEL = "Run OpenCL kernels", EXEC_NATIVE_KERNEL = "Run native kernels" },
  queue = { OUT_OF_ORDER_MODE = "Out-of-order execution", PROFILING_MODE = "Profiling" },
  fpConfig = {
    DENORM = "Denormals",
    INF_NAN = "Infinity and NANs",
    ROUND_TO_NEAREST = "Round to nearest",
    ROUND_TO_ZERO = "Round to zero",
    ROUND_TO_INF = "Round to infinity",
    FMA = "IEEE754-2008 fused multiply-add",
    SOFT_FLOAT = "Support is emulated in software",
    CORRECTLY_ROUNDED_DIVIDE_SQRT = "Correctly-rounded divide and sqrt operations",
  },
  fpAtomics = {
    GLOBAL_FP_ATOMIC_LOAD_STORE = "Global Load/Store",
    GLOBAL_FP_ATOMIC_ADD = "Global Add",
    GLOBAL_FP_ATOMIC_MIN_MAX = "Global Min/Max",
    LOCAL_FP_ATOMIC_LOAD_STORE = "Local Load/Store",
    LOCAL_FP_ATOMIC_ADD = "Local Add",
    LOCAL_FP_ATOMIC_MIN_MAX = "Local Min/Max",
  },
  svm = {
    COARSE_GRAIN_BUFFER = "Coarse-grained buffer sharing",
    FINE_GRAIN_BUFFER = "Fine-grained buffer sharing",
    FINE_GRAIN_SYSTEM = "Fine-grained system sharing",
    ATOMICS = "Atomics",
  },
  atomics = {
    ORDER_RELAXED = "relaxed",
    ORDER_ACQ_REL = "acquire/release",
    ORDER_SEQ_CST = "sequentially-consistent",
    SCOPE_WORK_ITEM = "work-item scope",
    SCOPE_WORK_GROUP = "work-group scope",
    SCOPE_DEVICE = "device scope",
    SCOPE_ALL_DEVICES = "all-devices scope",
  },
  deviceEnqueue = { SUPPORTED = "supported", REPLACEABLE_DEFAULT = "replaceable default queue" },
  partitionTypes = {
    NONE = "None",
    EQUALLY = "equally",
    BY_COUNTS = "by counts",
    BY_AFFINITY_DOMAIN = "by affinity domain",
    BY_NAMES_INTEL = "by names (Intel)",
    BY_NAMES = "by names (Intel)",
  },
  affinityDomains = {
    NUMA = "NUMA",
    L4_CACHE = "L4 cache",
    L3_CACHE = "L3 cache",
    L2_CACHE = "L2 cache",
    L1_CACHE = "L1 cache",
    NEXT_PARTITIONABLE = "next partitionable",
    NEXT_FISSIONABLE = "next fissionable",
  },
  memoryHandleTypes = {
    OPAQUE_FD = "Opaque FD",
    OPAQUE_WIN32 = "Opaqe Win32",
    OPAQUE_WIN32_KMT = "Opaque Win32 KMT",
    D3D11_TEXTURE = "D3D11 Texture",
    D3D11_TEXTURE_KMT = "D3D11 Texture KMT",
    D3D12_HEAP = "D3D12 Heap",
    D3D12_RESOURCE = "D3D12 Resource",
    DMA_BUF = "DMA buffer",
  },
  semaphoreTypes = { BINARY = "Binary" },
  semaphoreHandleTypes = {
    OPAQUE_FD = "Opaque FD",
    OPAQUE_WIN32 = "Opaque Win32",
    OPAQUE_WIN32_KMT = "Opaque Win32 KMT",
    SYNC_FD = "Sync FD",
    D3D12_FENCE = "D3D12 Fence",
  },
  commandBuffer = {
    KERNEL_PRINTF = "kernel printf",
    DEVICE_SIDE_ENQUEUE = "device side enqueue",
    SIMULTANEOUS_USE = "simultaneous use",
    OUT_OF_ORDER = "out of order",
  },
  mutableDispatch = {
    GLOBAL_OFFSET = "Global Offset",
    GLOBAL_SIZE = "Local Offset",
    LOCAL_SIZE = "Local Size",
    ARGUMENTS = "Arguments",
    EXEC_INFO = "Exec Info",
  },
  terminate = { CONTEXT = "Context" },
  terminationArm = { SUCCESS = "Controlled Success", FAILURE = "Controlled Failurure", QUERY = "Query" },
  schedulingArm = {
    KERNEL_BATCHING = "Kernel batching",
    WORKGROUP_BATCH_SIZE = "Work-group batch size",
    WORKGROUP_BATCH_SIZE_MODIFIER = "Work-group batch size modifier",
    DEFERRED_FLUSH = "Deferred flush",
    REGISTER_ALLOCATION = "Register allocation",
    WARP_THROTTLING = "Warp throttling",
    COMPUTE_UNIT_BATCH_QUEUE_SIZE = "Compute unit batch queue size",
  },
  featuresIntel = { DP4A = "DP4A", DPAS = "DPAS" },
  usmIntel = {
    ACCESS = "USM access",
    ATOMIC_ACCESS = "USM atomic access",
    CONCURRENT_ACCESS = "USM concurrent access",
    CONCURRENT_ATOMIC_ACCESS = "USM concurrent atomic access",
  },
  queueCapabilitiesIntel = {
    CREATE_SINGLE_QUEUE_EVENTS = "create single-queue events",
    CREATE_CROSS_QUEUE_EVENTS = "create cross-queue events",
    SINGLE_QUEUE_EVENT_WAIT_LIST = "single-queue wait list",
    CROSS_QUEUE_EVENT_WAIT_LIST = "cross-queue wait list",
    TRANSFER_BUFFER = "transfer buffer",
    TRANSFER_BUFFER_RECT = "transfer buffer rect",
    MAP_BUFFER = "map buffer",
    FILL_BUFFER = "fill buffer",
    TRANSFER_IMAGE = "transfer image",
    MAP_IMAGE = "map image",
    FILL_IMAGE = "fill image",
    TRANSFER_BUFFER_IMAGE = "transfer buffer to image",
    TRANSFER_IMAGE_BUFFER = "transfer image to buffer",
    MARKER = "marker enqueue",
    BARRIER = "barrier enqueue",
    KERNEL = "kernel enqueue",
  },
}
HUMAN.partitionTypesExt, HUMAN.affinityDomainsExt = HUMAN.partitionTypes, HUMAN.affinityDomains

-- Where clinfo's raw name is not that of the headers.
local RAW = { CL_DEVICE_PARTITION_BY_NAMES_EXT = "CL_DEVICE_PARTITION_BY_NAMES_INTEL_EXT" }

---@param type clinfo.PropertyType
---@return clinfo.Word[]
local function collect(type)
  local list, known = {}, HUMAN[type.name]
  for _, constant in ipairs((type.element or type).constants) do
    if not known or known[constant.name] then
      local human = known and known[constant.name] or neutral.lower(constant.name):gsub("_", " ")
      local word = { value = constant.value, raw = RAW[constant.symbol] or constant.symbol, human = human }
      table.insert(list, type.name == "deviceType" and 1 or #list + 1, word)
    end
  end
  if type.name == "deviceType" then
    table.insert(list, 1, { value = 1 << 5, raw = "CL_DEVICE_TYPE_ALL", human = "All" })
  end
  return list
end

local words = {}

---@type table<clinfo.PropertyType, clinfo.Word[]>
local collected = {}

---The words of a bit field, an enum or a list of enums, in the order in which they print.
---@param type clinfo.PropertyType
---@return clinfo.Word[]
function words.of(type)
  collected[type] = collected[type] or collect(type)
  return collected[type]
end

---The kinds of shared context in Intel's list of simultaneous interops.
---@type clinfo.Word[]
words.interops = {
  { value = 0x2008, raw = "CL_GL_CONTEXT_KHR", human = "GL" },
  { value = 0x2009, raw = "CL_EGL_DISPALY_KHR", human = "EGL" },
  { value = 0x200A, raw = "CL_GLX_DISPLAY_KHR", human = "GLX" },
  { value = 0x200B, raw = "CL_WGL_HDC_KHR", human = "WGL" },
  { value = 0x200C, raw = "CL_CGL_SHAREGROUP_KHR", human = "CGL" },
  { value = 0x2025, raw = "CL_CONTEXT_ADAPTER_D3D9_KHR", human = "D3D9 (KHR)" },
  { value = 0x2026, raw = "CL_CONTEXT_ADAPTER_D3D9EX_KHR", human = "D3D9Ex (KHR)" },
  { value = 0x2027, raw = "CL_CONTEXT_ADAPTER_DXVA_KHR", human = "DXVA (KHR)" },
  { value = 0x4014, raw = "CL_CONTEXT_D3D10_DEVICE_KHR", human = "D3D10" },
  { value = 0x401D, raw = "CL_CONTEXT_D3D11_DEVICE_KHR", human = "D3D11" },
  { value = 0x4026, raw = "CL_CONTEXT_D3D9_DEVICE_INTEL", human = "D3D9 (INTEL)" },
  { value = 0x4072, raw = "CL_CONTEXT_D3D9EX_DEVICE_INTEL", human = "D3D9Ex (INTEL)" },
  { value = 0x4073, raw = "CL_CONTEXT_DXVA_DEVICE_INTEL", human = "DXVA (INTEL)" },
  { value = 0x4097, raw = "CL_CONTEXT_VA_API_DISPLAY_INTEL", human = "VA-API" },
}

return words
