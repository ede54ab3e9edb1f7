/* The kernel probe of a report: builds a small kernel to learn a device's preferred work-group multiple. */
#include <stdlib.h>

#include "os/job.h"
#include "os/locale.h"
#include "os/thread.h"
#include "query/platform.h"

/* Some compilers choose the multiple by the kernel, so this one does the same work as clinfo's. */
static const char *const probe_source =
    "kernel void sum(global float *restrict total, global const float *restrict a,\n"
    "                global const float *restrict b) {\n"
    "    int i = get_global_id(0);\n"
    "    total[i] = a[i] + b[i];\n"
    "}\n";

typedef struct probe {
    handle base;
    os_thread *thread; /* until it is joined; the fields below are that thread's meanwhile */
    cl_platform_id platform;
    cl_device_id device;
    size_t multiple;
    cl_int status;
    const char *step;
    char *log;
} probe;

static void read_build_log(probe *self, cl_program program) {
    size_t size = 0;
    if (opencl.clGetProgramBuildInfo(program, self->device, CL_PROGRAM_BUILD_LOG, 0, NULL, &size) !=
        CL_SUCCESS)
        return;
    self->log = calloc(size + 1, 1);
    if (self->log != NULL)
        opencl.clGetProgramBuildInfo(program, self->device, CL_PROGRAM_BUILD_LOG, size, self->log, NULL);
}

static void probe_program(probe *self, cl_program program) {
    self->step = "build program";
    void *locale = os_enter_c_locale(); /* as for every build */
    self->status = opencl.clBuildProgram(program, 1, &self->device, NULL, NULL, NULL);
    os_leave_c_locale(locale);
    if (self->status != CL_SUCCESS) {
        read_build_log(self, program);
        return;
    }
    self->step = "create kernel";
    cl_kernel kernel = opencl.clCreateKernel(program, "sum", &self->status);
    if (self->status != CL_SUCCESS)
        return;
    self->step = "get kernel info";
    self->status =
        opencl.clGetKernelWorkGroupInfo(kernel, self->device, CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE,
                                        sizeof self->multiple, &self->multiple, NULL);
    opencl.clReleaseKernel(kernel);
}

static void *probe_run(void *argument) {
    probe *self = argument;
    const cl_context_properties properties[] = {CL_CONTEXT_PLATFORM, (cl_context_properties)self->platform,
                                                0};
    self->step = "create context";
    cl_context context = opencl.clCreateContext(properties, 1, &self->device, NULL, NULL, &self->status);
    if (self->status != CL_SUCCESS)
        return NULL;
    self->step = "create program";
    const char *source = probe_source;
    cl_program program = opencl.clCreateProgramWithSource(context, 1, &source, NULL, &self->status);
    if (self->status == CL_SUCCESS) {
        probe_program(self, program);
        opencl.clReleaseProgram(program);
    }
    opencl.clReleaseContext(context);
    os_job_progress(); /* a driver may build one at a time, so that one join waits for many */
    return NULL;
}

static void probe_join(handle *base) {
    probe *self = (probe *)base;
    if (self->thread != NULL)
        os_thread_join(self->thread);
    self->thread = NULL;
}

static void probe_forget(handle *base) {
    free(((probe *)base)->log);
}

static const handle_type probe_type = {
    .name = "probe", .size = sizeof(probe), .close = probe_join, .forget = probe_forget};

/* startProbe(platform, device, inBackground) -> probe */
static int core_start_probe(lua_State *L) {
    bool in_background = lua_toboolean(L, 3);
    probe *self = handle_new(L, &probe_type, 0);
    handle *platform = handle_check(L, 1, &platform_type);
    handle *subject = handle_check(L, 2, &device_type);
    self->platform = platform->id;
    self->device = subject->id;
    handle_open(&self->base, self, subject, 0);
    self->thread = in_background ? os_thread_start(probe_run, self) : NULL;
    if (self->thread == NULL)
        probe_run(self);
    return 1;
}

/* finishProbe(probe) -> multiple | nil, error code, step, log? */
static int core_finish_probe(lua_State *L) {
    probe *self = handle_check(L, 1, &probe_type);
    probe_join(&self->base);
    if (self->status == CL_SUCCESS) {
        lua_pushinteger(L, (lua_Integer)self->multiple);
        return 1;
    }
    push_failed_status(L, self->status);
    lua_pushstring(L, self->step);
    lua_pushstring(L, self->log);
    return 4;
}

void open_probe(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"startProbe", core_start_probe},
        {"finishProbe", core_finish_probe},
        {NULL, NULL},
    };
    luaL_setfuncs(L, functions, 0);
    handle_register(L, &probe_type, NULL, NULL);
}
