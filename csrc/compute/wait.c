/* Waiting for commands. Behind a blocker (see blocker.h) a wait gives up rather than last for ever. */
#include "compute/wait.h"

#include "os/process.h"

/* How long a command may stand still behind a blocker before the wait gives up. */
#define PATIENCE_SECONDS 3
#define POLL_SECONDS 200e-6
#define GAVE_UP 1

static cl_int poll_event(flight *owner, cl_event id) {
    cl_int result = flush_queues(owner), status = CL_QUEUED;
    double deadline = os_clock() + PATIENCE_SECONDS;
    while (result == CL_SUCCESS && (result = event_status(id, &status)) == CL_SUCCESS &&
           status > CL_COMPLETE) {
        if (status != CL_RUNNING && os_clock() > deadline)
            return GAVE_UP;
        os_sleep(POLL_SECONDS);
    }
    return result == CL_SUCCESS && status < 0 ? CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST : result;
}

static void check_wait(lua_State *L, const char *call, cl_int status) {
    if (status == GAVE_UP)
        fail(L,
             "%s: the command has not started after %d s, and a user event in this context is not set: "
             "call its setComplete() before waiting, or poll with isComplete()",
             call, PATIENCE_SECONDS);
    check_status(L, call, status);
}

void wait_for_event(lua_State *L, flight *owner, cl_event id) {
    check_wait(L, "clWaitForEvents",
               is_blocked(owner) ? poll_event(owner, id) : opencl.clWaitForEvents(1, &id));
}

static cl_int poll_lane(lane *self) {
    cl_event marker;
    cl_int status = lane_mark(self, 0, NULL, &marker);
    if (status != CL_SUCCESS)
        return status;
    hold_while_blocked(&self->flight->blockers, marker);
    status = poll_event(self->flight, marker);
    opencl.clReleaseEvent(marker);
    return status;
}

void wait_for_lane(lua_State *L, lane *self) {
    check_wait(L, "clFinish", is_blocked(self->flight) ? poll_lane(self) : lane_finish(self));
}
