/* Events and user events. */
#include "compute/event.h"

#include "base/collector.h"
#include "compute/wait.h"

#define BATCH_LENGTH 32

/* About what a driver keeps for an event. */
#define EVENT_BYTES 1024

static void event_close(handle *base) {
    event *self = (event *)base;
    if (self->unset != NULL)
        user_event_set(&context_of(base)->flight.blockers, self->unset, CL_COMPLETE);
}

static void event_destroy(handle *base) {
    opencl.clReleaseEvent(base->id);
}

static cl_int event_info(handle *base, cl_uint code, size_t size, void *value, size_t *size_out) {
    if (code >= CL_PROFILING_COMMAND_QUEUED && code <= CL_PROFILING_COMMAND_COMPLETE)
        return opencl.clGetEventProfilingInfo(base->id, code, size, value, size_out);
    return opencl.clGetEventInfo(base->id, code, size, value, size_out);
}

const handle_type event_type = {.name = "event",
                                .is_embedded = true,
                                .is_guarded = true,
                                .size = sizeof(event),
                                .close = event_close,
                                .destroy = event_destroy,
                                .info = event_info};

/* The events that share one finalizer. One that the script keeps holds the others' driver objects too. */
typedef struct batch {
    handle base;
    lua_Integer number; /* in its context */
    size_t used;
    event events[BATCH_LENGTH];
} batch;

static const handle_type batch_type = {.name = "eventBatch", .size = sizeof(batch)};

static const reference *push_new_batch(lua_State *L, const reference *owner) {
    /* Drivers slow down once a few hundred dead events wait to be released, so tell the collector their
     * weight. */
    collector_step(L, BATCH_LENGTH * EVENT_BYTES);
    handle_make_room(L, owner->state, 0);
    handle *self = handle_new(L, &batch_type, 1);
    context *parent = context_of(handle_check(L, 1, owner->type));
    ((batch *)self)->number = parent->batch_count++;
    handle_open(self, NULL, &parent->base, (size_t)BATCH_LENGTH * EVENT_BYTES);
    handle_prepare_to_embed(L, &event_type);
    lua_pushvalue(L, -1);
    lua_setiuservalue(L, 1, BATCH_SLOT);
    return lua_touserdata(L, -1);
}

event *event_push(lua_State *L, const reference *owner) {
    reference *blank = handle_new_blank(L, &event_type);
    lua_getiuservalue(L, 1, BATCH_SLOT);
    const reference *userdata = lua_touserdata(L, -1);
    batch *current = userdata != NULL ? (batch *)handle_behind(userdata) : NULL;
    if (current == NULL || current->used == BATCH_LENGTH) {
        lua_pop(L, 1);
        userdata = push_new_batch(L, owner);
        current = (batch *)userdata->handle;
    }
    event *self = &current->events[current->used++];
    self->base.parent = &current->base;
    handle_embed(L, blank, userdata, &self->base);
    return self;
}

static event *check_event(lua_State *L, int index) {
    return handle_check(L, index, &event_type);
}

/* event:wait() -> event */
static int event_wait(lua_State *L) {
    event *self = check_event(L, 1);
    if (self->unset != NULL)
        fail(L, "waiting for a user event that is not set would never end: call its setComplete() first");
    context *owner = context_of(&self->base);
    if (!wait_for_event(L, &owner->flight, self->base.id))
        return wait_again(L, event_wait);
    end_transfer(&self->transfer);
    lua_settop(L, 1);
    tell_listeners(L, owner);
    return 1;
}

/* eventStatus(event, quietly) -> CL_COMPLETE, ... or an error code. It submits the work, so that polling
 * ends, and unless `quietly` it tells the listeners. */
static int core_event_status(lua_State *L) {
    event *self = check_event(L, 1);
    context *owner = context_of(&self->base);
    cl_int status = CL_QUEUED;
    check_status(L, "clFlush", flush_queues(&owner->flight));
    check_status(L, "clGetEventInfo", event_status(self->base.id, &status));
    if (status <= CL_COMPLETE)
        end_transfer(&self->transfer);
    if (!lua_toboolean(L, 2))
        tell_listeners(L, owner);
    lua_pushinteger(L, status);
    return 1;
}

/* eventTurn(event) -> a number that grows with each command of its queue */
static int core_event_turn(lua_State *L) {
    const event *self = check_event(L, 1);
    const batch *owner = (batch *)self->base.parent;
    lua_pushinteger(L, owner->number * BATCH_LENGTH + (self - owner->events));
    return 1;
}

/* createUserEvent(context) -> event */
static int core_create_user_event(lua_State *L) {
    check_context(L, 1);
    event *self = event_push(L, lua_touserdata(L, 1));
    context *owner = check_context(L, 1);
    event_open(self, CL_CREATE(L, clCreateUserEvent, owner->base.id));
    if (!user_event_add(&owner->flight.blockers, self->base.id, &self->unset))
        fail(L, "not enough memory");
    return 1;
}

/* setUserEventStatus(event, code) */
static int core_set_user_event_status(lua_State *L) {
    event *self = check_event(L, 1);
    cl_int status = (cl_int)check_integer(L, 2, "the status");
    if (self->unset == NULL)
        fail(L, "only a user event can be set, and only once");
    context *owner = context_of(&self->base);
    if (status < 0 && self->unset->is_blocker && owner->races_on_failure)
        wait_until_still(&owner->flight);
    check_status(L, "clSetUserEventStatus", user_event_set(&owner->flight.blockers, self->unset, status));
    tell_listeners(L, owner);
    return 0;
}

/* listen(context, enabled): whether core.onProgress() is called after each wait or poll in this context */
static int core_listen(lua_State *L) {
    check_context(L, 1)->has_listeners = lua_toboolean(L, 2);
    return 0;
}

void open_event(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"createUserEvent", core_create_user_event},
        {"setUserEventStatus", core_set_user_event_status},
        {"listen", core_listen},
        {"eventTurn", core_event_turn},
        {"eventStatus", core_event_status},
        {NULL, NULL},
    };
    static const luaL_Reg methods[] = {{"wait", event_wait}, {NULL, NULL}};
    luaL_setfuncs(L, functions, 0);
    handle_register(L, &event_type, methods, NULL);
    handle_register(L, &batch_type, NULL, NULL);
}
