/* Launching a kernel: one call that sets the arguments, checks the range and enqueues. */
#include "compute/range.h"
#include "compute/reachable.h"

/* The stack of a launch. */
enum { QUEUE = 1, KERNEL, GLOBAL, LOCAL, FIRST_ARGUMENT };

static size_t check_extent(lua_State *L, int index, int type, const kernel *target, const char *what,
                           lua_Integer least) {
    int is_integer;
    lua_Integer value = lua_tointegerx(L, index, &is_integer);
    if (!is_integer || value < least || type != LUA_TNUMBER)
        fail(L, "kernel '%s': the %s must be an integer of %d or more, or a list of 1 to 3 of them, got %s",
             target->name, what, (int)least, describe(L, index).text);
    if ((lua_Integer)(size_t)value != value)
        fail(L, "kernel '%s': the %s " LUA_INTEGER_FMT " is past this system's limit of %zu", target->name,
             what, value, (size_t)SIZE_MAX);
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

/* Raises only where a driver would crash or compute the wrong thing, rather than refuse. */
static void check_range(lua_State *L, const kernel *target, const member *device, const kernel_limits *limits,
                        range *items) {
    size_t most = device->largest_global;
    for (cl_uint i = 0; i < items->global.count; i++) {
        size_t global = items->global.along[i], offset = items->offset.along[i];
        if (global > most || offset > most - global)
            fail(L, "kernel '%s': the global size and offset are past the device's limit of %zu",
                 target->name, most);
        if (offset > device->largest_offset)
            fail(L, "kernel '%s': the offset is past the driver's limit of %zu", target->name,
                 device->largest_offset);
    }
    if (limits->required_sizes[0] != 0)
        range_require_group(L, target, limits->required_sizes, items);
    if (target->context->takes_any_group_size)
        range_check_group_size(L, target, device, items);
    if (target->context->fails_on_many_groups)
        range_check_group_count(L, target, items);
}

/* For a launch that takes the arguments as they were set before. */
static void check_still_set(lua_State *L, const kernel *target) {
    for (cl_uint i = 0; i < target->parameter_count; i++) {
        const parameter *each = &target->parameters[i];
        if (!each->is_set)
            fail_argument(L, target, i, "not set");
        if (each->userdata != NULL && handle_behind(each->userdata) == NULL)
            fail_argument(L, target, i, "the object that was set has been released");
    }
}

static void check_local_memory(lua_State *L, const kernel *target, const member *device,
                               const kernel_limits *limits) {
    cl_ulong local_memory = limits->local_memory + target->local_argument_bytes;
    if (local_memory > device->local_memory)
        fail(L, "kernel '%s' needs %llu bytes of local memory, but the device has %llu", target->name,
             (unsigned long long)local_memory, (unsigned long long)device->local_memory);
}

static void enqueue(lua_State *L, command *self, const kernel *target, const range *items, int notes) {
    if (target->may_reach_shared)
        reachable_lend(L, target, notes, self);
    /* OpenCL 1.0 takes no offset, not even 0. */
    const size_t *offset = items->offset.along;
    cl_int status = opencl.clEnqueueNDRangeKernel(
        self->queue->base.id, target->base.id, items->global.count,
        (offset[0] | offset[1] | offset[2]) != 0 ? offset : NULL, items->global.along,
        items->local.count != 0 ? items->local.along : NULL, COMMAND_EVENTS(*self));
    if (status != CL_SUCCESS)
        range_explain_refusal(L, target, self->queue->member, items, status);
    else if (target->may_reach_shared)
        reachable_note_use(L, target, notes, self);
    command_end(L, self, "clEnqueueNDRangeKernel", status, NULL);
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

    range items = {.global.along = {1, 1, 1}, .local.along = {1, 1, 1}};
    check_sizes(L, GLOBAL, target, "global size", 0, &items.global);
    bool is_empty = items.global.along[0] == 0 || items.global.along[1] == 0 || items.global.along[2] == 0;
    optional_sizes(L, LOCAL, target, "local size", is_empty ? 0 : 1, items.global.count, &items.local);
    optional_sizes(L, offset_index, target, "offset", 0, items.global.count, &items.offset);
    if (!is_empty)
        check_range(L, target, device, limits, &items);

    if (argument_count != 0 && argument_count != (int)target->parameter_count)
        fail(L, "kernel '%s' takes %u argument(s) after the global and local sizes, got %d", target->name,
             target->parameter_count, argument_count);
    lua_getiuservalue(L, KERNEL, NOTES_SLOT);
    int notes = lua_gettop(L);
    for (int i = 0; i < argument_count; i++)
        if (!argument_set(L, target, (cl_uint)i, FIRST_ARGUMENT + i, notes))
            return false;
    if (argument_count == 0)
        check_still_set(L, target);
    check_local_memory(L, target, device, limits);

    if (is_empty) /* which drivers before OpenCL 2.1 refuse */
        command_mark(L, &self);
    else
        enqueue(L, &self, target, &items, notes);
    if (wants_event) {
        lua_rawgeti(L, notes, (lua_Integer)target->parameter_count + 1);
        lua_setiuservalue(L, notes - 1, NOTES_SLOT);
        lua_settop(L, notes - 1);
    }
    return true;
}

static int launch_with_arguments(lua_State *L, bool wants_event) {
    int top = lua_gettop(L);
    if (top < LOCAL)
        lua_settop(L, LOCAL);
    while (!launch(L, top < LOCAL ? 0 : top - LOCAL, 0, 0, wants_event)) {
        lua_settop(L, top);
        learn_structs(L, KERNEL, 0, FIRST_ARGUMENT, top - LOCAL);
    }
    return wants_event;
}

/* queue:launch(kernel, globalSize, localSize, argument...) -> event; without arguments, those already set
 * stand */
static int queue_launch(lua_State *L) {
    return launch_with_arguments(L, true);
}

/* launchUnseen(queue, kernel, globalSize, localSize, argument...), which spares the driver an event */
static int core_launch_unseen(lua_State *L) {
    return launch_with_arguments(L, false);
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
        {"launch", queue_launch},
        {"launchUnseen", core_launch_unseen},
        {"enqueueKernel", core_enqueue_kernel},
        {NULL, NULL},
    };
    luaL_setfuncs(L, functions, 0);
}
