/* Asking about the raw OpenCL ids that an embedding host hands in, and giving ids back. */
#include "compute/queue.h"
#include "query/platform.h"

#define MOST_DEVICES 256

/* This may start the loader, which fills `opencl`; so call it before reading a function from there. */
static void *check_pointer(lua_State *L, int index) {
    const char *reason = loader_start();
    if (reason != NULL)
        fail(L, "%s", reason);
    if (!lua_islightuserdata(L, index) || lua_touserdata(L, index) == NULL)
        fail(L, "the id must be a light userdata other than NULL, got %s", describe(L, index).text);
    return lua_touserdata(L, index);
}

/* inspectContext(id) -> its devices' ids */
static int core_inspect_context(lua_State *L) {
    cl_device_id ids[MOST_DEVICES] = {0};
    cl_context id = check_pointer(L, 1);
    CL_CHECK(L, clGetContextInfo, id, CL_CONTEXT_DEVICES, sizeof ids, ids, NULL);
    lua_newtable(L);
    for (int i = 0; i < MOST_DEVICES && ids[i] != NULL; i++) {
        lua_pushlightuserdata(L, ids[i]);
        lua_rawseti(L, -2, i + 1);
    }
    return 1;
}

/* inspectQueue(id) -> its context's id, its device's id, its properties */
static int core_inspect_queue(lua_State *L) {
    cl_command_queue id = check_pointer(L, 1);
    void *owner, *runner;
    cl_command_queue_properties properties;
    CL_CHECK(L, clGetCommandQueueInfo, id, CL_QUEUE_CONTEXT, sizeof owner, &owner, NULL);
    CL_CHECK(L, clGetCommandQueueInfo, id, CL_QUEUE_DEVICE, sizeof runner, &runner, NULL);
    CL_CHECK(L, clGetCommandQueueInfo, id, CL_QUEUE_PROPERTIES, sizeof properties, &properties, NULL);
    lua_pushlightuserdata(L, owner);
    lua_pushlightuserdata(L, runner);
    lua_pushinteger(L, (lua_Integer)properties);
    return 3;
}

/* inspectBuffer(id) -> its context's id, its size, its flags */
static int core_inspect_buffer(lua_State *L) {
    cl_mem id = check_pointer(L, 1);
    void *owner;
    size_t size;
    cl_mem_flags flags;
    cl_mem_object_type type;
    CL_CHECK(L, clGetMemObjectInfo, id, CL_MEM_TYPE, sizeof type, &type, NULL);
    if (type != CL_MEM_OBJECT_BUFFER)
        fail(L, "the cl_mem is not a buffer");
    CL_CHECK(L, clGetMemObjectInfo, id, CL_MEM_CONTEXT, sizeof owner, &owner, NULL);
    CL_CHECK(L, clGetMemObjectInfo, id, CL_MEM_SIZE, sizeof size, &size, NULL);
    CL_CHECK(L, clGetMemObjectInfo, id, CL_MEM_FLAGS, sizeof flags, &flags, NULL);
    lua_pushlightuserdata(L, owner);
    lua_pushinteger(L, (lua_Integer)size);
    lua_pushinteger(L, (lua_Integer)flags);
    return 3;
}

/* parentDevice(id) -> its parent's id; raises unless it is a sub-device */
static int core_parent_device(lua_State *L) {
    void *parent = NULL;
    cl_device_id id = check_pointer(L, 1);
    opencl.clGetDeviceInfo(id, CL_DEVICE_PARENT_DEVICE, sizeof parent, &parent, NULL);
    if (parent == NULL)
        fail(L, "the host's device is on no platform that this module lists");
    lua_pushlightuserdata(L, parent);
    return 1;
}

/* adoptDevice(parent, the host's sub-device) -> handle */
static int core_adopt_device(lua_State *L) {
    device *self = handle_new(L, &device_type, 1);
    handle *whole = handle_check(L, 1, &device_type);
    cl_device_id id = check_pointer(L, 2);
    CL_CHECK(L, clRetainDevice, id);
    self->is_owned = true;
    handle_open(&self->base, id, whole, 0);
    return 1;
}

/* pointer(handle) -> its id as a light userdata. Whoever has a queue's id can hold it up with a user event.
 */
static int core_pointer(lua_State *L) {
    handle *self = handle_check(L, 1, NULL);
    if (self->type == &queue_type)
        context_of(self)->flight.is_shared = true;
    lua_pushlightuserdata(L, self->id);
    return 1;
}

void open_embed(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"inspectContext", core_inspect_context},
        {"inspectQueue", core_inspect_queue},
        {"inspectBuffer", core_inspect_buffer},
        {"parentDevice", core_parent_device},
        {"adoptDevice", core_adopt_device},
        {"pointer", core_pointer},
        {NULL, NULL},
    };
    luaL_setfuncs(L, functions, 0);
}
