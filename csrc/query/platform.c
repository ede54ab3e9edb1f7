/* Platforms and devices, and their enumeration. */
#include "query/platform.h"

#include <CL/cl_ext.h>
#include <string.h>

#include "os/stack.h"
#include "os/thread.h"

static cl_int platform_info(handle *self, cl_uint code, size_t size, void *value, size_t *size_out) {
    return opencl.clGetPlatformInfo(self->id, code, size, value, size_out);
}

static cl_int device_info(handle *self, cl_uint code, size_t size, void *value, size_t *size_out) {
    return opencl.clGetDeviceInfo(self->id, code, size, value, size_out);
}

static void device_destroy(handle *self) {
    if (((device *)self)->is_owned)
        opencl.clReleaseDevice(self->id);
}

const handle_type platform_type = {.name = "platform", .size = sizeof(handle), .info = platform_info};
const handle_type device_type = {
    .name = "device", .size = sizeof(device), .destroy = device_destroy, .info = device_info};

/* A larger count is a driver's garbage; the ids that it then really writes are kept. */
#define MOST_IDS 65536

/* A device type that stands for the platforms themselves. */
#define PLATFORMS 0

/* Lists the platforms, or one platform's devices of a type. */
static cl_int list_ids(cl_platform_id platform, cl_device_type type, cl_uint room, void *ids,
                       cl_uint *count) {
    /* PoCL starts its devices in the first of these calls, and shows none to a thread that comes meanwhile.
     */
    os_lock();
    size_t usual_stack = os_enlarge_stacks();
    cl_int status = type == PLATFORMS ? opencl.clGetPlatformIDs(room, ids, count)
                                      : opencl.clGetDeviceIDs(platform, type, room, ids, count);
    os_restore_stacks(usual_stack);
    os_unlock();
    return status;
}

/* Pushes the list of those handles, which is empty on failure. */
static cl_int push_handles(lua_State *L, cl_platform_id platform, cl_device_type type) {
    lua_newtable(L);
    cl_uint count = 0;
    cl_int status = list_ids(platform, type, 0, NULL, &count);
    if (status != CL_SUCCESS || count == 0)
        return status;
    if (count > MOST_IDS)
        count = MOST_IDS;
    void **ids = memset(lua_newuserdatauv(L, count * sizeof *ids, 0), 0, count * sizeof *ids);
    status = list_ids(platform, type, count, ids, NULL);
    lua_Integer length = 0;
    for (cl_uint i = 0; status == CL_SUCCESS && i < count; i++) {
        if (ids[i] != NULL) {
            handle_intern(L, type == PLATFORMS ? &platform_type : &device_type, ids[i]);
            lua_rawseti(L, -3, ++length);
        }
    }
    lua_pop(L, 1);
    return status;
}

/* platforms() -> handles | nil, reason */
static int core_platforms(lua_State *L) {
    const char *reason = loader_start();
    if (reason == NULL) {
        cl_int status = push_handles(L, NULL, PLATFORMS);
        if (status == CL_SUCCESS || status == CL_PLATFORM_NOT_FOUND_KHR)
            return 1;
        const char *name = error_name(status);
        reason = lua_pushfstring(L, "clGetPlatformIDs: %s (%d)", name != NULL ? name : "error", status);
    }
    luaL_pushfail(L);
    lua_pushstring(L, reason);
    return 2;
}

/* devices(platform) -> handles, error code? */
static int core_devices(lua_State *L) {
    cl_platform_id platform = ((handle *)handle_check(L, 1, &platform_type))->id;
    cl_int status = push_handles(L, platform, CL_DEVICE_TYPE_ALL);
    if (status == CL_INVALID_DEVICE_TYPE) /* a driver for GPUs alone may know no other type */
        status = push_handles(L, platform, CL_DEVICE_TYPE_GPU);
    if (status == CL_SUCCESS || status == CL_DEVICE_NOT_FOUND)
        return 1;
    lua_pushinteger(L, status);
    return 2;
}

/* unloadCompiler(); a hint, which means nothing without a loader */
static int core_unload_compiler(lua_State *L) {
    if (loader_is_started() && loader_start() == NULL)
        check_status(L, "clUnloadCompiler", opencl.clUnloadCompiler());
    return 0;
}

void open_platform(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"platforms", core_platforms},
        {"devices", core_devices},
        {"unloadCompiler", core_unload_compiler},
        {NULL, NULL},
    };
    luaL_setfuncs(L, functions, 0);
    handle_register(L, &platform_type, NULL, NULL);
    handle_register(L, &device_type, NULL, NULL);
}
