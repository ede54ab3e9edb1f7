-- The names of enum values and of the bits of bit fields.

---@class clinfo.Constant
---@field value integer the enum's value, or the bit's mask
---@field symbol string its name in the OpenCL headers
---@field name string its name in a property's value

---Builds a list of constants in order of value.
---@param pattern string makes the symbol from a name
---@param names table<integer, string|string[]> by value: a name, or a name and a symbol that breaks the pattern
---@return clinfo.Constant[]
local function enum(pattern, names)
  local constants = {}
  for value, name in pairs(names) do
    local spellings = type(name) == "table" and name or { name, pattern:format(name) }
    constants[#constants + 1] = { value = value, name = spellings[1], symbol = spellings[2] }
  end
  table.sort(constants, function(a, b)
    return a.value < b.value
  end)
  return constants
end

---As `enum`, with the names keyed by bit position.
---@param pattern string
---@param names table<integer, string|string[]>
---@return clinfo.Constant[]
local function bits(pattern, names)
  local constants = enum(pattern, names)
  for _, constant in ipairs(constants) do
    constant.value = 1 << constant.value
  end
  return constants
end

local NONE = { "NONE", "CL_NONE" }

-- Where JOCL has a name for a constant, that is the name.
return {
  deviceType = bits("CL_DEVICE_TYPE_%s", { [0] = "DEFAULT", "CPU", "GPU", "ACCELERATOR", "CUSTOM" }),
  cacheType = enum("CL_%s_CACHE", { [0] = NONE, "READ_ONLY", "READ_WRITE" }),
  localMemoryType = enum("CL_%s", { [0] = NONE, "LOCAL", "GLOBAL" }),
  execution = bits("CL_%s", { [0] = "EXEC_KERNEL", "EXEC_NATIVE_KERNEL" }),
  fpConfig = bits("CL_FP_%s", {
    [0] = "DENORM", "INF_NAN", "ROUND_TO_NEAREST", "ROUND_TO_ZERO", "ROUND_TO_INF", "FMA", "SOFT_FLOAT",
    "CORRECTLY_ROUNDED_DIVIDE_SQRT",
  }),
  queue = bits("CL_QUEUE_%s", {
    [0] = { "OUT_OF_ORDER_MODE", "CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE" },
    { "PROFILING_MODE", "CL_QUEUE_PROFILING_ENABLE" },
    "ON_DEVICE",
    "ON_DEVICE_DEFAULT",
    [29] = "NO_SYNC_OPERATIONS_INTEL",
    [31] = "THREAD_LOCAL_EXEC_ENABLE_INTEL",
  }),
  svm = bits("CL_DEVICE_SVM_%s", { [0] = "COARSE_GRAIN_BUFFER", "FINE_GRAIN_BUFFER", "FINE_GRAIN_SYSTEM", "ATOMICS" }),
  atomics = bits("CL_DEVICE_ATOMIC_%s", {
    [0] = "ORDER_RELAXED", "ORDER_ACQ_REL", "ORDER_SEQ_CST", "SCOPE_WORK_ITEM", "SCOPE_WORK_GROUP", "SCOPE_DEVICE",
    "SCOPE_ALL_DEVICES",
  }),
  deviceEnqueue = bits("CL_DEVICE_QUEUE_%s", { [0] = "SUPPORTED", "REPLACEABLE_DEFAULT" }),
  dotProduct = bits("CL_DEVICE_INTEGER_DOT_PRODUCT_%s", { [0] = "INPUT_4x8BIT_PACKED", "INPUT_4x8BIT" }),
  partitionTypes = enum("CL_DEVICE_PARTITION_%s", {
    [0] = NONE,
    [0x1086] = "EQUALLY",
    [0x1087] = "BY_COUNTS",
    [0x1088] = "BY_AFFINITY_DOMAIN",
    [0x4052] = "BY_NAMES_INTEL",
  }),
  affinityDomains = bits("CL_DEVICE_AFFINITY_DOMAIN_%s", {
    [0] = "NUMA", "L4_CACHE", "L3_CACHE", "L2_CACHE", "L1_CACHE", "NEXT_PARTITIONABLE",
  }),

  partitionTypesExt = enum("CL_DEVICE_PARTITION_%s_EXT", {
    [0] = NONE,
    [0x4050] = "EQUALLY",
    [0x4051] = "BY_COUNTS",
    [0x4052] = "BY_NAMES",
    [0x4053] = "BY_AFFINITY_DOMAIN",
  }),
  affinityDomainsExt = enum("CL_AFFINITY_DOMAIN_%s_EXT", {
    "L1_CACHE", "L2_CACHE", "L3_CACHE", "L4_CACHE", [0x10] = "NUMA", [0x100] = "NEXT_FISSIONABLE",
  }),
  fpAtomics = bits("CL_DEVICE_%s_EXT", {
    [0] = "GLOBAL_FP_ATOMIC_LOAD_STORE",
    [1] = "GLOBAL_FP_ATOMIC_ADD",
    [2] = "GLOBAL_FP_ATOMIC_MIN_MAX",
    [16] = "LOCAL_FP_ATOMIC_LOAD_STORE",
    [17] = "LOCAL_FP_ATOMIC_ADD",
    [18] = "LOCAL_FP_ATOMIC_MIN_MAX",
  }),
  memoryHandleTypes = enum("CL_EXTERNAL_MEMORY_HANDLE_%s_KHR", {
    [0x2060] = "OPAQUE_FD",
    [0x2061] = "OPAQUE_WIN32",
    [0x2062] = "OPAQUE_WIN32_KMT",
    [0x2063] = "D3D11_TEXTURE",
    [0x2064] = "D3D11_TEXTURE_KMT",
    [0x2065] = "D3D12_HEAP",
    [0x2066] = "D3D12_RESOURCE",
    [0x2067] = "DMA_BUF",
    [0x2069] = "OPAQUE_WIN32_NAME",
    [0x2070] = "ANDROID_HARDWARE_BUFFER",
  }),
  semaphoreTypes = enum("CL_SEMAPHORE_TYPE_%s_KHR", { "BINARY" }),
  semaphoreHandleTypes = enum("CL_SEMAPHORE_HANDLE_%s_KHR", {
    [0x2055] = "OPAQUE_FD",
    [0x2056] = "OPAQUE_WIN32",
    [0x2057] = "OPAQUE_WIN32_KMT",
    [0x2058] = "SYNC_FD",
    [0x2059] = "D3D12_FENCE",
    [0x2068] = "OPAQUE_WIN32_NAME",
  }),
  commandBuffer = bits("CL_COMMAND_BUFFER_CAPABILITY_%s_KHR", {
    [0] = "KERNEL_PRINTF", "DEVICE_SIDE_ENQUEUE", "SIMULTANEOUS_USE", "OUT_OF_ORDER", "MULTIPLE_QUEUE",
  }),
  platformCommandBuffer = bits("CL_COMMAND_BUFFER_PLATFORM_%s_KHR", {
    [0] = "UNIVERSAL_SYNC", "REMAP_QUEUES", "AUTOMATIC_REMAP",
  }),
  mutableDispatch = bits("CL_MUTABLE_DISPATCH_%s_KHR", {
    [0] = "GLOBAL_OFFSET", "GLOBAL_SIZE", "LOCAL_SIZE", "ARGUMENTS", "EXEC_INFO",
  }),
  terminate = bits("CL_DEVICE_TERMINATE_CAPABILITY_%s_KHR", { [0] = "CONTEXT" }),
  kernelClock = bits("CL_DEVICE_KERNEL_CLOCK_%s_KHR", { [0] = "SCOPE_DEVICE", "SCOPE_WORK_GROUP", "SCOPE_SUB_GROUP" }),
  svmType = bits("CL_SVM_CAPABILITY_%s_KHR", {
    [0] = "SINGLE_ADDRESS_SPACE", "SYSTEM_ALLOCATED", "DEVICE_OWNED", "DEVICE_UNASSOCIATED", "CONTEXT_ACCESS",
    "HOST_OWNED", "HOST_READ", "HOST_WRITE", "HOST_MAP", "DEVICE_READ", "DEVICE_WRITE", "DEVICE_ATOMIC_ACCESS",
    "CONCURRENT_ACCESS", "CONCURRENT_ATOMIC_ACCESS", "INDIRECT_ACCESS",
  }),

  terminationArm = bits("CL_DEVICE_CONTROLLED_TERMINATION_%s_ARM", { [0] = "SUCCESS", "FAILURE", "QUERY" }),
  schedulingArm = bits("CL_DEVICE_SCHEDULING_%s_ARM", {
    [0] = "KERNEL_BATCHING", "WORKGROUP_BATCH_SIZE", "WORKGROUP_BATCH_SIZE_MODIFIER", "DEFERRED_FLUSH",
    "REGISTER_ALLOCATION", "WARP_THROTTLING", "COMPUTE_UNIT_BATCH_QUEUE_SIZE", "COMPUTE_UNIT_LIMIT",
  }),
  memoryImg = bits("CL_MEM_ALLOC_%s_IMG", {
    [0] = "RELAX_REQUIREMENTS", "GPU_WRITE_COMBINE", "GPU_CACHED", "CPU_LOCAL", "GPU_LOCAL", "GPU_PRIVATE",
  }),
  schedulingImg = bits("CL_DEVICE_WORK_GROUP_%s_IMG", {
    [0] = "SCHEDULING_ALGORITHM_LINEAR_ORDER",
    [1] = "SCHEDULING_ALGORITHM_MORTON_ORDER",
    [2] = "SCHEDULING_ALGORITHM_TWOD_MORTON_ORDER",
    [3] = "SCHEDULING_ALGORITHM_THREED_MORTON_ORDER",
    [8] = "ARBITRATION_ALGORITHM_TASK_DEMAND",
    [9] = "ARBITRATION_ALGORITHM_ROUND_ROBIN",
    [10] = "EXECUTE_COUNT",
  }),
  featuresIntel = bits("CL_DEVICE_FEATURE_FLAG_%s_INTEL", { [0] = "DP4A", "DPAS" }),
  usmIntel = bits("CL_UNIFIED_SHARED_MEMORY_%s_INTEL", {
    [0] = "ACCESS", "ATOMIC_ACCESS", "CONCURRENT_ACCESS", "CONCURRENT_ATOMIC_ACCESS",
  }),
  queueCapabilitiesIntel = bits("CL_QUEUE_CAPABILITY_%s_INTEL", {
    [0] = "CREATE_SINGLE_QUEUE_EVENTS",
    [1] = "CREATE_CROSS_QUEUE_EVENTS",
    [2] = "SINGLE_QUEUE_EVENT_WAIT_LIST",
    [3] = "CROSS_QUEUE_EVENT_WAIT_LIST",
    [8] = "TRANSFER_BUFFER",
    [9] = "TRANSFER_BUFFER_RECT",
    [10] = "MAP_BUFFER",
    [11] = "FILL_BUFFER",
    [12] = "TRANSFER_IMAGE",
    [13] = "MAP_IMAGE",
    [14] = "FILL_IMAGE",
    [15] = "TRANSFER_BUFFER_IMAGE",
    [16] = "TRANSFER_IMAGE_BUFFER",
    [24] = "MARKER",
    [25] = "BARRIER",
    [26] = "KERNEL",
  }),
}
