/* Waiting for commands. Behind a blocker (see blocker.h) a wait gives up rather than last for ever. */
#include "compute/wait.h"

#include "os/activity.h"
#include "os/process.h"

#define POLL_SECONDS 200e-6
#define LOOKS_A_SECOND 10

/* A wait gives up once nothing has moved for this long. */
#define PATIENCE_SECONDS 3

/* Or for this long, while something may be moving. A busy thread may be the driver's compiler, or a worker
 * that waits for a processor; but it may also be the host's own, which never rests. */
#define LONGEST_DOUBT_SECONDS 60

/* Beside OpenCL's codes, which are 0 or less. */
enum { GAVE_UP = 1, INTERRUPTED };

/* Counted in looks, so that time in which this process was stopped or starved does not count. */
typedef struct patience {
    double next_look;
    int looks, idle_looks; /* since work last moved */
} patience;

static bool has_run_out(patience *self, flight *owner) {
    if (os_clock() < self->next_look)
        return false;
    work_state state = look_at_work(&owner->blockers);
    if (state == WORK_MOVES)
        *self = (patience){0};
    else if (state == WORK_STANDS_STILL && !os_is_busy_elsewhere())
        self->idle_looks++;
    self->looks++;
    self->next_look = os_clock() + 1.0 / LOOKS_A_SECOND;
    return self->idle_looks >= PATIENCE_SECONDS * LOOKS_A_SECOND ||
           self->looks >= LONGEST_DOUBT_SECONDS * LOOKS_A_SECOND;
}

static cl_int poll_event(lua_State *L, flight *owner, cl_event id) {
    lua_Hook hook = lua_gethook(L);
    cl_int result = flush_queues(owner), status = CL_QUEUED;
    patience left = {.next_look = os_clock() + 1.0 / LOOKS_A_SECOND};
    while (result == CL_SUCCESS && (result = event_status(id, &status)) == CL_SUCCESS &&
           status > CL_COMPLETE) {
        if (lua_gethook(L) != hook)
            return INTERRUPTED;
        if (has_run_out(&left, owner))
            return GAVE_UP;
        os_sleep(POLL_SECONDS);
    }
    return result == CL_SUCCESS && status < 0 ? CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST : result;
}

static bool check_wait(lua_State *L, const char *call, cl_int status) {
    if (status == CL_SUCCESS)
        return true;
    if (status == INTERRUPTED)
        return false;
    if (status == GAVE_UP)
        fail(L,
             "%s: the command has not started after %d s in which nothing ran, and a user event in this "
             "context "
             "is not set: call its setComplete() before waiting, or poll with isComplete()",
             call, PATIENCE_SECONDS);
    fail_call(L, call, status);
}

static cl_int await(lua_State *L, flight *owner, cl_event id) {
    return is_blocked(owner) ? poll_event(L, owner, id) : opencl.clWaitForEvents(1, &id);
}

bool wait_for_event(lua_State *L, flight *owner, cl_event id) {
    return check_wait(L, "clWaitForEvents", await(L, owner, id));
}

cl_int wait_for_outcome(lua_State *L, flight *owner, cl_event id) {
    for (;;) {
        cl_int status = await(L, owner, id);
        if (status == CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST ||
            check_wait(L, "clWaitForEvents", status))
            return status;
    }
}

void fail_with_outcome(lua_State *L, const char *problem, cl_int outcome) {
    const char *name = error_name(outcome);
    fail(L, "%s\nclGetEventInfo: %s (%d)", problem, name != NULL ? name : "UNKNOWN_ERROR_CODE", outcome);
}

static cl_int poll_lane(lua_State *L, lane *self) {
    cl_event marker;
    cl_int status = lane_mark(self, 0, NULL, &marker);
    if (status != CL_SUCCESS)
        return status;
    lane_hold(self, marker);
    status = poll_event(L, self->flight, marker);
    opencl.clReleaseEvent(marker);
    return status;
}

bool wait_for_lane(lua_State *L, lane *self) {
    return check_wait(L, "clFinish", is_blocked(self->flight) ? poll_lane(L, self) : lane_finish(self));
}

void wait_until_still(flight *owner) {
    flush_queues(owner);
    /* The last pause is for the driver's thread, which marks a command complete before it tells those behind
     * it. */
    for (bool is_moving = true; is_moving; os_sleep(POLL_SECONDS))
        is_moving = look_at_work(&owner->blockers) == WORK_MOVES;
}

int wait_again(lua_State *L, lua_CFunction method) {
    lua_pushcfunction(L, method);
    lua_pushvalue(L, 1);
    lua_call(L, 1, 1);
    return 1;
}
