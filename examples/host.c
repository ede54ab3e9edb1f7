/* A C host that lends its own queue, buffer and memory to a Lua script, and takes a buffer back.
 *
 *   cc host.c $(pkg-config --cflags --libs lua5.4) -lOpenCL                       finds the installed module
 *   cc host.c -DLINK_CLINFO libclinfo.a $(pkg-config --cflags --libs lua5.4) -lOpenCL       needs no file */
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <clinfo.h>
#include <stdio.h>
#include <stdlib.h>

#ifdef __cplusplus
#include <lua.hpp>
#else
#include <lualib.h>
#endif

#define COUNT 4

static const char script[] = "local queue, numbers, factors = ...\n"
                             "local context = queue.context\n"
                             "local multiply = context:createProgram([[\n"
                             "  kernel void multiply(global const float *a, global float *b) {\n"
                             "    b[get_global_id(0)] *= a[get_global_id(0)];\n"
                             "  }]]):build():createCLKernel 'multiply'\n"
                             "local products = context:createBuffer('float', factors)\n"
                             "queue:launch(multiply, #numbers, nil, numbers, products)\n"
                             "return products\n";

typedef struct work {
    cl_command_queue queue;
    cl_mem numbers;
    float factors[COUNT];
    float products[COUNT];
} work;

static void check(cl_int status, const char *call) {
    if (status != CL_SUCCESS) {
        fprintf(stderr, "%s failed with %d\n", call, status);
        exit(EXIT_FAILURE);
    }
}

static cl_device_id first_device(void) {
    cl_platform_id platforms[16] = {0};
    cl_device_id device = NULL;
    check(clGetPlatformIDs(16, platforms, NULL), "clGetPlatformIDs");
    for (int i = 0; i < 16 && platforms[i] != NULL; i++)
        if (clGetDeviceIDs(platforms[i], CL_DEVICE_TYPE_ALL, 1, &device, NULL) == CL_SUCCESS)
            break;
    return device;
}

/* Runs under lua_pcall, since the script and the clinfo_ functions may raise. */
static int run_script(lua_State *L) {
    work *job = (work *)lua_touserdata(L, 1);
    luaL_openlibs(L);
#ifdef LINK_CLINFO
    luaL_requiref(L, "clinfo", luaopen_clinfo, 0);
#endif
    if (luaL_loadstring(L, script) != LUA_OK)
        return lua_error(L);
    clinfo_push_queue(L, job->queue);
    clinfo_push_buffer(L, "float", job->numbers);
    clinfo_push_array(L, "float", COUNT, job->factors);
    lua_call(L, 3, 1);
    check(clEnqueueReadBuffer(job->queue, clinfo_check_mem(L, -1), CL_TRUE, 0, sizeof job->products,
                              job->products, 0, NULL, NULL),
          "clEnqueueReadBuffer");
    return 0;
}

int main(void) {
    float numbers[COUNT] = {1, 2, 3, 4};
    work job = {NULL, NULL, {10, 20, 30, 40}, {0}};
    cl_int status;
    cl_device_id device = first_device();
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
    check(status, "clCreateContext");
    job.queue = clCreateCommandQueue(context, device, 0, &status);
    check(status, "clCreateCommandQueue");
    job.numbers = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof numbers, numbers, &status);
    check(status, "clCreateBuffer");

    lua_State *L = luaL_newstate();
    lua_pushcfunction(L, run_script);
    lua_pushlightuserdata(L, &job);
    int failed = lua_pcall(L, 1, 0, 0) != LUA_OK;
    if (failed)
        fprintf(stderr, "%s\n", lua_tostring(L, -1));
    lua_close(L);

    /* The module has given back its own references, and these are still the host's. */
    check(clReleaseMemObject(job.numbers), "clReleaseMemObject");
    check(clReleaseCommandQueue(job.queue), "clReleaseCommandQueue");
    check(clReleaseContext(context), "clReleaseContext");

    for (int i = 0; i < COUNT; i++) {
        printf("%g x %g = %g\n", numbers[i], job.factors[i], job.products[i]);
        failed |= job.products[i] != numbers[i] * job.factors[i];
    }
    return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
