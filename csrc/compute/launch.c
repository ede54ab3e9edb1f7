/* Launching a kernel: one call that sets the arguments, checks the range and enqueues. */
#include <string.h>

#include "compute/kernel.h"
#include "compute/queue.h"

/* The stack of a launch. */
enum { QUEUE = 1, KERNEL, GLOBAL, LOCAL, FIRST_ARGUMENT };

/* A driver that is left to choose makes groups at least this large, if that divides the global size. */
#define SMALL_GROUP 16

typedef struct sizes {
    cl_uint count; /* 0 for nil */
    size_t along[3];
} sizes;

static size_t check_extent(lua_State *L, int index, int type, const kernel *target, const char *what,
                           lua_Integer least) {
    int is_integer;
    lua_Integer value = lua_tointegerx(L, index, &is_integer);
    if (!is_integer || value < least || type != LUA_TNUMBER)
        fail(L, "kernel '%s': the %s must be an integer of %d or more, or a list of 1 to 3 of them, got %s",
             target->name, what, (int)least, describe(L, index).text);
    return (size_t)value;
}

static void check_sizes(lua_State *L, int index, const kernel *target, const char *what, lua_Integer least,
                        sizes *out) {
    out->count = 1;
    int type = lua_type(L, index);
    if (type != LUA_TTABLE) {
        out->along[0] = check_extent(L, index, type, target, what, least);
        return;
    }
    lua_Unsigned count = lua_rawlen(L, index);
    if (count < 1 || count > 3)
        fail(L, "kernel '%s': the %s must have 1 to 3 dimensions, got %zu", target->name, what,
             (size_t)count);
    out->count = (cl_uint)count;
    for (cl_uint i = 0; i < out->count; i++) {
        type = lua_rawgeti(L, index, (lua_Integer)i + 1);
        out->along[i] = check_extent(L, -1, type, target, what, least);
        lua_pop(L, 1);
    }
}

/* Leaves `out` alone for nil. */
static void optional_sizes(lua_State *L, int index, const kernel *target, const char *what, lua_Integer least,
                           cl_uint dimensions, sizes *out) {
    if (index == 0 || lua_isnil(L, index))
        return;
    check_sizes(L, index, target, what, least, out);
    if (out->count != dimensions)
        fail(L, "kernel '%s': the global size has %u dimension(s) but the %s has %u", target->name,
             dimensions, what, out->count);
}

static void check_global(lua_State *L, const kernel *target, const member *device, const sizes *global,
                         const sizes *offset) {
    size_t most = target->context->has_32_bit_sizes ? UINT32_MAX : device->largest_global;
    for (cl_uint i = 0; i < global->count; i++)
        if (global->along[i] > most || offset->along[i] > most - global->along[i])
            fail(L, "kernel '%s': the global size and offset are past the device's limit of %zu",
                 target->name, most);
}

/* Drivers count work-groups in an int, and abort when it wraps. */
static void check_group_count(lua_State *L, const kernel *target, const sizes *global, const sizes *local) {
    double groups = (double)global->along[0] * (double)global->along[1] * (double)global->along[2];
    if (groups <= INT32_MAX)
        return;
    if (local->count != 0)
        groups /= (double)(local->along[0] * local->along[1] * local->along[2]);
    else if (global->along[0] % SMALL_GROUP == 0)
        groups /= SMALL_GROUP;
    if (groups > INT32_MAX)
        fail(L, "kernel '%s': %.0f work-groups are more than the limit of %d; give a larger local size",
             target->name, groups, INT32_MAX);
}

static _Noreturn void fail_to_divide(lua_State *L, const kernel *target, cl_uint dimension, size_t global,
                                     size_t local) {
    size_t divisor = local < global ? local : global;
    while (global % divisor != 0)
        divisor--;
    fail(L,
         "kernel '%s': the local size %zu does not divide the global size %zu in dimension %u; "
         "use a local size of %zu or nil, or round the global size up to %zu",
         target->name, local, global, dimension + 1, divisor, (global / local + 1) * local);
}

static void check_local(lua_State *L, const kernel *target, const member *device, const kernel_limits *limits,
                        const sizes *global, const sizes *local) {
    const size_t *required = limits->required_sizes;
    if (required[0] != 0 && memcmp(required, local->along, sizeof local->along) != 0)
        fail(L, "kernel '%s' requires the local size %zu x %zu x %zu, got %zu x %zu x %zu", target->name,
             required[0], required[1], required[2], local->along[0], local->along[1], local->along[2]);
    double total = (double)local->along[0] * (double)local->along[1] * (double)local->along[2];
    if (total > (double)limits->group_size)
        fail(L, "kernel '%s': a local size of %.0f work-items is more than its limit of %zu on this device",
             target->name, total, limits->group_size);
    for (cl_uint i = 0; i < local->count; i++) {
        if (local->along[i] > device->item_sizes[i])
            fail(L, "kernel '%s': the local size %zu is more than the device's limit of %zu in dimension %u",
                 target->name, local->along[i], device->item_sizes[i], i + 1);
        if (global->along[i] % local->along[i] != 0)
            fail_to_divide(L, target, i, global->along[i], local->along[i]);
    }
}

static void check_arguments(lua_State *L, const kernel *target, const member *device,
                            const kernel_limits *limits) {
    cl_ulong local_memory = limits->local_memory;
    for (cl_uint i = 0; i < target->parameter_count; i++) {
        const parameter *each = &target->parameters[i];
        if (!each->is_set)
            fail_argument(L, target, i, "not set");
        if (each->userdata != NULL && handle_behind(each->userdata) == NULL)
            fail_argument(L, target, i, "the object that was set has been released");
        if (each->kind == TAKES_LOCAL)
            local_memory += each->size;
    }
    if (local_memory > device->local_memory)
        fail(L, "kernel '%s' needs %llu bytes of local memory, but the device has %llu", target->name,
             (unsigned long long)local_memory, (unsigned long long)device->local_memory);
}

/* Leaves the event, if one is wanted, on top of the stack. False says what it does for argument_set. */
HOT_PATH static bool launch(lua_State *L, int argument_count, int offset_index, int wait_index,
                            bool wants_event) {
    command self;
    command_begin(L, &self, wait_index, wants_event);
    kernel *target = check_kernel(L, KERNEL);
    if (target->context != self.context)
        fail(L, "kernel '%s' belongs to another context (%p, not %p)", target->name, target->context->base.id,
             self.context->base.id);
    const member *device = &self.context->members[self.queue->member];
    const kernel_limits *limits = &target->limits[self.queue->member];
    if (!limits->is_built)
        fail(L, "the program of kernel '%s' was not built for this queue's device", target->name);

    sizes global = {0, {1, 1, 1}}, local = {0, {1, 1, 1}}, offset = {0};
    check_sizes(L, GLOBAL, target, "global size", 0, &global);
    bool is_empty = global.along[0] == 0 || global.along[1] == 0 || global.along[2] == 0;
    optional_sizes(L, LOCAL, target, "local size", is_empty ? 0 : 1, global.count, &local);
    optional_sizes(L, offset_index, target, "offset", 0, global.count, &offset);
    check_global(L, target, device, &global, &offset);
    if (local.count == 0 && limits->required_sizes[0] != 0) {
        local = (sizes){global.count, {1, 1, 1}};
        memcpy(local.along, limits->required_sizes, global.count * sizeof *local.along);
    }
    if (local.count != 0 && !is_empty)
        check_local(L, target, device, limits, &global, &local);
    check_group_count(L, target, &global, &local);

    if (argument_count != 0 && argument_count != (int)target->parameter_count)
        fail(L, "kernel '%s' takes %u argument(s) after the global and local sizes, got %d", target->name,
             target->parameter_count, argument_count);
    lua_getiuservalue(L, KERNEL, NOTES_SLOT);
    int notes = lua_gettop(L);
    for (int i = 0; i < argument_count; i++)
        if (!argument_set(L, target, (cl_uint)i, FIRST_ARGUMENT + i, notes))
            return false;
    check_arguments(L, target, device, limits);

    /* OpenCL 1.0 takes no offset, not even 0. */
    bool has_offset = (offset.along[0] | offset.along[1] | offset.along[2]) != 0;
    if (is_empty) /* which drivers before OpenCL 2.1 refuse */
        command_mark(L, &self);
    else
        CL_ENQUEUE(L, self, NULL, clEnqueueNDRangeKernel, target->base.id, global.count,
                   has_offset ? offset.along : NULL, global.along, local.count != 0 ? local.along : NULL);
    if (wants_event) {
        lua_rawgeti(L, notes, (lua_Integer)target->parameter_count + 1);
        lua_setiuservalue(L, notes - 1, NOTES_SLOT);
        lua_settop(L, notes - 1);
    }
    return true;
}

/* queue:launch(kernel, globalSize, localSize, argument...) -> event; without arguments, those already set
 * stand */
static int queue_launch(lua_State *L) {
    int top = lua_gettop(L);
    if (top < LOCAL)
        lua_settop(L, LOCAL);
    while (!launch(L, top < LOCAL ? 0 : top - LOCAL, 0, 0, true)) {
        lua_settop(L, top);
        learn_structs(L, KERNEL, 0, FIRST_ARGUMENT, top - LOCAL);
    }
    return 1;
}

/* enqueueKernel(queue, kernel, globalSize, localSize, offset, after, wantsEvent) -> event | nothing */
static int core_enqueue_kernel(lua_State *L) {
    lua_settop(L, 7);
    bool wants_event = lua_toboolean(L, 7);
    launch(L, 0, 5, 6, wants_event);
    return wants_event;
}

void open_launch(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"launch", queue_launch}, {"enqueueKernel", core_enqueue_kernel}, {NULL, NULL}};
    luaL_setfuncs(L, functions, 0);
}
