/* Makes the mistake named on the command line, straight against OpenCL, to show that the fake driver notices.
 */
#define CL_TARGET_OPENCL_VERSION 200
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl.h>
#include <string.h>

int main(int count, char **words) {
    const char *mistake = count > 1 ? words[1] : "none";
    const char *source = "kernel void fill(global int *out) {}";
    cl_platform_id platform;
    cl_device_id device;
    clGetPlatformIDs(1, &platform, NULL);
    clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL);
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, NULL);
    cl_mem buffer = clCreateBuffer(context, CL_MEM_READ_WRITE, sizeof(cl_int), NULL, NULL);
    cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
    clBuildProgram(program, 0, NULL, NULL, NULL, NULL);
    cl_kernel kernel = clCreateKernel(program, "fill", NULL);
    cl_event blocker = clCreateUserEvent(context, NULL);

    clSetKernelArg(kernel, 0, sizeof(cl_mem),
                   strcmp(mistake, "wrong") == 0 ? (void *)&queue : (void *)&buffer);
    if (strcmp(mistake, "dangling") == 0 || strcmp(mistake, "twice") == 0)
        clReleaseMemObject(buffer);
    void *shared = NULL;
    if (strcmp(mistake, "mapped") == 0 || strcmp(mistake, "freed") == 0) {
        shared = clSVMAlloc(context, CL_MEM_READ_WRITE, sizeof(cl_int), 0);
        clSetKernelArgSVMPointer(kernel, 0, shared);
    }
    if (strcmp(mistake, "mapped") == 0)
        clEnqueueSVMMap(queue, CL_TRUE, CL_MAP_READ, shared, sizeof(cl_int), 0, NULL, NULL);
    if (strcmp(mistake, "twice") != 0)
        clEnqueueTask(queue, kernel, 1, &blocker, NULL);
    if (shared != NULL)
        clSVMFree(context, shared);
    if (strcmp(mistake, "hang") != 0)
        clSetUserEventStatus(blocker, CL_COMPLETE);
    if (strcmp(mistake, "new") == 0)
        clEnqueueBarrierWithWaitList(queue, 0, NULL, NULL);
    cl_int status = clFinish(queue);

    if (strcmp(mistake, "leak") != 0)
        clReleaseEvent(blocker);
    clReleaseKernel(kernel);
    clReleaseProgram(program);
    clReleaseMemObject(buffer);
    clReleaseCommandQueue(queue);
    clReleaseContext(context);
    return status != CL_SUCCESS;
}
