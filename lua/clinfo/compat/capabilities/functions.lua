-- The functions whose addresses capabilities hold, under the flag that needs them.

---@type table<string, string>
return {
  OpenCL10 = [[
    clBuildProgram clCreateBuffer clCreateCommandQueue clCreateContext clCreateContextFromType clCreateImage2D
    clCreateImage3D clCreateKernel clCreateKernelsInProgram clCreateProgramWithBinary clCreateProgramWithSource
    clCreateSampler clEnqueueBarrier clEnqueueCopyBuffer clEnqueueCopyBufferToImage clEnqueueCopyImage
    clEnqueueCopyImageToBuffer clEnqueueMapBuffer clEnqueueMapImage clEnqueueMarker clEnqueueNDRangeKernel
    clEnqueueNativeKernel clEnqueueReadBuffer clEnqueueReadImage clEnqueueTask clEnqueueUnmapMemObject
    clEnqueueWaitForEvents clEnqueueWriteBuffer clEnqueueWriteImage clFinish clFlush clGetCommandQueueInfo
    clGetContextInfo clGetDeviceIDs clGetDeviceInfo clGetEventInfo clGetEventProfilingInfo
    clGetExtensionFunctionAddress clGetImageInfo clGetKernelInfo clGetKernelWorkGroupInfo clGetMemObjectInfo
    clGetPlatformIDs clGetPlatformInfo clGetProgramBuildInfo clGetProgramInfo clGetSamplerInfo
    clGetSupportedImageFormats clReleaseCommandQueue clReleaseContext clReleaseEvent clReleaseKernel
    clReleaseMemObject clReleaseProgram clReleaseSampler clRetainCommandQueue clRetainContext clRetainEvent
    clRetainKernel clRetainMemObject clRetainProgram clRetainSampler clSetKernelArg clUnloadCompiler clWaitForEvents]],
  OpenCL11 = [[
    clCreateSubBuffer clCreateUserEvent clEnqueueCopyBufferRect clEnqueueReadBufferRect clEnqueueWriteBufferRect
    clSetEventCallback clSetMemObjectDestructorCallback clSetUserEventStatus]],
  OpenCL12 = [[
    clCompileProgram clCreateImage clCreateProgramWithBuiltInKernels clCreateSubDevices clEnqueueBarrierWithWaitList
    clEnqueueFillBuffer clEnqueueFillImage clEnqueueMarkerWithWaitList clEnqueueMigrateMemObjects
    clGetExtensionFunctionAddressForPlatform clGetKernelArgInfo clLinkProgram clReleaseDevice clRetainDevice
    clUnloadPlatformCompiler]],
  OpenCL20 = [[
    clCreateCommandQueueWithProperties clCreatePipe clCreateSamplerWithProperties clEnqueueSVMFree clEnqueueSVMMap
    clEnqueueSVMMemFill clEnqueueSVMMemcpy clEnqueueSVMUnmap clGetPipeInfo clSVMAlloc clSVMFree
    clSetKernelArgSVMPointer clSetKernelExecInfo]],
  OpenCL21 = [[
    clCloneKernel clCreateProgramWithIL clEnqueueSVMMigrateMem clGetDeviceAndHostTimer clGetHostTimer
    clGetKernelSubGroupInfo clSetDefaultDeviceCommandQueue]],
  OpenCL22 = "clSetProgramReleaseCallback clSetProgramSpecializationConstant",
  OpenCL30 = "clCreateBufferWithProperties clCreateImageWithProperties clSetContextDestructorCallback",
  -- By the version alone: a 3.1 driver gives no address for its one new function, and older loaders lack it.
  OpenCL31 = "",
  OpenCL10GL = [[
    clCreateFromGLBuffer clCreateFromGLTexture2D clCreateFromGLTexture3D clCreateFromGLRenderbuffer
    clGetGLObjectInfo clGetGLTextureInfo clEnqueueAcquireGLObjects clEnqueueReleaseGLObjects]],
  OpenCL12GL = "clCreateFromGLTexture",
  cl_altera_live_object_tracking = "clTrackLiveObjectsAltera clReportLiveObjectsAltera",
  cl_amd_bus_addressable_memory = "clEnqueueWaitSignalAMD clEnqueueWriteSignalAMD clEnqueueMakeBuffersResidentAMD",
  cl_APPLE_command_queue_priority = "clCreateCommandQueueWithPropertiesAPPLE",
  cl_APPLE_command_queue_select_compute_units = "clCreateCommandQueueWithPropertiesAPPLE",
  cl_APPLE_ContextLoggingFunctions = [[
    clLogMessagesToSystemLogAPPLE clLogMessagesToStdoutAPPLE clLogMessagesToStderrAPPLE]],
  cl_APPLE_gl_sharing = "clGetGLContextInfoAPPLE",
  cl_arm_import_memory = "clImportMemoryARM",
  cl_ext_device_fission = "clReleaseDeviceEXT clRetainDeviceEXT clCreateSubDevicesEXT",
  cl_ext_image_requirements_info = "clGetImageRequirementsInfoEXT",
  cl_ext_migrate_memobject = "clEnqueueMigrateMemObjectEXT",
  cl_img_generate_mipmap = "clEnqueueGenerateMipmapIMG",
  cl_intel_accelerator = [[
    clCreateAcceleratorINTEL clGetAcceleratorInfoINTEL clRetainAcceleratorINTEL clReleaseAcceleratorINTEL]],
  cl_intel_create_buffer_with_properties = "clCreateBufferWithPropertiesINTEL",
  cl_intel_sharing_format_query_gl = "clGetSupportedGLTextureFormatsINTEL",
  cl_intel_sharing_format_query_va_api = "clGetSupportedVA_APIMediaSurfaceFormatsINTEL",
  cl_intel_unified_shared_memory = [[
    clHostMemAllocINTEL clDeviceMemAllocINTEL clSharedMemAllocINTEL clMemFreeINTEL clMemBlockingFreeINTEL
    clGetMemAllocInfoINTEL clSetKernelArgMemPointerINTEL clEnqueueMemFillINTEL clEnqueueMemcpyINTEL
    clEnqueueMemAdviseINTEL clEnqueueMigrateMemINTEL]],
  cl_intel_va_api_media_sharing = [[
    clGetDeviceIDsFromVA_APIMediaAdapterINTEL clCreateFromVA_APIMediaSurfaceINTEL
    clEnqueueAcquireVA_APIMediaSurfacesINTEL clEnqueueReleaseVA_APIMediaSurfacesINTEL]],
  cl_khr_command_buffer = [[
    clCreateCommandBufferKHR clFinalizeCommandBufferKHR clRetainCommandBufferKHR clReleaseCommandBufferKHR
    clEnqueueCommandBufferKHR clCommandBarrierWithWaitListKHR clCommandCopyBufferKHR clCommandCopyBufferRectKHR
    clCommandCopyBufferToImageKHR clCommandCopyImageKHR clCommandCopyImageToBufferKHR clCommandFillBufferKHR
    clCommandFillImageKHR clCommandNDRangeKernelKHR clGetCommandBufferInfoKHR]],
  cl_khr_create_command_queue = "clCreateCommandQueueWithPropertiesKHR",
  cl_khr_egl_event = "clCreateEventFromEGLSyncKHR",
  cl_khr_egl_image = "clCreateFromEGLImageKHR clEnqueueAcquireEGLObjectsKHR clEnqueueReleaseEGLObjectsKHR",
  cl_khr_external_memory = "clEnqueueAcquireExternalMemObjectsKHR clEnqueueReleaseExternalMemObjectsKHR",
  cl_khr_gl_event = "clCreateEventFromGLsyncKHR",
  cl_khr_gl_sharing = "clGetGLContextInfoKHR",
  cl_khr_il_program = "clCreateProgramWithILKHR",
  cl_khr_semaphore = [[
    clCreateSemaphoreWithPropertiesKHR clEnqueueWaitSemaphoresKHR clEnqueueSignalSemaphoresKHR clGetSemaphoreInfoKHR
    clReleaseSemaphoreKHR clRetainSemaphoreKHR]],
  cl_khr_subgroups = "clGetKernelSubGroupInfoKHR",
  cl_khr_suggested_local_work_size = "clGetKernelSuggestedLocalWorkSizeKHR",
  cl_khr_terminate_context = "clTerminateContextKHR",
  cl_nv_create_buffer = "clCreateBufferNV",
  cl_pocl_content_size = "clSetContentSizeBufferPoCL",
  cl_qcom_ext_host_ptr = "clGetDeviceImageInfoQCOM",
}
