/* Command queues, and the steps that every command shares. */
#include "compute/queue.h"

#include "compute/wait.h"

static void queue_destroy(handle *base) {
    lane_close(&((queue *)base)->lane);
    opencl.clReleaseCommandQueue(base->id);
}

static cl_int queue_info(handle *base, cl_uint code, size_t size, void *value, size_t *size_out) {
    return opencl.clGetCommandQueueInfo(base->id, code, size, value, size_out);
}

const handle_type queue_type = {.name = "queue",
                                .is_guarded = true,
                                .size = sizeof(queue),
                                .linger = linger_while_blocked,
                                .destroy = queue_destroy,
                                .info = queue_info};

static queue *check_queue(lua_State *L, int index) {
    return handle_check(L, index, &queue_type);
}

/* createQueue(context, device, properties | the host's cl_command_queue, cannotDefer) -> queue */
static int core_create_queue(lua_State *L) {
    lua_settop(L, 4);
    queue *self = handle_new(L, &queue_type, 1);
    self->cannot_defer = lua_toboolean(L, 4);
    context *owner = check_context(L, 1);
    self->member = check_member(L, 2, owner);
    cl_command_queue id = lua_touserdata(L, 3);
    if (lua_islightuserdata(L, 3)) {
        CL_CHECK(L, clRetainCommandQueue, id);
        owner->flight.is_shared = true;
    } else {
        /* Not clCreateCommandQueueWithProperties: every driver has the older call, and Oclgrind hangs in the
         * newer. */
        id = CL_CREATE(L, clCreateCommandQueue, owner->base.id, owner->members[self->member].device->id,
                       check_size(L, 3, "the properties"));
    }
    handle_open(&self->base, id, &owner->base, 0);
    lane_open(&self->lane, &owner->flight, id);
    return 1;
}

static event *check_listed_event(lua_State *L, int list, cl_uint offset, const context *owner) {
    lua_rawgeti(L, list, (lua_Integer)offset + 1);
    event *listed = check_in_context(L, -1, &event_type, owner);
    lua_pop(L, 1);
    return listed;
}

static _Noreturn void refuse_to_defer(lua_State *L) {
    fail(L, "this device's driver deadlocks on a command that has to wait, and a user event is not set: "
            "set it first, or use another device");
}

static void check_wait_list(lua_State *L, command *self, int list) {
    for (cl_uint i = 0; i < self->wait_count; i++) {
        self->wait_list[i] = check_listed_event(L, list, i, self->context)->base.id;
        /* PoCL would let the command wait for ever. */
        cl_int status = CL_COMPLETE;
        if (event_status(self->wait_list[i], &status) == CL_SUCCESS && status < 0)
            fail_with_outcome(
                L,
                lua_pushfstring(L, "event %d of the condition has failed, so the command could never run",
                                (int)i + 1),
                status);
    }
    /* A command may wait for an event of another queue only once that queue has been flushed. */
    check_status(L, "clFlush", flush_queues(&self->context->flight));
    for (cl_uint i = 0; i < self->wait_count; i++) {
        event *listed = check_listed_event(L, list, i, self->context);
        if (listed->unset != NULL && !listed->unset->is_blocker) {
            if (self->queue->cannot_defer)
                refuse_to_defer(L);
            add_blocker(&self->context->flight, listed->unset);
        }
    }
    self->queue->lane.may_be_blocked = is_blocked(&self->context->flight);
}

/* For a device that deadlocks on a command that has to wait: leaves nothing for the next one to wait for. */
static void avoid_deferring(lua_State *L, const command *self) {
    if (is_blocked(&self->context->flight))
        refuse_to_defer(L);
    if (self->context->member_count > 1)
        finish_queues(&self->context->flight);
}

void command_begin(lua_State *L, command *self, int wait_index, bool wants_event) {
    *self = (command){0};
    if (wait_index != 0 && !lua_isnoneornil(L, wait_index))
        self->wait_list = push_id_list(L, wait_index, &self->wait_count);
    self->queue = check_queue(L, 1);
    if (wants_event) {
        const reference *userdata = lua_touserdata(L, 1);
        self->event = event_push(L, userdata);
        if (handle_behind(userdata) == NULL)
            check_queue(L, 1);
    }
    self->context = (context *)self->queue->base.parent;
    if (self->wait_count > 0)
        check_wait_list(L, self, wait_index);
    else
        self->wait_list = NULL;
    if (self->queue->cannot_defer)
        avoid_deferring(L, self);
    self->needs_id = wants_event || is_blocked(&self->context->flight);
}

void command_end(lua_State *L, command *self, const char *call, cl_int status, handle *host_memory) {
    check_status(L, call, status);
    flight *work = &self->context->flight;
    if (is_blocked(work))
        lane_hold(&self->queue->lane, self->id);
    if (self->event != NULL)
        event_open(self->event, self->id);
    else if (self->needs_id)
        opencl.clReleaseEvent(self->id);
    if (self->event != NULL && host_memory != NULL)
        begin_transfer(work, &self->event->transfer, &self->event->base, host_memory);
    lane_limit_backlog(&self->queue->lane);
}

void command_mark(lua_State *L, command *self) {
    self->needs_id = true; /* OpenCL 1.1 has no marker without an event */
    command_end(L, self, "clEnqueueMarkerWithWaitList", lane_mark(&self->queue->lane, COMMAND_EVENTS(*self)),
                NULL);
}

/* marker(queue, after) -> event */
static int core_marker(lua_State *L) {
    lua_settop(L, 2);
    command self;
    command_begin(L, &self, 2, true);
    command_mark(L, &self);
    return 1;
}

/* barrier(queue, after) -> event */
static int core_barrier(lua_State *L) {
    lua_settop(L, 2);
    command self;
    command_begin(L, &self, 2, true);
    cl_command_queue id = self.queue->base.id;
    cl_int status = self.context->flight.has_1_2
                        ? opencl.clEnqueueBarrierWithWaitList(id, COMMAND_EVENTS(self))
                        : opencl.clEnqueueBarrier(id);
    if (!self.context->flight.has_1_2 && status == CL_SUCCESS)
        status = lane_mark(&self.queue->lane, COMMAND_EVENTS(self));
    command_end(L, &self, "clEnqueueBarrierWithWaitList", status, NULL);
    return 1;
}

/* queue:flush() -> queue */
static int queue_flush(lua_State *L) {
    check_status(L, "clFlush", lane_flush(&check_queue(L, 1)->lane));
    lua_settop(L, 1);
    return 1;
}

/* queue:finish() -> queue */
static int queue_finish(lua_State *L) {
    queue *self = check_queue(L, 1);
    context *owner = context_of(&self->base);
    if (!wait_for_lane(L, &self->lane))
        return wait_again(L, queue_finish);
    end_finished_transfers(&owner->flight);
    lua_settop(L, 1);
    tell_listeners(L, owner);
    return 1;
}

void open_queue(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"createQueue", core_create_queue},
        {"marker", core_marker},
        {"barrier", core_barrier},
        {NULL, NULL},
    };
    static const luaL_Reg methods[] = {{"flush", queue_flush}, {"finish", queue_finish}, {NULL, NULL}};
    luaL_setfuncs(L, functions, 0);
    handle_register(L, &queue_type, methods, NULL);
}
