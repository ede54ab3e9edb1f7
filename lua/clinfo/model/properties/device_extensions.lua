-- The device queries that extensions add: name, code, type and gate (see init.lua).

local AMD = "cl_amd_device_attribute_query"
local AMD_GPU = AMD .. " & GPU"
-- The extension grew without a new name; the platform's version is the only sign of the later queries.
local RECENT_AMD_GPU = AMD_GPU .. " & platform 2.0"
local INTEL_GPU = "cl_intel_device_attribute_query & GPU"
local INTEL_USM = "cl_intel_unified_shared_memory"
local INTEL_AVC = "cl_intel_device_side_avc_motion_estimation"
local NVIDIA = "cl_nv_device_attribute_query"

return {
  -- Khronos
  { "CL_DEVICE_HALF_FP_CONFIG", 0x1033, "fpConfig", "cl_khr_fp16" },
  { "CL_DEVICE_OPENCL_C_NUMERIC_VERSION_KHR", 0x105F, "version", "cl_khr_extended_versioning" },
  { "CL_DEVICE_SPIR_VERSIONS", 0x40E0, "string", "cl_khr_spir" },
  { "CL_DEVICE_PCI_BUS_INFO_KHR", 0x410F, "pciBusInfo", "cl_khr_pci_bus_info" },
  { "CL_DEVICE_MAX_NAMED_BARRIER_COUNT_KHR", 0x2035, "uint", "cl_khr_subgroup_named_barrier" },
  { "CL_DEVICE_EXTERNAL_MEMORY_IMPORT_HANDLE_TYPES_KHR", 0x204F, "memoryHandleTypes", "cl_khr_external_memory" },
  {
    "CL_DEVICE_EXTERNAL_MEMORY_IMPORT_ASSUME_LINEAR_IMAGES_HANDLE_TYPES_KHR",
    0x2052,
    "memoryHandleTypes",
    "cl_khr_external_memory",
  },
  { "CL_DEVICE_SEMAPHORE_TYPES_KHR", 0x204C, "semaphoreTypes", "cl_khr_semaphore" },
  { "CL_DEVICE_SEMAPHORE_IMPORT_HANDLE_TYPES_KHR", 0x204D, "semaphoreHandleTypes", "cl_khr_external_semaphore" },
  { "CL_DEVICE_SEMAPHORE_EXPORT_HANDLE_TYPES_KHR", 0x204E, "semaphoreHandleTypes", "cl_khr_external_semaphore" },
  { "CL_DEVICE_COMMAND_BUFFER_CAPABILITIES_KHR", 0x12A9, "commandBuffer", "cl_khr_command_buffer" },
  { "CL_DEVICE_COMMAND_BUFFER_SUPPORTED_QUEUE_PROPERTIES_KHR", 0x129A, "queue", "cl_khr_command_buffer" },
  { "CL_DEVICE_COMMAND_BUFFER_REQUIRED_QUEUE_PROPERTIES_KHR", 0x12AA, "queue", "cl_khr_command_buffer" },
  { "CL_DEVICE_COMMAND_BUFFER_NUM_SYNC_DEVICES_KHR", 0x12AB, "uint", "cl_khr_command_buffer_multi_device" },
  { "CL_DEVICE_COMMAND_BUFFER_SYNC_DEVICES_KHR", 0x12AC, "pointers", "cl_khr_command_buffer_multi_device" },
  {
    "CL_DEVICE_MUTABLE_DISPATCH_CAPABILITIES_KHR",
    0x12B0,
    "mutableDispatch",
    "cl_khr_command_buffer_mutable_dispatch",
  },
  { "CL_DEVICE_TERMINATE_CAPABILITY_KHR_1x", 0x200F, "terminate", "cl_khr_terminate_context" },
  { "CL_DEVICE_TERMINATE_CAPABILITY_KHR", 0x2031, "terminate", "cl_khr_terminate_context" },
  { "CL_DEVICE_KERNEL_CLOCK_CAPABILITIES_KHR", 0x1076, "kernelClock", "cl_khr_kernel_clock" },
  { "CL_DEVICE_SVM_TYPE_CAPABILITIES_KHR", 0x1077, "svmTypes", "cl_khr_unified_svm" },

  -- Several vendors
  { "CL_DEVICE_CXX_FOR_OPENCL_NUMERIC_VERSION_EXT", 0x4230, "version", "cl_ext_cxx_for_opencl" },
  { "CL_DEVICE_PARENT_DEVICE_EXT", 0x4054, "pointer", "cl_ext_device_fission", relation = "parent" },
  { "CL_DEVICE_PARTITION_TYPES_EXT", 0x4055, "partitionTypesExt", "cl_ext_device_fission" },
  { "CL_DEVICE_AFFINITY_DOMAINS_EXT", 0x4056, "affinityDomainsExt", "cl_ext_device_fission" },
  { "CL_DEVICE_REFERENCE_COUNT_EXT", 0x4057, "uint", "cl_ext_device_fission", volatile = true },
  { "CL_DEVICE_PARTITION_STYLE_EXT", 0x4058, "ulongs", "cl_ext_device_fission" },
  { "CL_DEVICE_HALF_FP_ATOMIC_CAPABILITIES_EXT", 0x4233, "fpAtomics", "cl_ext_float_atomics & cl_khr_fp16" },
  { "CL_DEVICE_SINGLE_FP_ATOMIC_CAPABILITIES_EXT", 0x4231, "fpAtomics", "cl_ext_float_atomics" },
  { "CL_DEVICE_DOUBLE_FP_ATOMIC_CAPABILITIES_EXT", 0x4232, "fpAtomics", "cl_ext_float_atomics & cl_khr_fp64" },
  { "CL_DEVICE_MAX_ATOMIC_COUNTERS_EXT", 0x4032, "uint", "cl_ext_atomic_counters_32 | cl_ext_atomic_counters_64" },

  -- Altera
  { "CL_DEVICE_CORE_TEMPERATURE_ALTERA", 0x40F3, "uint", "cl_altera_device_temperature", volatile = true },

  -- AMD
  { "CL_DEVICE_BOARD_NAME_AMD", 0x4038, "string", AMD },
  { "CL_DEVICE_TOPOLOGY_AMD", 0x4037, "topologyAmd", AMD },
  { "CL_DEVICE_PROFILING_TIMER_OFFSET_AMD", 0x4036, "ulong", AMD },
  { "CL_DEVICE_PCIE_ID_AMD", 0x4034, "uint", AMD_GPU },
  { "CL_DEVICE_GFXIP_MAJOR_AMD", 0x404A, "uint", AMD_GPU },
  { "CL_DEVICE_GFXIP_MINOR_AMD", 0x404B, "uint", AMD_GPU },
  { "CL_DEVICE_SIMD_PER_COMPUTE_UNIT_AMD", 0x4040, "uint", AMD_GPU },
  { "CL_DEVICE_SIMD_WIDTH_AMD", 0x4041, "uint", AMD_GPU },
  { "CL_DEVICE_SIMD_INSTRUCTION_WIDTH_AMD", 0x4042, "uint", AMD_GPU },
  { "CL_DEVICE_WAVEFRONT_WIDTH_AMD", 0x4043, "uint", AMD_GPU },
  { "CL_DEVICE_GLOBAL_FREE_MEMORY_AMD", 0x4039, "sizes", AMD_GPU, count = 2, volatile = true },
  { "CL_DEVICE_GLOBAL_MEM_CHANNELS_AMD", 0x4044, "uint", AMD_GPU },
  { "CL_DEVICE_GLOBAL_MEM_CHANNEL_BANKS_AMD", 0x4045, "uint", AMD_GPU },
  { "CL_DEVICE_GLOBAL_MEM_CHANNEL_BANK_WIDTH_AMD", 0x4046, "uint", AMD_GPU },
  { "CL_DEVICE_LOCAL_MEM_SIZE_PER_COMPUTE_UNIT_AMD", 0x4047, "uint", AMD_GPU },
  { "CL_DEVICE_LOCAL_MEM_BANKS_AMD", 0x4048, "uint", AMD_GPU },
  { "CL_DEVICE_THREAD_TRACE_SUPPORTED_AMD", 0x4049, "bool", AMD_GPU },
  { "CL_DEVICE_PREFERRED_WORK_GROUP_SIZE_AMD", 0x4030, "size", RECENT_AMD_GPU },
  { "CL_DEVICE_MAX_WORK_GROUP_SIZE_AMD", 0x4031, "size", RECENT_AMD_GPU },
  { "CL_DEVICE_PREFERRED_CONSTANT_BUFFER_SIZE_AMD", 0x4033, "size", RECENT_AMD_GPU },
  { "CL_DEVICE_AVAILABLE_ASYNC_QUEUES_AMD", 0x404C, "uint", RECENT_AMD_GPU },
  { "CL_DEVICE_MAX_REAL_TIME_COMPUTE_QUEUES_AMD", 0x404D, "uint", RECENT_AMD_GPU },
  { "CL_DEVICE_MAX_REAL_TIME_COMPUTE_UNITS_AMD", 0x404E, "uint", RECENT_AMD_GPU },
  { "CL_DEVICE_NUM_P2P_DEVICES_AMD", 0x4088, "uint", "cl_amd_copy_buffer_p2p" },
  {
    "CL_DEVICE_P2P_DEVICES_AMD",
    0x4089,
    "pointers",
    "cl_amd_copy_buffer_p2p & peers",
    count = "CL_DEVICE_NUM_P2P_DEVICES_AMD",
  },

  -- Arm
  { "CL_DEVICE_COMPUTE_UNITS_BITFIELD_ARM", 0x40BF, "ulong", "cl_arm_core_id & platform 1.2" },
  { "CL_DEVICE_JOB_SLOTS_ARM", 0x41E0, "uint", "cl_arm_job_slot_selection" },
  { "CL_DEVICE_SVM_CAPABILITIES_ARM", 0x40B6, "svm", "cl_arm_shared_virtual_memory" },
  {
    "CL_DEVICE_CONTROLLED_TERMINATION_CAPABILITIES_ARM",
    0x41EE,
    "terminationArm",
    "cl_arm_controlled_kernel_termination",
  },
  { "CL_DEVICE_SCHEDULING_CONTROLS_CAPABILITIES_ARM", 0x41E4, "schedulingArm", "cl_arm_scheduling_controls" },
  {
    "CL_DEVICE_SUPPORTED_REGISTER_ALLOCATIONS_ARM",
    0x41EB,
    "uints",
    "cl_arm_scheduling_controls & register allocation",
  },
  { "CL_DEVICE_MAX_WARP_COUNT_ARM", 0x41EA, "uint", "cl_arm_scheduling_controls & scheduling controls" },

  -- Imagination
  { "CL_DEVICE_MEMORY_CAPABILITIES_IMG", 0x40D8, "memoryImg", "cl_img_mem_properties" },
  { "CL_DEVICE_SCHEDULING_CONTROLS_CAPABILITIES_IMG", 0x4222, "schedulingImg", "cl_img_scheduling_controls" },
  { "CL_DEVICE_WORKGROUP_PROTECTION_SVM_CAPABILITIES_IMG", 0x40DA, "svm", "cl_img_safety_mechanisms" },
  {
    "CL_DEVICE_WORKGROUP_PROTECTION_DEVICE_ENQUEUE_CAPABILITIES_IMG",
    0x40DB,
    "deviceEnqueue",
    "cl_img_safety_mechanisms",
  },
  { "CL_DEVICE_SAFETY_MEM_SIZE_IMG", 0x40DC, "ulong", "cl_img_safety_mechanisms" },

  -- Intel
  { "CL_DEVICE_IP_VERSION_INTEL", 0x4250, "version", INTEL_GPU },
  { "CL_DEVICE_ID_INTEL", 0x4251, "uint", INTEL_GPU },
  { "CL_DEVICE_NUM_SLICES_INTEL", 0x4252, "uint", INTEL_GPU },
  { "CL_DEVICE_NUM_SUB_SLICES_PER_SLICE_INTEL", 0x4253, "uint", INTEL_GPU },
  { "CL_DEVICE_NUM_EUS_PER_SUB_SLICE_INTEL", 0x4254, "uint", INTEL_GPU },
  { "CL_DEVICE_NUM_THREADS_PER_EU_INTEL", 0x4255, "uint", INTEL_GPU },
  { "CL_DEVICE_FEATURE_CAPABILITIES_INTEL", 0x4256, "featuresIntel", INTEL_GPU },
  { "CL_DEVICE_SUB_GROUP_SIZES_INTEL", 0x4108, "sizes", "cl_intel_required_subgroup_size" },
  { "CL_DEVICE_HOST_MEM_CAPABILITIES_INTEL", 0x4190, "usmIntel", INTEL_USM },
  { "CL_DEVICE_DEVICE_MEM_CAPABILITIES_INTEL", 0x4191, "usmIntel", INTEL_USM },
  { "CL_DEVICE_SINGLE_DEVICE_SHARED_MEM_CAPABILITIES_INTEL", 0x4192, "usmIntel", INTEL_USM },
  { "CL_DEVICE_CROSS_DEVICE_SHARED_MEM_CAPABILITIES_INTEL", 0x4193, "usmIntel", INTEL_USM },
  { "CL_DEVICE_SHARED_SYSTEM_MEM_CAPABILITIES_INTEL", 0x4194, "usmIntel", INTEL_USM },
  { "CL_DEVICE_PLANAR_YUV_MAX_WIDTH_INTEL", 0x417E, "size", "cl_intel_planar_yuv" },
  { "CL_DEVICE_PLANAR_YUV_MAX_HEIGHT_INTEL", 0x417F, "size", "cl_intel_planar_yuv" },
  { "CL_DEVICE_QUEUE_FAMILY_PROPERTIES_INTEL", 0x418B, "queueFamiliesIntel", "cl_intel_command_queue_families" },
  { "CL_DEVICE_NUM_SIMULTANEOUS_INTEROPS_INTEL", 0x4105, "uint", "cl_intel_simultaneous_sharing" },
  { "CL_DEVICE_SIMULTANEOUS_INTEROPS_INTEL", 0x4104, "uints", "cl_intel_simultaneous_sharing" },
  { "CL_DEVICE_ME_VERSION_INTEL", 0x407E, "uint", "cl_intel_advanced_motion_estimation" },
  { "CL_DEVICE_AVC_ME_VERSION_INTEL", 0x410B, "uint", INTEL_AVC },
  { "CL_DEVICE_AVC_ME_SUPPORTS_TEXTURE_SAMPLER_USE_INTEL", 0x410C, "bool", INTEL_AVC },
  { "CL_DEVICE_AVC_ME_SUPPORTS_PREEMPTION_INTEL", 0x410D, "bool", INTEL_AVC },
  { "CL_DEVICE_MAX_HOST_READ_PIPES_INTEL", 0x4211, "uint", "cl_intel_fpga_host_pipe" },
  { "CL_DEVICE_MAX_HOST_WRITE_PIPES_INTEL", 0x4212, "uint", "cl_intel_fpga_host_pipe" },

  -- NVIDIA
  { "CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV", 0x4000, "uint", NVIDIA },
  { "CL_DEVICE_COMPUTE_CAPABILITY_MINOR_NV", 0x4001, "uint", NVIDIA },
  { "CL_DEVICE_REGISTERS_PER_BLOCK_NV", 0x4002, "uint", NVIDIA },
  { "CL_DEVICE_WARP_SIZE_NV", 0x4003, "uint", NVIDIA },
  { "CL_DEVICE_GPU_OVERLAP_NV", 0x4004, "bool", NVIDIA },
  { "CL_DEVICE_KERNEL_EXEC_TIMEOUT_NV", 0x4005, "bool", NVIDIA },
  { "CL_DEVICE_INTEGRATED_MEMORY_NV", 0x4006, "bool", NVIDIA },
  { "CL_DEVICE_ATTRIBUTE_ASYNC_ENGINE_COUNT_NV", 0x4007, "uint", NVIDIA },
  { "CL_DEVICE_PCI_BUS_ID_NV", 0x4008, "uint", NVIDIA },
  { "CL_DEVICE_PCI_SLOT_ID_NV", 0x4009, "uint", NVIDIA },
  { "CL_DEVICE_PCI_DOMAIN_ID_NV", 0x400A, "uint", NVIDIA },

  -- Qualcomm
  { "CL_DEVICE_EXT_MEM_PADDING_IN_BYTES_QCOM", 0x40A0, "size", "cl_qcom_ext_host_ptr" },
  { "CL_DEVICE_PAGE_SIZE_QCOM", 0x40A1, "size", "cl_qcom_ext_host_ptr" },
}
