-- The queries of a platform: name, code, type and gate (see init.lua).

return {
  { "CL_PLATFORM_NAME", 0x0902, "string" },
  { "CL_PLATFORM_VENDOR", 0x0903, "string" },
  { "CL_PLATFORM_VERSION", 0x0901, "versionText" },
  { "CL_PLATFORM_PROFILE", 0x0900, "string" },
  { "CL_PLATFORM_EXTENSIONS", 0x0904, "extensions" },
  {
    "CL_PLATFORM_EXTENSIONS_WITH_VERSION",
    0x0907,
    "nameVersions",
    "3.0 | cl_khr_extended_versioning",
    alias = "CL_PLATFORM_EXTENSIONS_WITH_VERSION_KHR",
  },
  {
    "CL_PLATFORM_NUMERIC_VERSION",
    0x0906,
    "version",
    "3.0 | cl_khr_extended_versioning",
    alias = "CL_PLATFORM_NUMERIC_VERSION_KHR",
  },
  { "CL_PLATFORM_HOST_TIMER_RESOLUTION", 0x0905, "ulong", "2.1" },
  { "CL_PLATFORM_ICD_SUFFIX_KHR", 0x0920, "string", "cl_khr_icd" },
  { "CL_PLATFORM_UNLOADABLE_KHR", 0x0921, "bool", "cl_khr_icd_unloadable" },
  { "CL_PLATFORM_MAX_KEYS_AMD", 0x403C, "size", "cl_amd_object_metadata" },
  { "CL_PLATFORM_EXTERNAL_MEMORY_IMPORT_HANDLE_TYPES_KHR", 0x2044, "memoryHandleTypes", "cl_khr_external_memory" },
  { "CL_PLATFORM_SEMAPHORE_TYPES_KHR", 0x2036, "semaphoreTypes", "cl_khr_semaphore" },
  { "CL_PLATFORM_SEMAPHORE_IMPORT_HANDLE_TYPES_KHR", 0x2037, "semaphoreHandleTypes", "cl_khr_external_semaphore" },
  { "CL_PLATFORM_SEMAPHORE_EXPORT_HANDLE_TYPES_KHR", 0x2038, "semaphoreHandleTypes", "cl_khr_external_semaphore" },
  {
    "CL_PLATFORM_COMMAND_BUFFER_CAPABILITIES_KHR",
    0x0908,
    "platformCommandBuffer",
    "cl_khr_command_buffer_multi_device",
  },
  { "CL_PLATFORM_SVM_TYPE_CAPABILITIES_KHR", 0x0909, "svmTypes", "cl_khr_unified_svm" },
}
