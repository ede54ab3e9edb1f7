/* The one table of the OpenCL calls that the core makes.
 *
 * A row is X(name, the version that brought it, what it may wait for[, result type, parameter types...]).
 * Every loader must have the calls up to OpenCL 1.2. A later one is NULL where the loader lacks it, so reach
 * it through CL_CHECK, CL_CREATE, CL_ENQUEUE or CL_FUNCTION, which raise then. A driver may be older than its
 * loader: check the context's version before any call newer than 1.0.
 *
 * The third column is for a driver whose devices are on other machines:
 *   NOTHING  the call is answered on this machine; such a row needs no types
 *   OBJECT   it may wait for the server of its first argument, or for a lock that a waiting call holds
 *   EVENTS   the same for the events that are its second argument
 *   DEVICES  the same for the devices that are its third argument
 *   START    it may wait for any server, before there is a device to ask about */
#ifndef CLINFO_BASE_CALLS_H
#define CLINFO_BASE_CALLS_H

#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_0_APIS
#define CL_USE_DEPRECATED_OPENCL_1_1_APIS
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl.h>

typedef void(CL_CALLBACK *context_callback)(const char *, const void *, size_t, void *);
typedef void(CL_CALLBACK *program_callback)(cl_program, void *);

/* Runs of parameter types that many calls share. */
#define QUERY size_t, void *, size_t *
#define WAIT_LIST cl_uint, const cl_event *, cl_event *
#define SIZES const size_t *
#define PITCHES size_t, size_t

/* clang-format off */
#define OPENCL_CALLS(X) \
    X(clGetPlatformIDs, 100, START, cl_int, cl_uint, cl_platform_id *, cl_uint *) \
    X(clGetPlatformInfo, 100, NOTHING) \
    X(clGetExtensionFunctionAddress, 100, NOTHING) \
    X(clGetExtensionFunctionAddressForPlatform, 120, NOTHING) \
    X(clUnloadCompiler, 100, NOTHING) \
    X(clGetDeviceIDs, 100, START, cl_int, cl_platform_id, cl_device_type, cl_uint, cl_device_id *, cl_uint *) \
    X(clGetDeviceInfo, 100, NOTHING) \
    X(clCreateSubDevices, 120, NOTHING) \
    X(clRetainDevice, 120, NOTHING) \
    X(clReleaseDevice, 120, NOTHING) \
    X(clCreateContext, 100, DEVICES, cl_context, const cl_context_properties *, cl_uint, \
      const cl_device_id *, context_callback, void *, cl_int *) \
    X(clCreateContextFromType, 100, START, cl_context, const cl_context_properties *, cl_device_type, \
      context_callback, void *, cl_int *) \
    X(clRetainContext, 100, NOTHING) \
    X(clReleaseContext, 100, OBJECT, cl_int, cl_context) \
    X(clGetContextInfo, 100, NOTHING) \
    X(clCreateCommandQueue, 100, OBJECT, cl_command_queue, cl_context, cl_device_id, \
      cl_command_queue_properties, cl_int *) \
    X(clRetainCommandQueue, 100, OBJECT, cl_int, cl_command_queue) \
    X(clReleaseCommandQueue, 100, OBJECT, cl_int, cl_command_queue) \
    X(clGetCommandQueueInfo, 100, NOTHING) \
    X(clFlush, 100, OBJECT, cl_int, cl_command_queue) \
    X(clFinish, 100, OBJECT, cl_int, cl_command_queue) \
    X(clCreateBuffer, 100, OBJECT, cl_mem, cl_context, cl_mem_flags, size_t, void *, cl_int *) \
    X(clCreateSubBuffer, 110, OBJECT, cl_mem, cl_mem, cl_mem_flags, cl_buffer_create_type, const void *, \
      cl_int *) \
    X(clCreateImage2D, 100, OBJECT, cl_mem, cl_context, cl_mem_flags, const cl_image_format *, size_t, size_t, \
      size_t, void *, cl_int *) \
    X(clCreateImage3D, 100, OBJECT, cl_mem, cl_context, cl_mem_flags, const cl_image_format *, size_t, size_t, \
      size_t, PITCHES, void *, cl_int *) \
    X(clCreateImage, 120, OBJECT, cl_mem, cl_context, cl_mem_flags, const cl_image_format *, \
      const cl_image_desc *, void *, cl_int *) \
    X(clGetImageInfo, 100, NOTHING) \
    X(clGetSupportedImageFormats, 100, NOTHING) \
    X(clRetainMemObject, 100, NOTHING) \
    X(clReleaseMemObject, 100, OBJECT, cl_int, cl_mem) \
    X(clGetMemObjectInfo, 100, OBJECT, cl_int, cl_mem, cl_mem_info, QUERY) \
    X(clCreatePipe, 200, OBJECT, cl_mem, cl_context, cl_mem_flags, cl_uint, cl_uint, \
      const cl_pipe_properties *, cl_int *) \
    X(clSVMAlloc, 200, OBJECT, void *, cl_context, cl_svm_mem_flags, size_t, cl_uint) \
    X(clSVMFree, 200, NOTHING) \
    X(clCreateSampler, 100, OBJECT, cl_sampler, cl_context, cl_bool, cl_addressing_mode, cl_filter_mode, \
      cl_int *) \
    X(clReleaseSampler, 100, OBJECT, cl_int, cl_sampler) \
    X(clGetSamplerInfo, 100, NOTHING) \
    X(clCreateProgramWithSource, 100, NOTHING) \
    X(clCreateProgramWithBinary, 100, NOTHING) \
    X(clCreateProgramWithIL, 210, NOTHING) \
    X(clBuildProgram, 100, OBJECT, cl_int, cl_program, cl_uint, const cl_device_id *, const char *, \
      program_callback, void *) \
    X(clCompileProgram, 120, OBJECT, cl_int, cl_program, cl_uint, const cl_device_id *, const char *, cl_uint, \
      const cl_program *, const char **, program_callback, void *) \
    X(clLinkProgram, 120, OBJECT, cl_program, cl_context, cl_uint, const cl_device_id *, const char *, \
      cl_uint, const cl_program *, program_callback, void *, cl_int *) \
    X(clRetainProgram, 100, NOTHING) \
    X(clReleaseProgram, 100, OBJECT, cl_int, cl_program) \
    X(clGetProgramInfo, 100, NOTHING) \
    X(clGetProgramBuildInfo, 100, NOTHING) \
    X(clCreateKernel, 100, OBJECT, cl_kernel, cl_program, const char *, cl_int *) \
    X(clCreateKernelsInProgram, 100, OBJECT, cl_int, cl_program, cl_uint, cl_kernel *, cl_uint *) \
    X(clReleaseKernel, 100, OBJECT, cl_int, cl_kernel) \
    X(clSetKernelArg, 100, NOTHING) \
    X(clSetKernelArgSVMPointer, 200, NOTHING) \
    X(clSetKernelExecInfo, 200, NOTHING) \
    X(clGetKernelInfo, 100, NOTHING) \
    X(clGetKernelArgInfo, 120, NOTHING) \
    X(clGetKernelWorkGroupInfo, 100, NOTHING) \
    X(clGetKernelSubGroupInfo, 210, NOTHING) \
    X(clEnqueueNDRangeKernel, 100, OBJECT, cl_int, cl_command_queue, cl_kernel, cl_uint, SIZES, SIZES, SIZES, \
      WAIT_LIST) \
    X(clEnqueueReadBuffer, 100, OBJECT, cl_int, cl_command_queue, cl_mem, cl_bool, size_t, size_t, void *, \
      WAIT_LIST) \
    X(clEnqueueWriteBuffer, 100, OBJECT, cl_int, cl_command_queue, cl_mem, cl_bool, size_t, size_t, \
      const void *, WAIT_LIST) \
    X(clEnqueueCopyBuffer, 100, OBJECT, cl_int, cl_command_queue, cl_mem, cl_mem, size_t, size_t, size_t, \
      WAIT_LIST) \
    X(clEnqueueFillBuffer, 120, OBJECT, cl_int, cl_command_queue, cl_mem, const void *, size_t, size_t, \
      size_t, WAIT_LIST) \
    X(clEnqueueReadBufferRect, 110, OBJECT, cl_int, cl_command_queue, cl_mem, cl_bool, SIZES, SIZES, SIZES, \
      PITCHES, PITCHES, void *, WAIT_LIST) \
    X(clEnqueueWriteBufferRect, 110, OBJECT, cl_int, cl_command_queue, cl_mem, cl_bool, SIZES, SIZES, SIZES, \
      PITCHES, PITCHES, const void *, WAIT_LIST) \
    X(clEnqueueCopyBufferRect, 110, OBJECT, cl_int, cl_command_queue, cl_mem, cl_mem, SIZES, SIZES, SIZES, \
      PITCHES, PITCHES, WAIT_LIST) \
    X(clEnqueueReadImage, 100, OBJECT, cl_int, cl_command_queue, cl_mem, cl_bool, SIZES, SIZES, PITCHES, \
      void *, WAIT_LIST) \
    X(clEnqueueWriteImage, 100, OBJECT, cl_int, cl_command_queue, cl_mem, cl_bool, SIZES, SIZES, PITCHES, \
      const void *, WAIT_LIST) \
    X(clEnqueueCopyImage, 100, OBJECT, cl_int, cl_command_queue, cl_mem, cl_mem, SIZES, SIZES, SIZES, \
      WAIT_LIST) \
    X(clEnqueueCopyImageToBuffer, 100, OBJECT, cl_int, cl_command_queue, cl_mem, cl_mem, SIZES, SIZES, size_t, \
      WAIT_LIST) \
    X(clEnqueueCopyBufferToImage, 100, OBJECT, cl_int, cl_command_queue, cl_mem, cl_mem, size_t, SIZES, SIZES, \
      WAIT_LIST) \
    X(clEnqueueFillImage, 120, OBJECT, cl_int, cl_command_queue, cl_mem, const void *, SIZES, SIZES, WAIT_LIST) \
    X(clEnqueueMapBuffer, 100, OBJECT, void *, cl_command_queue, cl_mem, cl_bool, cl_map_flags, size_t, \
      size_t, WAIT_LIST, cl_int *) \
    X(clEnqueueMapImage, 100, OBJECT, void *, cl_command_queue, cl_mem, cl_bool, cl_map_flags, SIZES, SIZES, \
      size_t *, size_t *, WAIT_LIST, cl_int *) \
    X(clEnqueueUnmapMemObject, 100, OBJECT, cl_int, cl_command_queue, cl_mem, void *, WAIT_LIST) \
    X(clEnqueueSVMMap, 200, OBJECT, cl_int, cl_command_queue, cl_bool, cl_map_flags, void *, size_t, WAIT_LIST) \
    X(clEnqueueSVMUnmap, 200, OBJECT, cl_int, cl_command_queue, void *, WAIT_LIST) \
    X(clEnqueueSVMMemcpy, 200, OBJECT, cl_int, cl_command_queue, cl_bool, void *, const void *, size_t, \
      WAIT_LIST) \
    X(clEnqueueSVMMemFill, 200, OBJECT, cl_int, cl_command_queue, void *, const void *, size_t, size_t, \
      WAIT_LIST) \
    X(clEnqueueMarker, 100, OBJECT, cl_int, cl_command_queue, cl_event *) \
    X(clEnqueueBarrier, 100, OBJECT, cl_int, cl_command_queue) \
    X(clEnqueueWaitForEvents, 100, OBJECT, cl_int, cl_command_queue, cl_uint, const cl_event *) \
    X(clEnqueueMarkerWithWaitList, 120, OBJECT, cl_int, cl_command_queue, WAIT_LIST) \
    X(clEnqueueBarrierWithWaitList, 120, OBJECT, cl_int, cl_command_queue, WAIT_LIST) \
    X(clCreateUserEvent, 110, NOTHING) \
    X(clSetUserEventStatus, 110, OBJECT, cl_int, cl_event, cl_int) \
    X(clWaitForEvents, 100, EVENTS, cl_int, cl_uint, const cl_event *) \
    X(clRetainEvent, 100, NOTHING) \
    X(clReleaseEvent, 100, OBJECT, cl_int, cl_event) \
    X(clGetEventInfo, 100, OBJECT, cl_int, cl_event, cl_event_info, QUERY) \
    X(clGetEventProfilingInfo, 100, NOTHING)
/* clang-format on */

#endif
