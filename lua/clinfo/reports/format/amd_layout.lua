-- The lines of AMD's CLInfo, in order and in its spelling. The writer and the reader of that layout share them.

---@class clinfo.AmdLine
---@field label string leading spaces are indentation beyond the first level
---@field name string the property that the line shows
---@field show? string a kind of value in clinfo.reports.write.amd; "heading" stands alone above the lines of its bits
---@field bit? integer the line says whether this bit is set
---@field item? integer the line shows this item of a list
---@field tabs? integer after the label, where AMD does not line the value up with the others

---@param label string
---@param name string
---@param show? string
---@param tabs? integer
---@return clinfo.AmdLine
local function line(label, name, show, tabs)
  return { label = label, name = name, show = show, tabs = tabs }
end

---@param label string
---@param name string
---@param bit integer
---@return clinfo.AmdLine
local function flag(label, name, bit)
  return { label = "  " .. label, name = name, bit = bit }
end

return {
  platform = {
    line("Platform Profile:", "CL_PLATFORM_PROFILE"),
    line("Platform Version:", "CL_PLATFORM_VERSION"),
    line("Platform Name:", "CL_PLATFORM_NAME"),
    line("Platform Vendor:", "CL_PLATFORM_VENDOR"),
    line("Platform Extensions:", "CL_PLATFORM_EXTENSIONS"),
  },
  device = {
    line("Device Type:", "CL_DEVICE_TYPE", "type"),
    line("Vendor ID:", "CL_DEVICE_VENDOR_ID", "hex"),
    line("Board name:", "CL_DEVICE_BOARD_NAME_AMD"),
    line("Device Topology:", "CL_DEVICE_TOPOLOGY_AMD", "topology"),
    line("Max compute units:", "CL_DEVICE_MAX_COMPUTE_UNITS"),
    line("Max work items dimensions:", "CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS"),
    { label = "  Max work items[0]:", name = "CL_DEVICE_MAX_WORK_ITEM_SIZES", item = 1 },
    { label = "  Max work items[1]:", name = "CL_DEVICE_MAX_WORK_ITEM_SIZES", item = 2 },
    { label = "  Max work items[2]:", name = "CL_DEVICE_MAX_WORK_ITEM_SIZES", item = 3 },
    line("Max work group size:", "CL_DEVICE_MAX_WORK_GROUP_SIZE"),
    line("Preferred vector width char:", "CL_DEVICE_PREFERRED_VECTOR_WIDTH_CHAR"),
    line("Preferred vector width short:", "CL_DEVICE_PREFERRED_VECTOR_WIDTH_SHORT"),
    line("Preferred vector width int:", "CL_DEVICE_PREFERRED_VECTOR_WIDTH_INT"),
    line("Preferred vector width long:", "CL_DEVICE_PREFERRED_VECTOR_WIDTH_LONG"),
    line("Preferred vector width float:", "CL_DEVICE_PREFERRED_VECTOR_WIDTH_FLOAT"),
    line("Preferred vector width double:", "CL_DEVICE_PREFERRED_VECTOR_WIDTH_DOUBLE"),
    line("Native vector width char:", "CL_DEVICE_NATIVE_VECTOR_WIDTH_CHAR"),
    line("Native vector width short:", "CL_DEVICE_NATIVE_VECTOR_WIDTH_SHORT"),
    line("Native vector width int:", "CL_DEVICE_NATIVE_VECTOR_WIDTH_INT"),
    line("Native vector width long:", "CL_DEVICE_NATIVE_VECTOR_WIDTH_LONG"),
    line("Native vector width float:", "CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT"),
    line("Native vector width double:", "CL_DEVICE_NATIVE_VECTOR_WIDTH_DOUBLE"),
    line("Max clock frequency:", "CL_DEVICE_MAX_CLOCK_FREQUENCY", "megahertz"),
    line("Address bits:", "CL_DEVICE_ADDRESS_BITS"),
    line("Max memory allocation:", "CL_DEVICE_MAX_MEM_ALLOC_SIZE"),
    line("Image support:", "CL_DEVICE_IMAGE_SUPPORT"),
    line("Max number of images read arguments:", "CL_DEVICE_MAX_READ_IMAGE_ARGS"),
    line("Max number of images write arguments:", "CL_DEVICE_MAX_WRITE_IMAGE_ARGS"),
    line("Max image 2D width:", "CL_DEVICE_IMAGE2D_MAX_WIDTH"),
    line("Max image 2D height:", "CL_DEVICE_IMAGE2D_MAX_HEIGHT"),
    line("Max image 3D width:", "CL_DEVICE_IMAGE3D_MAX_WIDTH"),
    line("Max image 3D height:", "CL_DEVICE_IMAGE3D_MAX_HEIGHT"),
    line("Max image 3D depth:", "CL_DEVICE_IMAGE3D_MAX_DEPTH"),
    line("Max samplers within kernel:", "CL_DEVICE_MAX_SAMPLERS"),
    line("Max size of kernel argument:", "CL_DEVICE_MAX_PARAMETER_SIZE"),
    line("Alignment (bits) of base address:", "CL_DEVICE_MEM_BASE_ADDR_ALIGN"),
    line("Minimum alignment (bytes) for any datatype:", "CL_DEVICE_MIN_DATA_TYPE_ALIGN_SIZE"),
    line("Single precision floating point capability", "CL_DEVICE_SINGLE_FP_CONFIG", "heading"),
    flag("Denorms:", "CL_DEVICE_SINGLE_FP_CONFIG", 1),
    flag("Quiet NaNs:", "CL_DEVICE_SINGLE_FP_CONFIG", 2),
    flag("Round to nearest even:", "CL_DEVICE_SINGLE_FP_CONFIG", 4),
    flag("Round to zero:", "CL_DEVICE_SINGLE_FP_CONFIG", 8),
    flag("Round to +ve and infinity:", "CL_DEVICE_SINGLE_FP_CONFIG", 16),
    flag("IEEE754-2008 fused multiply-add:", "CL_DEVICE_SINGLE_FP_CONFIG", 32),
    line("Cache type:", "CL_DEVICE_GLOBAL_MEM_CACHE_TYPE", "cacheType"),
    line("Cache line size:", "CL_DEVICE_GLOBAL_MEM_CACHELINE_SIZE"),
    line("Cache size:", "CL_DEVICE_GLOBAL_MEM_CACHE_SIZE"),
    line("Global memory size:", "CL_DEVICE_GLOBAL_MEM_SIZE"),
    line("Constant buffer size:", "CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE"),
    line("Max number of constant args:", "CL_DEVICE_MAX_CONSTANT_ARGS"),
    line("Local memory type:", "CL_DEVICE_LOCAL_MEM_TYPE", "localMemoryType"),
    line("Local memory size:", "CL_DEVICE_LOCAL_MEM_SIZE"),
    line("Max pipe arguments:", "CL_DEVICE_MAX_PIPE_ARGS"),
    line("Max pipe active reservations:", "CL_DEVICE_PIPE_MAX_ACTIVE_RESERVATIONS"),
    line("Max pipe packet size:", "CL_DEVICE_PIPE_MAX_PACKET_SIZE"),
    line("Max global variable size:", "CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE"),
    line("Max global variable preferred total size:", "CL_DEVICE_GLOBAL_VARIABLE_PREFERRED_TOTAL_SIZE"),
    line("Max read/write image args:", "CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS"),
    line("Max on device events:", "CL_DEVICE_MAX_ON_DEVICE_EVENTS"),
    line("Queue on device max size:", "CL_DEVICE_QUEUE_ON_DEVICE_MAX_SIZE"),
    line("Max on device queues:", "CL_DEVICE_MAX_ON_DEVICE_QUEUES"),
    line("Queue on device preferred size:", "CL_DEVICE_QUEUE_ON_DEVICE_PREFERRED_SIZE"),
    line("SVM capabilities:", "CL_DEVICE_SVM_CAPABILITIES", "heading"),
    flag("Coarse grain buffer:", "CL_DEVICE_SVM_CAPABILITIES", 1),
    flag("Fine grain buffer:", "CL_DEVICE_SVM_CAPABILITIES", 2),
    flag("Fine grain system:", "CL_DEVICE_SVM_CAPABILITIES", 4),
    flag("Atomics:", "CL_DEVICE_SVM_CAPABILITIES", 8),
    line("Preferred platform atomic alignment:", "CL_DEVICE_PREFERRED_PLATFORM_ATOMIC_ALIGNMENT"),
    line("Preferred global atomic alignment:", "CL_DEVICE_PREFERRED_GLOBAL_ATOMIC_ALIGNMENT"),
    line("Preferred local atomic alignment:", "CL_DEVICE_PREFERRED_LOCAL_ATOMIC_ALIGNMENT"),
    line("Kernel Preferred work group size multiple:", "CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE"),
    line("Error correction support:", "CL_DEVICE_ERROR_CORRECTION_SUPPORT", "digit"),
    line("Unified memory for Host and Device:", "CL_DEVICE_HOST_UNIFIED_MEMORY", "digit"),
    line("Profiling timer resolution:", "CL_DEVICE_PROFILING_TIMER_RESOLUTION"),
    line("Device endianess:", "CL_DEVICE_ENDIAN_LITTLE", "endianness"),
    line("Available:", "CL_DEVICE_AVAILABLE"),
    line("Compiler available:", "CL_DEVICE_COMPILER_AVAILABLE"),
    line("Execution capabilities:", "CL_DEVICE_EXECUTION_CAPABILITIES", "heading", 4),
    flag("Execute OpenCL kernels:", "CL_DEVICE_EXECUTION_CAPABILITIES", 1),
    flag("Execute native function:", "CL_DEVICE_EXECUTION_CAPABILITIES", 2),
    line("Queue properties:", "CL_DEVICE_QUEUE_PROPERTIES", "heading"),
    flag("Out-of-Order:", "CL_DEVICE_QUEUE_PROPERTIES", 1),
    flag("Profiling :", "CL_DEVICE_QUEUE_PROPERTIES", 2),
    line("Queue on Host properties:", "CL_DEVICE_QUEUE_ON_HOST_PROPERTIES", "heading", 4),
    flag("Out-of-Order:", "CL_DEVICE_QUEUE_ON_HOST_PROPERTIES", 1),
    flag("Profiling :", "CL_DEVICE_QUEUE_ON_HOST_PROPERTIES", 2),
    line("Queue on Device properties:", "CL_DEVICE_QUEUE_ON_DEVICE_PROPERTIES", "heading", 4),
    flag("Out-of-Order:", "CL_DEVICE_QUEUE_ON_DEVICE_PROPERTIES", 1),
    flag("Profiling :", "CL_DEVICE_QUEUE_ON_DEVICE_PROPERTIES", 2),
    line("Platform ID:", "CL_DEVICE_PLATFORM", "address"),
    line("Name:", "CL_DEVICE_NAME"),
    line("Vendor:", "CL_DEVICE_VENDOR"),
    line("Device OpenCL C version:", "CL_DEVICE_OPENCL_C_VERSION"),
    line("Driver version:", "CL_DRIVER_VERSION"),
    line("Profile:", "CL_DEVICE_PROFILE"),
    line("Version:", "CL_DEVICE_VERSION"),
    line("Extensions:", "CL_DEVICE_EXTENSIONS"),
  },
}
