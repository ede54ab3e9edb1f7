/* What no list of platforms or devices shows, and only a context reveals: the NULL platform, offline devices.
 */
#include "query/platform.h"

#define CONTEXT_OFFLINE_DEVICES_AMD 0x403F

/* nullPlatform() -> the handle that stands for a NULL cl_platform_id */
static int core_null_platform(lua_State *L) {
    const char *reason = loader_start();
    if (reason != NULL)
        fail(L, "%s", reason);
    handle_intern(L, &platform_type, NULL);
    return 1;
}

/* tryContext(device) -> the status of making a context without naming a platform */
static int core_try_context(lua_State *L) {
    cl_device_id id = ((handle *)handle_check(L, 1, &device_type))->id;
    cl_int status = CL_SUCCESS;
    cl_context context = opencl.clCreateContext(NULL, 1, &id, NULL, NULL, &status);
    if (status == CL_SUCCESS)
        opencl.clReleaseContext(context);
    lua_pushinteger(L, status);
    return 1;
}

static void scratch_context_destroy(handle *self) {
    opencl.clReleaseContext(self->id);
}

/* A context that is made only to learn its devices. */
static const handle_type scratch_context_type = {
    .name = "scratchContext", .size = sizeof(handle), .destroy = scratch_context_destroy};

static cl_int push_devices(lua_State *L, cl_context context) {
    size_t size = 0;
    cl_int status = opencl.clGetContextInfo(context, CL_CONTEXT_DEVICES, 0, NULL, &size);
    size_t count = status == CL_SUCCESS ? size / sizeof(void *) : 0;
    void **ids = lua_newuserdatauv(L, count * sizeof *ids, 0);
    if (count > 0)
        status = opencl.clGetContextInfo(context, CL_CONTEXT_DEVICES, count * sizeof *ids, ids, NULL);
    lua_newtable(L);
    for (size_t i = 0; status == CL_SUCCESS && i < count; i++) {
        handle_intern(L, &device_type, ids[i]);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    lua_remove(L, -2);
    return status;
}

/* listByContext(platform, type) -> a context to release, devices | nil, error code
 * The NULL platform passes no properties at all; any other is asked for its offline devices. */
static int core_list_by_context(lua_State *L) {
    cl_device_type type = (cl_device_type)check_integer(L, 2, "the device type");
    handle *self = handle_new(L, &scratch_context_type, 0);
    void *platform = ((handle *)handle_check(L, 1, &platform_type))->id;
    const cl_context_properties offline[] = {CL_CONTEXT_PLATFORM, (cl_context_properties)platform,
                                             CONTEXT_OFFLINE_DEVICES_AMD, CL_TRUE, 0};
    cl_int status = CL_SUCCESS;
    cl_context context = opencl.clCreateContextFromType(platform ? offline : NULL, type, NULL, NULL, &status);
    if (status != CL_SUCCESS)
        return push_failed_status(L, status);
    handle_open(self, context, NULL, 0);
    status = push_devices(L, context);
    if (status == CL_SUCCESS)
        return 2;
    handle_release(self);
    return push_failed_status(L, status);
}

void open_unlisted(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"nullPlatform", core_null_platform},
        {"tryContext", core_try_context},
        {"listByContext", core_list_by_context},
        {NULL, NULL},
    };
    luaL_setfuncs(L, functions, 0);
    handle_register(L, &scratch_context_type, NULL, NULL);
}
