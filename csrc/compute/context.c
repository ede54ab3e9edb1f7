/* Contexts: the root of everything that a driver makes. */
#include "compute/context.h"

#include <CL/cl_gl.h>
#include <stdlib.h>

#include "query/platform.h"

#define MOST_PROPERTIES 16
#define MOST_DIMENSIONS 16

static void context_close(handle *base) {
    context *self = (context *)base;
    user_events_abandon(&self->flight.blockers);
    settle(&self->flight);
    drop_failed_events(&self->flight.blockers);
}

static void context_destroy(handle *base) {
    pool_empty(&((context *)base)->pool);
    if (((context *)base)->is_in_library_cache)
        library_cache_clear();
    opencl.clReleaseContext(base->id);
}

static void context_forget(handle *base) {
    context *self = (context *)base;
    for (cl_uint i = 0; i < self->member_count; i++)
        handle_drop(self->members[i].device);
    free(self->members);
}

static cl_int context_info(handle *base, cl_uint code, size_t size, void *value, size_t *size_out) {
    return opencl.clGetContextInfo(base->id, code, size, value, size_out);
}

const handle_type context_type = {.name = "context",
                                  .is_guarded = true,
                                  .size = sizeof(context),
                                  .close = context_close,
                                  .destroy = context_destroy,
                                  .forget = context_forget,
                                  .info = context_info};

void *check_in_context(lua_State *L, int index, const handle_type *type, const context *owner) {
    handle *self = handle_check(L, index, type);
    if (context_of(self) != owner)
        fail(L, "the %s belongs to another context (%p, not %p)", type->name, context_of(self)->base.id,
             owner->base.id);
    return self;
}

cl_uint check_member(lua_State *L, int index, const context *owner) {
    const handle *wanted = handle_check(L, index, &device_type);
    for (cl_uint i = 0; i < owner->member_count; i++)
        if (owner->members[i].device->id == wanted->id)
            return i;
    fail(L, "the device is not in this context");
}

bool linger_while_blocked(handle *self) {
    return linger_if_blocked(&context_of(self)->flight, self);
}

bool linger_unless_retained(handle *self) {
    return context_of(self)->commands_retain_nothing && linger_while_blocked(self);
}

void tell_listeners(lua_State *L, const context *owner) {
    if (!owner->has_listeners)
        return;
    push_core(L);
    lua_getfield(L, -1, "onProgress");
    lua_remove(L, -2);
    lua_call(L, 0, 0);
}

static handle *check_listed_device(lua_State *L, int list, cl_uint offset) {
    lua_rawgeti(L, list, (lua_Integer)offset + 1);
    handle *listed = handle_check(L, -1, &device_type);
    lua_pop(L, 1);
    return listed;
}

/* A limit that the driver does not tell is no limit: the driver then has the last word at the launch. */
static member describe_member(handle *listed, bool has_32_bit_sizes, bool has_32_bit_offsets) {
    member self = {.device = listed};
    size_t sizes[MOST_DIMENSIONS] = {0};
    cl_uint bits = 0;
    opencl.clGetDeviceInfo(listed->id, CL_DEVICE_MAX_WORK_ITEM_SIZES, sizeof sizes, sizes, NULL);
    opencl.clGetDeviceInfo(listed->id, CL_DEVICE_MAX_WORK_GROUP_SIZE, sizeof(size_t), &self.group_size, NULL);
    opencl.clGetDeviceInfo(listed->id, CL_DEVICE_ADDRESS_BITS, sizeof bits, &bits, NULL);
    opencl.clGetDeviceInfo(listed->id, CL_DEVICE_LOCAL_MEM_SIZE, sizeof self.local_memory, &self.local_memory,
                           NULL);
    opencl.clGetDeviceInfo(listed->id, CL_DEVICE_MAX_PARAMETER_SIZE, sizeof(size_t), &self.largest_argument,
                           NULL);
    for (int i = 0; i < 3; i++)
        self.item_sizes[i] = sizes[i] > 0 ? sizes[i] : SIZE_MAX;
    self.largest_global = bits == 32 || has_32_bit_sizes ? UINT32_MAX : SIZE_MAX;
    self.largest_offset = has_32_bit_offsets ? UINT32_MAX : SIZE_MAX;
    if (self.group_size == 0)
        self.group_size = SIZE_MAX;
    if (self.local_memory == 0)
        self.local_memory = CL_ULONG_MAX;
    if (self.largest_argument == 0)
        self.largest_argument = SIZE_MAX;
    return self;
}

static bool shares_host_memory(cl_device_id id) {
    cl_bool shares = CL_FALSE;
    opencl.clGetDeviceInfo(id, CL_DEVICE_HOST_UNIFIED_MEMORY, sizeof shares, &shares, NULL);
    return shares;
}

/* Reads a list of integers into a property list with its final 0. */
static void check_properties(lua_State *L, int index, cl_context_properties properties[MOST_PROPERTIES + 1]) {
    luaL_checktype(L, index, LUA_TTABLE);
    for (int i = 0; i <= MOST_PROPERTIES; i++) {
        lua_rawgeti(L, index, i + 1);
        properties[i] = i < MOST_PROPERTIES && !lua_isnil(L, -1) ? check_word(L, -1, "the handle") : 0;
        lua_pop(L, 1);
    }
}

static bool has_quirk(lua_State *L, const char *name) {
    lua_getfield(L, 4, name);
    bool has = lua_toboolean(L, -1);
    lua_pop(L, 1);
    return has;
}

/* createContext(devices, properties | the host's cl_context, has1_2, quirks) -> context */
static int core_create_context(lua_State *L) {
    lua_settop(L, 4);
    cl_uint count;
    cl_device_id *ids = push_id_list(L, 1, &count);
    context *self = handle_new(L, &context_type, 1);
    for (cl_uint i = 0; i < count; i++)
        ids[i] = check_listed_device(L, 1, i)->id;
    self->flight.has_1_2 = lua_toboolean(L, 3);
    self->flight.flush_runs_commands = has_quirk(L, "flushRunsCommands");
    self->flight.finish_skips_flushed = has_quirk(L, "finishSkipsFlushed");
    self->races_on_failure = has_quirk(L, "racesOnFailure");
    self->commands_retain_nothing = has_quirk(L, "commandsRetainNothing");
    self->fails_on_many_groups = has_quirk(L, "failsOnManyGroups");
    self->doubles_local_memory = has_quirk(L, "doublesLocalMemory");
    self->keeps_shared_arguments = has_quirk(L, "keepsSharedArguments");
    self->takes_any_group_size = has_quirk(L, "takesAnyGroupSize");
    self->must_allocate_at_once = has_quirk(L, "abortsWithoutMemory") && shares_host_memory(ids[0]);
    bool has_32_bit_sizes = has_quirk(L, "has32BitSizes");
    bool has_32_bit_offsets = has_quirk(L, "has32BitOffsets");
    self->flight.is_shared = lua_islightuserdata(L, 2);
    cl_context id = lua_touserdata(L, 2);
    if (self->flight.is_shared) {
        CL_CHECK(L, clRetainContext, id);
    } else {
        cl_context_properties properties[MOST_PROPERTIES + 1];
        check_properties(L, 2, properties);
        id = CL_CREATE(L, clCreateContext, properties, count, ids, NULL, NULL);
    }
    handle_open(&self->base, id, NULL, 0);
    self->members = calloc(count + 1, sizeof *self->members);
    if (self->members == NULL)
        fail(L, "not enough memory");
    for (; self->member_count < count; self->member_count++) {
        handle *listed = check_listed_device(L, 1, self->member_count);
        handle_hold(listed);
        self->members[self->member_count] = describe_member(listed, has_32_bit_sizes, has_32_bit_offsets);
    }
    return 1;
}

/* glDevice(platform, properties) -> the address of the device that drives that GL context */
static int core_gl_device(lua_State *L) {
    cl_platform_id platform = ((handle *)handle_check(L, 1, &platform_type))->id;
    cl_context_properties properties[MOST_PROPERTIES + 1];
    check_properties(L, 2, properties);
    __typeof__(clGetGLContextInfoKHR) *ask =
        (__typeof__(ask))(lua_toboolean(L, 3)
                              ? opencl.clGetExtensionFunctionAddressForPlatform(platform,
                                                                                "clGetGLContextInfoKHR")
                              : opencl.clGetExtensionFunctionAddress("clGetGLContextInfoKHR"));
    if (ask == NULL)
        fail(L, "the driver has no clGetGLContextInfoKHR, which cl_khr_gl_sharing promises");
    cl_device_id id = NULL;
    check_status(L, "clGetGLContextInfoKHR",
                 ask(properties, CL_CURRENT_DEVICE_FOR_GL_CONTEXT_KHR, sizeof(cl_device_id), &id, NULL));
    lua_pushinteger(L, (lua_Integer)(uintptr_t)id);
    return 1;
}

/* settle(context): finishes the queues, unless a user event holds them up */
static int core_settle(lua_State *L) {
    settle(&check_context(L, 1)->flight);
    return 0;
}

void open_context(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"createContext", core_create_context},
        {"glDevice", core_gl_device},
        {"settle", core_settle},
        {NULL, NULL},
    };
    luaL_setfuncs(L, functions, 0);
    handle_register(L, &context_type, NULL, NULL);
}
